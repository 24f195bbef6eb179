// An nx plugin that makes one project for each row of the table of layers.
import { PROJECTS } from './layers.js';

const project = (name, projectType, implicitDependencies) => ({
  name,
  projectType,
  implicitDependencies,
  targets: { lint: {}, test: {} },
});

const projects = Object.fromEntries([
  ...PROJECTS.map(({ root, name, imports }) => [
    root,
    project(name, root.startsWith('apps/') ? 'application' : 'library', imports),
  ]),
  ['test', project('e2e', 'application', ['cli', 'console'])],
]);

export const createNodes = ['tools/layers.js', ([table]) => [[table, { projects }]]];
