import type { Form } from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
import { countRecurringText } from '@hintgate/text/tokens';

/** Text this much longer than the budget cannot fit it, and is not worth counting. */
const CHARS_PER_TOKEN_AT_MOST = 16;

/** A form as one format writes it. */
export interface Measure {
  text: string;
  bytes: number;
  /** Past the budget, it only says that the form is over. */
  tokens: number;
}

/** Most forms serve many requests, so each is written and counted once: `known(form) ?? await take(form)`. */
export class Measures {
  readonly #known = new WeakMap<Form, Measure>();

  constructor(private readonly textOf: (form: Form) => string) {}

  known(form: Form): Measure | undefined {
    return this.#known.get(form);
  }

  async tokensOf(forms: Form[], budget: number, pace: Pace): Promise<number[]> {
    const counts: number[] = [];
    for (const form of forms)
      counts.push((this.known(form) ?? (await this.take(form, budget, pace))).tokens);
    return counts;
  }

  async take(form: Form, budget: number, pace: Pace): Promise<Measure> {
    if (pace.due) await pace.pause();
    const text = this.textOf(form);
    const isHopeless = text.length > budget * CHARS_PER_TOKEN_AT_MOST;
    const tokens = isHopeless ? text.length : await countRecurringText(text, pace, budget);
    const measure = { text, bytes: Buffer.byteLength(text), tokens };
    if (tokens <= budget) this.#known.set(form, measure);
    return measure;
  }
}
