import type { FoundChain } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { call, useLoad } from '../../api';
import { plural } from '../../format';
import { Field } from '../../parts/basics';
import { Problem } from '../../parts/states';
import { go, hrefOf, setQuery, type Route, type Target } from '../../route';
import { isMadeByDoor, titleIn } from './chain-facts';
import { Marked } from './marked';
import { chainTarget } from './place';
import { When } from './when';

const PAGE = 30;
/** A search for a rare word stops after this many calls, until it is asked to go on. */
const CALLS_FOR_PAGE = 10;
const EVERY_MS = { list: 5000, search: 15_000 };
const TYPING_MS = 200;

interface Found {
  query: string;
  chains: FoundChain[];
  rest: 'none' | 'more' | 'searching';
  error?: Error;
}

/** A search may take many calls. Until it first ends, what it has found so far is shown. */
function useFound(scope_id: string, query: string, pages: number, version: unknown): Found {
  const [soFar, setSoFar] = useState<Found>();
  const search = async (signal: AbortSignal): Promise<Found> => {
    let chains: FoundChain[] = [];
    let cursor: string | undefined;
    for (let calls = 1; ; calls += 1) {
      const page = await call('chain.search', { scope_id, text: query, limit: PAGE, cursor });
      signal.throwIfAborted();
      [chains, cursor] = [[...chains, ...page.chains], page.cursor];
      const isDone = !cursor || chains.length >= pages * PAGE || calls >= pages * CALLS_FOR_PAGE;
      setSoFar(isDone ? undefined : { query, chains, rest: 'searching' });
      if (isDone) return { query, chains, rest: cursor ? 'more' : 'none' };
    }
  };
  // A busy chain must not start a long search over and over.
  const options = query
    ? { everyMs: EVERY_MS.search, afterMs: TYPING_MS }
    : { everyMs: EVERY_MS.list, revision: version };
  const { data, error } = useLoad([query, pages], search, options);
  if (error) return { query, chains: [], rest: 'none', error };
  const found = [data, soFar].find((each) => each?.query === query);
  return found ?? { query, chains: [], rest: 'searching' };
}

/** Unlike `scrollIntoView`, this never moves the page. */
function reveal({ offsetTop, offsetHeight }: HTMLElement, list: HTMLElement): void {
  const lowest = offsetTop + offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, lowest));
}

interface ListProps {
  scope: string;
  route: Route;
  /** That of the open chain, whose row should change when it does. */
  version: string | undefined;
}

export function ChainList({ scope, route, version }: ListProps): VNode {
  const { search = '', view } = route.query;
  const open = route.path[1];
  const [pages, setPages] = useState(1);
  const { query, chains, rest, error } = useFound(scope, search.trim(), pages, version);
  const targetOf = ({ chain_id, match }: FoundChain): Target =>
    chainTarget({ scope_id: scope, chain_id }, match ? { search, at: match.id } : { search, view });
  const [newest] = chains;
  useLayoutEffect(() => {
    if (newest && !open && !query) go(targetOf(newest), { replace: true });
  }, [newest?.chain_id, open]);

  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const row = list.current!.querySelector<HTMLElement>('[aria-current=true]');
    if (row) reveal(row, list.current!);
    // The list gets shorter once the chain is known, if it has branches to show.
  }, [open, chains.some(({ chain_id }) => chain_id === open), version !== undefined]);

  const changeSearch = (text: string): void => {
    setPages(1);
    setQuery({ search: text });
  };
  return (
    <>
      <Field label="Search" placeholder="Names and text" value={search} onChange={changeSearch} />
      {error && <Problem>{error.message}</Problem>}
      <div class="chain-links" ref={list}>
        {chains.map((chain) => (
          <a
            key={chain.chain_id}
            href={hrefOf(targetOf(chain))}
            aria-current={chain.chain_id === open}
          >
            <strong class="clipped" title={chain.chain_id}>
              <Marked text={titleIn(chain.metadata) ?? chain.chain_id} search={query} />
            </strong>
            <span class="preview">
              {chain.match && chain.match.excerpt === undefined ? (
                <i class="muted">Found in a hidden step</i>
              ) : (
                <Marked text={chain.match?.excerpt ?? chain.preview} search={query} />
              )}
            </span>
            <small>
              <When time={chain.updated_at} /> · {plural(chain.count, 'object')}
              {chain.forked_from && ' · fork'}
              {isMadeByDoor(chain.metadata) && ' · model door'}
            </small>
          </a>
        ))}
        {rest === 'more' && (
          <button onClick={() => setPages(pages + 1)}>
            {query ? 'Search older chains' : 'Older chains'}
          </button>
        )}
        <p class="muted" role="status">
          {rest === 'searching' && (query ? 'Searching…' : 'Loading…')}
          {rest === 'none' &&
            query &&
            !newest &&
            !error &&
            'No name or message has all these words. System prompts are not searched.'}
        </p>
      </div>
    </>
  );
}
