import type { Table } from '@hintgate/protocol';
import { memo } from '../../../words/memo';
import { wordsIn } from '../namespaces';

/** What a column's name says of the rows that it may point to. */
export interface KeyName {
  /** The same for `CustomerID` and `customer_id`. */
  plain: string;
  /** The name less what marks it as a key: `billing` and `customer` for `fk_billing_customer`. */
  words: string[];
  /** The words after this many may be a role and no part of a table's name: `fk_user_author`. */
  needed: number;
  /**
   * `id` is a word that only keys have, `code` one that other columns have too, and `attached`
   * either of them run together with the rest, where it may be chance, as in `paid`.
   */
  mark: 'id' | 'code' | 'attached' | 'none';
}

/** A primary key that more tables have is a convention, as `id` is, and belongs to none of them. */
export const MOST_WITH_KEY = 2;

const ID_WORDS = new Set(['id', 'fk', 'key', 'sk', 'uuid', 'guid']);
const CODE_WORDS = new Set(['code', 'cd', 'no', 'num', 'number', 'nbr', 'ref']);
const ATTACHED = /^(.+?)(?:id|key|code|no|num|number|nbr|ref|sk|fk|uuid|编号|编码|代码|号)$/;

/** These may follow a table's name in any style of naming, as in `account_from_id`. */
const SIDE = /^(?:from|to|source|target|old|new|parent|child|\d+|[ab])$/;
/** With one of these after it, a table's name stands for another table: `fk_product_type`. */
const OTHER_THING = /^(?:type|status|category|group|line|detail|price|level)$/;

const thingSpelled = memo(20_000, (letters) =>
  letters
    .replace(/表$/, '')
    .replace(/people$/, 'person')
    .replace(/ies?$/, 'y')
    .replace(/(?<=...)[es]{1,4}$/, ''),
);

/** The same for `OrderItems` and `order_item`. A stem would also join `officer` and `office`. */
export const thingOf = (words: string[]): string => thingSpelled(words.join(''));

export const readKeyName = memo(20_000, (name): KeyName => {
  // The usual split would take the D of `teamIDhome` for the start of a word.
  const all = wordsIn(name.replace(/(?<=[a-z])ID(?=[a-z]{2})/, '_id_'));
  const plain = all.join('');
  const last = all.at(-1) ?? '';
  if (all[0] === 'fk' || all.includes('id') || ID_WORDS.has(last)) {
    const words = all.filter((word) => !ID_WORDS.has(word));
    const isRole = (word: string): boolean =>
      ID_WORDS.has(last) ? SIDE.test(word) : !OTHER_THING.test(word);
    const needed = Math.max(1, words.findLastIndex((word) => !isRole(word)) + 1);
    return { plain, words, needed, mark: 'id' };
  }
  const needed = all.length;
  if (CODE_WORDS.has(last))
    return { plain, words: all.slice(0, -1), needed: needed - 1, mark: 'code' };
  const before = last === 'enum' ? undefined : ATTACHED.exec(last)?.[1];
  return before
    ? { plain, words: [...all.slice(0, -1), before], needed, mark: 'attached' }
    : { plain, words: all, needed, mark: 'none' };
});

const PERSON_ROLE =
  /(?:author|owner|creator|assignee|assignedto|approver|validator|reviewer|editor|modifier|updater|operator|reporter|requester|sender|recipient|(?:ed|create|update)by(?:user)?|user(?:creat|modif|updat)[a-z]*)$/;
const SUPERIOR = /^(?:manager|supervisor|boss|reportsto|mgr)$/;
const ANCESTOR_WORDS = new Set(['parent', 'root', 'prev', 'previous']);
const HEADER = /^(?:object|parent|header|head|master|main|entity|base|record)?$/;

const SIGNS_IN = /(?:user|account|admin|operator|login|member|person)$/;
const PASSWORD = /passw|pwd/i;

/** How likely a table is to list the people who use the application: 0 is likeliest. */
export function rankAsPeople(words: string[], { columns }: Table): number | undefined {
  const thing = thingOf(words);
  const rank = [
    thing === 'user',
    SIGNS_IN.test(thing) && columns.some(({ name }) => PASSWORD.test(name)),
    thing === thingOf(['employee']) || thing === 'staff',
  ].indexOf(true);
  return rank < 0 ? undefined : rank;
}

export const namesPerson = ({ words }: KeyName): boolean => PERSON_ROLE.test(words.join(''));

export const namesSuperior = ({ words }: KeyName): boolean => SUPERIOR.test(words.join(''));

/** Whether it is a name by which a side table points to its main one, whatever that is called. */
export const namesHeader = ({ words, mark }: KeyName): boolean =>
  mark === 'id' && HEADER.test(words.join(''));

/** Whether it names an earlier row of a table with this name: `parent_id`, `pid`, `fk_parent_task`. */
export function namesAncestor({ plain, words, mark }: KeyName, table: string[]): boolean {
  if (plain === 'pid' || plain === 'parent') return true;
  const rest = words.filter((word) => !ANCESTOR_WORDS.has(word));
  if (mark === 'none' || rest.length === words.length) return false;
  const own = table.map((word) => thingOf([word]));
  return rest.every((word) => word === 'line' || own.includes(thingOf([word])));
}

const KIND_WORDS = ['type', 'model', 'table', 'class', 'kind'];

/** The column that may name a key's table row by row, as `owner_type` does for `owner_id`. */
export function kindColumnOf({ columns }: Table, { words }: KeyName): string | undefined {
  const kinds = words.length > 0 ? KIND_WORDS.map((kind) => words.join('') + kind) : [];
  return columns.find(({ name }) => {
    const { mark, plain } = readKeyName(name);
    return mark !== 'id' && kinds.includes(plain);
  })?.name;
}
