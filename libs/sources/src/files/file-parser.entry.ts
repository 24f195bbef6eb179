import { serveReads } from '../embedded/serve';
import { parseFile } from './parse';

await serveReads(() => ({ parse: parseFile, close() {} }));
