// How the programs in dist/ are bundled.
import { readFileSync } from 'node:fs';
import { transformFile } from '@swc/core';

const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));

/** Libraries import these only for features that we do not use. */
const NEVER_LOADED = [
  '@fastify/ajv-compiler',
  '@fastify/cors',
  '@fastify/fast-json-stringify-compiler',
  '@fastify/multipart',
  '@fastify/static',
  '@fastify/view',
  '@nestjs/microservices',
  '@nestjs/platform-express',
  '@nestjs/websockets',
  'class-transformer',
  'class-validator',
  'light-my-request',
];

// esbuild emits no decorator metadata, and Nest's injection needs it.
const decorators = {
  name: 'decorators',
  setup(bundler) {
    bundler.onLoad({ filter: /\.(controller|module|guard|filter|service)\.ts$/ }, async (file) => {
      const { code } = await transformFile(file.path, {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true },
        },
      });
      return { contents: code };
    });
  },
};

// Bundled, `import()` of a CommonJS library would give its default export alone.
const lazyImports = {
  name: 'lazy-imports',
  setup(bundler) {
    bundler.onEnd(({ metafile: { inputs } = { inputs: {} } }) => ({
      errors: Object.entries(inputs).flatMap(([file, { imports }]) =>
        imports
          .filter(({ kind, path }) => kind === 'dynamic-import' && inputs[path]?.format === 'cjs')
          .map(({ original }) => ({
            text: `${file} loads ${original} with import(). Have it load a module of ours that imports that.`,
          })),
      ),
    }));
  },
};

/**
 * Libraries are bundled too, since Node takes longer to find and link their thousands of files
 * than to run them. Those in `dependencies` are installed instead. zod is there for its types alone.
 */
export const bundling = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: [...Object.keys(dependencies).filter((name) => name !== 'zod'), ...NEVER_LOADED],
  // What is unused can be dropped only from ES modules.
  mainFields: ['module', 'main'],
  alias: {
    rxjs: './node_modules/rxjs/dist/esm/index.js',
    'rxjs/operators': './node_modules/rxjs/dist/esm/operators/index.js',
  },
  // Libraries in CommonJS require Node's own modules, and may name their folder.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  define: { __dirname: 'import.meta.dirname' },
  minifyWhitespace: true,
  lineLimit: 120,
  legalComments: 'none',
  plugins: [decorators, lazyImports],
  metafile: true,
  logLevel: 'warning',
};
