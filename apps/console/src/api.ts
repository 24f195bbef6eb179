import {
  GatewayError,
  HintgateClient,
  type MethodName,
  type ParamsOf,
  type ResultOf,
} from '@hintgate/client/client';
import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { Poll } from './polling';
import type { Route } from './route';

/** The key lasts as long as the tab, and goes nowhere but to this gateway. */
const KEY = 'hintgate.key';

export const endpoint = new URL('mcp', location.href).href;

export const storedKey = (): string | undefined => sessionStorage.getItem(KEY) ?? undefined;

export function storeKey(key: string | undefined): void {
  if (key) sessionStorage.setItem(KEY, key);
  else sessionStorage.removeItem(KEY);
}

export const isKeyRefused = (error: unknown): boolean =>
  error instanceof GatewayError && error.kind === 'unauthenticated';

/** The window's event for a key that was revoked, or a token that expired, while in use. */
export const KEY_REFUSED = 'hintgate:key-refused';

export function call<Name extends MethodName>(
  method: Name,
  params: ParamsOf<Name>,
  signal?: AbortSignal,
): Promise<ResultOf<Name>> {
  const client = new HintgateClient({
    url: endpoint,
    key: storedKey(),
    attempts: 1,
    headers: { 'x-hintgate-console': 'true' },
    timeoutMs: 20_000,
  });
  return client.call(method, ...([params, { signal }] as never)).catch((error: unknown) => {
    if (isKeyRefused(error) && method !== 'access.whoami') dispatchEvent(new Event(KEY_REFUSED));
    throw error;
  });
}

export interface Loaded<T> {
  /** The last good result, which stays while the next one loads. */
  data: T | undefined;
  error: Error | undefined;
  loading: boolean;
  reload: () => void;
}

interface LoadOptions {
  everyMs?: number;
  isPaused?: () => boolean;
  /** How long a new key must stay the same, as while it is being typed. */
  afterMs?: number;
  revision?: unknown;
}

/**
 * Loads whenever `key` changes, and again after each `everyMs` unless it is paused or the tab is
 * out of sight. `Poll` skips turns while nothing happens. A null key waits.
 */
export function useLoad<T>(
  key: object | null,
  read: (signal: AbortSignal) => Promise<T>,
  { everyMs, isPaused, afterMs = 0, revision }: LoadOptions = {},
): Loaded<T> {
  const [state, setState] = useState<Omit<Loaded<T>, 'reload'>>({
    data: undefined,
    error: undefined,
    loading: key !== null,
  });
  const [reloads, setReloads] = useState(0);
  const pause = useRef(isPaused);
  pause.current = isPaused;
  const name = JSON.stringify(key);
  const lastName = useRef<string>(undefined);
  useEffect(() => {
    if (key === null) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    const turns = new Poll();
    const load = async (): Promise<void> => {
      try {
        const data = await read(signal);
        if (everyMs) turns.saw(data);
        if (!signal.aborted) setState({ data, error: undefined, loading: false });
      } catch (error) {
        if (!signal.aborted)
          setState(({ data }) => ({ data, error: error as Error, loading: false }));
      }
      if (everyMs && !signal.aborted) timer = setTimeout(poll, everyMs);
    };
    const poll = (): void => {
      if (pause.current?.() || document.hidden || !turns.isDue()) timer = setTimeout(poll, everyMs);
      else void load();
    };
    let timer = setTimeout(() => void load(), name === lastName.current ? 0 : afterMs);
    lastName.current = name;
    setState((last) => ({ ...last, loading: true }));
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [name, everyMs, reloads, revision]);
  return { ...state, reload: useCallback(() => setReloads((count) => count + 1), []) };
}

/** Loads a method's result, and again whenever its params change. Null params wait. */
export function useCall<Name extends MethodName>(
  method: Name,
  params: ParamsOf<Name> | null,
  options?: LoadOptions,
): Loaded<ResultOf<Name>> {
  // A call that is cut off counts as an error, so only SQL, which may run on, is.
  const read = (signal: AbortSignal): Promise<ResultOf<Name>> =>
    call(method, params as ParamsOf<Name>, method === 'sql.query' ? signal : undefined);
  return useLoad(params && [method, params], read, options);
}

export interface Action {
  /** Does nothing while an earlier run is under way, so a double click acts once. */
  run: (work: () => Promise<unknown>) => void;
  busy: boolean;
  error: Error | undefined;
}

/** For buttons that change something. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false, error: undefined });
  const isRunning = useRef(false);
  const finish = (error?: Error): void => {
    isRunning.current = false;
    setState({ busy: false, error });
  };
  const run: Action['run'] = (work) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ busy: true, error: undefined });
    work().then(() => finish(), finish);
  };
  return { ...state, run };
}

export type Identity = ResultOf<'access.whoami'>;

export interface PageProps {
  me: Identity;
  route: Route;
}

/** A scope that this key may use. */
export function firstScope({ scopes }: Identity): string {
  return scopes.includes('*') ? 'default' : (scopes[0] ?? 'default').replaceAll('*', 'default');
}
