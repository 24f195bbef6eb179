import { useLayoutEffect, useState } from 'preact/hooks';

/** A place in the console. Its address is #PAGE/PART/PART?NAME=VALUE, which no server is sent. */
export interface Route {
  page: string;
  path: string[];
  query: Record<string, string | undefined>;
}

/** A route as it is written in a link. Empty values are left out of the address. */
export interface Target {
  page: string;
  path?: string[];
  query?: Record<string, string | number | undefined>;
}

const MOVED = 'hintgate:moved';
const RETRY_MS = 1000;

/**
 * Browsers ignore or refuse changes of address that come as fast as a held key's. The console
 * goes on from the address that is waiting, so that nothing typed is lost.
 */
let waiting: { href: string; retry: ReturnType<typeof setTimeout> } | undefined;

function stopWaiting(): void {
  clearTimeout(waiting?.retry);
  waiting = undefined;
}

function writeAddress(href: string, replace: boolean): void {
  stopWaiting();
  try {
    history[replace ? 'replaceState' : 'pushState'](null, '', href);
  } catch {
    // It is tried again below.
  }
  if (location.hash !== href)
    waiting = { href, retry: setTimeout(() => writeAddress(href, replace), RETRY_MS) };
}

const currentHref = (): string => waiting?.href ?? location.hash;

export function hrefOf({ page, path = [], query = {} }: Target): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [[name, String(value)]],
  );
  const search = pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
  return `#${[page, ...path].map(encodeURIComponent).join('/')}${search}`;
}

export const chainHref = (scope: string, chainId: string): string =>
  hrefOf({ page: 'chains', path: [scope, chainId] });

/** One database, as one scope sees it. */
export interface Where {
  source: string;
  scope_id: string;
}

export const sourceHref = ({ source, scope_id }: Where, ...path: string[]): string =>
  hrefOf({
    page: 'sources',
    path: [source, ...path],
    query: { scope: scope_id === 'default' ? undefined : scope_id },
  });

export const tableHref = (where: Where, table: string): string =>
  sourceHref(where, 'tables', table);

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    // An address that was typed may hold a bare percent sign.
    return part;
  }
}

function currentRoute(): Route {
  const [, place = '', search] = /^#?([^?]*)\??(.*)$/s.exec(currentHref()) ?? [];
  const [page = '', ...path] = place.split('/').filter(Boolean).map(decode);
  return { page, path, query: Object.fromEntries(new URLSearchParams(search)) };
}

/** Moves there. With `replace`, which suits typing and defaults, Back does not stop at the old place. */
export function go(target: Target, { replace = false } = {}): void {
  const href = hrefOf(target);
  if (href === currentHref()) return;
  writeAddress(href, replace);
  dispatchEvent(new Event(MOVED));
}

/** Changes some values of the query in place, as a form or a filter does. */
export function setQuery(values: Target['query']): void {
  const route = currentRoute();
  go({ ...route, query: { ...route.query, ...values } }, { replace: true });
}

/** The shell follows the address, and hands each page its route. */
export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    addEventListener('hashchange', stopWaiting);
    for (const event of ['hashchange', MOVED]) {
      addEventListener(event, () => setRoute(currentRoute()));
    }
  }, []);
  return route;
}
