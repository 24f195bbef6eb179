import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

const { paths } = JSON.parse(
  readFileSync(new URL('tsconfig.json', import.meta.url)),
).compilerOptions;

const shared = {
  testEnvironment: '<rootDir>/test/support/environment.js',
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  transform: {
    '\\.tsx?$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2023',
          experimental: { keepImportAttributes: true },
          parser: { syntax: 'typescript', decorators: true },
        },
      },
    ],
    // Fastify's packages require these two ES modules, which jest cannot do before Node 24.
    '/node_modules/(path-to-regexp|cookie)/.+\\.js$': [
      '@swc/jest',
      { module: { type: 'commonjs' } },
    ],
  },
  transformIgnorePatterns: ['/node_modules/(?!\\.pnpm/|path-to-regexp/|cookie/)'],
  moduleNameMapper: Object.fromEntries(
    Object.entries(paths).map(([alias, [target]]) => [
      `^${alias.replace('*', '(.*)')}$`,
      target.replace('./', '<rootDir>/').replace('*', '$1'),
    ]),
  ),
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.nx', '<rootDir>/.cache'],
};

const endToEnd = (mode) => ({
  ...shared,
  displayName: mode,
  globals: { HINTGATE_TEST_MODE: mode },
  testMatch: ['<rootDir>/test/e2e/**/*.test.ts'],
});

export default {
  testTimeout: 120_000,
  // Many suites mostly wait, for a deadline or for a server, so there are more workers than cores.
  maxWorkers: Math.min(availableParallelism() + 1, 8),
  workerIdleMemoryLimit: '1GB',
  reporters: ['default', '<rootDir>/test/support/skipped-reporter.js'],
  projects: [
    { ...shared, displayName: 'unit', testMatch: ['<rootDir>/{apps,libs}/**/*.test.ts'] },
    endToEnd('embedded'),
    endToEnd('team'),
    {
      ...shared,
      displayName: 'system',
      testMatch: ['<rootDir>/test/**/*.test.ts'],
      testPathIgnorePatterns: ['<rootDir>/test/e2e/'],
    },
  ],
};
