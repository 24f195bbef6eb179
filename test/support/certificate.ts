import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './scratch';
import { account } from './servers';

/** Self-signed, so that it is its own authority. */
export function certificate(names: string) {
  const folder = scratchFolder();
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test';
  const rest = ['-addext', `subjectAltName=${names}`, '-out', cert, '-keyout', key];
  execFileSync('openssl', [...request.split(' '), ...rest], { stdio: 'pipe' });
  chmodSync(folder, 0o755);
  if (account) chownSync(key, account.uid, account.gid);
  return { cert, key };
}
