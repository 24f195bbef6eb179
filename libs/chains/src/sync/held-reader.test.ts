import { SAMPLES } from '../../../../test/chains/samples';
import { readDrafts } from '../drafts';
import { HeldReader } from './held-reader';
import type { Held } from './match';
import { readHeld } from './match';

const plain = (held: Held[]) =>
  held.map(({ role, likeness, body, settings }) => ({ role, likeness, body, settings }));

test.each([
  ['openai', SAMPLES.openai.messages],
  ['openai-responses', SAMPLES['openai-responses'].input],
  ['anthropic', SAMPLES.anthropic.messages],
] as const)(
  'reads %s in blocks as it would in one go, also the second time',
  async (format, sample) => {
    const messages = Array.from({ length: 5 }, () => sample).flat();
    const whole = plain(await readHeld(readDrafts(format, messages, 'Be brief.')));
    const reader = new HeldReader();
    expect(plain(await reader.read(format, messages, 'Be brief.'))).toEqual(whole);
    expect(plain(await reader.read(format, messages, 'Be brief.'))).toEqual(whole);
    await expect(reader.read(format, [...messages, { role: 'robot' }], undefined)).rejects.toThrow(
      `messages[${messages.length}]`,
    );
  },
);
