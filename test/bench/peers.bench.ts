import { applicationsIn } from '../eval/field/applications';
import { chinookTasks } from './peers-parts/chinook-tasks';
import { fieldTasks } from './peers-parts/field-tasks';
import { POINT_DATABASES, pointQueries } from './peers-parts/point-queries';

/**
 * Hintgate with its default settings, Google's MCP Toolbox and DBHub, all through MCP. `peers:points`
 * runs one part, and `peers:points/northwind` one database of it.
 */
export default async function (dataFolder: string, part = '') {
  const runs: Record<string, () => Promise<void>> = { chinook: () => chinookTasks(dataFolder) };
  for (const name of Object.keys(POINT_DATABASES))
    runs[`points/${name}`] = () => pointQueries(dataFolder, name);
  const applications = applicationsIn(dataFolder);
  for (const application of applications)
    runs[`field/${application.name}`] = () => fieldTasks(application);

  const chosen = Object.keys(runs).filter((name) => name.startsWith(part));
  if (chosen.length === 0) throw new Error(`The parts are ${Object.keys(runs).join(', ')}.`);
  for (const name of chosen) {
    console.log(`\n## ${name}`);
    await runs[name]!();
  }
}
