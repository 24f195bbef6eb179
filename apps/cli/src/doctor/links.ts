import type { LinkWeakness } from '@hintgate/protocol';
import type { Diagnosis } from './diagnosis';

const LACKS: Record<LinkWeakness['lacks'], string> = {
  encryption: 'The link is not encrypted',
  verification: "The link is encrypted, but the server's certificate is not verified",
  host_verification: "The link is encrypted, but the server's host name is not verified",
};

export const DATABASE_REMEDY =
  'Add ?sslmode=verify-full to its url, and sslrootcert=FILE for an authority of your own.';

export const REDIS_REMEDY = 'Use a rediss:// URL, and redis_tls.ca for an authority of your own.';

/** Adds what a link lacks. That is a warning, unless the link stays on this machine. */
export function withLink<Verdict extends Omit<Diagnosis, 'subject'>>(
  verdict: Verdict,
  weakness: LinkWeakness | undefined,
  remedy: string,
): Verdict {
  if (!weakness) return verdict;
  const { lacks, local } = weakness;
  const link = local ? `${LACKS[lacks]}; it stays on this machine.` : `${LACKS[lacks]}. ${remedy}`;
  // A remedy of several lines is SQL, which must stay fit to paste.
  const before = verdict.message.includes('\n')
    ? `${verdict.message}\n-- `
    : `${verdict.message.replace(/\.$/, '')}. `;
  const status = verdict.status === 'ok' && !local ? 'warn' : verdict.status;
  return { ...verdict, status, message: `${before}${link}` };
}
