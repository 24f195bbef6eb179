// The one table of layers. The linter's import rules and nx's project graph both come from it.

/**
 * Each project, with the projects that it may import. A project comes after all that it imports.
 * Domain code knows no driver, no Nest and no HTTP.
 */
export const LAYERS = {
  'libs/protocol': { domain: true, imports: '' },
  'libs/client': { domain: true, imports: 'protocol' },
  'libs/text': { domain: true, imports: 'protocol' },
  'libs/sql': { domain: true, imports: 'protocol text' },
  'libs/masking': { domain: true, imports: 'protocol text sql' },
  'libs/relevance': { domain: true, imports: 'protocol text sql' },
  'libs/chains': { domain: true, imports: 'protocol text relevance' },
  'libs/engine': { domain: true, imports: 'protocol text sql masking relevance' },
  'libs/connect': { imports: 'protocol text' },
  'libs/knowledge': { imports: 'protocol text sql' },
  'libs/embeddings': { imports: 'protocol text masking relevance' },
  'libs/search': { imports: 'protocol text relevance embeddings' },
  'libs/sources': { imports: 'protocol text connect sql masking' },
  'libs/store': { imports: 'protocol text connect' },
  'libs/redis': { imports: 'protocol text connect' },
  'libs/doors': { imports: 'protocol text sql chains engine' },
  'libs/llm': { imports: 'protocol text chains doors' },
  'libs/access': { imports: 'protocol text sql masking engine store doors' },
  'libs/telemetry': { imports: 'protocol text sql masking engine store access' },
  'libs/runtime': {
    imports:
      'protocol text connect sql chains engine embeddings search knowledge sources store redis doors llm access telemetry',
  },
  'apps/console': { imports: 'protocol client' },
  'apps/gateway': { imports: 'protocol text doors llm access telemetry runtime' },
  'apps/worker': { imports: 'protocol text doors access telemetry runtime' },
  'apps/cli': {
    imports:
      'protocol text connect client chains engine sources store doors access runtime gateway worker',
  },
};

export const PROJECTS = Object.entries(LAYERS).map(([root, { domain = false, imports }]) => ({
  root,
  name: root.split('/')[1],
  domain,
  imports: imports.split(' ').filter(Boolean),
}));
