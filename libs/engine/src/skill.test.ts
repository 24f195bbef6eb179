import { fillPrompt } from './skill';

const skill = (prompt: string) => ({ name: 'test', description: '', requiresContext: [], prompt });

test('context cannot close its fence', () => {
  expect(fillPrompt(skill('{{ context }}'), 'a\n````\nb', {}).split('\n').slice(1)).toEqual([
    '`````context',
    'a',
    '````',
    'b',
    '`````',
  ]);
});

test('a template with no place for the context gets it at the end, and values stay text', () => {
  expect(fillPrompt(skill('Say {{what}}.'), 'facts', { what: '$& {{what}}' })).toMatch(
    /^Say \$& \{\{what\}\}\.\n\n[^]*\nfacts\n```$/,
  );
});
