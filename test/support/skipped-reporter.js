/** Names the suites that were skipped for want of a program, and fails the run for them in CI. */
export default class SkippedReporter {
  #skipped = new Set();

  onTestResult(_test, { testResults }) {
    for (const { ancestorTitles } of testResults) {
      const suite = ancestorTitles.find((title) => title.includes('[missing: '));
      if (suite) this.#skipped.add(suite);
    }
  }

  onRunComplete() {
    for (const suite of this.#skipped) process.stderr.write(`Skipped: ${suite}\n`);
  }

  getLastError() {
    return process.env.CI && this.#skipped.size > 0
      ? new Error('CI may not skip a suite.')
      : undefined;
  }
}
