import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch';

export function copyOfChinook(dataFolder: string) {
  const path = join(scratchFolder(), 'chinook.sqlite');
  copyFileSync(join(dataFolder, 'databases/chinook/Chinook_Sqlite.sqlite'), path);
  chmodSync(path, 0o600);
  return path;
}

export const TASK = {
  question: 'top five genres by revenue',
  tables: ['Genre', 'Track', 'InvoiceLine'],
  sql:
    'SELECT g.Name, SUM(l.UnitPrice * l.Quantity) AS revenue FROM Genre g JOIN Track t ON t.GenreId = g.GenreId ' +
    'JOIN InvoiceLine l ON l.TrackId = t.TrackId GROUP BY g.Name ORDER BY revenue DESC LIMIT 5',
};

/** One for each track, in a scattered order. */
export const POINT_QUERIES = Array.from(
  { length: 3503 },
  (_unused, at) => `SELECT * FROM Track WHERE TrackId = ${((at * 1237) % 3503) + 1}`,
);

const SUBJECTS = [
  'genres',
  'artists',
  'albums',
  'customers',
  'playlists',
  'media types',
  'employees',
  'tracks',
];
const MEASURES = ['revenue', 'tracks sold', 'invoice total', 'unit price', 'quantity'];
let asked = 0;

/** Questions like the task's that have not been asked before in this process. */
export function newQuestions(count: number) {
  return Array.from({ length: count }, () => {
    const number = asked++;
    return `top ${number + 2} ${SUBJECTS[number % SUBJECTS.length]} by ${MEASURES[number % MEASURES.length]}`;
  });
}
