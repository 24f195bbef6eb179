import { mockEmbeddings, untilIndexed } from '../support/embeddings';
import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import {
  MARIADB_PROGRAMS,
  POSTGRES_PROGRAMS,
  startMariadb,
  startPostgres,
} from '../support/servers';

const SERVERS = [
  { type: 'postgres', programs: POSTGRES_PROGRAMS, start: startPostgres },
  { type: 'mysql', programs: MARIADB_PROGRAMS, start: startMariadb },
];

for (const { type, programs, start } of SERVERS)
  describeWith(programs, `a hidden table of ${type}`, () => {
    test('neither the endpoint nor a caller is told its name or its columns', async () => {
      const { url, sql } = await (await start()).createDatabase();
      await sql(`CREATE TABLE members (id INT PRIMARY KEY, nickname TEXT);
        CREATE TABLE secret_plans (id INT PRIMARY KEY, takeover_target TEXT, ransom INT);
        CREATE VIEW offers AS SELECT ransom AS sweetener FROM secret_plans`);
      const endpoint = await mockEmbeddings();
      const sources = { club: { type, url, hide: ['secret_*'] } };
      const config = { embeddings: endpoint.settings, sources };
      const product = await startProduct({ mode: 'embedded', config });
      const text = 'Secret plans have a takeover target, a RANSOM and a sweetener';
      await product.call('documents.put', { documents: [{ id: 'a', text }] });
      await untilIndexed(product);
      await product.call('mcp.context', { question: `Which nickname? ${text}` });
      const replies = [
        await product.call('mcp.context', { question: 'members', explain: true }),
        await product.call('ops.status', {}),
      ];
      expect(endpoint.sent.join('\n')).toContain('Which nickname?');
      expect(JSON.stringify([endpoint.sent, replies])).not.toMatch(
        /secret.plans|takeover|ransom|sweetener/i,
      );
    });
  });
