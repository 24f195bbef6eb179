// Boils WordNet down to one line for each stem: how common it is, and the stems nearest in meaning.
import { stem } from 'porter2';
import { readSenses, readSynsets } from './wordnet.js';

const POINTERS = {
  '=': 0.9, // tall: height
  '+': 0.8, // teach: teacher
  '\\': 0.8, // German: Germany
  '@i': 0.8, // Paris: capital
  '@': 0.6, // singer: musician
  '~': 0.5, // musician: singer
  '&': 0.4, // huge: large
  '#m': 0.3, // player: team
  '%m': 0.3,
  ';c': 0.3, // inning: baseball
};
const SECOND_STEP = 0.6;
const IN_DEFINITION = 0.4;
const WEAKEST = 0.15;
const MOST_RELATED = 24;

const isPlain = (word) => /^[a-z]{2,}$/.test(word);
const add = (counts, key, amount) => counts.set(key, (counts.get(key) ?? 0) + amount);

function stemsWithSenses() {
  const stems = new Map();
  for (const { word, id, place, uses } of readSenses()) {
    if (!isPlain(word)) continue;
    const key = stem(word);
    if (!stems.has(key)) stems.set(key, { senses: new Map(), total: 0, uses: 0 });
    const entry = stems.get(key);
    // Tables and columns are named with nouns.
    const weight = (uses + 1 / place) ** 0.7 * (id.startsWith('n') ? 1 : 0.4);
    add(entry.senses, id, weight);
    entry.total += weight;
    entry.uses += uses;
  }
  return stems;
}

export function relatedWords() {
  const synsets = readSynsets();
  const stems = stemsWithSenses();
  const share = (key, id) => (stems.get(key)?.senses.get(id) ?? 0) / (stems.get(key)?.total ?? 1);
  const defined = new Map();
  for (const synset of synsets.values()) {
    synset.stems = synset.words.map((word) => stem(word.toLowerCase()));
    // A compound such as `national_capital` is a kind of its last word.
    synset.heads = synset.words
      .filter((word) => /^[a-z]+_[a-z]+$/.test(word) && synset.id.startsWith('n'))
      .map((word) => stem(word.split('_')[1]));
    synset.defining = [...new Set((synset.definition.match(/\b[a-z]{3,}/g) ?? []).map(stem))];
    for (const key of synset.defining) add(defined, key, 1);
  }

  function nearSense(key, sense) {
    const near = new Map();
    const note = (other, strength) => near.set(other, Math.max(near.get(other) ?? 0, strength));
    const visit = (synset, strength, only = 0) => {
      for (const other of only ? [synset.stems[only - 1]] : synset.stems)
        note(other, strength * share(other, synset.id) ** 0.4);
      for (const head of only ? [] : synset.heads) note(head, strength * 0.4);
    };
    visit(sense, 1);
    for (const { symbol, id, fromWord, toWord } of sense.pointers) {
      const strength = POINTERS[symbol];
      if (!strength || (fromWord && sense.stems[fromWord - 1] !== key)) continue;
      const next = synsets.get(id);
      visit(next, strength, toWord);
      if (toWord) visit(next, strength * SECOND_STEP);
      if (!['@', '@i', '\\'].includes(symbol)) continue;
      for (const above of next.pointers.filter((pointer) => pointer.symbol.startsWith('@')))
        visit(synsets.get(above.id), strength * SECOND_STEP);
    }
    for (const other of sense.defining) {
      const rarity = Math.min(1, Math.log(8000 / defined.get(other)) / 3);
      note(other, IN_DEFINITION * rarity);
    }
    return near;
  }

  const isCommon = (key) => stems.has(key) && stems.get(key).uses + (defined.get(key) ?? 0) >= 3;
  return [...stems].map(([key, { senses }]) => {
    const related = new Map();
    const likeliest = Math.max(...senses.values());
    for (const [id, weight] of senses)
      for (const [other, strength] of nearSense(key, synsets.get(id)))
        related.set(
          other,
          Math.max(related.get(other) ?? 0, strength * (weight / likeliest) ** 0.7),
        );
    const best = [...related]
      .filter(([other, strength]) => other !== key && strength >= WEAKEST && isCommon(other))
      .sort((a, b) => b[1] - a[1])
      .slice(0, isCommon(key) ? MOST_RELATED : MOST_RELATED / 4)
      .map(([other, strength]) => `${Math.min(9, Math.round(strength * 10))}${other}`);
    return `${key} ${isCommon(key) ? '+' : '-'}${best.join('')}`;
  });
}
