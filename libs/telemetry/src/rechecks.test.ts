import { RecheckTimer } from './rechecks';

test('a statement is masked by the schema of its time, though nobody looks at it then', async () => {
  const facts: any = {};
  await new Promise<void>((asked) => {
    const recheck = async () => {
      asked();
      return (sql: string) => sql.replace('rosebud', '*******');
    };
    facts.rechecks = [recheck];
    new RecheckTimer(() => [{ query: "p = 'rosebud'", facts } as any]).start();
  });
  await new Promise(setImmediate);
  expect(facts).toEqual({ maskedQuery: "p = '*******'", rechecks: undefined });
});
