// What a window keeps of a long task, on agents' own transcripts, beside trimMessages and pruneMessages.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAgentFile } from '@hintgate/chains/agent-files/read';
import { currentPath } from '@hintgate/chains/agent-files/thread';
import { countTokensCached } from '@hintgate/text/tokens';
import { pruneMessages } from 'ai';
import { langChainWindows } from '../bench/chain-peers';
import { openChains, type Chains } from '../chains/kit';
import { problemsIn, proseIn, PROVIDERS } from '../chains/validate';

const BUDGETS = [16_000, 32_000];
/** A shortened turn counts as kept if the window has this much of its start. */
const START_CHARS = 200;

/** The labels know each agent's editing tools by name, which the product does not. */
const EDITING_TOOLS = /^(Edit|MultiEdit|Write|NotebookEdit|write_file|str_replace|apply_patch)$/;

/** A moment at which the model is asked for its next step. */
interface Step {
  /** How many objects the transcript has by then. */
  length: number;
  said: string[];
  edited: string[];
}

interface Window {
  format: string;
  request: any;
}

function conversationsIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return files
    .filter((file) => /\.jsonl?$/.test(file))
    .sort()
    .flatMap((file) => {
      const text = readFileSync(join(folder, file), 'utf8').trim();
      const values = (file.endsWith('l') ? text.split('\n') : [text]).map((each) =>
        JSON.parse(each),
      );
      return (readAgentFile(values) ?? []).map((thread) => ({
        file,
        objects: currentPath(thread) as any[],
      }));
    });
}

function filesEditedBy({ name, arguments: given }: any): string[] {
  if (!EDITING_TOOLS.test(name)) return [];
  const fields = typeof given === 'string' && given.startsWith('{') ? JSON.parse(given) : given;
  const path = fields.file_path ?? fields.notebook_path ?? fields.path;
  const patch = typeof fields === 'string' ? fields : Object.values(fields).join('\n');
  return path
    ? [path]
    : Array.from(patch.matchAll(/^\*\*\* \w+ File: (.+)$/gm), ([, file]) => file!);
}

const textOf = ({ content }: any): string =>
  typeof content === 'string' ? content : (content.find(({ text }: any) => text)?.text ?? '');

function stepsOf(objects: any[]): Step[] {
  const steps: Step[] = [];
  const [said, edited] = [[] as string[], new Set<string>()];
  for (const [length, object] of objects.entries()) {
    if (object.role === 'assistant' && objects[length - 1]?.role !== 'assistant' && said.length > 0)
      steps.push({ length, said: [...said], edited: [...edited] });
    if (object.status === 'hidden') continue;
    if (object.role === 'user' && !object.metadata?.notice && textOf(object).trim())
      said.push(textOf(object).trim());
    for (const file of (object.tool_calls ?? []).flatMap(filesEditedBy)) edited.add(file);
  }
  return steps;
}

const tokensIn = (value: unknown) =>
  proseIn(value).reduce((sum, text) => sum + countTokensCached(text), 0);

class Score {
  private readonly counts = new Map<string, [number, number]>();

  private count(measure: string, part: number | boolean, whole = 1) {
    const [parts, wholes] = this.counts.get(measure) ?? [0, 0];
    this.counts.set(measure, [parts + Number(part), wholes + whole]);
  }

  addValidity({ format, request }: Window, budget: number) {
    this.count('invalid', problemsIn(format, request).length > 0);
    this.count('over budget', tokensIn(request) > budget);
  }

  /** `windows` has one for each step. All but reuse is measured at every tenth. */
  add(steps: Step[], windows: Window[], budget: number) {
    let before: string[] = [];
    for (const [at, { said, edited }] of steps.entries()) {
      const { request } = windows[at]!;
      const messages = [request.instructions ?? [], request.messages].flat();
      const now = messages.map((message) => JSON.stringify(message));
      const shared = now.findIndex((message, index) => message !== before[index]);
      if (at > 0) this.count('reusable', tokensIn(messages.slice(0, shared)), tokensIn(messages));
      before = now;
      if ((at + 1) % 10 !== 0) continue;

      const fromUser = proseIn(messages.filter(({ role }) => role === 'user'));
      const has = (text: string) => fromUser.some((each) => each.includes(text));
      const starts = said.map((text) => text.slice(0, START_CHARS));
      const json = now.join('');
      this.count('opening', has(starts[0]!));
      this.count('user turns', starts.filter(has).length, said.length);
      this.count('of them whole', said.filter(has).length, said.length);
      this.count(
        'edited files',
        edited.filter((file) => json.includes(file)).length,
        edited.length,
      );
      this.count('full', Math.min(budget, tokensIn(messages)), budget);
      this.addValidity(windows[at]!, budget);
    }
  }

  get row() {
    const cell = (measure: string, [part, whole]: [number, number]) =>
      whole > 5000 || measure === 'full'
        ? `${((100 * part) / whole).toFixed(1)}%`
        : `${part}/${whole}`;
    return Object.fromEntries([...this.counts].map(([name, count]) => [name, cell(name, count)]));
  }
}

/** Appends the transcript step by step, and scores each way of cutting it. */
async function play(chains: Chains, objects: any[], scoreOf: (name: string) => Score) {
  const steps = stepsOf(objects);
  const chain = await chains.chain();
  const windowIn = async (format: string, max_tokens?: number): Promise<Window> => ({
    format,
    request: (await chain.render({ format, max_tokens, report_limit: 0 })).request,
  });
  const [uncut, pruned] = [[] as Window[], [] as Window[]];
  const ours = BUDGETS.map((): Window[] => []);
  for (const [at, { length }] of steps.entries()) {
    await chain.append(objects.slice(steps[at - 1]?.length ?? 0, length));
    uncut.push(await windowIn('openai'));
    const { request } = await windowIn('ai-sdk');
    const messages = pruneMessages({
      messages: request.messages,
      reasoning: 'before-last-message',
      toolCalls: 'before-last-2-messages',
    });
    pruned.push({ format: 'ai-sdk', request: { ...request, messages } });
    for (const [index, budget] of BUDGETS.entries()) {
      ours[index]!.push(await windowIn('openai', budget));
      for (const format of (at + 1) % 10 === 0 ? PROVIDERS : []) {
        if (format !== 'openai')
          scoreOf(`${budget} Hintgate`).addValidity(await windowIn(format, budget), budget);
      }
    }
  }

  const all: any[] = uncut.at(-1)!.request.messages;
  const counted = all.map((message) => ({ message, tokens: tokensIn(message) + 4 }));
  const lengths = uncut.map(({ request }) => request.messages.length);
  for (const [index, budget] of BUDGETS.entries()) {
    const trimmed = langChainWindows(counted, lengths, budget).map((kept) => ({
      format: 'openai',
      request: { messages: kept.map((at) => all[at]) },
    }));
    scoreOf(`${budget} Hintgate`).add(steps, ours[index]!, budget);
    scoreOf(`${budget} trimMessages`).add(steps, trimmed, budget);
    scoreOf(`${budget} pruneMessages`).add(steps, pruned, budget);
    scoreOf(`${budget} no cut`).add(steps, uncut, budget);
  }
}

export default async (dataFolder: string) => {
  const chains = await openChains();
  const scores = new Map<string, Score>();
  const scoreOf = (name: string) => scores.get(name) ?? scores.set(name, new Score()).get(name)!;
  for (const { file, objects } of conversationsIn(join(dataFolder, 'files/transcripts'))) {
    const { tokens } = await (await chains.chain(objects)).render({ format: 'openai' });
    const steps = stepsOf(objects).length;
    if (tokens <= BUDGETS[0]! || steps < 10) continue;
    console.log(`${file}: ${steps} steps, ${tokens} tokens`);
    await play(chains, objects, scoreOf);
  }
  const rows = [...scores].sort(([a], [b]) => a.localeCompare(b));
  console.table(Object.fromEntries(rows.map(([name, score]) => [name, score.row])));
};
