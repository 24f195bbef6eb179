import type { Column } from '@hintgate/protocol';
import { wordsIn } from '@hintgate/relevance/tables/catalogue/namespaces';

// What a column is for, as far as its name and type say. Each pattern reads a name's words with spaces between.

const anyWord = (words: string, unspaced: string): RegExp =>
  new RegExp(`(?:^| )(?:${words})(?: |$)|${unspaced}`);

const STATUS = anyWord(
  String.raw`\w*status(?:es|id)?|statut|state|etat|estado|stage|phase|\w*types?|typeid|kind|mode|method|priority|severity|level|reason|enum|gender|sex`,
  '状态|类型|方式|级别|性别',
);
const SOFT_DELETE = anyWord(
  'del|(?:is)?deleted?|removed|archived|discarded|trashed|void(?:ed)?|cancell?ed|reversed|(?:is|in)?active|enabled|disabled|obsolete',
  '删除|作废',
);
const DATE = anyWord(String.raw`date\w?|\w+date|time|timestamp|year|(?<= )(?:at|on)$`, '时间|日期');
const CHANGE = anyWord(
  String.raw`updated?(?:on|at|by)?|updater|(?:last)?modif\w*|edited|changed|tms|mtime|upd|(?:row|lock) ?version`,
  '更新|修改',
);
const CREATION = anyWord(
  'created?(?:on|at|by)?|creat(?:ion|or)?|datec|ctime|inserted|add(?:ed)?(?= (?:time|date|at|on))',
  '创建',
);
const FREE_TEXT = anyWord(
  'desc|description|notes?|(?:re)?marks?|memo|comments?|explain|explanation|message|content|body|text|address|addr|url|link|homepage|path|image|img|pic|icon|avatar|hash',
  '备注|描述|地址|内容',
);
const PERSON_NAME = anyWord(
  '(?:first|last|given|family|sur|nick|user|real) ?name|login|prenom|vorname',
  '姓名|昵称|用户名',
);
const GUID = /^\{?[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}\}?$/i;

const spaced = (name: string): string => wordsIn(name).join(' ').toLowerCase();

/** The name is that of a status, a type or another thing that is stored as a code. */
export const namesCode = (name: string): boolean => STATUS.test(spaced(name));

export const isSoftDelete = ({ name }: Column): boolean => SOFT_DELETE.test(spaced(name));

export const hasDateType = ({ type, base_type }: Column): boolean =>
  /^(?:date|timestamp|year)/i.test(base_type ?? type);

export const isDate = (column: Column): boolean =>
  hasDateType(column) || DATE.test(spaced(column.name));

/** It says when or by whom a row was last written. */
export const recordsChange = ({ name }: Column): boolean => CHANGE.test(spaced(name));

/** It says when or by whom a row was first written. */
export const recordsCreation = ({ name }: Column): boolean => CREATION.test(spaced(name));

export const isAudit = (column: Column): boolean =>
  recordsChange(column) || recordsCreation(column);

/** Nobody filters by the exact values of such a column. */
export const isFreeText = ({ name }: Column): boolean => FREE_TEXT.test(spaced(name));

export const holdsPersonName = ({ name }: Column): boolean => PERSON_NAME.test(spaced(name));

export const isGuid = (value: unknown): boolean => typeof value === 'string' && GUID.test(value);
