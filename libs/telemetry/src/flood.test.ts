import { RecentRequests } from './recent-requests';

test('under a flood, slow and failed requests are still kept, and the next second starts anew', () => {
  const recent = new RecentRequests();
  const wants = (more: object = {}) =>
    recent.wants({ at: 5000, facts: {}, span: { duration: 1 }, ...more } as any);
  expect(Array.from({ length: 1500 }, () => wants()).filter(Boolean)).toHaveLength(1000);
  expect([wants({ span: { duration: 500 } }), wants({ error: {} }), wants({ at: 6000 })]).toEqual([
    true,
    true,
    true,
  ]);
});
