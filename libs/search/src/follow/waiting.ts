import { endsWithin, type Deadline } from '@hintgate/protocol';

/** For what follows a durable write, and so must not make the request run out of time. */
export function afterWrite(deadline: Deadline, work: Promise<unknown>): Promise<boolean> {
  return endsWithin(deadline.remainingMs / 2, work);
}
