import { HintgateError, Span, type RequestRecord } from '@hintgate/protocol';
import { callerOfKey } from '@hintgate/access/callers';
import { keyGrants } from '@hintgate/access/settings';
import { keptRequest } from './kept-request';
import { RecentRequests } from './recent-requests';

const callerOf = (hash: string) => callerOfKey(hash, keyGrants.parse({ name: 'agent' }));
const caller = callerOf('one');

function kept(id: string, fields: Partial<RequestRecord> = {}, ms = 1) {
  const span = new Span('sql.query', {}, 0);
  span.end(fields.error, ms);
  const record = { id, at: 0, door: 'jsonrpc', method: 'sql.query', facts: {}, span, ...fields };
  return keptRequest(record as RequestRecord, caller, [], 'store');
}

function recentWithin(bytes: number) {
  const recent = new RecentRequests();
  recent.limitTo(bytes);
  return recent;
}

const rows = (chars: number) => ({ result: { data: [{ cell: 'x'.repeat(chars) }], hints: {} } });

test('floods of quick requests and of refusals leave a slow one in the list', () => {
  const recent = recentWithin(2 ** 24);
  const error = new HintgateError('busy', 'rate_limited', 'Wait.');
  recent.add(kept('slow', {}, 150));
  for (let count = 0; count < 300; count++) {
    recent.add(kept('quick'));
    recent.add(kept('refused', { error }));
  }
  const ids = recent.visibleTo(caller).map(({ id }) => id);
  expect([ids.length, ids.includes('slow')]).toEqual([401, true]);
});

test('what is kept stays within its bytes, also when the share shrinks', () => {
  const recent = recentWithin(3_000_000);
  const held = () => 2 * JSON.stringify(recent.visibleTo(caller)).length;
  for (let count = 0; count < 100; count++) recent.add(kept(`${count}`, rows(50_000)));
  expect(held()).toBeLessThan(1_000_000);
  recent.limitTo(900_000);
  expect(held()).toBeLessThan(300_000);
  expect(recent.visibleTo(caller)[0]!.id).toBe('99');
});

test('no large param, message or reply is kept', () => {
  const large = 'x'.repeat(500_000);
  const params = { question: large, query: large, table_name: large };
  const error = new HintgateError('params', 'bad_sql', large, { large });
  for (const fields of [
    { params, error },
    { params, facts: { maskedQuery: large } },
    { params, ...rows(500_000) },
  ])
    expect(JSON.stringify(kept('large', fields)).length).toBeLessThan(10_000);
  expect(kept('large', rows(500_000)).reply).toEqual({ state: 'withheld', reason: 'too_large' });
});

test("a new key of the same name does not see the old one's requests", () => {
  const recent = recentWithin(2 ** 24);
  recent.add(kept('old'));
  expect([caller, callerOf('two')].map((each) => recent.visibleTo(each).length)).toEqual([1, 0]);
});

test("a token's admin grant does not borrow the reach of its other grants", () => {
  const recent = recentWithin(2 ** 24);
  recent.add(kept('theirs'));
  const admin = { ...callerOf('two'), admin: true };
  const grants = [{ ...admin, scopes: ['mine'] }, callerOf('two')];
  expect([admin, { ...admin, grants }].map((each) => recent.visibleTo(each).length)).toEqual([
    1, 0,
  ]);
});
