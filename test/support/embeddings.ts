import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text as bodyOf } from 'node:stream/consumers';
import { cachedModelFolder, LOCAL_MODEL } from '@hintgate/embeddings/local/model-files';
import Sqlite from 'better-sqlite3';
import { mockHttp } from './mock-http';
import type { Product } from './product';
import { describeUnlessMissing } from './programs';
import type { CallOptions } from './rpc';
import { eventually } from './scratch';

/** The real model, from this user's cache. */
export const CACHED_MODEL = { path: cachedModelFolder() };

export function describeWithModel(title: string, suite: () => void) {
  const isThere = LOCAL_MODEL.files.every(({ name }) => existsSync(join(CACHED_MODEL.path, name)));
  const missing = 'the model, which "node tools/run.js test/embeddings/fetch-model.ts" fetches';
  describeUnlessMissing(isThere ? [] : [missing], title, suite);
}

/** Waits until every index of every gateway has caught up. */
export function untilIndexed(product: Product, options?: CallOptions, limitMs?: number) {
  return eventually(async () => {
    for (const gateway of product.gateways) {
      const { indexing } = await gateway.call('ops.status', {}, options);
      if (indexing.length > 0) throw new Error(`Still indexing: ${JSON.stringify(indexing)}`);
    }
  }, limitMs);
}

/** How many vectors a data folder has, in files whose paths contain `part`. */
export function vectorsIn(dataDir: string, part: string) {
  const folder = join(dataDir, 'vectors');
  const files = existsSync(folder) ? (readdirSync(folder, { recursive: true }) as string[]) : [];
  let count = 0;
  for (const file of files.filter((name) => name.includes(part) && name.endsWith('.db'))) {
    const database = new Sqlite(join(folder, file), { readonly: true });
    count += database.prepare('SELECT count(*) FROM vectors').pluck().get() as number;
    database.close();
  }
  return count;
}

/** A text's vector is the sum of its words' directions. The words of one group share theirs. */
export function wordVectors(groups: string[] = [], width = 256) {
  const firstOf = new Map(groups.flatMap((group) => group.split(' ').map((word) => [word, group])));
  const known = new Map<string, Int8Array>();
  return (text: string) => {
    const vector = Array<number>(width).fill(0);
    for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['']) {
      if (!known.has(word)) {
        const hash = createHash('shake128', { outputLength: width });
        known.set(word, new Int8Array(hash.update(firstOf.get(word) ?? word).digest()));
      }
      const [own, weight] = [known.get(word)!, firstOf.has(word) ? 4 : 1];
      for (let at = 0; at < width; at++) vector[at]! += weight * own[at]!;
    }
    return vector;
  };
}

/** An OpenAI-compatible endpoint that keeps what it was sent. `fault` may give a status, or wait. */
export async function mockEmbeddings(embed = wordVectors()) {
  const endpoint = {
    sent: [] as string[],
    fault: undefined as ((texts: string[]) => number | void | Promise<void>) | undefined,
  };
  const { url, requests } = await mockHttp((request, response) => {
    void bodyOf(request).then(async (body) => {
      const { input } = JSON.parse(body);
      endpoint.sent.push(...input);
      const status = await endpoint.fault?.(input);
      if (status) return response.writeHead(status).end('{"error": {"message": "No."}}');
      const data = input.map((text, index) => ({ index, embedding: embed(text) })).reverse();
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
    });
  });
  const settings = { url: `${url}/v1`, model: 'words', key: 'sk-test', timeout_ms: 10_000 };
  return Object.assign(endpoint, { requests, settings });
}
