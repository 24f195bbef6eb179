import type { Form, Json } from '@hintgate/protocol';
import { CONTROLS, escapeControls } from '@hintgate/text/clip';
import { oncePer } from '@hintgate/text/once-per';
import type { Pace } from '@hintgate/text/pace';
import { countRecurringText, startsToken, tokensForLineBreak } from '@hintgate/text/tokens';

export type Format = 'text' | 'json';

/** Text this much longer than the budget cannot fit it, and is not worth counting. */
const CHARS_PER_TOKEN_AT_MOST = 16;
const CONTROLS_BUT_LINE_FEED = new RegExp(`[${CONTROLS.source}--\\n]`, 'gv');
const ALPHANUMERIC = /[\p{L}\p{N}]/u;

/** Whatever a hint wrote, its only control characters are then line feeds. A tab is an indent. */
export const printable = (text: string): string =>
  text.replace(CONTROLS_BUT_LINE_FEED, (control) =>
    control === '\t' ? '    ' : escapeControls(control),
  );

/** A form as one format writes it, with its counts: `measure.known(budget) ?? await measure.count(…)`. */
export class Measure {
  #endsInWord: boolean | undefined;
  #startsToken: boolean | undefined;
  #forLineBreak: number | undefined;
  /** A count that stopped once it was over this budget. */
  #over: { budget: number; tokens: number } | undefined;

  constructor(
    readonly text: string,
    public tokens?: number,
    /** One with the same last word, whose count of a line break serves for both. */
    private readonly endsLike?: Measure,
  ) {}

  get endsInWord(): boolean {
    return (this.#endsInWord ??= ALPHANUMERIC.test(this.text.slice(-1)));
  }

  /** Past the budget, it only says that the form is over. */
  known(budget: number): number | undefined {
    return (
      this.tokens ?? (this.#over && budget <= this.#over.budget ? this.#over.tokens : undefined)
    );
  }

  /** What it adds to a text as one of its lines, if it has been counted and that can be told. */
  tokensAsLine(isLast: boolean): number | undefined {
    this.#startsToken ??= startsToken(this.text);
    if (this.tokens === undefined || !this.#startsToken) return undefined;
    const ending = this.endsLike ?? this;
    const forBreak = isLast ? 0 : (ending.#forLineBreak ??= tokensForLineBreak(ending.text));
    return forBreak === undefined ? undefined : this.tokens + forBreak;
  }

  async count(budget: number, pace: Pace): Promise<number> {
    if (pace.due) await pace.pause();
    const { text } = this;
    const isHopeless = text.length > budget * CHARS_PER_TOKEN_AT_MOST;
    const tokens = isHopeless ? text.length : await countRecurringText(text, pace, budget);
    if (tokens <= budget) this.tokens = tokens;
    else this.#over = { budget, tokens };
    return tokens;
  }
}

/** Most forms serve many requests, so each is written and counted once, and only if it is asked for. */
export class LazyForm implements Form {
  #text: string | undefined;
  #json: Json | undefined;
  #asText: Measure | undefined;
  #asJson: Measure | undefined;

  constructor(
    private readonly makeText: () => string,
    private readonly makeJson: () => Json,
  ) {}

  text(): string {
    return (this.#text ??= this.makeText());
  }

  json(): Json {
    return (this.#json ??= this.makeJson());
  }

  measure(format: Format): Measure {
    return format === 'text'
      ? (this.#asText ??= new Measure(printable(this.text())))
      : (this.#asJson ??= new Measure(JSON.stringify(this.json())));
  }
}

export type MeasuredForm = Form & Pick<LazyForm, 'measure'>;

const lazyCopyOf = oncePer(
  (form: Form) =>
    new LazyForm(
      () => form.text(),
      () => form.json(),
    ),
);

export const measureOf = (form: Form | MeasuredForm, format: Format): Measure =>
  ('measure' in form ? form : lazyCopyOf(form)).measure(format);
