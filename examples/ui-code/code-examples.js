import { readFile } from 'node:fs/promises';
import { defineSource } from 'hintgate';

export default defineSource({
  description: 'The source of the components that a project uses most',
  dependsOn: ['recent_usage'],
  resolve({ context, signal }) {
    const names = new Set(context.recent_usage.map(({ component }) => component));
    return Promise.all(
      [...names].map(async (name) => {
        const file = new URL(`components/${encodeURIComponent(name)}.html`, import.meta.url);
        return { name, code: await readFile(file, { encoding: 'utf8', signal }) };
      }),
    );
  },
});
