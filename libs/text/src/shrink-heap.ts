/**
 * Gives the system back the room that a burst of work took, which V8 would keep for minutes. Only
 * its inspector asks for that. A Node that was built without one just keeps the memory.
 */
export async function shrinkHeap(): Promise<void> {
  const inspector = await import('node:inspector/promises').catch(() => undefined);
  if (!inspector) return;
  const session = new inspector.Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  setImmediate(() => session.disconnect());
}
