import { KEY, measureOverhead } from './overhead';

/** What authentication, a rate limit and the audit log cost together. */
export default (dataFolder: string) =>
  measureOverhead(dataFolder, 'access', async ({ access }) => {
    const caller = await access.identify(`Bearer ${KEY}`);
    return { identify: () => caller, admit() {}, release() {}, observe() {} };
  });
