import { Deadline, HintgateError, LOCAL_CALLER, Span } from '@hintgate/protocol';
import { Execution } from './execution';
import { planOf, type Task } from './plan';

const task = (id: string, needs: Task[], run: Task['run']): Task => ({
  id,
  needs,
  run,
  touchesSource: id === 'shared',
});

test('a step that two hints need runs once, and a failure costs only its own step', async () => {
  let runs = 0;
  const shared = task('shared', [], async () => ++runs);
  const good = task('good', [shared], ({ outcomeOf }) => outcomeOf(shared).value);
  const bad = task('bad', [shared], () =>
    Promise.reject(new HintgateError('failed', 'test', 'No.')),
  );
  const deadline = new Deadline(60_000);
  const call = { caller: LOCAL_CALLER, deadline, span: new Span('test') };
  const execution = new Execution({ call, patience: deadline } as any);
  await execution.run([good, bad]);
  deadline.release();

  expect([runs, execution.outcomeOf(good).value, execution.outcomeOf(bad).error?.reason]).toEqual([
    1,
    1,
    'test',
  ]);
  expect(planOf([good, bad], 'worker')).toEqual([
    { id: 'shared', needs: [], runs_on: 'worker' },
    { id: 'good', needs: ['shared'], runs_on: 'gateway' },
    { id: 'bad', needs: ['shared'], runs_on: 'gateway' },
  ]);
});
