import { evaluate, type ScoredQuestion } from '@hintgate/engine/evaluation/evaluate';
import { HintgateError } from '@hintgate/protocol';
import { oneLine } from '@hintgate/text/clip';
import type { DatabaseOptions, Outcome } from '../commands/database-command';
import { withDatabase, type LocalDatabase } from '../upkeep/local';
import { readText } from '../upkeep/read-text';
import { questionsIn } from './questions';

export interface ScoreOptions extends DatabaseOptions {
  scope: string;
  maxTokens?: number;
  minEnough?: number;
  minTop10?: number;
  json?: boolean;
}

/** A slow machine must not lower a score. */
const TIMEOUT_MS = 120_000;

async function replyTo(
  question: string,
  { call }: LocalDatabase,
  { scope, maxTokens }: ScoreOptions,
): Promise<string> {
  const params = { question, scope_id: scope, max_tokens: maxTokens, timeout_ms: TIMEOUT_MS };
  const { text = '', hints } = await call('mcp.context', { ...params, format: 'text' });
  if (hints.schema?.status === 'ok') return text;
  throw new HintgateError(
    'failed',
    'no_schema',
    `Nothing was scored, since a reply had no schema.\n${text}`,
  );
}

function missText({ line, question, misses }: ScoredQuestion): string {
  const lines = misses.flatMap(({ fault, remedy }) => [`  ${fault}`, `    ${remedy}`]);
  return [`Line ${line}: ${oneLine(question)}`, ...lines].join('\n');
}

export async function score(options: ScoreOptions, file: string): Promise<Outcome> {
  const questions = questionsIn(await readText(file), file);
  const scored = await withDatabase(options, async (local) => {
    await local.untilIndexed();
    return evaluate(local.database, questions, (question) => replyTo(question, local, options));
  });
  const measures = [
    { name: 'Enough', key: 'enough', least: options.minEnough } as const,
    { name: 'Top 10', key: 'topTen', least: options.minTop10 } as const,
  ].map((one) => {
    const met = scored.filter((result) => result[one.key]).length;
    const percent = (100 * met) / scored.length;
    return { ...one, met, percent: Number(percent.toFixed(1)), failed: percent < (one.least ?? 0) };
  });
  const failed = measures.some((one) => one.failed);
  const medianTokens = scored.map(({ tokens }) => tokens).sort((a, b) => a - b)[scored.length >> 1];

  if (options.json) {
    const [enough, top_10] = measures.map(({ percent }) => percent);
    const results = scored.map(({ line, question, enough, topTen, tokens, needs, misses }) => ({
      line,
      question,
      enough,
      top_10: topTen,
      tokens,
      needs,
      misses,
    }));
    const report = {
      questions: scored.length,
      enough,
      top_10,
      median_tokens: medianTokens,
      passed: !failed,
      results,
    };
    return { text: JSON.stringify(report, null, 2), failed };
  }
  const misses = scored.filter((result) => result.misses.length > 0).map(missText);
  const advice =
    "Each remedy is for the database's knowledge file. A verified query there mends questions like its own too.";
  const summary = measures.map(
    ({ name, met, percent, least, failed }) =>
      `${name}: ${percent}% (${met} of ${scored.length})${failed ? `, which is below ${least}%` : ''}`,
  );
  const parts = [
    ...misses,
    ...(misses.length > 0 ? [advice] : []),
    [...summary, `Median tokens: ${medianTokens}`].join('\n'),
  ];
  return { text: parts.join('\n\n'), failed };
}
