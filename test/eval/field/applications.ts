import { chmodSync, copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/scratch';

export interface FieldQuestion {
  question: string;
  sql: string;
  /** The columns that the reference query reads, by table. */
  needs: Record<string, string[]>;
  kind: string;
  fold: number;
  lang?: string;
}

export interface Application {
  name: string;
  /** A copy of its database. */
  path: string;
  questions: FieldQuestion[];
}

/** Each folder under DATA_FOLDER/field. */
export function applicationsIn(dataFolder: string): Application[] {
  const root = join(dataFolder, 'field');
  return readdirSync(root).map((name) => {
    const path = join(scratchFolder(), `${name}.sqlite`);
    copyFileSync(join(root, name, 'db.sqlite'), path);
    chmodSync(path, 0o600);
    const lines = readFileSync(join(root, name, 'questions.jsonl'), 'utf8').trim();
    return { name, path, questions: lines.split('\n').map((line) => JSON.parse(line)) };
  });
}
