import type { ResultOf } from '@hintgate/protocol';
import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useCall } from '../../api';
import { count, plural } from '../../format';
import { Await, Empty } from '../../parts/states';
import { LongText } from './long-text';
import { Message } from './message';
import { objectHref, type Place } from './place';
import type { Rights } from './rights';
import { useReadingPlace, type Anchor } from './use-reading-place';

/** No more than this is on the page, however long the chain is. */
const SHOWN = 200;
const STEP = SHOWN / 2;
const ABOVE_CHOSEN_PX = 60;

/** Which objects are shown. With neither field, the latest are. */
type Stretch = { start?: number; around?: string };

interface ConversationProps {
  place: Place;
  version: string;
  rights: Rights;
  onChange: () => void;
}

function Summary({
  place,
  summary,
}: {
  place: Place;
  summary: ResultOf<'chain.inspect'>['summaries'][number];
}): VNode {
  return (
    <aside class="message summary">
      <header>
        <span class="role">summary</span>
        <small>
          Stands for all from <a href={objectHref(place, summary.from)}>its first object</a> to here
          where a window has no room · {plural(summary.tokens, 'token')}
        </small>
      </header>
      <LongText text={summary.text} lines={12} />
    </aside>
  );
}

export function Conversation({ place, version, rights, onChange }: ConversationProps): VNode {
  const { address, branch, query } = place;
  const [stretch, setStretch] = useState<Stretch>({ around: query.at });
  const page = useCall(
    'chain.inspect',
    { ...address, branch, ...stretch, limit: SHOWN },
    { revision: version },
  );
  const { objects = [], start = 0, count: total = 0, summaries = [] } = page.data ?? {};
  const later = total - start - objects.length;
  const opening = query.at ? { id: query.at, offset: ABOVE_CHOSEN_PX } : 'end';
  const data = page.error ? undefined : page.data;
  const reading = useReadingPlace(opening, data, later === 0);

  // At the end the page moves on with the chain. Anywhere else, it holds on to what is being read.
  const onScroll = (): void => {
    const next = reading.note() === 'end' ? undefined : start;
    if (!page.loading && (next !== stretch.start || stretch.around)) setStretch({ start: next });
  };
  const stepTo = (next: number): void => {
    reading.note();
    setStretch({ start: Math.max(0, next) });
  };
  const jumpTo = (end: Anchor, next: Stretch): void => {
    reading.aimAt(end);
    setStretch(next);
    page.reload();
  };
  const step = Math.min(STEP, objects.length);

  // The page is drawn again at each look at the gateway, and these are most of it.
  const messages = useMemo(
    () =>
      objects.map((object, at) => (
        <Fragment key={object.id}>
          <Message
            place={place}
            object={object}
            number={start + at + 1}
            rights={rights}
            onChange={onChange}
          />
          {summaries
            .filter(({ to }) => to === object.id)
            .map((summary) => (
              <Summary key={summary.from} place={place} summary={summary} />
            ))}
        </Fragment>
      )),
    [page.data, JSON.stringify([place, rights])],
  );
  useLayoutEffect(() => {
    reading.scroller.current?.querySelector('mark')?.scrollIntoView({ block: 'nearest' });
  }, [data !== undefined]);

  const shown = (): VNode => (
    <>
      <div
        class="conversation"
        ref={reading.scroller}
        role="log"
        aria-live="off"
        aria-label="Conversation"
        tabIndex={0}
        onScroll={onScroll}
      >
        {start > 0 && (
          <button onClick={() => stepTo(start - step)}>
            Load earlier objects ({count(start)} more)
          </button>
        )}
        {messages}
        {later > 0 && (
          <button onClick={() => stepTo(start + step)}>
            Load later objects ({count(later)} more)
          </button>
        )}
      </div>
      <div class="row spread">
        <small>
          {count(start + 1)} to {count(start + objects.length)} of {count(total)}
        </small>
        <span class="row">
          <button class="quiet" onClick={() => jumpTo('top', { start: 0 })}>
            Go to the start
          </button>
          <button class="quiet" onClick={() => jumpTo('end', {})}>
            Go to the end
          </button>
        </span>
      </div>
    </>
  );
  return (
    <Await on={{ ...page, data }}>
      {() => (total === 0 ? <Empty title="This chain is empty" /> : shown())}
    </Await>
  );
}
