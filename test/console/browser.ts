import { chromium, type Locator, type Page } from 'playwright-core';
import { findProgram } from '../support/programs';
import { eventually, onCleanUp } from '../support/scratch';

export interface Tab {
  readonly page: Page;
  /** Loads the console afresh at an address, signed in with a key. */
  open(url: string, place: string, key?: string): Promise<void>;
  card: (title: string) => Locator;
  expectText: (title: string, text: string | RegExp) => Promise<void>;
}

/**
 * One browser tab for the tests of a `describe`. A test fails if the page throws, breaks its
 * security policy, or asks any server but its own for something.
 */
export function useTab(): Tab {
  let page: Page;
  const faults: string[] = [];

  beforeAll(async () => {
    const browser = await chromium.launch({
      executablePath: findProgram('chromium'),
      args: ['--disable-gpu'],
    });
    onCleanUp(() => browser.close());
    // The certificates of test servers are signed by nobody.
    page = await browser.newPage({
      viewport: { width: 1400, height: 1000 },
      ignoreHTTPSErrors: true,
    });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (/Content Security Policy/.test(message.text())) faults.push(message.text());
    });
    page.on('request', (request) => {
      const isOwn = new URL(request.url()).origin === new URL(page.url()).origin;
      if (!isOwn && !request.isNavigationRequest()) faults.push(request.url());
    });
  });

  afterEach(() => {
    if (faults.length > 0) throw new Error(faults.splice(0).join('\n'));
  });

  const card = (title: string) => page.locator(`section[aria-label="${title}"]`);
  return {
    get page() {
      return page;
    },
    async open(url, place, key = '') {
      if (!page.url().startsWith(url)) await page.goto(url);
      await page.evaluate(
        ([hash, stored]) => {
          if (stored) sessionStorage.setItem('hintgate.key', stored);
          else sessionStorage.removeItem('hintgate.key');
          history.replaceState(null, '', `#${hash}`);
        },
        [place, key],
      );
      await page.reload();
    },
    card,
    expectText: (title, text) =>
      eventually(async () => expect(await card(title).innerText()).toMatch(text)),
  };
}
