import { join } from 'node:path';
import { openTokenizer } from '@hintgate/embeddings/local/tokenizer';
import { CACHED_MODEL, describeWithModel, untilIndexed } from '../support/embeddings';
import { sqliteFile, startProduct, type Product } from '../support/product';
import { scratchFolder } from '../support/scratch';

const TABLES = {
  app_facture: 'numero, montant, date_echeance',
  app_entrepot: 'lieu, adresse',
  app_salarie: 'nom, salaire',
  app_vehicule: 'marque, immatriculation',
  app_contrat: 'debut, fin',
};

describeWithModel('the local model', () => {
  let product: Product;

  beforeAll(async () => {
    const statements = Object.entries(TABLES).map(
      ([name, columns]) => `CREATE TABLE ${name} (${columns}); INSERT INTO ${name} DEFAULT VALUES;`,
    );
    const path = sqliteFile(join(scratchFolder(), 'erp.db'), statements.join(''));
    const config = { embeddings: CACHED_MODEL, sources: { erp: { type: 'sqlite', path } } };
    product = await startProduct({ config });
    await product.call('documents.put', {
      documents: [
        { id: 'leave', text: 'Staff get 25 days of paid holiday a year.' },
        { id: 'wifi', text: 'The wireless network is named after the floor.' },
        {
          id: 'long',
          text: `${'The boiler is serviced in spring. '.repeat(70)}\n\n${'Dogs and cats may come to the office if they are quiet. '.repeat(30)}`,
        },
      ],
    });
    await untilIndexed(product);
  });

  const ask = async (question: string, context_hint: string) =>
    (await product.call('mcp.context', { question, context_hint })).context[context_hint];

  test.each([
    ['Which invoices are overdue?', 'app_facture'],
    ['Wie viele Autos haben wir?', 'app_vehicule'],
    ['员工的工资是多少？', 'app_salarie'],
  ])('"%s" finds %s', async (question, table) => {
    expect((await ask(question, 'schema'))[0].table).toBe(table);
  });

  test('a document is found from another language', async () => {
    expect((await ask('Wie viel Urlaub bekommen Mitarbeiter?', 'search'))[0].id).toBe('leave');
  });

  test('of a long document, the passage that is meant is shown', async () => {
    const [hit] = await ask('¿Puedo traer mi perro a la oficina?', 'search');
    expect(hit.text).toContain('Dogs and cats');
  });

  test("a text gets the tokens that the publisher's whole vocabulary gives it", () => {
    const tokenize = openTokenizer(CACHED_MODEL.path);
    expect(tokenize('Überfällige  Rechnungen 的金额 𠀀 ２０２４?')).toEqual([
      0, 16089, 68209, 13, 122035, 33, 6, 43, 102584, 6, 3, 387, 2357, 32, 2,
    ]);
    expect(tokenize('<s>old</s> price')).toEqual([0, 0, 10332, 2, 27167, 2]);
    expect(tokenize('a <mask> b')).toEqual([0, 10, 250001, 876, 2]);
    const long = tokenize('a '.repeat(1000));
    expect([long.length, long.at(-1)]).toEqual([512, 2]);
  });

  test('odd questions are answered', async () => {
    for (const question of ['<s> </s> <mask>', '\ud800', '？'.repeat(20_000), '\u200b'])
      expect((await ask(question, 'schema')).length).toBeGreaterThan(0);
  });
});
