import { invalidParams, type ChainParams, type Entry, type Status } from '@hintgate/protocol';
import { refusal } from './refusals';

/** The status that an object had before it was hidden or locked, or else its default. */
export const earlierStatus = ({ role, traits }: Entry): Status =>
  traits.covered?.at(-1) ?? (role === 'assistant' && traits.model ? 'sampled' : 'active');

/** The status that an update asks for, by name or by an action. */
export function nextStatus(entry: Entry, { status, action }: ChainParams<'chain.update'>): Status {
  if (status && action)
    throw invalidParams('status_and_action', 'Give status or action, not both.');
  switch (action) {
    case 'hide':
      if (entry.status === 'locked') throw refusal(entry, 'Unlock it before you hide it.');
      return 'hidden';
    case 'lock':
      if (entry.status === 'hidden') throw refusal(entry, 'Restore it before you lock it.');
      return 'locked';
    case 'restore':
      return entry.status === 'hidden' ? earlierStatus(entry) : entry.status;
    case 'unlock':
      return entry.status === 'locked' ? earlierStatus(entry) : entry.status;
    default:
      return status ?? entry.status;
  }
}

/** What an object must remember in its next status, so that restoring and unlocking can undo it. */
export function coveredBy(next: Status, { status, traits }: Entry): Status[] | undefined {
  if (next === status) return traits.covered;
  if (next !== 'hidden' && next !== 'locked') return undefined;
  return [...(traits.covered ?? []), status].filter((each) => each !== next && each !== 'hidden');
}
