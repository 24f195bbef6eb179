import { PROJECTS } from './tools/layers.js';

const DRIVERS = [
  '@nestjs/*',
  'fastify',
  '@fastify/*',
  'better-sqlite3',
  'pg',
  'mysql2',
  'mysql2/*',
  'kysely',
  'ioredis',
  'bullmq',
  'node:http',
  'node:https',
  'node:net',
  'node:child_process',
];

function importRule({ root, domain, imports }) {
  const forbidden = PROJECTS.filter(({ name }) => !imports.includes(name));
  const patterns = [
    {
      group: [
        ...forbidden.flatMap(({ name }) => [`@hintgate/${name}`, `@hintgate/${name}/**`]),
        '../**/src/**',
      ],
      message: 'Imports run one way: see tools/layers.js.',
    },
  ];
  if (domain)
    patterns.push({ group: DRIVERS, message: 'Domain code knows no driver, no Nest and no HTTP.' });
  return { files: [`${root}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default {
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'jest'],
  categories: { correctness: 'error' },
  ignorePatterns: ['dist'],
  rules: {
    eqeqeq: 'error',
    'import/no-cycle': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/no-floating-promises': 'error',
    'typescript/no-misused-promises': 'error',
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'jest/no-focused-tests': 'error',
    'jest/expect-expect': ['error', { assertFunctionNames: ['expect', 'expect*', 'fc.assert'] }],
  },
  overrides: [
    ...PROJECTS.map(importRule),
    {
      files: ['**/*.test.ts', '**/*.test.tsx', '**/testing/**', 'test/**', '**/*.js', '**/*.mjs'],
      rules: {
        'typescript/no-explicit-any': 'off',
        'typescript/explicit-function-return-type': 'off',
      },
    },
  ],
};
