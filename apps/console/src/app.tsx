import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isKeyRefused, KEY_REFUSED, storedKey, storeKey, useCall, type PageProps } from './api';
import { Chains } from './pages/chains/chains';
import { Overview } from './pages/overview';
import { Playground } from './pages/playground/playground';
import { Requests } from './pages/requests/requests';
import { SignIn } from './pages/sign-in';
import { Sources } from './pages/sources/sources';
import { Icon, Logo } from './parts/icons';
import { Await } from './parts/states';
import { pollWithin } from './polling';
import { hrefOf, useRoute } from './route';

const PAGES = {
  overview: Overview,
  playground: Playground,
  sources: Sources,
  requests: Requests,
  chains: Chains,
};
type PageName = keyof typeof PAGES;

function useTheme(): [string, () => void] {
  const preferred = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const [theme, setTheme] = useState(localStorage.getItem('hintgate.theme') ?? preferred);
  document.documentElement.dataset.theme = theme;
  const other = theme === 'dark' ? 'light' : 'dark';
  const toggle = (): void => {
    localStorage.setItem('hintgate.theme', other);
    setTheme(other);
  };
  return [other, toggle];
}

export function App(): VNode {
  const route = useRoute();
  const page = Object.hasOwn(PAGES, route.page) ? (route.page as PageName) : 'overview';
  // A page's link leads back to where it was left, and from the page itself to its start.
  const leftAt = useRef<Partial<Record<PageName, string>>>({}).current;
  leftAt[page] = hrefOf({ ...route, page });
  const [otherTheme, toggleTheme] = useTheme();
  const identity = useCall('access.whoami', {});
  useEffect(() => addEventListener(KEY_REFUSED, identity.reload), []);
  const changeKey = (key: string | undefined): void => {
    storeKey(key);
    // The address may hold a question or an id, which is not for whoever signs in next.
    if (!key) history.replaceState(null, '', location.pathname);
    location.reload();
  };
  if (identity.error && isKeyRefused(identity.error)) {
    return <SignIn refusal={storedKey() && identity.error.message} onKey={changeKey} />;
  }

  const Page: (props: PageProps) => VNode = PAGES[page];
  const me = identity.data;
  pollWithin(me?.rate_limit);
  return (
    <div class="shell">
      <header class="top">
        <Logo />
        <nav aria-label="Pages">
          {(Object.keys(PAGES) as PageName[]).map((name) => (
            <a
              key={name}
              href={(name !== page && leftAt[name]) || `#${name}`}
              aria-current={name === page ? 'page' : undefined}
            >
              <Icon name={name} />
              {name.replace(/^./, (first) => first.toUpperCase())}
            </a>
          ))}
        </nav>
        {me && (
          <span class="muted clipped who">
            {me.keyed ? `${me.name} · ${me.tenant}` : 'This machine only'}
          </span>
        )}
        {storedKey() && <button onClick={() => changeKey(undefined)}>Sign out</button>}
        <button class="icon" aria-label={`Use the ${otherTheme} theme`} onClick={toggleTheme}>
          <Icon name={otherTheme === 'dark' ? 'moon' : 'sun'} />
        </button>
      </header>
      <main>
        <Await on={identity}>{(found) => <Page me={found} route={route} />}</Await>
      </main>
    </div>
  );
}
