import type { Diagnosis } from '../doctor/diagnosis';
import { command, SOURCE_HELP, type CommonOptions } from '../command';
import { claimStdout, exitAfterOutput } from '../stdout';

const lineOf = ({ status, subject, message }: Diagnosis): string =>
  `${(status === 'ok' ? status : status.toUpperCase()).padEnd(6)}${subject}: ${message.replaceAll('\n', '\n        ')}`;

export const doctor = command(
  'doctor',
  'Check the config, the store, Redis, workers and each source, and say how to mend what fails.',
)
  .argument('[source...]', SOURCE_HELP)
  .option('--json', 'print the diagnoses as JSON')
  .addHelpText('after', '\nIt exits with 1 if a check fails. A warning alone leaves it at 0.')
  .action(async (sources: string[], { json, ...options }: CommonOptions & { json?: boolean }) => {
    const write = claimStdout();
    const { examine } = await import('../doctor/doctor');
    const diagnoses = await examine({ ...options, sources });
    write(`${json ? JSON.stringify(diagnoses, null, 2) : diagnoses.map(lineOf).join('\n')}\n`);
    exitAfterOutput(write, diagnoses.some(({ status }) => status === 'fail') ? 1 : 0);
  });
