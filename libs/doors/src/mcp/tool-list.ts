import { BUILT_IN_HINTS } from '@hintgate/engine/hints/built-in';
import {
  DEFAULTS,
  matchesAny,
  methodTable,
  ROLES,
  grantsOf,
  type MethodName,
} from '@hintgate/protocol';
import { countTokens } from '@hintgate/text/tokens';
import type { Tool } from '@modelcontextprotocol/server';
import { hasPermission } from '../methods/permissions';
import { signature, withinBytes } from './hints-text';
import { mayPropose, type Offer } from './offer';

const LIST_TOKENS = 1000;

/** The bytes that the names of hints and of databases may take. */
interface Room {
  hints: number;
  databases: number;
}

const USUAL_ROOM: Room = { hints: 200, databases: 90 };
/** Keeps the list within its tokens even where each byte of a name is one. */
const SAFE_ROOM: Room = { hints: 100, databases: 40 };

type Properties = NonNullable<Tool['inputSchema']['properties']>;

const string = { type: 'string' };
const integer = { type: 'integer' };
const strings = { type: 'array', items: string };
const described = (description: string): Properties[string] => ({ ...string, description });

const READS = { readOnlyHint: true };
const ADDS = { destructiveHint: false };

type Input = { type: 'object'; properties: Properties; required?: string[] };

function input(properties: Properties, ...required: string[]): Input {
  return { type: 'object', properties, ...(required.length > 0 && { required }) };
}

function names(all: string[], bytes: number): string {
  const shown = withinBytes(all, bytes);
  const more = all.length - shown.length;
  return [...shown, ...(more > 0 ? [`${more} more (see get_context list)`] : [])].join(', ');
}

function getContext({ hints, databases }: Offer, room: Room): Tool {
  const hasOwnHints = hints.some(({ name }) => !BUILT_IN_HINTS.includes(name));
  const about =
    databases.length > 0 ? 'tables, joins, sample rows and other context' : 'the context';
  return {
    name: 'get_context',
    description: `Call first, with the user's whole question. Returns ${about} relevant to it.`,
    inputSchema: input({
      question: string,
      context_hint: described(
        `Omit for the usual, or join with +: ${names(hints.map(signature), room.hints)}`,
      ),
      ...(databases.length > 0 && {
        table_name: { ...strings, description: 'Tables to get in full' },
      }),
      max_tokens: integer,
      params: { type: 'object', description: "A hint's own" },
      ...((hasOwnHints || databases.length > 1) && {
        list: { type: 'boolean', description: 'Only list all hints and sources' },
      }),
    }),
    annotations: READS,
  };
}

function sqlQuery({ databases }: Offer, room: Room): Tool {
  const dialects = [...new Set(databases.map(({ dialect }) => dialect?.title))];
  const sources = databases.map(({ name, dialect }) =>
    dialects.length > 1 && dialect ? `${name} (${dialect.title})` : name,
  );
  const several = databases.length > 1;
  return {
    name: 'sql_query',
    description: `Runs one read-only ${(dialects.length === 1 && dialects[0]) || 'SQL'} statement.`,
    inputSchema: input(
      {
        query: string,
        ...(several && { source: described(names(sources, room.databases)) }),
        question: described('What it answers, for later recall'),
        context_hint: string,
        max_tokens: integer,
      },
      ...(several ? ['query', 'source'] : ['query']),
    ),
    annotations: READS,
  };
}

function knowledgePropose({ databases }: Offer): Tool {
  return {
    name: 'knowledge_propose',
    description: 'Proposes a description of a table, column or term, or sql for a question.',
    inputSchema: input({
      table: string,
      column: string,
      term: string,
      description: string,
      question: string,
      sql: string,
      ...(databases.length > 1 && { source: string }),
    }),
    annotations: ADDS,
  };
}

const CHAIN_TOOLS: [MethodName, Tool][] = [
  [
    'chain.render',
    {
      name: 'chain_read',
      description: 'Reads a chain: a conversation shared between models. No chain_id lists them.',
      inputSchema: input({
        chain_id: string,
        model: described('Your name'),
        question: described('Recalls old turns'),
        id: described('One message, whole'),
        offset: integer,
        max_tokens: integer,
      }),
      annotations: READS,
    },
  ],
  [
    'chain.append',
    {
      name: 'chain_append',
      description: 'Adds messages to a chain, creating it if new, or copies ids from another.',
      inputSchema: input(
        {
          chain_id: string,
          messages: {
            type: 'array',
            items: input({ role: { ...string, enum: ROLES.slice(0, 3) }, content: string }),
          },
          model: string,
          audience: { ...strings, description: 'Only these models see them' },
          from_chain_id: string,
          ids: strings,
        },
        'chain_id',
      ),
      annotations: ADDS,
    },
  ],
  [
    'chain.fork',
    {
      name: 'chain_fork',
      description: 'Branches a chain at a message id, or its end.',
      inputSchema: input({ chain_id: string, at: string, new_chain_id: string }, 'chain_id'),
      annotations: ADDS,
    },
  ],
  [
    'chain.update',
    {
      name: 'chain_update',
      description: 'Edits, hides or locks a message.',
      inputSchema: input(
        {
          chain_id: string,
          id: string,
          content: string,
          summary: described('Of all up to id'),
          status: { ...string, enum: ['active', 'hidden', 'locked'] },
        },
        'chain_id',
        'id',
      ),
      annotations: { idempotentHint: true },
    },
  ],
];

function withScope(tool: Tool): Tool {
  const { properties, required = [] } = tool.inputSchema;
  return {
    ...tool,
    inputSchema: input({ ...properties, scope_id: string }, ...required, 'scope_id'),
  };
}

function toolsWithin(offer: Offer, room: Room): Tool[] {
  const chainTools = CHAIN_TOOLS.filter(([method]) =>
    hasPermission(offer.caller, methodTable[method].permission),
  );
  const tools = [
    getContext(offer, room),
    ...(offer.databases.length > 0 ? [sqlQuery(offer, room)] : []),
    ...(mayPropose(offer) ? [knowledgePropose(offer)] : []),
    ...chainTools.map(([, tool]) => tool),
  ];
  // A model must name its scope where any of its rights do not hold in the default one.
  const mayOmitScope = grantsOf(offer.caller).every(({ scopes }) =>
    matchesAny(scopes, DEFAULTS.scope),
  );
  return mayOmitScope ? tools : tools.map(withScope);
}

/** Flat schemas with the few params that a model needs. Each tool takes all those of its method. */
export function toolsFor(offer: Offer): Tool[] {
  const [usual, safe] = [toolsWithin(offer, USUAL_ROOM), toolsWithin(offer, SAFE_ROOM)];
  const json = JSON.stringify({ tools: usual });
  // With few names there is nothing to choose, and the tokenizer need not be loaded.
  return json === JSON.stringify({ tools: safe }) || countTokens(json) <= LIST_TOKENS
    ? usual
    : safe;
}
