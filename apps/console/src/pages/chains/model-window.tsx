import type { WindowResult } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { plural } from '../../format';
import { Fates } from './fates';
import { LongText } from './long-text';
import type { Place } from './place';

const REQUEST_LINES = 2000;

const ADDED = {
  cut: 'The record of dropped work',
  stubs: 'A note on how to fetch what was cleared',
  summary: 'A stored summary',
  context: 'Context from the gateway',
  opening: 'An opening turn, which this provider needs',
  closing: 'A closing turn, so that the assistant is not last',
};

/** These repairs only announce a turn that is shown itself. */
const ADDING_REPAIRS = new Set(['gateway_note', 'opening_turn', 'closing_turn']);

function Additions({ window: { explanation, repairs } }: { window: WindowResult }): VNode {
  const general = repairs.filter(({ id, kind }) => id === undefined && !ADDING_REPAIRS.has(kind));
  return (
    <div class="additions">
      {explanation?.added.map(({ kind, text }, at) => (
        <details key={`${kind} ${at}`}>
          <summary>Added: {ADDED[kind]}</summary>
          <LongText text={text} lines={40} isCode />
        </details>
      ))}
      {general.map(({ message }, at) => (
        <small key={at}>{message}</small>
      ))}
    </div>
  );
}

function Request({ request }: Pick<WindowResult, 'request'>): VNode {
  const text = useMemo(() => JSON.stringify(request, null, 2), [request]);
  return (
    <div class="request-body" tabIndex={0}>
      <LongText text={text} lines={REQUEST_LINES} isCode />
    </div>
  );
}

interface WindowProps {
  place: Place;
  window: WindowResult;
  /** Another render is on its way. */
  isStale: boolean;
}

export function ModelWindow({ place, window, isStale }: WindowProps): VNode {
  const [showsRequest, showRequest] = useState(false);
  const { tokens, margin, included } = window;
  return (
    <div class="stack" aria-busy={isStale}>
      <div class="row spread">
        <span class="muted window-size">
          {plural(included.length, 'object')} in {plural(tokens, 'token')}
          {margin
            ? `. ${Math.round(100 * margin)}% of the budget is left free for its tokenizer.`
            : ''}
        </span>
        <span class="row">
          <button class="chip" aria-pressed={!showsRequest} onClick={() => showRequest(false)}>
            Objects
          </button>
          <button class="chip" aria-pressed={showsRequest} onClick={() => showRequest(true)}>
            Request
          </button>
        </span>
      </div>
      {showsRequest ? (
        <Request request={window.request} />
      ) : (
        <>
          <Additions window={window} />
          <Fates place={place} window={window} />
        </>
      )}
    </div>
  );
}
