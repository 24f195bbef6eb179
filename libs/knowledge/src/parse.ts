import { basename } from 'node:path';
import { entriesOf, isObject, knowledgeFile, messageOf } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { decodeText, decodeTextLossily } from '@hintgate/text/decode';
import { issueText, lenientParse } from '@hintgate/text/lenient-parse';
import { withPlainSpacing } from '@hintgate/text/plain-spacing';
import type { Content, FileToParse, Parsed } from './content';
import { dbtEntries } from './formats/dbt';
import {
  isManifest,
  isProperties,
  readDocBlocks,
  readManifest,
  readProperties,
} from './formats/dbt-project';
import { type Fields, fieldsOf } from './formats/fields';
import { isOssie, ossieEntries } from './formats/ossie';
import { isSnowflake, snowflakeEntries } from './formats/snowflake';
import { LineFault, QUOTING, Written } from './written';

/** `{ 0: new, not yet paid }` has a second value with no meaning, and half a meaning for the first. */
function refuseCutMeanings(written: Written, file: Fields): void {
  for (const [table, known] of Object.entries(fieldsOf(file.tables)))
    for (const [column, facts] of Object.entries(fieldsOf(fieldsOf(known).columns)))
      for (const [value, meaning] of Object.entries(fieldsOf(fieldsOf(facts).values)))
        if (meaning === null)
          throw new LineFault(
            written.lineAt(['tables', table, 'columns', column, 'values', value]),
            `the value "${clip(value, 80)}" has no meaning. Write "" if it needs none. ${QUOTING}`,
          );
}

/** No other tool's file has these at its top. */
const hasOwnKeys = (file: Fields): boolean =>
  isObject(file.tables) || ['joins', 'rules', 'terms', 'queries'].some((key) => key in file);

function ownEntries(written: Written, path: string): Content {
  const value = written.value ?? {};
  if (!isObject(value))
    throw new LineFault(1, 'expected keys such as "tables:", "terms:" and "queries:".');
  if (written.repeatedKeyLine)
    throw new LineFault(written.repeatedKeyLine, 'this key is there twice. Merge the two.');
  // Editors find a JSON file's schema by this key.
  delete value.$schema;
  refuseCutMeanings(written, value);
  const result = lenientParse(knowledgeFile, value);
  if (result.success)
    return {
      isOwn: true,
      entries: entriesOf(result.data, (keys) => `${path}:${written.lineAt(keys)}`),
    };
  // A misspelt key is the cause of the missing one, so it comes first.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!;
  const keys = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const text = issueText(issue, knowledgeFile, value);
  const mayBeUnquoted = /no value|expected string/.test(text);
  throw new LineFault(
    written.lineAt([...issue.path, ...keys]),
    mayBeUnquoted ? `${text} ${QUOTING}` : text,
  );
}

/** A manifest may have a hundred megabytes, which only the JSON parser reads in good time. */
function parseJson(text: string): Fields {
  try {
    return fieldsOf(JSON.parse(text));
  } catch (error) {
    const message = messageOf(error);
    const position = /at position (\d+)/.exec(message)?.[1];
    const excerpt = /^Unexpected token '.+?', (?:\.\.\.)?"(.*)"/s.exec(message)?.[1];
    const near = excerpt === undefined ? text.length : text.indexOf(excerpt) + excerpt.length / 2;
    const line = text.slice(0, Number(position ?? near)).split('\n').length;
    throw new LineFault(line, `this is not valid JSON: ${clip(message.split(', ')[0]!, 100)}.`);
  }
}

function contentOf({ path, bytes, isNamed }: FileToParse): Content {
  if (/\.md$/i.test(path)) {
    if (isNamed) throw new Error('Markdown is searched: make it a source of the type "files".');
    return { entries: [], dbt: readDocBlocks(withPlainSpacing(decodeTextLossily(bytes))) };
  }
  const isOwn = (file: Fields): boolean =>
    isNamed || /knowledge/i.test(basename(path)) || hasOwnKeys(file) || 'tables' in file;
  const text = decodeText(bytes, 'this file');
  if (/\.json$/i.test(path)) {
    const json = parseJson(text);
    if (isManifest(json)) return { entries: [...dbtEntries([readManifest(json, path)])] };
    if (!isOwn(json) && !isOssie(json)) return { entries: [] };
  }
  const written = new Written(withPlainSpacing(text));
  const file = fieldsOf(written.value);
  const locate = (fields: Fields): string => `${path}:${written.lineAt([], fields)}`;
  if (hasOwnKeys(file)) return ownEntries(written, path);
  if (isOssie(file)) return { entries: ossieEntries(file, locate) };
  if (isSnowflake(file)) return { entries: snowflakeEntries(file, locate) };
  if (isProperties(file)) return { entries: [], dbt: readProperties(file, locate) };
  return isOwn(file) ? ownEntries(written, path) : { entries: [] };
}

/** Reads a file of any of the formats, which it tells apart by their keys. It never throws. */
export function parseFile(file: FileToParse): Parsed {
  try {
    return { content: contentOf(file) };
  } catch (error) {
    const line = error instanceof LineFault ? `, line ${error.line}` : '';
    return { fault: `${file.path}${line}: ${messageOf(error)}` };
  }
}
