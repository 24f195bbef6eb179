import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../format';
import { setQuery, type Route } from '../route';
import { Field } from './basics';
import { Empty } from './states';

const PAGE = 50;

interface FindableProps<Item> {
  route: Route;
  items: Item[];
  /** The words by which an item is found. */
  textOf: (item: Item) => string;
  children: (item: Item) => ComponentChildren;
}

/** A list that may be long: it has a search, kept in the address, and grows a page at a time. */
export function Findable<Item>({ route, items, textOf, children }: FindableProps<Item>): VNode {
  const [most, setMost] = useState(PAGE);
  const { find = '' } = route.query;
  const words = find.trim().toLowerCase();
  const found = items.filter((item) => !words || textOf(item).toLowerCase().includes(words));
  return (
    <div class="stack">
      <Field label="Find" value={find} onChange={(next) => setQuery({ find: next })} />
      {found.length === 0 && <Empty title="Nothing matches" />}
      <ul class="entries">{found.slice(0, most).map(children)}</ul>
      {found.length > most && (
        <button onClick={() => setMost(most + PAGE)}>
          Show more ({count(found.length - most)} left)
        </button>
      )}
    </div>
  );
}
