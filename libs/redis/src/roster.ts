import type { Step, TeamStatus } from '@hintgate/protocol';
import { Lane } from './lane';
import type { Session } from './link';
import { forget, type Member, type WorkerNote } from './members';

const isWorker = (member: Member): member is Member<WorkerNote> => member.note.role === 'worker';

/** The workers that a gateway knows of, and the choice among them. */
export class Roster {
  /** In the order of their ids, which is the same on every gateway. */
  #lanes: Lane[] = [];
  #turn = 0;

  get alive(): Lane[] {
    return this.#lanes.filter((lane) => lane.alive);
  }

  update(members: Member[], session: Session): void {
    const before = new Map(this.#lanes.map((lane) => [lane.member.id, lane]));
    this.#lanes = members
      .filter(isWorker)
      .sort((a, b) => (a.id < b.id ? -1 : 1))
      .map((member) => {
        const lane = before.get(member.id) ?? new Lane(member, session);
        before.delete(member.id);
        lane.member = member;
        return lane;
      });
    for (const [id, lane] of before) {
      lane.close();
      // This gateway may have added jobs since the worker's queue was removed.
      forget(session.redis, id).catch(session.fail);
    }
  }

  clear(): void {
    for (const lane of this.#lanes.splice(0)) lane.close();
  }

  /** The worker with the fewest of this gateway's steps for that source. */
  choose({ revision, op }: Step): Lane | undefined {
    const lanes = this.#lanes;
    // A worker may name versions in its own way, so all gateways ask one, and share cache entries.
    const pinned = op === 'version';
    const first = pinned ? revision.charCodeAt(0) : this.#turn++;
    let best: Lane | undefined;
    let least = Infinity;
    for (let at = 0; at < lanes.length; at++) {
      const lane = lanes[(first + at) % lanes.length] as Lane;
      if (!lane.accepts(revision)) continue;
      const load = pinned ? 0 : lane.costOf(revision);
      const cost = lane.responsive ? load : Number.MAX_SAFE_INTEGER;
      if (cost < least) [best, least] = [lane, cost];
    }
    return best;
  }

  status(): Pick<TeamStatus, 'workers' | 'queues'> {
    const queues = this.alive.map(({ member: { note, waiting } }) => ({
      name: note.name,
      sources: [...new Set(Object.values(note.serves))],
      waiting,
      active: note.active,
    }));
    return {
      queues,
      workers: queues.map(({ name, sources, active }) => ({ id: name, sources, active })),
    };
  }
}
