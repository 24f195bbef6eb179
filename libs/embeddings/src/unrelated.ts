/**
 * Texts on nothing in particular. Models differ in how alike they find any two texts, and a
 * question's mean cosine with these shows where its scale starts.
 */
export const UNRELATED = [
  'The kettle whistled while rain ran down the kitchen window.',
  'Which moons of Saturn have an atmosphere?',
  'Fold the paper in half, and crease the corners towards the middle.',
  'Glaciers carve wide valleys as they creep downhill.',
  'How do I tune a violin without a tuning fork?',
  'The old lighthouse keeper wrote poems about the fog.',
  'A prime number has exactly two divisors.',
  'Thanks, that is all for now.',
  'Moss grows thickest on the shaded side of the wall.',
  'chess opening: knight, bishop, pawn, castling',
  'Wie lange muss ein Hefeteig gehen?',
  'Las golondrinas vuelven cada primavera.',
  '秋天的竹林里很安静。',
  '猫が窓辺で昼寝をしている。',
  'Où se trouve le sentier qui mène au lac ?',
  'Why did the Bronze Age come to an end?',
];
