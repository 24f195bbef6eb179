// The numbers behind ranking, one set for every catalogue. They were fitted by coordinate descent
// on labelled questions. `npm run eval` shows what a change does.

/** How surely a word of a question stands for a term of the catalogue. The word itself is 1. */
export const SENSE = {
  otherForm: 0.53,
  abbreviation: 0.8,
  synonym: 0.5,
  /** A synonym of a Chinese word, which has no dictionary to fall back on. */
  unspacedSynonym: 0.9,
  pointer: 0.52,
  /** Times the dictionary's nearness, raised to `nearnessPower`. */
  dictionary: 0.35,
  nearnessPower: 2.3,
  clipped: 0.7,
  /** Clipped, but a word of its own, as `play` is of `player`. */
  clippedToWord: 0.2,
  consonants: 0.2,
  misspelt: 0.6,
  piece: 0.6,
  initials: 0.33,
  twoInitials: 0.15,
  year: 0.3,
  date: 0.2,
};

/** How much a word of a question counts. An ordinary one is 1. */
export const WORD = {
  capitalised: 0.7,
  number: 0.27,
  operation: 0.1,
  person: 0.5,
  /** Each of several words that a name runs together, or gives the initials of. */
  joined: 0.75,
  /** Added each time that it comes again. */
  again: 0.22,
  // A character of Chinese, by its place in its word, and each of a pair.
  alone: 0.45,
  last: 0.3,
  inner: 0.22,
  pair: 0.37,
  /** Factors for a pair that spans two words, and for one that is half of an operation. */
  straddling: 0.8,
  halfOperation: 0.47,
  /** A question with more telling words than this has many that are incidental. */
  usualCount: 11,
};

/** How strongly a term points to a table, by where the table has it. */
export const FIELD = {
  name: 1,
  /** A table's comment that is short enough to be another name for it. */
  title: 0.9,
  derived: 0.6,
  column: 0.5,
  keyColumn: 0.45,
  namespace: 0.45,
  comment: 0.3,
};

/** What is left of that when the question has only this one of the phrase's terms. */
export const PARTIAL = { name: 0.36, comment: 0.4, other: 0.05, apart: 0.27 };

/** How strongly a stored value points to its table, by how the question gives it. */
export const VALUE = {
  name: 0.8,
  category: 0.5,
  part: 0.4,
  plainWord: 0.15,
  weight: 1.2,
  /** What is left of that where the catalogue's own names or comments have all the value's words. */
  schemaWord: 0.3,
  /** And for a code of a few letters from a long list, which any abbreviation may happen to be. */
  shortCode: 0.4,
  /** The power by which a table that is less likely than usual weakens its values. */
  unlikelyTable: 0.5,
};

/** From a strength and its rarity to a gain, which is a logarithm of odds. */
export const GAIN = {
  /** Tables added to every catalogue, so that a word can be rare in a small one. */
  unseenTables: 180,
  unseenMass: 1.5,
  logarithmic: 0.8,
  sharpness: 0.67,
  linear: 0.3,
  flat: 0.3,
  /** Powers that damp a doubtful sense, and every word, as the question gets longer. */
  doubt: 0.13,
  doubtWhenLong: 1.5,
  whenLong: 0.25,
  past: 0.6,
  pastUnspaced: 0.11,
  /** Added to those as a share, where the term is all that the question says. It fades as terms join. */
  pastAlone: 2,
};

/** The logarithm of a table's odds before the question is read. */
export const PRIOR = {
  joins: 0.2,
  children: 0.22,
  /** How many past statements the priors count for, and how a table's own add up. */
  statements: 100,
  usesPower: 0.75,
  aside: -3,
  view: -2,
  alias: -2,
  named: 0.5,
  namedPower: 2,
};

/** What each trait of a table adds to that logarithm, in a database that has rows. */
export const TRAIT = {
  empty: -4.41,
  rows: 0.24,
  children: 0.74,
  parents: 0.45,
  width: 0.32,
  amounts: 0.16,
  dates: 0.53,
  part: -0.04,
  machineText: -0.77,
  machineryName: -0.77,
  machineryColumns: -0.11,
};

/** From a table's signs to the logarithm of the odds that it is needed. */
export const CHANCE = {
  withRows: {
    base: 0.05,
    read: 1.3,
    certain: -0.05,
    gain: 1.54,
    named: 0.86,
    share: 0.07,
    empty: -1.63,
    group: 0.29,
    asParent: -0.19,
    asKin: 0.68,
    asLink: 1.06,
    asLookup: 1.5,
    doubt: 0.64,
    readInDoubt: -0.65,
    shareInDoubt: 0.48,
  },
  /** With only names to go by, the readings' order stands, and the gain settles ties. */
  withoutRows: {
    base: -0.53,
    read: 1.73,
    certain: 0.68,
    doubt: 1.28,
    readInDoubt: -0.5,
    gain: 1e-9,
  },
};

/** The cost of one more table, in the units of a gain. `per...` multiplies the logarithm of a count. */
export const COST = {
  parent: 3,
  perParent: 0.33,
  child: 1.5,
  perChild: 0.75,
  asideChild: 5.1,
  view: 2,
  /** A join to a table with no rows, in a database that has some. */
  empty: 3,
  inferred: 0.75,
  inferredAcrossNamespaces: 2.25,
  /** The share of its cost that a join has after the first of a path. */
  onward: 0.67,
  usedTogether: 1,
  perUseApart: 1.5,
  /** Statements that a table is taken to have had alone, lest one join pass for a habit. */
  usesApart: 4,
  unjoined: 4.5,
  perTable: 0.47,
  perGroup: 1.8,
};

export const READING = {
  /** Credit for gains that another table has already given. */
  echo: 0.1,
  /** Credit for a table that the question names, as the first of a reading and as a later one. */
  namedFirst: 0.31,
  named: 2,
  /** The share of the latter that also makes the reading likelier. */
  namedKept: 0.25,
  /** The share of a lower prior that counts against a later table. */
  lowerPrior: 0.33,
  /** Added to the odds of a member, of a table joined to two, and for each unit of prior. */
  member: 1.5,
  tied: 0.67,
  central: 0.2,
  /** Added to an outsider's odds for each unit of wordiness: long questions need more tables. */
  outsiderWhenLong: 1,
  /** The share of a word's gain that a table gets from the others of its group. */
  topic: 0.12,
  topicWhenLong: 0.25,
  /** The least chance of a named table whose word the likeliest reading leaves unexplained. */
  stray: 0.3,
  temperature: 0.87,
  /** The chance that the scores mislead, and how much hotter they are then taken. */
  misled: 0.067,
  hotter: 3,
};

export function weightedSum<Name extends string>(
  weights: Record<Name, number>,
  amounts: Record<Name, number>,
): number {
  let sum = 0;
  for (const name in weights) sum += weights[name] * amounts[name];
  return sum;
}

export const chanceOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
