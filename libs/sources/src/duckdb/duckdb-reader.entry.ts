import { serveDatabases } from '../embedded/serve';
import { openDuckdbDatabase } from './reader/database';
import { READER_MEMORY_MB } from './reader/session';

await serveDatabases(openDuckdbDatabase, READER_MEMORY_MB);
