// How much meaning counts for tables. `npm run eval -- DATA_FOLDER embeddings` fits these weights,
// and scores each labelled set with those fitted on the others.

/** Before the readings are formed, so that joins and bridges follow meaning too. */
export const FINDING = {
  /** What each unit of a table's standing adds to its prior, and to its gain. */
  favour: 0.4,
  gain: 0.1,
  /** The centred cosine from which a word may stand for another. */
  nearFrom: 0.3,
};

/** From a table's signs to the logarithm of the odds that it is needed. */
export const REVISION = {
  withRows: {
    base: -0.79,
    byFindings: 0.94,
    standing: 0.28,
    nearName: 1.02,
    asParent: 0.5,
    prior: -0.02,
  },
  /** With no rows the prior says less, and there is more to learn from meaning. */
  withoutRows: {
    base: 1.82,
    byFindings: 0.78,
    standing: -0.13,
    nearName: 0.02,
    asParent: 0.42,
    prior: 0.2,
    alone: 0.42,
    typical: -0.1,
    groupSize: -0.21,
  },
};
