import type { Summary } from '@hintgate/protocol';
import { countTokens } from '@hintgate/text/tokens';
import { FRAME_TOKENS } from '../measure';
import type { Survey } from './survey';

/** A user turn in which the gateway tells the model what the window lacks. */
export interface Note {
  tells: 'stubs' | 'cut' | 'summary';
  text: string;
  cost: number;
  /** It follows the unit that starts at this position, or would if the window had that. */
  after: number;
  summary?: Summary;
}

const MARK = '[Note from the Hintgate gateway, not from the user]';
const BRIEF_CUT = '[Hintgate gateway: earlier messages were left out.]';

const noteOf = (tells: Note['tells'], text: string, after: number): Note => ({
  tells,
  text: text.toWellFormed(),
  cost: FRAME_TOKENS + countTokens(text.toWellFormed()),
  after,
});

const howToFetch = ({ chain }: Survey): string =>
  `chain_read with chain_id ${JSON.stringify(chain.state.name)} and an id returns a message whole`;

export const stubsNote = (survey: Survey, after: number): Note =>
  noteOf(
    'stubs',
    `${MARK}\nLong parts below were cut to fit, at "[…". ${howToFetch(survey)}.`,
    after,
  );

export function cutNote(survey: Survey, after: number, record = ''): Note {
  const lines = [
    MARK,
    'Earlier steps and replies were left out to fit, so requests above may have been dealt with. ' +
      `Long parts are cut at "[…". ${howToFetch(survey)}, and with a question it finds old ones.`,
    record,
  ];
  return noteOf('cut', lines.join('\n').trimEnd(), after);
}

/** For a window that is too small for more. */
export const briefCutNote = (after: number): Note => noteOf('cut', BRIEF_CUT, after);

/** The text was counted when it was stored. Its heading's line break may cost one token more. */
export function summaryNote(summary: Summary, text: string, after: number): Note {
  const [from, to] = [summary.from, summary.to].map((id) => JSON.stringify(id));
  const heading = noteOf(
    'summary',
    `${MARK}\nA stored summary of the messages from id ${from} to ${to}:\n`,
    after,
  );
  return {
    ...heading,
    text: heading.text + text,
    cost: heading.cost + summary.tokens + 1,
    summary,
  };
}
