// Writes the sample stores and backups of one release into a folder, which is then committed:
// HINTGATE_TEST_ENTRY=RELEASE/dist/hintgate.js node tools/run.js test/released-stores/write.ts FOLDER
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { runCommand } from '../support/process';
import { startProduct } from '../support/product';
import { findProgram } from '../support/programs';
import { cleanUp } from '../support/scratch';
import { startPostgres } from '../support/servers';
import { fill, readBack } from './sample';

const target = resolve(process.argv.at(-1)!);

async function writeSample(dialect: string, store?: string) {
  const config = { store, sources: { demo: { type: 'demo' } } };
  const first = await startProduct({ config });
  const { folder, args, dataDir } = first;
  await first.stop();
  const command = async (...words: string[]) => {
    const { code, stdout, stderr } = await runCommand([...words, ...args]);
    if (code !== 0) throw new Error(stderr);
    return stdout.trim();
  };
  const key = await command('keys', 'create', 'root', '--admin', '--tenant', 'acme');
  const revokedKey = await command('keys', 'create', 'former');
  await command('keys', 'revoke', 'former');
  const product = await startProduct({ folder, config, key });
  await fill(product);
  const replies = await readBack(product);
  await product.stop();
  await command('backup', join(target, `${dialect}.backup`), '--force');
  const expected = JSON.stringify({ key, revokedKey, replies });
  writeFileSync(join(target, `${dialect}.expected.json.gz`), gzipSync(expected));
  return dataDir;
}

try {
  const dataDir = await writeSample('sqlite');
  writeFileSync(join(target, 'sqlite.db.gz'), gzipSync(readFileSync(join(dataDir, 'store.db'))));
  const { url } = await startPostgres();
  await writeSample('postgres', url);
  const dump = execFileSync(findProgram('pg_dump')!, ['--inserts', '--no-owner', url], {
    encoding: 'utf8',
  });
  // Without psql's own commands and the session's settings, any client and server can load it.
  writeFileSync(
    join(target, 'postgres.sql.gz'),
    gzipSync(dump.replace(/^(\\(un)?restrict |SET ).*\n/gm, '')),
  );
} finally {
  await cleanUp();
}
