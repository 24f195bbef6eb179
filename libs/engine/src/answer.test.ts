import { contextMethods, Deadline, HintgateError, LOCAL_CALLER, Span } from '@hintgate/protocol';
import fc from 'fast-check';
import { answer } from './answer';
import type { Hint } from './hint';
import { valueItem } from './hints/value-forms';
import { valueOf } from './outcome';
import { derivedStep, inputStep, uncachedStep, type PlanStep } from './plan-step';
import { Registry } from './registry';
import { ReplyCache } from './reply-cache';
import { VersionedCache } from './sources/versioned-cache';

/** A hint that shows the value of a step. */
const hintOf = (name: string, shown: PlanStep): Hint => ({
  name,
  description: '',
  weight: 1,
  availableTo: () => true,
  plan: () =>
    derivedStep({
      id: name,
      needs: [shown],
      run: ([need]) => ({ items: [valueItem(name, valueOf(need) as any, false)], single: true }),
    }),
});

/** The way to ask for all of these hints, through one cache. */
function engineWith(...hints: Hint[]) {
  const registry = new Registry(hints, [], [], []);
  const replies = new ReplyCache(new VersionedCache(1e6, undefined));
  const around = { replies, ports: { searcher: {} as any }, sourcesRunOn: 'worker' as const };
  return async (given: object = {}, caller = LOCAL_CALLER) => {
    const context_hint = hints.map(({ name }) => name);
    const params = contextMethods['mcp.context'].params.parse({ context_hint, ...given });
    const call = { id: '', caller, deadline: new Deadline(60_000), span: new Span(''), facts: {} };
    const result = await answer(registry.offerTo(caller), params, false, call, around);
    call.deadline.release();
    return { ...result, fromCache: call.span.attributes.cache === 'memory' };
  };
}

test('a step that two hints need runs once, and a failure costs only its own hint', async () => {
  let runs = 0;
  const shared = uncachedStep({ id: 'shared', needs: [], callsSource: true, run: () => ++runs });
  const failing = derivedStep({
    id: 'failing',
    needs: [shared],
    run: () => Promise.reject(new HintgateError('failed', 'test', 'No.')),
  });
  const ask = engineWith(hintOf('good', shared), hintOf('bad', failing));
  const { context, hints, plan } = await ask({ explain: true });
  expect([context, hints.bad]).toEqual([{ good: 1 }, { status: 'failed', message: 'No.' }]);
  expect(plan?.steps).toMatchObject([
    { id: 'shared', needs: [], runs_on: 'worker' },
    { id: 'good', needs: ['shared'], runs_on: 'gateway' },
    { id: 'failing', needs: ['shared'], runs_on: 'gateway' },
    { id: 'bad', needs: ['failing'], runs_on: 'gateway' },
  ]);
});

test('a step is handed only its needs, and only an input step the ports', async () => {
  const handed: Record<string, unknown[]> = {};
  const noting =
    (id: string) =>
    (...args: unknown[]) => ((handed[id] = args), {});
  const input = inputStep({ id: 'input', needs: [], run: noting('input') });
  const derived = derivedStep({ id: 'derived', needs: [input], run: noting('derived') });
  await engineWith(hintOf('shown', derived))();
  expect(handed.input).toMatchObject([[], {}, { searcher: {} }]);
  const [needs, { request }, ports] = handed.derived as any[];
  expect([needs.length, ports, request.caller]).toEqual([1, undefined, { documents: 'write' }]);
});

test('a reply is reused exactly while the request and every declared input are unchanged', async () => {
  const events = fc.array(fc.constantFrom('file', 'store', 'far', 'question', 'tenant', 'none'));
  await fc.assert(
    fc.asyncProperty(events, async (changes) => {
      const world = { file: 0, store: 0, far: 0, question: 0, tenant: 0 };
      const state = (name: keyof typeof world) => ({ version: String(world[name]) });
      const near = inputStep({
        id: 'near',
        needs: [],
        run: () => ({ file: state('file'), store: state('store') }),
      });
      const far = inputStep({ id: 'far', needs: [], run: () => ({ far: state('far') }) });
      const between = derivedStep({
        id: 'between',
        needs: [far],
        run: ([got]) => valueOf(got).far,
      });
      const all = derivedStep({
        id: 'all',
        needs: [near, between],
        run: ([one, other], { request }) => [
          ...[valueOf(one).file, valueOf(one).store, valueOf(other)].map(({ version }) => version),
          request.params.question,
          request.tenant,
        ],
      });
      const engine = engineWith(hintOf('shown', all));
      const ask = () =>
        engine({ question: `${world.question}` }, { ...LOCAL_CALLER, tenant: `${world.tenant}` });
      await ask();
      for (const change of changes) {
        if (change !== 'none') world[change]++;
        expect(await ask()).toMatchObject({
          context: { shown: Object.values(world).map(String) },
          fromCache: change === 'none',
        });
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each<[string, PlanStep]>([
  [
    'an input with no version',
    inputStep({ id: 'it', needs: [], run: () => ({ it: { version: null } }) }),
  ],
  ['an uncached step', uncachedStep({ id: 'it', needs: [], run: () => 1 })],
  [
    'a volatile read',
    derivedStep({ id: 'it', needs: [], run: (_needs, step) => (step.provenance.volatile = true) }),
  ],
])('a reply that rests on %s is never reused', async (_name, step) => {
  const ask = engineWith(hintOf('shown', step));
  await ask();
  expect(await ask()).toMatchObject({ hints: { shown: { status: 'ok' } }, fromCache: false });
});
