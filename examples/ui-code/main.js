// node examples/ui-code/main.js
// One request gathers a service, a database and a module into a finished prompt.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { withGateway } from '../with-gateway.js';

// These two stand in for a team's design service and its usage table.
const design = createServer((_request, response) => {
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ tokens: { 'color-primary': '#0d7c72', radius: '8px' } }));
}).listen(0, '127.0.0.1');
await once(design, 'listening');

function prepare(folder) {
  const path = join(folder, 'usage.db');
  new Sqlite(path)
    .exec(
      `CREATE TABLE usage (project TEXT, component TEXT, variant TEXT);
       INSERT INTO usage VALUES ('checkout', 'Button', 'primary'), ('checkout', 'Button', 'primary'),
                                ('checkout', 'Card', 'plain'), ('admin', 'Card', 'dense');`,
    )
    .close();
  return { USAGE_DB: path, DESIGN_URL: `http://127.0.0.1:${design.address().port}` };
}

await withGateway(
  { config: new URL('hintgate.yaml', import.meta.url), prepare },
  async (hintgate) => {
    const { prompt } = await hintgate.context({
      skill: 'generate_ui_code',
      question: 'a card with a pay button',
      design_token: 'button',
      project_id: 'checkout',
    });
    console.log(prompt);
  },
);
design.close();
