import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { scratchFolder } from '../../support/scratch';
import { figures, median } from '../load';
import { startEmptyRoute, toolText } from '../peers';
import { contest, over, queryBody, ratio, startAll } from './contest';

export const POINT_DATABASES: Record<string, string> = {
  chinook: 'databases/chinook/Chinook_Sqlite.sqlite',
  northwind: 'databases/northwind/northwind.sqlite',
  dolibarr: 'field/dolibarr/db.sqlite',
};

const ROWS_OF_A_TABLE = 500;
const PAUSE_MS = 3500;
/** A prime, so that stepping by it visits every statement once. */
const STRIDE = 104_729;

/** Statements that each fetch one row by its key, from every table whose key is one column. */
function lookUpsIn(path: string) {
  const database = new Sqlite(path, { readonly: true });
  const keys = database
    .prepare<[], { owner: string; key: string }>(
      `SELECT t.name AS owner, c.name AS key FROM sqlite_schema t, pragma_table_info(t.name) c
       WHERE t.type = 'table' AND c.pk > 0 GROUP BY t.name HAVING count(*) = 1`,
    )
    .all();
  const statements = keys.flatMap(({ owner, key }) =>
    database
      .prepare<[], string>(`SELECT quote("${key}") FROM "${owner}" LIMIT ${ROWS_OF_A_TABLE}`)
      .pluck()
      .all()
      .map((value) => `SELECT * FROM "${owner}" WHERE "${key}" = ${value}`),
  );
  database.close();
  return statements.map((_statement, at) => statements[(at * STRIDE) % statements.length]!);
}

/** An agent thinks between its calls, and a server that has let go of something must then wake. */
async function afterPauses(servers: Record<string, { url: string; bodies: unknown[] }>) {
  const times = new Map(Object.keys(servers).map((name) => [name, [] as number[]]));
  for (let round = 0; round < 3; round++) {
    await sleep(PAUSE_MS);
    for (const [name, { url, bodies }] of Object.entries(servers)) {
      const started = performance.now();
      await toolText(url, bodies[round]);
      times.get(name)!.push(performance.now() - started);
    }
  }
  const medians = [...times].map(([name, taken]) => `${name} ${median(taken).toFixed(1)} ms`);
  console.log(`  a lone query after ${PAUSE_MS / 1000} s of rest: ${medians.join(', ')}`);
}

export async function pointQueries(dataFolder: string, name: string) {
  const path = join(scratchFolder(), `${name}.sqlite`);
  copyFileSync(join(dataFolder, POINT_DATABASES[name]!), path);
  chmodSync(path, 0o600);
  const statements = lookUpsIn(path);
  const { hintgate, toolbox, dbhub, stop } = await startAll(path);
  const loads = {
    hintgate: over(hintgate.url, statements.map(queryBody), '## rows'),
    toolbox: over(toolbox.url, statements.map(toolbox.query)),
    dbhub: over(dbhub.url, statements.map(dbhub.query)),
  };
  const empty = await startEmptyRoute();
  const points = await contest({
    ...loads,
    'an empty route': { ...loads.hintgate, url: empty.url, expected: undefined },
  });
  console.log(`${statements.length.toLocaleString('en')} point queries in turn, never cached`);
  for (const [server, measured] of Object.entries(points))
    console.log(`  ${server}: ${figures(measured)}`);
  const best = Math.max(points.toolbox.rate, points.dbhub.rate);
  console.log(`  ${ratio(points.hintgate.rate / best)} the faster peer`);
  await afterPauses(loads);
  await Promise.all([stop(), empty.stop()]);
}
