// Whether what is known of some real data files holds when they are queried through the gateway.
import { existsSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { startProduct } from '../support/product';

interface Fact {
  file: string;
  sheet?: string;
  rows: number;
  columns: string[];
  note: string;
}

type Check = [select: string, expected: unknown];

const NUMBER = String.raw`(-?\d+(?:\.\d+)?)`;
const AGGREGATES = { maximum: 'max', minimum: 'min', 'sum of': 'sum' };
const PARQUET_TYPES = { int32: 'INTEGER', int64: 'BIGINT', double: 'DOUBLE', string: 'VARCHAR' };

/** A fact's note is prose. These are the statements in it that can be checked, by their wording. */
const WORDINGS: [RegExp, (...parts: string[]) => Check[]][] = [
  [
    new RegExp(`'([^']+)' has (\\d+) numeric values, maximum ${NUMBER}`, 'g'),
    (column, count, most) => [
      [`count("${column}" + 0)`, Number(count)],
      [`max("${column}")`, Number(most)],
    ],
  ],
  [
    new RegExp(`(Maximum|Minimum|Sum of) '?([^.']+?)'? ${NUMBER}`, 'g'),
    (word, column, value) => [[`${AGGREGATES[word.toLowerCase()]}("${column}")`, Number(value)]],
  ],
  [
    /(\w+) is a (\d+)-digit code; (\d+) start with 0; first is (\d+)/g,
    (column, digits, zeros, first) => [
      [`bool_and(length(${column}) = ${digits})`, true],
      [`count_if(${column} LIKE '0%')`, Number(zeros)],
      [`first(${column})`, first],
    ],
  ],
  [
    /(\w+) holds (\d+) Excel dates, ([\d-]+) to ([\d-]+)/g,
    (column, count, first, last) => [
      [`count(year(${column}))`, Number(count)],
      [`min(${column})`, first],
      [`max(${column})`, last],
    ],
  ],
  [
    /(\w+) (int32|int64|double|string)(?=[,.])/g,
    (column, type) => [[`typeof(first("${column}"))`, PARQUET_TYPES[type]]],
  ],
  [/(\w+) timestamp\[/g, (column) => [[`typeof(first("${column}")) LIKE 'TIMESTAMP%'`, true]]],
  [
    /(\w+) decimal128\((\d+), (\d+)\)/g,
    (column, width, scale) => [[`typeof(first("${column}"))`, `DECIMAL(${width},${scale})`]],
  ],
];

export default async function evaluateDataFiles(dataFolder: string) {
  const folder = join(dataFolder, 'files/tables');
  if (!existsSync(folder)) return console.log(`There is no ${folder}, so no files are queried.`);
  const lines = readFileSync(join(folder, 'facts.jsonl'), 'utf8').split('\n').filter(Boolean);
  const facts: Fact[] = lines.map((line) => JSON.parse(line));
  const sources = facts.map(({ file }, at) => [
    `s${at}`,
    { type: 'duckdb', path: join(folder, file) },
  ]);
  const product = await startProduct({
    config: { sources: Object.fromEntries(sources) },
    mode: 'embedded',
  });

  const results = [];
  for (const [at, { file, sheet, rows, columns, note }] of facts.entries()) {
    const run = async (query: string) =>
      (await product.call('sql.query', { source: `s${at}`, query, timeout_ms: 30_000 })).data;
    const stem = `"${parse(file).name}"`;
    const table = await run(`FROM ${stem} LIMIT 0`).then(
      () => stem,
      () => `"${sheet}"`,
    );
    const checks: Check[] = [
      ['count(*)', rows],
      [`(SELECT list(column_name) FROM (DESCRIBE ${table})), count(*)`, JSON.stringify(columns)],
      ...WORDINGS.flatMap(([wording, checksOf]) =>
        [...note.matchAll(wording)].flatMap(([, ...parts]) => checksOf(...parts)),
      ),
    ];
    let held = 0;
    for (const [select, expected] of checks) {
      const found = await run(`SELECT ${select} FROM ${table}`).then(
        ([row]) => Object.values(row)[0],
        String,
      );
      if (found === expected) held++;
      else console.log(`${file}: ${select} is ${String(found)}, and should be ${String(expected)}`);
    }
    results.push({ file, checks: checks.length, held });
  }
  console.table(results);
}
