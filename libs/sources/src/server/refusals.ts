import { HintgateError } from '@hintgate/protocol';
import type { Access, Engine, Run } from './engine';
import type { Role } from './session';

const STATEMENTS_IN_MESSAGE = 30;

function refusal(cause: string, remedy: string, statements: string[]): HintgateError {
  const more = statements.length - STATEMENTS_IN_MESSAGE;
  const lines = [
    `${cause} Hints still work. ${remedy}`,
    ...statements.slice(0, STATEMENTS_IN_MESSAGE),
    ...(more > 0 ? [`-- and ${more} more, all in this error's data.statements`] : []),
  ];
  return new HintgateError('forbidden', 'unsafe_role', lines.join('\n'), { statements });
}

const NEW_ROLE = "Create a role that can only read, and put it in the source's url:";

export function dangerousRole(source: string, role: Role, statements: string[]): HintgateError {
  const cause = `Source "${source}" runs no SQL for callers, because its role ${role.name} ${role.danger}.`;
  return refusal(cause, NEW_ROLE, statements);
}

export async function leakingRole(
  source: string,
  engine: Engine,
  run: Run,
  access: Access,
): Promise<HintgateError> {
  const role = await engine.role(run);
  const mending = await engine.mend(run, role, access);
  const untraced = access.leaks.filter((leak) => leak.untraced).map((leak) => leak.relation.path);
  const doubtful = [...untraced, ...access.definers];
  const cause = [
    `Source "${source}" runs no SQL for callers, because the privileges of its role ${role.name} do not keep it from data under "hide".`,
    doubtful.length > 0 && `What these read cannot be traced: ${doubtful.slice(0, 10).join(', ')}.`,
    untraced.length > 0 && engine.tracingAdvice,
  ];
  return refusal(
    cause.filter(Boolean).join(' '),
    mending ? 'Have an administrator run:' : NEW_ROLE,
    mending ?? engine.safeRole(role, access),
  );
}
