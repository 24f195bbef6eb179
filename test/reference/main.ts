import { writeFileSync } from 'node:fs';
import { GENERATED } from './reference';

for (const [path, text] of Object.entries(GENERATED)) writeFileSync(path, await text());
