import { invalidParams, type JsonObject } from '@hintgate/protocol';
import { PLACEHOLDER, placeholdersIn, textOf } from './params';

/** Servers that decode a path before they resolve it would follow an encoded `../` too. */
const LEAVES_SEGMENT = /(?:^|[/\\])\.{1,2}(?:$|[/\\;])/;

const encoded = (template: string, values: JsonObject): string =>
  template.replace(PLACEHOLDER, (_placeholder, name: string) =>
    encodeURIComponent(textOf(name, values[name])),
  );

function segmentOf(template: string, values: JsonObject): string {
  const [name] = placeholdersIn(template);
  if (name === undefined) return template;
  const plain = template.replace(PLACEHOLDER, (_placeholder, each: string) =>
    textOf(each, values[each]),
  );
  if (plain !== '' && !LEAVES_SEGMENT.test(plain)) return encoded(template, values);
  throw invalidParams(
    'invalid_params',
    `The param "${name}" is part of a path, so it cannot be empty, "." or "..".`,
    { param: name },
  );
}

/** Fills a URI so that each value stays inside its own path segment or query value. */
export function fillUri(template: string, values: JsonObject): string {
  const mark = template.indexOf('?');
  const path = (mark < 0 ? template : template.slice(0, mark))
    .split('/')
    .map((segment) => segmentOf(segment, values));
  const pairs = (mark < 0 ? [] : template.slice(mark + 1).split('&'))
    .filter((pair) => placeholdersIn(pair).every((name) => (values[name] ?? null) !== null))
    .map((pair) => encoded(pair, values));
  return path.join('/') + (pairs.length > 0 ? `?${pairs.join('&')}` : '');
}
