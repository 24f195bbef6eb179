import { methodTable, type MethodSpec } from '@hintgate/protocol';

/** What the client must know of the method table, which it cannot import without zod. */
export function clientMethodsText() {
  const list = (test: (spec: MethodSpec) => boolean) =>
    Object.entries<MethodSpec>(methodTable)
      .filter(([, spec]) => test(spec))
      .map(([name]) => `  '${name}',\n`)
      .join('');
  return `// Written from the method table by "npm run reference".

/** Safe to send twice. */
export const REPEATABLE_METHODS = [
${list(({ repeatable }) => repeatable)}];

/** Safe to send twice under one idempotency key. */
// prettier-ignore
export const KEYED_METHODS = [
${list(({ params }) => 'idempotency_key' in params.shape)}];
`;
}
