import { didYouMean } from '@hintgate/text/nearest';
import { badUrl, type ConnectionUrl } from './url';

/** Drivers spell one name as `sslMode`, `ssl-mode` and `ssl_mode`, and their values likewise. */
export const fold = (text: string): string => text.toLowerCase().replace(/[-_]/g, '');

/** The parameters that one engine's URLs may have. */
export interface ParamRules<Name extends string> {
  /** Each parameter that is acted on, with its other spellings. */
  known: Record<Name, string[]>;
  /** Folded names that tune another driver, and change neither the rows nor the link's safety. */
  ignored: RegExp;
}

export type Params<Name extends string> = Partial<Record<Name, string>>;

/** These make one list where SQLAlchemy repeats them. */
const LISTS = ['host', 'port'];

/** Refuses a parameter that it does not know, since that one might choose other rows. */
export function readParams<Name extends string>(
  pairs: ConnectionUrl['params'],
  { known, ignored }: ParamRules<Name>,
): Params<Name> {
  const names = Object.keys(known) as Name[];
  const params: Params<Name> = {};
  const spellings: Params<Name> = {};
  // An @ in the query may be the end of a password that has a bare ?.
  let mayBePassword = pairs.some(([, value]) => value.includes('@'));
  for (const [given, value] of pairs) {
    const name = names.find((it) => [it, ...known[it]].map(fold).includes(fold(given)));
    if (name === undefined && !ignored.test(fold(given))) {
      // What follows a password may be the rest of it.
      throw mayBePassword || !/^[\w.-]{1,50}$/.test(given)
        ? badUrl(
            'has a parameter that is not known. Remove it, or write an & in a password as %26.',
          )
        : badUrl(
            `has the parameter "${given}", which is not known and might change what is read. Remove it.${didYouMean(given, names)}`,
          );
    }
    mayBePassword ||= name?.includes('password') ?? false;
    if (name === undefined || value === '') continue;
    const spelling = (spellings[name] ??= given);
    if (fold(spelling) !== fold(given) && params[name] !== value)
      throw badUrl(`gives ${spelling} and ${given} different values. Remove one.`);
    params[name] = LISTS.includes(name) && params[name] ? `${params[name]},${value}` : value;
  }
  return params;
}

/** What a parameter's value stands for. Undefined where it has none. */
export function choice<Meaning>(
  name: string,
  value: string | undefined,
  meanings: Record<string, Meaning>,
): Meaning | undefined {
  if (value === undefined) return undefined;
  const found = Object.entries(meanings).find(([spelling]) => fold(spelling) === fold(value));
  if (found) return found[1];
  throw badUrl(`has a value of ${name} that is none of ${Object.keys(meanings).join(', ')}.`);
}

export function flag(name: string, value: string | undefined): boolean | undefined {
  return choice(name, value, { true: true, false: false, 1: true, 0: false, yes: true, no: false });
}
