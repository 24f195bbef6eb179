import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json')));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && /licen[cs]e|notice|copying/i.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), 'utf8').trim());
  const credit = [license, author?.name ?? author].filter(Boolean).join(', ');
  return [`== ${name} ${version} (${credit})`, ...texts].join('\n\n');
}

/** The name, version and licence of each package that these bundled files come from. */
export function noticesFor(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const notices = [...folders].map(noticeOf).sort((a, b) => (a < b ? -1 : 1));
  return `The programs in this folder include these packages.\n\n${notices.join('\n\n')}\n`;
}
