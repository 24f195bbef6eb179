import { saturation } from '@hintgate/relevance/bm25';
import { LRUCache } from 'lru-cache';
import { TUNING, type Statistics } from '../ranking/score';
import type { Part } from '../ranking/passages';
import type { IndexFile, IndexState } from './index-file';
import { LENGTH_CLASSES, lengthOfClass, LEVEL_COUNTS, tokenOf, type Heading } from './tokens';
import { Totals } from './totals';

/** Up to this many postings, a search reads all that its terms have. */
const EXACT_POSTINGS = 20_000;
/** Beyond that, it stops once the unread lists hold no more than this share of the terms' weight. */
const UNREAD_SHARE = 0.3;
const MOST_POSTINGS = 2_000_000;

/** For each level of a term, how many parts hold it. Counting reads its lists, so it is kept. */
const levelSizes = new LRUCache<string, Record<string, number>>({ max: 20_000 });

/** One index as it is at one moment. */
export class IndexReader {
  readonly state: IndexState;

  constructor(private readonly file: IndexFile) {
    if (!file.db.inTransaction) file.statement('BEGIN').run();
    this.state = file.state;
  }

  close(): void {
    if (this.file.db.open && this.file.db.inTransaction) this.file.statement('COMMIT').run();
  }

  holders(term: string): number {
    return Object.values(this.#levels(term)).reduce((sum, size) => sum + size, 0);
  }

  /** The parts that are likely to score best, among those that an FTS5 `condition` leaves. */
  ranking(statistics: Statistics, condition: string): Totals['best'] {
    const lists = this.#readLists(statistics, condition);
    const totals = new Totals(lists.reduce((sum, { ids }) => sum + ids.length, 0));
    for (const { ids, weight, frequency } of lists) {
      const scores = Float64Array.from(
        { length: LENGTH_CLASSES },
        (_, at) =>
          weight * saturation(TUNING, frequency, lengthOfClass(at) / statistics.averageLength),
      );
      for (const id of ids) totals.add(id, scores[id & (LENGTH_CLASSES - 1)] as number);
    }
    return (count) => totals.best(count);
  }

  /** The first parts of the latest documents that an FTS5 `condition` leaves. */
  latest(condition: string, count: number): number[] {
    return this.file.json(
      `SELECT json_group_array(id) FROM (
         SELECT id FROM postings CROSS JOIN parts ON id = postings.rowid
         WHERE postings MATCH ? AND start = 0 ORDER BY postings.rowid DESC LIMIT ?)`,
      condition,
      count,
    );
  }

  count(query: string): number {
    return this.file.json('SELECT count(*) FROM postings WHERE postings MATCH ?', query);
  }

  documentOf(part: number): number {
    const statement = this.file.statement<number>('SELECT document FROM parts WHERE id = ?');
    return statement.pluck().get(part) as number;
  }

  part(id: number): Part {
    return this.file.statement<Part>('SELECT start, text FROM parts WHERE id = ?').get(id) as Part;
  }

  /** The next part of the same document. */
  partAfter(id: number): Part | undefined {
    const sql = 'SELECT start, text FROM parts WHERE id > ? ORDER BY id LIMIT 1';
    const next = this.file.statement<Part>(sql).get(id);
    return next?.start ? next : undefined;
  }

  heading(document: number): Heading {
    return this.file.json('SELECT heading FROM documents WHERE id = ?', document);
  }

  #levels(term: string): Record<string, number> {
    const key = `${this.state.generation} ${this.state.mark} ${term}`;
    let sizes = levelSizes.get(key);
    if (!sizes) {
      sizes = this.file.json<Record<string, number>>(
        'SELECT json_group_object(substr(term, -1), doc) FROM vocabulary WHERE term BETWEEN ? AND ?',
        tokenOf(term, 0),
        tokenOf(term, LEVEL_COUNTS.length - 1),
      );
      levelSizes.set(key, sizes);
    }
    return sizes;
  }

  /** Reads first the lists that add most to a score for their length. */
  #readLists(
    { weights }: Statistics,
    condition: string,
  ): { ids: number[]; weight: number; frequency: number }[] {
    const lists = [...weights].flatMap(([term, weight]) =>
      Object.entries(this.#levels(term)).map(([level, size]) => {
        const frequency = LEVEL_COUNTS[Number(level)] as number;
        const impact = weight * saturation(TUNING, frequency, 1);
        return { term, token: tokenOf(term, Number(level)), weight, frequency, impact, size };
      }),
    );
    lists.sort((a, b) => b.impact - a.impact);
    const weightOf = (some: typeof lists): number =>
      [...new Set(some.map(({ term }) => term))].reduce(
        (sum, term) => sum + (weights.get(term) ?? 0),
        0,
      );
    const mayStayUnread = UNREAD_SHARE * weightOf(lists);
    const read = [];
    let postings = 0;
    for (const [at, list] of lists.entries()) {
      const isCostly = postings + list.size > EXACT_POSTINGS && postings > EXACT_POSTINGS / 20;
      if (postings > MOST_POSTINGS || (isCostly && weightOf(lists.slice(at)) <= mayStayUnread))
        break;
      const ids = this.file.json<number[]>(
        'SELECT json_group_array(rowid) FROM postings WHERE postings MATCH ?',
        `"${list.token}"${condition}`,
      );
      postings += ids.length;
      read.push({ ...list, ids });
    }
    return read;
  }
}
