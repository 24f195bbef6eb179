import { GatewayError } from '@hintgate/client/client';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { storedKey, storeKey, useCall, type Identity } from './api';
import { Chains } from './pages/chains/chains';
import { Overview } from './pages/overview';
import { Playground } from './pages/playground/playground';
import { Requests } from './pages/requests';
import { SignIn } from './pages/sign-in';
import { Icon, Logo } from './parts/icons';
import { Await } from './parts/states';

const PAGES = { overview: Overview, playground: Playground, requests: Requests, chains: Chains };
type PageName = keyof typeof PAGES;

const pageInUrl = (): PageName =>
  (Object.keys(PAGES) as PageName[]).find((name) => location.hash === `#${name}`) ?? 'overview';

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
  const [page, setPage] = useState(pageInUrl);
  const [otherTheme, toggleTheme] = useTheme();
  const identity = useCall('access.whoami', {});
  useEffect(() => addEventListener('hashchange', () => setPage(pageInUrl())), []);
  const changeKey = (key: string | undefined): void => {
    storeKey(key);
    location.reload();
  };
  if (identity.error instanceof GatewayError && identity.error.kind === 'unauthenticated') {
    return <SignIn refusal={storedKey() && identity.error.message} onKey={changeKey} />;
  }

  const Page: (props: { me: Identity }) => VNode = PAGES[page];
  const me = identity.data;
  return (
    <div class="shell">
      <header class="top">
        <Logo />
        <nav aria-label="Pages">
          {(Object.keys(PAGES) as PageName[]).map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === page ? 'page' : undefined}>
              <Icon name={name} />
              {name.replace(/^./, (first) => first.toUpperCase())}
            </a>
          ))}
        </nav>
        {me && (
          <span class="muted">{me.keyed ? `${me.name} · ${me.tenant}` : 'This machine only'}</span>
        )}
        {me?.keyed && <button onClick={() => changeKey(undefined)}>Sign out</button>}
        <button class="icon" aria-label={`Use the ${otherTheme} theme`} onClick={toggleTheme}>
          <Icon name={otherTheme === 'dark' ? 'moon' : 'sun'} />
        </button>
      </header>
      <main>
        <Await on={identity}>{(found) => <Page me={found} />}</Await>
      </main>
    </div>
  );
}
