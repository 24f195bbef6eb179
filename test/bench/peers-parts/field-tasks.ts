import Sqlite from 'better-sqlite3';
import type { Application } from '../../eval/field/applications';
import { toolBody } from '../load';
import { toolText } from '../peers';
import { compareTasks, contextBody, over, startAll } from './contest';

/**
 * Gives questions that were not asked before. Each is one of the application's, and also asks for
 * some column of the tables that it needs, so that the replies differ and not only the requests.
 */
export function questionsOn({ path, questions }: Application) {
  const database = new Sqlite(path, { readonly: true });
  const columnsOf = database
    .prepare<[string], string>('SELECT name FROM pragma_table_info(?)')
    .pluck();
  const columns = questions.map(({ needs }) =>
    Object.keys(needs).flatMap((table) => columnsOf.all(table)),
  );
  database.close();
  let asked = 0;
  return (count: number) =>
    Array.from({ length: count }, () => {
      const [at, turn] = [asked % questions.length, Math.floor(asked++ / questions.length)];
      const column = columns[at]![turn % columns[at]!.length]!.replaceAll('_', ' ');
      return `${questions[at]!.question} Show the first ${turn + 2} with ${column}.`;
    });
}

/** New questions with default hints, in a scope where half of the reference statements have run. */
export async function fieldTasks(application: Application) {
  const servers = await startAll(application.path);
  const { url } = servers.hintgate;
  for (const { question, sql, fold } of application.questions)
    if (fold === 0) await toolText(url, toolBody('sql_query', { query: sql, question }));
  const newQuestions = questionsOn(application);
  await toolText(url, contextBody(newQuestions(1)[0]!));
  await compareTasks(
    servers,
    application.questions.map(({ needs }) => Object.keys(needs)),
    { 'a new question each time': () => over(url, newQuestions(20_000).map(contextBody), '## ') },
  );
  await servers.stop();
}
