// The demo's knowledge file, which is read as any other is.
import { copyFileSync } from 'node:fs';

copyFileSync('libs/sources/src/demo/knowledge.yaml', 'dist/demo.knowledge.yaml');
