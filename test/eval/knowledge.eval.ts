// Each application with its glossary as terms and one fold as verified queries, asked the other fold.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startProduct } from '../support/product';
import { scratchFolder } from '../support/scratch';
import { applicationsIn } from './field/applications';
import { askAll, printScores, summaryOf, untilRead, type Result } from './field/measures';

type Answered = Result & { spelled: string[]; defined: string[] };

/** The labels do not say which term a question is about, so it is any that its text spells out. */
const termsSpelledIn = (question: string, terms: any[]): string[] =>
  terms
    .filter(({ term, synonyms }) =>
      [term, ...synonyms].some((text: string) =>
        text === text.toUpperCase()
          ? question.includes(text)
          : question.toLowerCase().includes(text.toLowerCase()),
      ),
    )
    .map(({ term }) => term);

const percent = (results: Answered[], holds: (result: Answered) => boolean) =>
  Number(((100 * results.filter(holds).length) / results.length).toFixed(1));

export default async function evaluateKnowledge(dataFolder: string) {
  const results: Record<string, Answered[]> = {};
  for (const application of applicationsIn(dataFolder)) {
    const { name, path, questions } = application;
    const glossary = readFileSync(join(dataFolder, 'field', name, 'glossary.jsonl'), 'utf8');
    const terms = glossary
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const knowledge = join(scratchFolder(), 'knowledge.json');
    writeFileSync(knowledge, '{}');
    const product = await startProduct({
      config: { sources: { db: { type: 'sqlite', path, knowledge } } },
    });
    await untilRead((params) => product.call('mcp.context', params));
    results[name] = [];
    for (const asked of [0, 1]) {
      const queries = questions
        .filter(({ fold }) => fold !== asked)
        .map(({ question, sql }) => ({ question, sql }));
      writeFileSync(knowledge, JSON.stringify({ terms, queries }));
      const defined = new Map<string, string[]>();
      const fold = { ...application, questions: questions.filter((one) => one.fold === asked) };
      const answers = await askAll(fold, async (params: any) => {
        const reply = await product.call('mcp.context', params);
        const lines = [...reply.text.matchAll(/^Term "([^"]+)"/gm)];
        if (!params.max_tokens)
          defined.set(
            params.question,
            lines.map(([, term]) => term),
          );
        return reply;
      });
      results[name].push(
        ...answers.map((one) => ({
          ...one,
          spelled: termsSpelledIn(one.question, terms),
          defined: defined.get(one.question)!,
        })),
      );
    }
    await product.stop();
  }
  console.log('The glossaries and the questions are model-labelled.');
  printScores(results);

  const all = Object.values(results).flat();
  const jargon = all.filter(({ kind }) => kind === 'jargon');
  const others = all.filter(({ kind }) => kind !== 'jargon');
  const isDefined = ({ spelled, defined }: Answered) =>
    spelled.length > 0 && spelled.every((term) => defined.includes(term));
  console.table({
    jargon: { ...summaryOf(jargon), 'right definition, %': percent(jargon, isDefined) },
    others: {
      ...summaryOf(others),
      'any definition, %': percent(others, ({ defined }) => defined.length > 0),
    },
  });
}
