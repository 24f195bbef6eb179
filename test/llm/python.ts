// Checks the model door against Python's clients.
// The argument is a Python that has the packages in requirements.txt.
import { deepStrictEqual, ok } from 'node:assert';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startProduct } from '../support/product';
import { cleanUp } from '../support/scratch';
import { ANSWER, LOOP_ROLES, mockProvider } from './mock-provider';

const key = 'python-key-0123456789';

try {
  const { providers, received } = await mockProvider();
  const keys = [{ name: 'python', key, providers: ['*'] }];
  const product = await startProduct({ config: { providers, keys }, key });
  const args = ['test/llm/python-clients.py', `${product.url}/llm`, key];
  const { stdout } = await promisify(execFile)(process.argv[2] ?? 'python3', args);
  for (const [scope_id, answer] of Object.entries(JSON.parse(stdout))) {
    const { chains } = await product.call('chain.list', { scope_id });
    const chain = { scope_id, chain_id: chains[0].chain_id };
    const { objects } = await product.call('chain.get', chain);
    const { branches } = await product.call('chain.tree', chain);
    deepStrictEqual(
      [scope_id, answer, chains.length, branches.length, objects.map(({ role }: any) => role)],
      [scope_id, ANSWER, 1, 1, LOOP_ROLES],
    );
    console.log(`${scope_id}: one chain, with no branch`);
  }
  ok(received.every(({ body }) => body.stream));
} finally {
  await cleanUp();
}
