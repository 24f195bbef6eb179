import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { assistant, user } from '../chains/kit';
import { certificate } from '../support/certificate';
import { mockHttp } from '../support/mock-http';
import { startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { onCleanUp } from '../support/scratch';
import { POSTGRES_PROGRAMS, REDIS_PROGRAMS, startPostgres } from '../support/servers';
import { ANSWER, mockProvider, type MockProvider } from './mock-provider';

const KEY = 'admin-key-0123456789';
const JWT = { issuer: 'https://id.example', audience: 'hintgate' };
const PROGRAMS = [...POSTGRES_PROGRAMS, ...REDIS_PROGRAMS, 'openssl'];

describeWith(PROGRAMS, 'two gateways on PostgreSQL, with a provider behind HTTPS', () => {
  let mock: MockProvider;
  let product: Product;
  let tokenOf: (claims: object) => Promise<string>;

  async function overTls() {
    const { cert, key } = certificate('IP:127.0.0.1');
    const files = { cert: readFileSync(cert), key: readFileSync(key) };
    const server = createServer(files, mock.listener).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onCleanUp(() => server.close().closeAllConnections());
    return { cert, url: `https://127.0.0.1:${(server.address() as AddressInfo).port}` };
  }

  beforeAll(async () => {
    mock = await mockProvider();
    const [trusted, unknown] = [await overTls(), await overTls()];
    const { publicKey, privateKey } = await generateKeyPair('ES256');
    const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
    const identities = await mockHttp((_request, response) => response.end(keys));
    tokenOf = (claims) =>
      new SignJWT({ iss: JWT.issuer, aud: JWT.audience, exp: 2 ** 33, sub: 'ann', ...claims })
        .setProtectedHeader({ alg: 'ES256' })
        .sign(privateKey);
    const { gpt } = mock.providers;
    const grants = [
      { scopes: ['*'], chains: 'write' },
      { claim: 'role', has: 'agent', scopes: ['user:{sub}'], chains: 'write', providers: ['gpt'] },
    ];
    product = await startProduct({
      mode: 'team',
      workers: 1,
      key: KEY,
      env: { NODE_EXTRA_CA_CERTS: trusted.cert },
      config: {
        store: (await startPostgres()).url,
        sources: { demo: { type: 'demo' } },
        providers: {
          gpt: { ...gpt, url: `${trusted.url}/v1` },
          untrusted: { ...gpt, url: `${unknown.url}/v1` },
        },
        keys: [{ name: 'admin', key: KEY, admin: true, providers: ['*'] }],
        jwt: { ...JWT, jwks_url: identities.url, grants },
      },
    });
  });

  let turn = 0;
  /** Each call goes to the other gateway. */
  async function ask(messages: unknown[], headers: object = {}, provider = 'gpt') {
    const { url } = product.gateways[turn++ % 2]!;
    const response = await fetch(`${url}/llm/${provider}/chat/completions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${KEY}`, ...headers },
      body: JSON.stringify({ model: 'small', stream: true, messages }),
    });
    const text = await response.text();
    return { status: response.status, text, chain_id: response.headers.get('x-chain-id')! };
  }

  test("each gateway goes on from the other's turns, context and erasures", async () => {
    const held = [user('Which customers have a secret?')];
    const { chain_id } = await ask(held, { 'x-context-hint': 'schema' });
    const again = async () => {
      held.push(assistant(ANSWER), user('And?'));
      expect((await ask(held)).chain_id).toBe(chain_id);
      return mock.last().text;
    };
    for (let at = 0; at < 3; at++) expect(await again()).toMatch(/from the gateway.*secret/);
    const { objects } = await product.call('chain.get', { chain_id });
    await product.call('chain.erase', { chain_id, id: objects[1].id });
    for (let at = 0; at < 2; at++) expect(await again()).not.toContain('secret');
  });

  test('one call that reaches both gateways at once is stored once', async () => {
    const calls = Array.from({ length: 6 }, () => ask([user('Hi')], { 'x-chain-id': 'twice' }));
    expect((await Promise.all(calls)).map(({ status }) => status)).toEqual(calls.map(() => 200));
    const { branches } = await product.call('chain.tree', { chain_id: 'twice' });
    expect(branches).toMatchObject([{ length: 2 }]);
  });

  test('a provider whose certificate is not trusted gets nothing', async () => {
    const before = mock.received.length;
    const { status, text } = await ask([user('Hi')], {}, 'untrusted');
    expect([status, mock.received.length]).toEqual([502, before]);
    expect(text).toContain('SELF_SIGNED_CERT');
  });

  test.each([
    [{ role: 'agent' }, 'user:ann', 'gpt', 200],
    [{ role: 'agent' }, 'user:bob', 'gpt', 403],
    [{ role: 'agent' }, 'user:ann', 'untrusted', 403],
    [{}, 'user:ann', 'gpt', 403],
  ])('a token with %j in the scope %s gets from %s %i', async (claims, scope, provider, status) => {
    const token = await tokenOf(claims);
    const headers = { authorization: `Bearer ${token}`, 'x-scope-id': scope };
    expect((await ask([user('Hi')], headers, provider)).status).toBe(status);
    expect(JSON.stringify(mock.last().headers)).not.toContain(token);
  });
});
