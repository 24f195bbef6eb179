import type { ReferenceQuestion } from '@hintgate/engine/evaluation/evaluate';
import { invalidParams, isObject, messageOf } from '@hintgate/protocol';

const FORM = 'Write one JSON object on each line: {"question": "...", "sql": "SELECT ..."}.';

const isText = (value: unknown): value is string =>
  typeof value === 'string' && value.trim() !== '';

/** The questions of a JSON Lines file. Other keys, such as a team's own labels, are ignored. */
export function questionsIn(text: string, file: string): ReferenceQuestion[] {
  const questions = text.split('\n').flatMap((written, at) => {
    const refuse = (fault: string): never => {
      throw invalidParams('bad_questions', `${file}, line ${at + 1}: ${fault}. ${FORM}`);
    };
    if (written.trim() === '') return [];
    let value: unknown;
    try {
      value = JSON.parse(written);
    } catch (error) {
      refuse(messageOf(error));
    }
    const { question, sql } = isObject(value) ? value : refuse('it is no object');
    if (!isText(question)) return refuse('it has no "question"');
    return isText(sql) ? [{ line: at + 1, question, sql }] : refuse('it has no "sql"');
  });
  if (questions.length === 0)
    throw invalidParams('bad_questions', `${file} has no questions. ${FORM}`);
  return questions;
}
