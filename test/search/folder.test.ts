import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesSource } from '@hintgate/sources/files/files-source';
import { eventually, onCleanUp, scratchFolder } from '../support/scratch';

function folderWith(
  files: Record<string, string | Buffer>,
  { under = '', exclude = [] as string[] } = {},
) {
  const root = scratchFolder();
  const write = (path: string, content: string | Buffer) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  for (const [path, content] of Object.entries(files)) write(path, content);
  const warnings: string[] = [];
  const source = filesSource(join(root, under), exclude, (_file, message) =>
    warnings.push(message),
  );
  onCleanUp(() => source.close?.());
  const work: any = { deadline: { remainingMs: 600_000 } };
  const feed: any = {
    list: (known, given = work) => source.feed?.list(known, given),
    read: (ids) => source.feed?.read(ids, work),
  };
  const listed = async () => (await feed.list(null)).entries.map(([path]) => path);
  const becomes = (paths: string[]) =>
    eventually(async () => expect(await listed()).toEqual(paths));
  return { root, write, feed, listed, becomes, warnings };
}

test('binaries, dotfiles, key files and generated files are left out', async () => {
  const key = `-----BEGIN OPENSSH PRIVATE KEY-----\n${'Ab1+'.repeat(16)}\n`;
  const names = [
    '.env',
    '.git/config',
    'prod.env',
    'tls.PEM',
    'id_ed25519',
    'credentials.json',
    'secrets.xlsx',
    'hintgate.yaml',
    'node_modules/a/b.md',
    'yarn.lock',
    'a.md~',
    'drafts/a.md',
  ];
  const { listed, feed } = folderWith(
    {
      ...Object.fromEntries(names.map((name) => [name, 'text'])),
      'data.dat': Buffer.from([1, 0, 2]),
      deploy: key,
      'huge.txt': 'a'.repeat(6 * 2 ** 20),
      'secrets.md': 'A key file starts with -----BEGIN PRIVATE KEY-----.',
      'keys.ts': 'export {}',
    },
    { exclude: ['drafts/'] },
  );
  expect(await listed()).toEqual(['deploy', 'huge.txt', 'keys.ts', 'secrets.md']);
  expect(await feed.read(['.env', 'drafts/a.md', 'deploy', 'huge.txt'])).toEqual([
    [],
    [],
    { documents: [], unread: 'it holds a private key' },
    { documents: [], unread: expect.stringContaining('over 5 MB') },
  ]);
});

test('nested and outer .gitignore files hold, and so do changes to them', async () => {
  const { listed, write, becomes } = folderWith(
    {
      '.git/HEAD': '',
      '.gitignore': '/docs/private.md\n',
      'docs/.gitignore': '\uFEFF*.log\r\nbuild/\r\n',
      'docs/private.md': 'x',
      'docs/a.log': 'x',
      'docs/build/a.md': 'x',
      'docs/sub/.gitignore': '!keep.log\n/local.md',
      'docs/sub/keep.log': 'x',
      'docs/sub/local.md': 'x',
      'docs/sub/deep/local.md': 'x',
    },
    { under: 'docs' },
  );
  expect(await listed()).toEqual(['sub/deep/local.md', 'sub/keep.log']);
  write('docs/.gitignore', 'deep\n');
  await becomes(['a.log', 'build/a.md', 'sub/keep.log']);
  write('.gitignore', '*.md\n');
  await becomes(['a.log', 'sub/keep.log']);
});

test('a folder that its repository ignores is read when it is the source', async () => {
  const files = { '.git/HEAD': '', '.gitignore': 'site/', 'site/a.md': 'x' };
  expect(await folderWith(files, { under: 'site' }).listed()).toEqual(['a.md']);
});

test('key files are left out under their longer names too, and code of such names is kept', async () => {
  const names = ['env.production', 'app.env.local', 'api.key.txt', 'env.ts', 'env.test.ts'];
  const { listed } = folderWith(Object.fromEntries(names.map((name) => [name, 'A=1'])));
  expect(await listed()).toEqual(['env.test.ts', 'env.ts']);
});

test('no link leads out, even one that is made after the listing', async () => {
  const files = { 'outside/a.md': 'outside', 'docs/sub/a.md': 'inside' };
  const { root, listed, feed } = folderWith(files, { under: 'docs' });
  symlinkSync(join(root, 'outside'), join(root, 'docs/folder'));
  symlinkSync(join(root, 'outside/a.md'), join(root, 'docs/file.md'));
  expect(await listed()).toEqual(['sub/a.md']);
  rmSync(join(root, 'docs/sub'), { recursive: true });
  symlinkSync(join(root, 'outside'), join(root, 'docs/sub'));
  expect(await feed.read(['sub/a.md', 'file.md', '../outside/a.md'])).toEqual([[], [], []]);
});

test('a link shows nothing twice and nothing that is left out, and is named in the log', async () => {
  const { root, listed, warnings } = folderWith({ 'a.md': 'open', '.private/b.md': 'closed' });
  symlinkSync('a.md', join(root, 'again.md'));
  symlinkSync('.private', join(root, '..data'));
  expect(await listed()).toEqual(['a.md']);
  expect(warnings).toEqual([expect.stringContaining('A link is not followed')]);
});

test('a Kubernetes volume is read, and followed when it is swapped', async () => {
  const { root, listed } = folderWith({ '..first/a.md': 'one', '..second/b.md': 'two' });
  symlinkSync('..first', join(root, '..data'));
  symlinkSync('..data/a.md', join(root, 'a.md'));
  expect(await listed()).toEqual(['a.md']);
  symlinkSync('..second', join(root, '..data_tmp'));
  renameSync(join(root, '..data_tmp'), join(root, '..data'));
  expect(await listed()).toEqual(['b.md']);
});

test('copies of a folder have one version, and UTF-16 reads as UTF-8 does', async () => {
  const text = '# Größe\n张三';
  const files = { 'a.md': text, 'b.md': Buffer.from(`\uFEFF${text}`, 'utf16le') };
  const [one, other] = [folderWith(files), folderWith(files)];
  expect(await other.feed.list((await one.feed.list(null)).version)).toBeNull();
  const read = await one.feed.read(['a.md', 'b.md']);
  expect(read).toMatchObject([
    [{ title: 'Größe', text: '张三' }],
    [{ title: 'Größe', text: '张三' }],
  ]);
});

test('a look that takes too long goes on, and says so', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 500 }, (_, at) => [`${at % 50}/${at}.md`, 'x']),
  );
  const { feed, listed } = folderWith(files);
  await expect(feed.list(null, { deadline: { remainingMs: 0 } })).rejects.toMatchObject({
    reason: 'still_listing',
  });
  expect(await listed()).toHaveLength(500);
});

test('folders may be moved, replaced, and taken away for a while', async () => {
  const { root, write, listed, becomes } = folderWith({ 'docs/old/a.md': 'x' }, { under: 'docs' });
  await listed();
  renameSync(join(root, 'docs/old'), join(root, 'docs/new'));
  await becomes(['new/a.md']);
  rmSync(join(root, 'docs'), { recursive: true });
  await expect(listed()).rejects.toThrow('folder is gone');
  write('docs/new/b.md', 'x');
  await becomes(['new/b.md']);
});

test('many links get a few warnings', async () => {
  const { root, listed, warnings } = folderWith({ 'a.md': 'open' });
  for (let at = 0; at < 10; at++) symlinkSync('a.md', join(root, `${at}.md`));
  await listed();
  expect(warnings).toHaveLength(3);
  expect(warnings.at(-1)).toContain('No more');
});

test('a compressed document is reported as unread, unlike what would be passed over anyway', async () => {
  const names = ['README.gz', 'app.tar.gz', 'tls.pem.gz'];
  const { listed, feed } = folderWith(Object.fromEntries(names.map((name) => [name, 'x'])));
  expect(await listed()).toEqual(['README.gz']);
  expect(await feed.read(['README.gz'])).toEqual([
    { documents: [], unread: expect.stringContaining('compressed') },
  ]);
});
