import { readFileSync, writeFileSync } from 'node:fs';

export interface Question {
  question: string;
  sql: string;
  kind: string;
  /** The columns that the SQL reads, by table. */
  needs: Record<string, string[]>;
}

export interface Picked extends Question {
  id: string;
  application: string;
}

export const ARMS = ['reply', 'blind'] as const;

export const readLines = <Line>(path: string): Line[] =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

export const writeLines = (path: string, lines: object[]) =>
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
