import { readFileSync } from 'node:fs';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { parse } from 'yaml';
import { mockHttp } from '../support/mock-http';
import { startProduct } from '../support/product';
import { rpcClient } from '../support/rpc';

test("with the grants in docs/security.md, an auditor cannot touch another user's chain", async () => {
  const { jwt } = parse(/^jwt:[^]*?(?=^```)/m.exec(readFileSync('docs/security.md', 'utf8'))![0]);
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const provider = await mockHttp((_request, response) => response.end(keys));
  const { url } = await startProduct({
    config: { sources: { shop: { type: 'demo' } }, jwt: { ...jwt, jwks_url: provider.url } },
  });
  async function clientOf(claims: object) {
    const all = { iss: jwt.issuer, aud: jwt.audience, exp: 2 ** 33, org_id: 'acme', ...claims };
    const key = await new SignJWT(all).setProtectedHeader({ alg: 'ES256' }).sign(privateKey);
    return rpcClient(() => url, { key });
  }
  const bob = await clientOf({ sub: 'bob', scope: 'shop:read' });
  const ann = await clientOf({ sub: 'ann', realm_access: { roles: ['auditor'] } });
  const chain = { chain_id: 'notes', scope_id: 'user:bob' };
  await bob.call('chain.create', chain);
  await bob.call('sql.query', { query: 'SELECT 1', scope_id: 'user:bob' });

  for (const method of ['chain.get', 'chain.delete'])
    expect((await ann.fail(method, chain)).data.reason).toBe('scope_not_granted');
  await bob.call('chain.get', chain);
  await ann.call('chain.create', { scope_id: 'user:ann' });
  const { entries } = await ann.call('audit.list', { caller: 'jwt:bob' });
  expect(entries).toMatchObject([{ method: 'sql.query' }]);
  const { grants, methods } = await ann.call('access.whoami', {});
  expect([grants.length, methods.includes('chain.erase')]).toEqual([2, false]);
});
