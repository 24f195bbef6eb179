import { randomInt } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import type { Product } from '../support/product';
import { DEADLINE_MS, GRACE_MS, type Findings } from './checks';

export const TENANTS = ['acme', 'globex'];

/** What a caller may be told while a part of the team is down. */
const OUTAGE_CODES = [-32006, -32007, -32008];
/** A chain is left at this length, so that the run's requests stay the same size. */
const CHAIN_LENGTH = 200;

export interface Run {
  product: Product;
  findings: Findings;
  over: boolean;
}

export const anyGateway = ({ product }: Run) =>
  product.gateways[randomInt(product.gateways.length)]!;

interface Failure {
  error: unknown;
  gateway: Product['first'];
  signal: AbortSignal;
}

/** A call that got no whole reply is a fault, unless its gateway was killed. */
export function noteFailure(
  { findings }: Run,
  what: string,
  { error, gateway, signal }: Failure,
): undefined {
  if (signal.aborted) findings.fault('not answered by its deadline', what);
  else if (gateway.child.killed) findings.count('sent to a killed gateway');
  else findings.fault('unexpected error', `${what}: ${String((error as Error).cause ?? error)}`);
}

/** Gives the result, or undefined where the outcome is not known. Checks what holds for any reply. */
export function caller(run: Run, tenant: string, scope_id: string) {
  const { findings } = run;
  const foreign = new RegExp(TENANTS.filter((other) => other !== tenant).join('|'));
  return async (method: string, params: object) => {
    const gateway = anyGateway(run);
    const timeout = ['sql.query', 'mcp.context'].includes(method) && { timeout_ms: DEADLINE_MS };
    const signal = AbortSignal.timeout(DEADLINE_MS + GRACE_MS);
    const request = { method, params: { scope_id, ...timeout, ...params } };
    try {
      const { body } = await gateway.post(request, { key: `key-${tenant}`, signal });
      const text = JSON.stringify(body);
      if (foreign.test(text)) findings.fault('cross-tenant read', `${tenant} ${method}: ${text}`);
      if (body.error && !OUTAGE_CODES.includes(body.error.code))
        findings.fault('unexpected error', `${method}: ${text}`);
      findings.count(`${method} ${body.error?.data.reason ?? 'ok'}`);
      return body.result;
    } catch (error) {
      return noteFailure(run, method, { error, gateway, signal });
    }
  };
}

/** One turn of an agent's work, and what it checks when the run is over. */
export interface Agent {
  step(): Promise<void>;
  finish(): Promise<void>;
}

/** All tenants use the same scopes, chain ids and document ids, so that any mix-up shows. */
export function chainAgent(run: Run, tenant: string, scope: string): Agent {
  const call = caller(run, tenant, scope);
  const chains = new Map<string, string[]>();
  let sent = 0;
  async function check(chain_id: string) {
    const result = await call('chain.get', { chain_id });
    const held = new Set(result?.objects.map((object: any) => object.content));
    const missing = chains.get(chain_id)!.filter((content) => !held.has(content));
    if (missing.length > 0) run.findings.fault('acknowledged write lost', missing.join());
  }
  return {
    async step() {
      const chain_id = `chain ${Math.floor(sent / CHAIN_LENGTH)}`;
      const content = `${tenant} message ${sent++}.`;
      const messages = [{ role: 'user', content }];
      if (!(await call('chain.append', { chain_id, create: true, messages }))) return;
      chains.set(chain_id, [...(chains.get(chain_id) ?? []), content]);
      const window = await call('chain.render', { chain_id, format: 'openai', max_tokens: 500 });
      if (window && !JSON.stringify(window.request).includes(content))
        run.findings.fault('stale read', `chain.render lacks ${content}`);
    },
    async finish() {
      for (const chain_id of chains.keys()) await check(chain_id);
    },
  };
}

export function documentAgent(run: Run, tenant: string, scope: string): Agent {
  const call = caller(run, tenant, scope);
  const versions = new Map<string, number>();
  let sent = 0;
  async function check(id: string, kind: 'stale read' | 'acknowledged write lost') {
    const result = await call('mcp.context', {
      context_hint: 'search',
      question: id,
      required: 'search',
    });
    const hit = result?.context.search.find((found: any) => found.id === id);
    const version = Number(hit?.text.split(' ').at(-1));
    if ((result || kind !== 'stale read') && !(version >= versions.get(id)!))
      run.findings.fault(kind, `${id} is at ${version}, not ${versions.get(id)}`);
  }
  return {
    async step() {
      const version = ++sent;
      const id = `note${version % 50}`;
      if (
        !(await call('documents.put', { documents: [{ id, text: `${id} ${tenant} ${version}` }] }))
      )
        return;
      versions.set(id, version);
      // The second and third reads may come from either cache tier.
      for (let read = 0; read < 3; read++) await check(id, 'stale read');
    },
    async finish() {
      for (const id of versions.keys()) await check(id, 'acknowledged write lost');
    },
  };
}

/** Commits to the tenant's own database, then expects every way of reading it to show that. */
export function databaseAgent(run: Run, tenant: string, path: string): Agent {
  const call = caller(run, tenant, 'default');
  const database = new Sqlite(path);
  const raise = database.prepare('UPDATE counter SET value = value + 1 RETURNING value').pluck();
  return {
    async step() {
      const value = raise.get() as number;
      const rows = await call('sql.query', {
        source: tenant,
        query: 'SELECT * FROM counter',
        question: tenant,
      });
      const seen = rows ? [rows.data[0]] : [];
      for (let read = 0; read < 3; read++) {
        const hints = { source: tenant, context_hint: 'schema+sample_data', table_name: 'counter' };
        const result = await call('mcp.context', hints);
        if (result?.hints.sample_data.status === 'ok')
          seen.push(result.context.sample_data[0]?.rows[0]);
      }
      for (const row of seen) {
        if (row?.value !== value) run.findings.fault('stale read', `${row?.value}, not ${value}`);
      }
      await call('mcp.context', {
        context_hint: 'schema+history',
        question: `counter at ${value}`,
      });
    },
    async finish() {
      database.close();
    },
  };
}
