import { hash } from 'node:crypto';
import { isObject, type ProviderFormat } from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import { LRUCache } from 'lru-cache';
import { readDrafts, type Draft } from '../drafts';
import { readHeld, type Held } from './match';

type Known = Pick<Held, 'role' | 'likeness'>;

const BLOCK_MESSAGES = 8;
/** A known block may have to be read after all, and that cannot pause. */
const BLOCK_CHARS = 200_000;
const KNOWN_OBJECTS = 100_000;

/** The items of one Responses step are one object, so no block may end among them. */
function mayStartBlock(format: ProviderFormat, message: unknown): boolean {
  if (format !== 'openai-responses') return true;
  return isObject(message) && (message.role === 'user' || message.type === 'function_call_output');
}

function blocksOf(format: ProviderFormat, messages: unknown[]): unknown[][] {
  const blocks: unknown[][] = [[]];
  for (const message of messages) {
    if (blocks.at(-1)!.length >= BLOCK_MESSAGES && mayStartBlock(format, message)) blocks.push([]);
    blocks.at(-1)!.push(message);
  }
  return blocks;
}

/** An object of a known block, whose content is read only if the chain turns out to lack it. */
class Unread implements Held {
  readonly role: Held['role'];
  readonly likeness: string;

  constructor(
    { role, likeness }: Known,
    private readonly read: () => Draft,
  ) {
    this.role = role;
    this.likeness = likeness;
  }

  get body(): Draft['body'] {
    return this.read().body;
  }

  get settings(): Draft['settings'] {
    return this.read().settings;
  }
}

/**
 * An agent sends its whole history on every turn, and reading it was a third of a call's work. This
 * remembers the likenesses of the blocks of messages that it has read. It holds digests and no text.
 */
export class HeldReader {
  readonly #known = new LRUCache<string, Known[]>({
    maxSize: KNOWN_OBJECTS,
    sizeCalculation: ({ length }) => length + 1,
  });

  async read(format: ProviderFormat, messages: unknown[], system: unknown): Promise<Held[]> {
    const pace = new Pace();
    const blocks = blocksOf(format, messages);
    const held = await readHeld(readDrafts(format, [], system));
    try {
      for (const block of blocks) {
        if (pace.due) await pace.pause();
        for (const each of await this.#readBlock(format, block)) held.push(each);
      }
      return held;
    } catch {
      // Only a reading of the whole list can say which of its messages is at fault.
      return readHeld(readDrafts(format, messages, system));
    }
  }

  async #readBlock(format: ProviderFormat, block: unknown[]): Promise<Held[]> {
    const json = block.length >= BLOCK_MESSAGES ? JSON.stringify(block) : undefined;
    if (!json || json.length > BLOCK_CHARS) return readHeld(readDrafts(format, block));
    const key = format + hash('sha256', json, 'base64url');
    const known = this.#known.get(key);
    let drafts: Draft[] | undefined;
    const draftAt = (at: number): Draft => (drafts ??= [...readDrafts(format, block)])[at]!;
    if (known) return known.map((each, at) => new Unread(each, () => draftAt(at)));
    const held = await readHeld(readDrafts(format, block));
    this.#known.set(
      key,
      held.map(({ role, likeness }) => ({ role, likeness })),
    );
    return held;
  }
}
