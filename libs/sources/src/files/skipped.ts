import { COMPRESSED } from './format';

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

const extension = (list: string): string => String.raw`\.(${list.split(/\s+/).join('|')})$`;

const KEYS = anyOf(
  extension('pem key p8 p12 pfx pkcs12 jks keystore ppk gpg pgp kdbx ovpn keytab env secrets?'),
  String.raw`\.(tfstate|tfvars)(\.|$)`,
  String.raw`(^|\.)env\.((local|dev|development|test|staging|prod|production)(\.local)?|txt)$`,
  String.raw`\.(pem|key)\.txt$`,
  String.raw`^id_(rsa|dsa|ecdsa|ed25519)`,
  String.raw`(^|[._-])(credentials|secrets?|service[_-]?account)([._-][\w.-]*)?\.(json|ya?ml|toml|ini|txt|cfg|conf|[ct]sv|xml|properties|xls[xm]|docx)$`,
  String.raw`^(credentials|secrets?|htpasswd|kubeconfig|_netrc)$`,
  String.raw`^hintgate\.(.*\.)?ya?ml$`,
);

/** These are known without being read. Any other binary is known by its content. */
const BINARIES = anyOf(
  extension(`png jpe?g gif webp avif ico bmp tiff? psd zip tgz
    7z rar tar jar mp[34] wav ogg mov avi webm woff2? [ot]tf eot exe dll so dylib o a class pyc wasm
    bin parquet (db|sqlite3?)(-wal|-shm|-journal)?`),
);

/** Written by programs, or left behind by editors. */
const GENERATED = anyOf(
  extension(String.raw`lock svg (js|css)\.map min\.(js|css) swp tmp bak orig`),
  String.raw`^(package-lock\.json|pnpm-lock\.yaml|go\.sum)$|~$|^~\$|^#.*#$`,
);

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^]{0,200}?[A-Za-z\d+/]{20}|^PuTTY-User-Key-File-|AGE-SECRET-KEY-1[A-Z\d]{58}/;

export function isSkippedName(name: string, isFolder: boolean): boolean {
  if (name.startsWith('.')) return true;
  if (isFolder) return name === 'node_modules' || name === '__MACOSX';
  const inner = name.replace(COMPRESSED, '');
  return KEYS.test(inner) || BINARIES.test(inner) || GENERATED.test(inner);
}

export const isBinary = (text: string): boolean => text.includes('\0');

export const holdsPrivateKey = (text: string): boolean => PRIVATE_KEY.test(text);
