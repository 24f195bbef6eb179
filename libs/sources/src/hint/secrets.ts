import { kindOfName } from '@hintgate/masking/mask-names';
import { placeholdersIn } from './params';

const MIN_SECRET_CHARS = 8;
/** `sort_key=created_at` is no secret, so under these names the value must look like one too. */
const DOUBTFUL_NAME = /(?:key|auth|sig|signature|_pat)$/i;
const LOOKS_GENERATED = /\d|.{20}/;
const URL_PASSWORD = /:\/\/[^/:@]*:([^/]+)@/;

interface Credentials {
  url?: string | undefined;
  headers: Record<string, string>;
  env?: Record<string, string>;
  args?: string[];
}

type Pair = [name: string, value: string];

const pairOf = (text: string): Pair => {
  const [name = '', ...value] = text.split('=');
  return [name, value.join('=')];
};

function secretsIn([name, value]: Pair): string[] {
  if (/^cookie$/i.test(name)) return value.split(/;\s*/).map((cookie) => pairOf(cookie)[1]);
  const password = URL_PASSWORD.exec(value)?.[1];
  if (password) return [password];
  const isSecret =
    ['password', 'token'].includes(kindOfName(name)) ||
    (DOUBTFUL_NAME.test(name) && LOOKS_GENERATED.test(value));
  return isSecret && placeholdersIn(value).length === 0 ? [value.replace(/^[a-z]+ /i, '')] : [];
}

function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [secret, encodeURIComponent(secret), inJson, inJson.replaceAll('/', '\\/')];
}

/** Removes this source's own secrets from what its upstream says, in case it echoes them. */
export function secretRemover({
  url = '',
  headers,
  env = {},
  args = [],
}: Credentials): (text: string) => string {
  const query = url.split('?')[1] ?? '';
  const pairs: Pair[] = [
    ...Object.entries({ ...headers, ...env }),
    ...new URLSearchParams(query),
    ...query.split('&').map(pairOf),
    ...args.map(pairOf),
    ...args.map((arg, at): Pair => [/^-[\w-]+$/.exec(args[at - 1] ?? '')?.[0] ?? '', arg]),
  ];
  const secrets = pairs.flatMap(secretsIn).filter(({ length }) => length >= MIN_SECRET_CHARS);
  const spellings = [...new Set(secrets.flatMap(spellingsOf))];
  return (text) => spellings.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text);
}
