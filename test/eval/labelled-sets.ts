import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteFile } from '../support/product';
import { scratchFolder } from '../support/scratch';
import type { Labelled } from './table-recall';

export interface Question extends Labelled {
  id: string;
  db: string;
  sql: string | null;
  fold: number;
}

/** Each folder under DATA_FOLDER/schema-linking, with its schema as a SQLite file. */
export function* labelledSets(dataFolder: string) {
  const root = join(dataFolder, 'schema-linking');
  for (const name of readdirSync(root).filter((set) => existsSync(join(root, set, 'schema.sql')))) {
    const read = (file: string) => readFileSync(join(root, name, file), 'utf8');
    const questions: Question[] = readdirSync(join(root, name))
      .filter((file) => file.endsWith('.jsonl'))
      .flatMap((file) => read(file).trim().split('\n'))
      .map((line) => JSON.parse(line));
    const path = sqliteFile(
      join(scratchFolder(), 'set.db'),
      `PRAGMA synchronous = OFF; ${read('schema.sql')}`,
    );
    yield { name, path, questions };
  }
}
