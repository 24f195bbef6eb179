import { stringify } from 'yaml';

export interface WrittenSource {
  name: string;
  type: string;
  path?: string;
  url?: string;
}

const ABOUT_DATABASES = `    # description: What it holds, for the agents that list it.
    # hide: [users.password_hash, audit_*]   # no context shows these, and no SQL can read them`;

const EXAMPLES = `  # handbook: { type: files, path: ./docs }   # feeds the search hint
  # Each of these is a hint of its own name. {name} and :name are request params.
  # design_system: { type: http, url: "https://design.example.com/tokens/{design_token}" }
  # recent_usage: { type: query, source: shop, sql: "SELECT * FROM usage WHERE project = :id" }
  # plant_tags: { type: module, path: ./plant-tags.js }

# Ranks by meaning as well as words, across languages. It downloads a model of 223 MB once.
# embeddings: local

# A skill gathers hints into a prompt. MCP clients list skills as prompts.
# skills:
#   write_sql:
#     requires_context: [schema, sample_data]
#     prompt: "Write one query that answers: {{question}}\\n\\n{{context}}"

# With no keys, the gateway serves this machine alone. Callers send "Authorization: Bearer KEY".
# keys:
#   - { name: ci, key: "\${CI_KEY}", readonly: true }

# Web pages that may call. "null", which plug-ins send, also needs keys.
# origins: ["https://app.example.com"]

# Team mode: workers read the sources, and gateways share a cache and a store.
# redis: redis://127.0.0.1:6379
# store: "\${STORE_URL}"
`;

function scalar(text: string): string {
  const plain = stringify(text, { lineWidth: 0 }).trimEnd();
  return plain === text && !text.includes('$') ? text : JSON.stringify(text);
}

function sourceText({ name, ...settings }: WrittenSource): string {
  return [
    `  ${scalar(name)}:`,
    ...Object.entries(settings).map(([key, value]) => `    ${key}: ${scalar(value)}`),
    ...(settings.type === 'files' ? [] : [ABOUT_DATABASES]),
  ].join('\n');
}

/** A commented hintgate.yaml, which editors check and complete from `schemaUrl`. */
export function configText(sources: WrittenSource[], schemaUrl: string): string {
  return `# yaml-language-server: $schema=${schemaUrl}
# Paths are relative to this file, and \${NAME} is an environment variable.
# A running gateway follows changes. "hintgate doctor" checks them.

sources:
${sources.map(sourceText).join('\n')}
${EXAMPLES}`;
}
