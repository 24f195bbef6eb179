import type { Column } from '@hintgate/protocol';
import { wordsIn } from '@hintgate/relevance/tables/catalogue/namespaces';
import { memo } from '@hintgate/relevance/words/memo';

// What a column is for, as far as its name and type say. Each pattern reads a name's words with spaces between.

const spaced = (name: string): string => wordsIn(name).join(' ').toLowerCase();

/** Tests a name. Each is tested for every form of its table, and again after each change of the data. */
function anyWord(words: string, unspaced: string): (name: string) => boolean {
  const pattern = new RegExp(`(?:^| )(?:${words})(?: |$)|${unspaced}`);
  return memo(10_000, (name) => pattern.test(spaced(name)));
}

/** The name is that of a status, a type or another thing that is stored as a code. */
export const namesCode = anyWord(
  String.raw`\w*status(?:es|id)?|statut|state|etat|estado|stage|phase|\w*types?|typeid|kind|mode|method|priority|severity|level|reason|enum|gender|sex`,
  '状态|类型|方式|级别|性别',
);
const namesDeletion = anyWord(
  'del|(?:is)?deleted?|removed|archived|discarded|trashed|void(?:ed)?|cancell?ed|reversed|(?:is|in)?active|enabled|disabled|obsolete',
  '删除|作废',
);
const namesDate = anyWord(
  String.raw`date\w?|\w+date|time|timestamp|year|(?<= )(?:at|on)$`,
  '时间|日期',
);
const namesChange = anyWord(
  String.raw`updated?(?:on|at|by)?|updater|(?:last)?modif\w*|edited|changed|tms|mtime|upd|(?:row|lock) ?version`,
  '更新|修改',
);
const namesCreation = anyWord(
  'created?(?:on|at|by)?|creat(?:ion|or)?|datec|ctime|inserted|add(?:ed)?(?= (?:time|date|at|on))',
  '创建',
);
const namesFreeText = anyWord(
  'desc|description|notes?|(?:re)?marks?|memo|comments?|explain|explanation|message|content|body|text|address|addr|url|link|homepage|path|image|img|pic|icon|avatar|hash',
  '备注|描述|地址|内容',
);
const namesPerson = anyWord(
  '(?:first|last|given|family|sur|nick|user|real) ?name|login|prenom|vorname',
  '姓名|昵称|用户名',
);
const GUID = /^\{?[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}\}?$/i;

export const isSoftDelete = ({ name }: Column): boolean => namesDeletion(name);

export const hasDateType = ({ type, base_type }: Column): boolean =>
  /^(?:date|timestamp|year)/i.test(base_type ?? type);

export const isDate = (column: Column): boolean => hasDateType(column) || namesDate(column.name);

/** It says when or by whom a row was last written. */
export const recordsChange = ({ name }: Column): boolean => namesChange(name);

/** It says when or by whom a row was first written. */
export const recordsCreation = ({ name }: Column): boolean => namesCreation(name);

export const isAudit = (column: Column): boolean =>
  recordsChange(column) || recordsCreation(column);

/** Nobody filters by the exact values of such a column. */
export const isFreeText = ({ name }: Column): boolean => namesFreeText(name);

export const holdsPersonName = ({ name }: Column): boolean => namesPerson(name);

export const isGuid = (value: unknown): boolean => typeof value === 'string' && GUID.test(value);
