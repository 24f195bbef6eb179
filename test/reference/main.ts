import { readFileSync, writeFileSync } from 'node:fs';
import { clientMethodsText, withReference } from './reference';

writeFileSync('docs/api.md', withReference(readFileSync('docs/api.md', 'utf8')));
writeFileSync('libs/client/src/methods.generated.ts', clientMethodsText());
