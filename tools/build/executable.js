import { chmodSync } from 'node:fs';

chmodSync('dist/hintgate.js', 0o755);
