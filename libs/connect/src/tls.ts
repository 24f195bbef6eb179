import { readFileSync } from 'node:fs';
import { invalidParams, messageOf } from '@hintgate/protocol';
import * as z from 'zod';
import { pathFrom } from './home';

export const tlsFilesSetting = z.strictObject({
  ca: z
    .string()
    .optional()
    .describe("A PEM file of the authority that signed the server's certificate."),
  cert: z.string().optional().describe('A PEM file of a client certificate.'),
  key: z.string().optional().describe('A PEM file of its private key.'),
  verify: z.boolean().optional().describe("False accepts any server's certificate."),
});

export type TlsSetting = boolean | z.output<typeof tlsFilesSetting>;

export interface TlsMode {
  /** `allow` tries plain text first, and `prefer` tries it second. */
  use: 'disable' | 'allow' | 'prefer' | 'require';
  /** What is checked of the server's certificate: its signer, or its host name too. */
  verify: 'nothing' | 'authority' | 'host';
}

/** A mode, with the paths of its PEM files. */
export interface Tls extends TlsMode {
  ca?: string | undefined;
  cert?: string | undefined;
  key?: string | undefined;
  crl?: string | undefined;
  passphrase?: string | undefined;
}

/** By libpq's names. */
export const TLS_MODES = {
  disable: { use: 'disable', verify: 'nothing' },
  allow: { use: 'allow', verify: 'nothing' },
  prefer: { use: 'prefer', verify: 'nothing' },
  require: { use: 'require', verify: 'nothing' },
  'verify-ca': { use: 'require', verify: 'authority' },
  'verify-full': { use: 'require', verify: 'host' },
} as const satisfies Record<string, TlsMode>;

/** The `tls` setting over what the url says. It verifies unless it says itself that it does not. */
export function withTlsSetting(fromUrl: Tls, setting: TlsSetting | undefined): Tls {
  if (setting === false) return TLS_MODES.disable;
  if (setting !== undefined) {
    const { verify = true, ...files } = setting === true ? {} : setting;
    return { ...fromUrl, ...files, use: 'require', verify: verify ? 'host' : 'nothing' };
  }
  // A public authority signs for anyone, so without one's own only the host name proves anything.
  return fromUrl.verify === 'authority' && !fromUrl.ca ? { ...fromUrl, verify: 'host' } : fromUrl;
}

/** Prisma gives the server's authority as `sslcert`. With no key, it is no client's certificate. */
export function withPrismaAuthority(tls: Tls): Tls {
  if (!tls.cert || tls.key || tls.ca) return tls;
  return { ...tls, ca: tls.cert, cert: undefined };
}

export interface TlsOptions {
  rejectUnauthorized: boolean;
  checkServerIdentity?: () => undefined;
  passphrase?: string | undefined;
  ca?: string;
  cert?: string;
  key?: string;
  crl?: string;
}

/** Read for each connection, so that a renewed certificate needs no restart. */
export function tlsOptions(tls: Tls, folder: string): TlsOptions {
  const options: TlsOptions = {
    rejectUnauthorized: tls.verify !== 'nothing',
    passphrase: tls.passphrase,
  };
  if (tls.verify === 'authority') options.checkServerIdentity = (): undefined => undefined;
  for (const part of ['ca', 'cert', 'key', 'crl'] as const) {
    const path = tls[part];
    try {
      if (path) options[part] = readFileSync(pathFrom(folder, path), 'utf8');
    } catch (error) {
      const message = `A TLS file cannot be read: ${messageOf(error)}. Correct its path.`;
      throw invalidParams('invalid_tls_file', message);
    }
  }
  return options;
}
