import type { InspectedObject } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { count, plural } from '../../format';
import { Badge } from '../../parts/basics';
import { hrefOf } from '../../route';
import { LongText } from './long-text';
import { MessageActions, type ActionProps } from './message-actions';
import { argumentsText, contentText } from './object-text';
import { objectHref, relativeTarget } from './place';
import { When } from './when';

/** How many lines show at first. What people and models say gets far more than what programs add. */
const LINES = { speech: 60, other: 6, chosen: 2000 };

function Heading({ place, object, number }: ActionProps & { number: number }): VNode {
  const { id, role, status, name, model, answers, failed, step, audience, priority, origin } =
    object;
  const { notice } = object.metadata;
  return (
    <span class="row">
      <a class="number" href={objectHref(place, id)} title={`Link to object ${id}`}>
        {count(number)}
      </a>
      <span class={`role ${role}`}>{role}</span>
      {answers ? (
        <a href={objectHref(place, answers.id)} title="Go to the call">
          result of {answers.name || 'a deleted call'}
          {answers.index > 0 && ` (call ${answers.index + 1})`}
        </a>
      ) : (
        <small>{[name, model].filter(Boolean).join(' · ')}</small>
      )}
      {role === 'tool' && !answers && <Badge status="partial">answers no call</Badge>}
      {failed && <Badge status="failed">{object.is_error ? 'failed' : 'reads as a failure'}</Badge>}
      {typeof notice === 'string' && (
        <Badge status="notice">
          {notice === 'context' ? 'context from the gateway' : `agent’s ${notice}`}
        </Badge>
      )}
      {status !== 'active' && status !== 'sampled' && <Badge status={status} />}
      {isOutWithStep(object) && (
        <Badge status="hidden">{`part of its step is ${step!.status}`}</Badge>
      )}
      {audience && <small>only for {audience.join(', ')}</small>}
      {priority !== undefined && <small>priority {priority}</small>}
      {origin && (
        <a href={hrefOf(relativeTarget(place, origin.chain_id, { at: origin.id }))}>
          copied from {origin.chain_id}
        </a>
      )}
    </span>
  );
}

const isGone = (status: string | undefined): boolean => status === 'hidden' || status === 'deleted';

/** Models get a step whole or not at all, but for a locked call whose result was erased. */
const isOutWithStep = ({ status, step }: InspectedObject): boolean =>
  isGone(step?.status) && !isGone(status) && status !== 'locked';

function Content({ place: { query }, object }: ActionProps): VNode {
  const isChosen = query.at === object.id;
  const search = isChosen ? query.search : undefined;
  const { role, status, reasoning = [], tool_calls: calls = [], metadata } = object;
  if (status === 'deleted') return <p class="muted">Its content was deleted.</p>;
  const text = contentText(object);
  const thoughts = reasoning
    .map((each) => each.text)
    .join('\n\n')
    .trim();
  const { notice, ...others } = metadata;
  const isSpeech = (role === 'user' && !notice) || role === 'assistant';
  const lines = isChosen ? LINES.chosen : LINES.other;
  const hasText = /\S/.test(text);
  return (
    <>
      {thoughts && (
        <div class="reasoning">
          <h3>Reasoning</h3>
          <LongText text={thoughts} search={search} lines={lines} />
        </div>
      )}
      {reasoning.length > 0 && !thoughts && <small>Its reasoning is sealed by the provider.</small>}
      {hasText && (
        <LongText
          text={text}
          search={search}
          lines={isSpeech ? Math.max(lines, LINES.speech) : lines}
          isCode={role === 'tool'}
        />
      )}
      {calls.map((call, at) => (
        <div key={at} class="call">
          <h3>
            {calls.length > 1 ? `Call ${at + 1}:` : 'Calls'} <strong>{call.name}</strong>
          </h3>
          {argumentsText(call) && (
            <LongText text={argumentsText(call)} search={search} lines={lines} isCode />
          )}
        </div>
      ))}
      {!hasText && calls.length + reasoning.length === 0 && <p class="muted">No content.</p>}
      {Object.keys(others).length > 0 && (
        <details>
          <summary>Metadata</summary>
          <LongText text={JSON.stringify(others, null, 2)} lines={LINES.speech} isCode />
        </details>
      )}
    </>
  );
}

export function Message(props: ActionProps & { number: number }): VNode {
  const { object, place } = props;
  const { id, role, status, tokens, created_at, metadata } = object;
  const isChosen = place.query.at === id;
  const kind = metadata.notice ? 'notice' : role;
  const isOut = isGone(status) || isOutWithStep(object);
  return (
    <article
      class={`message from-${kind}${isOut ? ' out' : ''}`}
      data-id={id}
      aria-current={isChosen}
    >
      <MessageActions {...props} heading={<Heading {...props} />}>
        <small>
          {plural(tokens, 'token')} · {created_at && <When time={created_at} />}
        </small>
      </MessageActions>
      <Content {...props} />
    </article>
  );
}
