import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOCAL_CALLER } from '@hintgate/protocol';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { startAccess, type Access } from './access';
import { createKey, forgetRevokedKeys, revokeKey } from './manage-keys';
import { resourceMetadata } from './protected-resource';
import { TRUST_MS } from './stored-keys';
import { configOf, scratchStore, silent, withClock } from './testing/fixtures';

const started: Access[] = [];
afterEach(() => Promise.all(started.splice(0).map((access) => access.close())));

async function open(settings = {}, given?: Awaited<ReturnType<typeof scratchStore>>) {
  const scratch = given ?? (await scratchStore());
  const { store } = scratch;
  const access = await startAccess(configOf(settings), {
    store: () => store,
    counter: () => undefined,
    onRestored() {},
    log: silent,
  });
  started.push(access);
  const who = async (secret?: string) => access.identify(secret && `Bearer ${secret}`);
  return { ...scratch, access, who };
}

describe('keys', () => {
  test('with none, only loopback may be listened on', async () => {
    const { access, who } = await open();
    for (const host of ['127.0.0.1', '127.8.0.1', 'localhost', '::1']) access.allowListening(host);
    for (const host of ['0.0.0.0', '::', '', '192.0.2.1', '127.0.0.1.example.com'])
      expect(() => access.allowListening(host)).toThrow(/hintgate keys create/);
    expect(await who()).toBe(LOCAL_CALLER);
    expect(await who('a placeholder that a client insists on')).toBe(LOCAL_CALLER);
  });

  test('a reload changes grants, and removing every key leaves the gateway closed', async () => {
    const key = { name: 'ci', key: 'secret\n', tenant: 42, sources: 'shop', scopes: null };
    const { access, who } = await open({ keys: [key] });
    const before = await who('secret');
    expect(before).toMatchObject({ tenant: '42', sources: ['shop'], scopes: [], chains: 'write' });
    expect(await access.identify('bearer  secret')).toBe(before);
    access.configure(configOf({ keys: [{ ...key, readonly: true, documents: 'none' }] }));
    expect(await who('secret')).toMatchObject({ chains: 'read', documents: 'none', admin: false });
    access.configure(configOf());
    await expect(who('secret')).rejects.toMatchObject({ reason: 'invalid_key' });
    await expect(who()).rejects.toMatchObject({ reason: 'missing_key' });
  });

  test.each([
    [[{ name: 'a', key: ' ' }], /empty/],
    [[{ name: 'a', key: '密钥' }], /ASCII/],
    [[{ name: 'a', key: 'k', tenant: '' }], /tenant/],
    [[{ name: 'a', key: 'k', readonly: true, chains: 'write' }], /readonly/],
    [[{ name: 'a', key: 'k', read_only: true }], /read_only/],
    [[{ name: 'a', key: 'k', rate_limit: '5' }], /such as/],
    [['a', 'b'].map((name) => ({ name, key: 'k' })), /same key/],
  ])('%j is refused', (keys, message) => {
    expect(() => configOf({ keys })).toThrow(message);
  });

  test('a stored key works at once, and not while the store cannot vouch for it', async () => {
    const { store, outage, who } = await open({ keys: [{ name: 'c', key: 'configured' }] });
    const key = await createKey(store, { name: 'ci', tenant: 'acme' }, {});
    expect(await who(key)).toMatchObject({ name: 'ci', tenant: 'acme' });
    outage.on = true;
    await sleep(TRUST_MS + 10);
    await expect(who(key)).rejects.toThrow(/store is down/);
    expect(await who('configured')).toMatchObject({ name: 'c' });
    outage.on = false;
    await revokeKey(store, 'ci');
    await sleep(TRUST_MS + 10);
    await expect(who(key)).rejects.toMatchObject({ reason: 'invalid_key' });
  });

  test('a store whose last key was revoked stays closed until it is reset', async () => {
    const scratch = await scratchStore();
    await createKey(scratch.store, { name: 'only' }, {});
    await expect(forgetRevokedKeys(scratch.store)).rejects.toThrow(/still work: only/);
    await revokeKey(scratch.store, 'only');
    await expect((await open({}, scratch)).who()).rejects.toMatchObject({ reason: 'missing_key' });
    await forgetRevokedKeys(scratch.store);
    expect(await (await open({}, scratch)).who()).toBe(LOCAL_CALLER);
  });
});

describe('tokens', () => {
  const provider = { keys: [] as object[], status: 200 };
  const server = createServer((_request, response) => {
    response.writeHead(provider.status).end(JSON.stringify({ keys: provider.keys }));
  });
  const claims = { iss: 'https://id.example.com', aud: 'hintgate', sub: 'ann', org: 'acme' };
  let jwt: any;
  let sign: (more?: object) => Promise<string>;

  async function signer(kid: string, published = true) {
    const { publicKey, privateKey } = await generateKeyPair('ES256');
    if (published) provider.keys.push({ ...(await exportJWK(publicKey)), kid });
    return (more = {}) =>
      new SignJWT({ ...claims, exp: Date.now() / 1000 + 30, ...more })
        .setProtectedHeader({ alg: 'ES256', kid })
        .sign(privateKey);
  }

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    sign = await signer('first');
    jwt = {
      issuer: claims.iss,
      audience: claims.aud,
      jwks_url: `http://127.0.0.1:${(server.address() as any).port}/keys`,
      tenant_claim: 'org',
      grants: [
        { claim: 'scope', has: 'read', sources: ['shop'], scopes: ['user:{sub}'], chains: 'read' },
        { claim: 'realm.roles', has: 'owner', scopes: '*', chains: 'write', admin: true },
        { claim: 'group', has: 'admins', admin: true },
      ],
    };
  });
  afterAll(() => server.close().closeAllConnections());

  test("a token with no audience, as Cognito's, must name the right client", async () => {
    const { who } = await open({ jwt: { ...jwt, audience: ['hintgate', 'desktop'] } });
    expect((await who(await sign({ aud: undefined, client_id: 'desktop' }))).name).toBe('jwt:ann');
    for (const more of [
      { aud: undefined },
      { aud: undefined, client_id: 'other' },
      { aud: 'other', client_id: 'hintgate' },
    ])
      await expect(who(await sign(more))).rejects.toMatchObject({ reason: 'invalid_token' });
  });

  test.each([
    [{ audience: 'api://app' }, ['api://app/read']],
    [{ audience: '0a1b' }, ['api://0a1b/read']],
    [{ audience: ['0a1b', 'api://app'], grants: [] }, ['api://app/.default']],
    [{ scopes_supported: ['https://a.example/read'] }, ['https://a.example/read']],
    [{ issuer: 'https://acme.okta.example', audience: 'api://default' }, ['read']],
  ])('an Entra issuer with %j has clients ask for %j', (more, scopes) => {
    const issuer = 'https://login.microsoftonline.com/acme/v2.0';
    const settings = configOf({ jwt: { ...jwt, issuer, ...more } }).jwt!;
    expect(resourceMetadata(settings, 'https://a.example').scopes_supported).toEqual(scopes);
  });

  test('claims give the grants that they match, and nothing by default', async () => {
    const { who } = await open({ jwt });
    const nothing = { sources: [], scopes: [], chains: 'none', documents: 'none', admin: false };
    const plain = await who(await sign({ admin: true, sources: ['*'], group: 'not admins' }));
    expect(plain).toMatchObject({ name: 'jwt:ann', tenant: 'acme', ...nothing });
    expect(await who(await sign({ scope: 'openid read' }))).toMatchObject({
      ...nothing,
      sources: ['shop'],
      scopes: ['user:ann'],
      chains: 'read',
    });
    expect((await who(await sign({ scope: 'read', sub: '*' }))).scopes).toEqual([]);
    const both = await who(await sign({ scope: 'read', realm: { roles: ['owner'] } }));
    expect(both).toMatchObject({ scopes: ['user:ann', '*'], chains: 'write', admin: true });
    expect(both.grants?.map(({ scopes }) => scopes)).toEqual([['user:ann'], ['*']]);
  });

  test('any other token is refused', async () => {
    const { who } = await open({ jwt });
    const lasting = { ...claims, exp: Date.now() / 1000 + 30 };
    const faults = [
      { iss: 'x' },
      { aud: 'x' },
      { exp: undefined },
      { exp: 1 },
      { nbf: 2 ** 33 },
      { sub: undefined },
      { org: undefined },
      { org: '' },
      { org: ['a'] },
    ];
    for (const token of [
      ...(await Promise.all(faults.map(sign))),
      await (await signer('first', false))(),
      await (await signer('unknown', false))(),
      await new SignJWT(lasting).setProtectedHeader({ alg: 'HS256' }).sign(new Uint8Array(32)),
      new UnsecuredJWT(lasting).encode(),
      'a.b.c',
    ]) {
      await expect(who(token)).rejects.toMatchObject({ kind: 'unauthenticated' });
    }
  });

  test("the provider's new key is fetched, and its outage admits nobody", () =>
    withClock(async (clock) => {
      const { who } = await open({ jwt });
      const lasting = { exp: 2 ** 33 };
      provider.status = 500;
      await expect(who(await sign(lasting))).rejects.toMatchObject({ reason: 'jwks_unavailable' });
      provider.status = 200;
      clock.now += 2000;
      await who(await sign(lasting));
      const rotated = await signer('second');
      clock.now += 6000;
      expect(await who(await rotated(lasting))).toMatchObject({ name: 'jwt:ann' });
    }));

  test('an empty tenant_claim is refused, since it would put every token in one tenant', () => {
    expect(() => configOf({ jwt: { ...jwt, tenant_claim: '' } })).toThrow(/tenant_claim/);
  });

  test('a token ends with its grant or its signing key, though it was accepted', () =>
    withClock(async (clock) => {
      const { access, who } = await open({ jwt });
      const token = await (await signer('withdrawn'))({ exp: 2 ** 33, scope: 'read' });
      expect((await who(token)).sources).toEqual(['shop']);
      access.configure(configOf({ jwt: { ...jwt, grants: [] } }));
      expect((await who(token)).sources).toEqual([]);
      provider.keys.pop();
      clock.now += 11 * 60_000;
      await expect(who(token)).rejects.toMatchObject({ reason: 'invalid_token' });
    }));

  test('a clock that is set back neither keeps a withdrawn signing key nor shuts out a new one', () =>
    withClock(async (clock) => {
      const { who } = await open({ jwt });
      const token = await (await signer('old'))({ exp: 2 ** 33 });
      await who(token);
      clock.error = -3_600_000;
      const rotated = await signer('new');
      clock.now += 6000;
      await who(await rotated({ exp: 2 ** 33 }));
      provider.keys.splice(-2, 1);
      clock.now += 11 * 60_000;
      await expect(who(token)).rejects.toMatchObject({ reason: 'invalid_token' });
    }));

  test('clients are told where to sign in', async () => {
    const { access } = await open({ jwt: { ...jwt, resource: 'https://gate.example.com/mcp' } });
    expect(access.challenge('http://inner')).toBe(
      'Bearer realm="hintgate", resource_metadata="https://gate.example.com/.well-known/oauth-protected-resource/mcp"',
    );
    expect(access.metadata('http://inner')).toMatchObject({
      resource: 'https://gate.example.com/mcp',
      authorization_servers: [claims.iss],
      scopes_supported: ['read'],
    });
    expect(() => configOf({ jwt: { ...jwt, jwks_url: 'http://id.example.com' } })).toThrow(/https/);
  });
});
