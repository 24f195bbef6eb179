import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkFolder, download } from '@hintgate/embeddings/local/model-files';
import { mockHttp } from '../support/mock-http';
import { eventually, scratchFolder } from '../support/scratch';

const content = Buffer.from('0123456789'.repeat(1000));
const sha256 = createHash('sha256').update(content).digest('hex');
const model = {
  repository: 'maker/model',
  revision: 'abc',
  files: [{ name: 'weights', bytes: content.length, sha256 }],
};
const { signal } = new AbortController();

test('a download that breaks off goes on from where it was, and is made once', async () => {
  const folder = scratchFolder();
  let breakOff;
  const hub = await mockHttp(({ headers: { range } }, response) => {
    if (range) return response.writeHead(206).end(content.subarray(Number(/\d+/.exec(range))));
    response.writeHead(200, { 'content-length': content.length }).write(content.subarray(0, 4000));
    breakOff = () => response.destroy();
  });
  const progress: number[] = [];
  const fetchModel = () => download(folder, model, (done) => progress.push(done), signal, hub.url);
  const first = fetchModel();
  await eventually(() =>
    expect(readFileSync(join(folder, readdirSync(folder)[0]!))).toHaveLength(4000),
  );
  breakOff();
  await expect(first).rejects.toThrow('maker/model could not be downloaded');
  await fetchModel();
  await fetchModel();
  expect(hub.requests.map(({ url, headers }) => [url, headers.range])).toEqual([
    ['/maker/model/resolve/abc/weights', undefined],
    ['/maker/model/resolve/abc/weights', 'bytes=4000-'],
  ]);
  expect(progress.at(-1)).toBe(content.length);
  expect(readdirSync(folder)).toEqual(['weights']);
  await checkFolder(folder, model);
});

test('a file that was damaged in the cache is fetched again, and leftovers are removed', async () => {
  const folder = scratchFolder();
  const hub = await mockHttp((_request, response) => response.end(content));
  writeFileSync(join(folder, 'weights'), Buffer.alloc(content.length));
  await download(folder, model, () => {}, signal, hub.url);
  await checkFolder(folder, model);
  writeFileSync(join(folder, 'weights.old.partial'), '0123');
  utimesSync(join(folder, 'weights.old.partial'), 0, 0);
  await download(folder, model, () => {}, signal, hub.url);
  expect(readdirSync(folder)).toEqual(['weights']);
  expect(hub.requests).toHaveLength(1);
});

test('a file that is not the pinned one is refused, from the hub and from a folder', async () => {
  const folder = scratchFolder();
  const altered = Buffer.from(content).fill('x', 0, 1);
  const hub = await mockHttp((_request, response) => response.end(altered));
  await expect(download(folder, model, () => {}, signal, hub.url)).rejects.toThrow(
    'is not the file',
  );
  expect(readdirSync(folder)).toEqual([]);
  writeFileSync(join(folder, 'weights'), altered);
  await expect(checkFolder(folder, model)).rejects.toThrow('needs weights of maker/model');
});
