import { knowledgeFile } from '@hintgate/protocol';
import { configSchema } from '@hintgate/runtime/config/schema';
import { databaseSettings } from '@hintgate/sources/database/settings';
import { commonSettings } from '@hintgate/sources/kind';
import * as z from 'zod';
import { nestedRows, writtenForm } from '../fields';
import { code, page, table } from '../markdown';

const HEAD = ['setting', 'type', 'meaning'];

const isDatabase = ({ properties }: any) => 'hide' in properties;

const without = (object: any, names: string[]) => ({
  ...object,
  properties: Object.fromEntries(
    Object.entries(object.properties).filter(([name]) => !names.includes(name)),
  ),
});

/** One section for each set of source types that take the same settings of their own. */
function sourceTypeSections(types: any[]) {
  const namesByTable = new Map<string, string[]>();
  for (const type of types) {
    const shared = Object.keys({ ...commonSettings, ...(isDatabase(type) && databaseSettings) });
    const rows = nestedRows(without(type, ['type', ...shared]));
    const text = rows.length > 0 ? table(HEAD, rows) : 'It has no settings of its own.';
    namesByTable.set(text, [...(namesByTable.get(text) ?? []), code(type.properties.type.const)]);
  }
  return [...namesByTable].flatMap(([text, names]) => [`### Type ${names.join(' or ')}`, text]);
}

export function settingsPage() {
  const config = writtenForm(configSchema);
  const types = config.properties.sources.additionalProperties.oneOf;
  const databases = types
    .filter(isDatabase)
    .map(({ properties }: any) => code(properties.type.const));
  return page('Settings', [
    'These come from the schema that checks `hintgate.yaml`. A `?` marks what is optional, and `NAME` stands for a name of your choice. [Configuration](../configuration.md) says where the file is found and how edits apply.',
    '## The gateway',
    table(HEAD, nestedRows(config)),
    '## Sources',
    'Each entry of `sources` has a `type`, the settings of that type, and these:',
    table(HEAD, nestedRows(writtenForm(z.object(commonSettings)))),
    `A database (${databases.join(', ')}) also takes these:`,
    table(HEAD, nestedRows(writtenForm(z.object(databaseSettings)))),
    ...sourceTypeSections(types),
  ]);
}

export const knowledgeFilePage = () =>
  page('The knowledge file', [
    'These come from the schema that checks the file, which may be YAML or JSON. A `?` marks what is optional, and `NAME` stands for a table or a column. [Team knowledge](../knowledge.md) has an example.',
    table(['key', 'type', 'meaning'], nestedRows(writtenForm(knowledgeFile))),
  ]);
