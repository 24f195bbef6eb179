import { storeFault } from '@hintgate/store/faults';
import { storeFailure } from './remedies';

test.each([
  ['28P01', 'user or password'],
  ['3D000', 'Create the database'],
  ['SQLITE_NOTADB', 'hintgate restore'],
  ['EACCES', '--data-dir'],
])(
  "a store that fails with %s gets its remedy, from the driver's error or ours",
  async (code, remedy) => {
    const raw = Object.assign(new Error('It failed.'), { code });
    for (const error of [
      raw,
      await Promise.reject(raw)
        .catch(storeFault)
        .catch((ours) => ours),
    ]) {
      const text = storeFailure(error, { dataDir: '/data' } as any);
      expect(text).toContain(remedy);
      expect(text).not.toContain('hintgate doctor');
    }
  },
);
