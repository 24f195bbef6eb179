import { join } from 'node:path';
import { sqliteFile } from './product';

/** A small database with keys, a view, comments and a table that joins nothing. */
export function libraryDatabase(folder: string, file = 'library.db') {
  return sqliteFile(
    join(folder, file),
    `CREATE TABLE authors (
       id INTEGER PRIMARY KEY,
       name TEXT NOT NULL UNIQUE, -- as printed on the cover
       country TEXT
     );
     CREATE TABLE books (
       id INTEGER PRIMARY KEY,
       author_id INTEGER REFERENCES authors (id),
       title TEXT NOT NULL,
       pages INTEGER DEFAULT 100,
       sheets INTEGER GENERATED ALWAYS AS (pages / 2)
     );
     CREATE INDEX books_by_title ON books (title, pages);
     CREATE TABLE loans (id INTEGER PRIMARY KEY, book_id INTEGER REFERENCES books (id), due TEXT);
     CREATE TABLE weather (day TEXT, celsius REAL);
     CREATE VIEW long_books AS SELECT title FROM books WHERE pages > 300;
     INSERT INTO authors VALUES (1, 'Author One', 'Germany'), (2, '张三', '中国'), (3, 'Author Three', 'Chile');
     WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200)
       INSERT INTO books (id, author_id, title, pages) SELECT i, i % 3 + 1, 'Volume ' || i, i * 3 FROM n;
     INSERT INTO loans VALUES (1, 1, '2027-01-05'), (2, 7, '2027-02-01');`,
  );
}
