import { serveDatabases } from '../embedded/serve';
import { openSqliteDatabase } from './reader/database';

// The driver reads this when it opens its first connection. Only a URI can ask for `immutable`.
process.env.SQLITE_USE_URI = '1';
await serveDatabases(openSqliteDatabase);
