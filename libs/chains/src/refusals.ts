import { HintgateError, type Entry, type Status } from '@hintgate/protocol';

/** Why an object of each status cannot be edited. */
export const FROZEN: Partial<Record<Status, string>> = {
  readonly: 'It cannot be edited until an admin changes its status.',
  locked: 'It cannot be edited until an admin unlocks it.',
  hidden: 'Only its status can change: restore it first.',
  deleted: 'This chain can never read or change it again.',
};

export function refusal({ id, status }: Entry, why = FROZEN[status]): HintgateError {
  return new HintgateError('conflict', `object_${status}`, `Object "${id}" is ${status}. ${why}`, {
    id,
  });
}
