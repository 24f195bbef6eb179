import { openRpcDocument } from '@hintgate/doors/rpc/open-rpc';
import { fieldRow } from '../fields';
import { code, page, row, table } from '../markdown';

/** A table, less the rows of an earlier method that has nearly all the same. */
function fields(title: string, rows: string[][], method: string, earlier: Map<string, string[]>) {
  if (rows.length === 0) return title === 'param' ? 'No params.' : '';
  const lines = rows.map(row);
  const names = (of: string[]) => of.map((line) => line.split(' ')[1]);
  const [like, shared] =
    [...earlier].find(
      ([, other]) =>
        other.length > 5 &&
        other.filter((line) => !lines.includes(line)).length <= 2 &&
        names(other).every((name) =>
          names(lines).some((own) => own?.replace('?', '') === name?.replace('?', '')),
        ),
    ) ?? [];
  earlier.set(method, lines);
  const own = rows.filter((cells) => !shared?.includes(row(cells)));
  const listed = table([title, 'type', 'meaning'], own);
  if (!like) return listed;
  return own.length > 0
    ? `The ${title}s of ${code(like)}, with these:\n\n${listed}`
    : `The ${title}s of ${code(like)}.`;
}

export function methodsPage() {
  const earlier = { params: new Map(), results: new Map() };
  const sections = (openRpcDocument().methods as any[]).map(
    ({ name, summary, params, result, ...rest }) => {
      const { properties = {}, required = [] } = result.schema;
      const paramRows = params.map((param: any) =>
        fieldRow(param.name, param.required, param.schema),
      );
      const resultRows = Object.entries(properties).map(([field, schema]) =>
        fieldRow(field, required.includes(field), schema),
      );
      const repeat = rest['x-repeatable'] ? ' Safe to repeat.' : '';
      return [
        `## ${code(name)}`,
        `${summary} Permission: ${code(rest['x-permission'])}.${repeat}`,
        fields('param', paramRows, name, earlier.params),
        fields('result field', resultRows, name, earlier.results),
      ];
    },
  );
  return page('Methods', [
    'These come from the schemas that check each request. A `?` marks what is optional. [The API](../api.md) says how to send one, and [security](../security.md#grants) which keys hold each permission.',
    ...sections.flat(),
  ]);
}
