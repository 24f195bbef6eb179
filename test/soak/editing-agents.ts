import { renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { caller, type Agent, type Run } from './agents';

/** The database of which every tenant stores knowledge, under the same terms. */
export const COMMON = 'common';
const TERMS = 20;
/** Each save has a file read anew, which without a pause would leave little time for other calls. */
const BETWEEN_SAVES_MS = 250;

/** As an editor saves, so that no reader meets half a file. */
export function replaceFile(path: string, text: string) {
  writeFileSync(`${path}.new`, text);
  renameSync(`${path}.new`, path);
}

const termOf = (term: string, tenant: string, version: number) => ({
  term,
  meaning: `${tenant} edition ${version}`,
});

export const knowledgeText = (tenant: string, version: number) =>
  JSON.stringify({ terms: [termOf('tally', tenant, version)] });

export const csvText = (tenant: string, version: number) =>
  `owner,value\n${`${tenant},${version}\n`.repeat(100)}`;

/** The edition of a term that a question calls up: 0 for none, and undefined in an outage. */
async function editionOf(call: ReturnType<typeof caller>, source: string, term: string) {
  const params = { source, question: `What is ${term}?`, context_hint: 'knowledge' };
  const result = await call('mcp.context', { ...params, required: 'knowledge' });
  const entry = result?.context.knowledge.find((found: any) => found.term === term);
  return result && Number(entry?.meaning.split(' ').at(-1) ?? 0);
}

/** Proposes a term's next edition, which only its scope may see, and then accepts it for all. */
export function storedKnowledgeAgent(run: Run, tenant: string): Agent {
  const [author, colleague] = [caller(run, tenant, 'author'), caller(run, tenant, 'colleague')];
  const accepted = new Map<string, number>();
  let sent = 0;
  async function check(term: string, kind: 'stale read' | 'acknowledged write lost') {
    const edition = await editionOf(colleague, COMMON, term);
    if ((edition !== undefined || kind !== 'stale read') && !(edition >= accepted.get(term)!))
      run.findings.fault(kind, `${term} is at ${edition}, not ${accepted.get(term)}`);
  }
  return {
    async step() {
      const version = ++sent;
      const term = `metric${String.fromCodePoint(97 + (version % TERMS))}`;
      const terms = [termOf(term, tenant, version)];
      const put = await author('knowledge.put', { source: COMMON, propose: true, terms });
      if (!put) return;
      if ((await editionOf(colleague, COMMON, term)) === version)
        run.findings.fault('cross-scope read', `the proposal of ${term}`);
      const review = { source: COMMON, scope_id: undefined, accept: [put.entries[0].id] };
      if (!(await author('knowledge.review', review))) return;
      accepted.set(term, version);
      for (let read = 0; read < 3; read++) await check(term, 'stale read');
    },
    async finish() {
      for (const term of accepted.keys()) await check(term, 'acknowledged write lost');
    },
  };
}

/** Saves a file's next version, and expects every read that follows to show that one. */
function savingAgent(
  run: Run,
  file: { name: string; path: string; textAt: (version: number) => string },
  versionsRead: () => Promise<(number | undefined)[]>,
): Agent {
  let version = 0;
  return {
    async step() {
      await sleep(BETWEEN_SAVES_MS);
      replaceFile(file.path, file.textAt(++version));
      for (const seen of await versionsRead()) {
        if (seen !== version)
          run.findings.fault('stale read', `the ${file.name} is at ${seen}, not ${version}`);
      }
    },
    async finish() {},
  };
}

/** Edits the knowledge of the tenant's own database, and asks three questions. */
export function knowledgeFileAgent(run: Run, tenant: string, path: string): Agent {
  const call = caller(run, tenant, 'default');
  const textAt = (version: number) => knowledgeText(tenant, version);
  return savingAgent(run, { name: 'knowledge file', path, textAt }, async () => {
    run.findings.count('knowledge file saved');
    const editions = [];
    for (let read = 0; read < 3; read++) editions.push(await editionOf(call, tenant, 'tally'));
    return editions.filter((edition) => edition !== undefined);
  });
}

/** Edits a CSV file, and reads it by a statement and two samples. */
export function dataFileAgent(run: Run, tenant: string, path: string): Agent {
  const call = caller(run, tenant, 'default');
  const source = `${tenant}_files`;
  const textAt = (version: number) => csvText(tenant, version);
  return savingAgent(run, { name: 'data file', path, textAt }, async () => {
    const rows = await call('sql.query', { source, query: 'SELECT DISTINCT * FROM readings' });
    const seen = rows?.data ?? [];
    if (rows) run.findings.count('data file read');
    for (let read = 0; read < 2; read++) {
      const hints = { context_hint: 'sample_data', required: 'sample_data' };
      const result = await call('mcp.context', { source, table_name: 'readings', ...hints });
      if (result) seen.push(result.context.sample_data[0]?.rows[0]);
    }
    return seen.map((row: any) => row?.value);
  });
}
