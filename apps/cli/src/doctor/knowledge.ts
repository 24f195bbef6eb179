import { messageOf, type SourceInfo } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import type { Diagnosis } from './diagnosis';

async function examineOne(gateway: Gateway, source: SourceInfo): Promise<Diagnosis[]> {
  const subject = `knowledge of ${source.name}`;
  const said = (status: Diagnosis['status'], message: string): Diagnosis => ({
    status,
    subject,
    message,
  });
  try {
    const audit = await gateway.auditKnowledge(source);
    if (!audit) return [];
    const { entries, faults, problems } = audit;
    const count =
      entries > 0
        ? said('ok', `${entries - problems.length} of ${entries} entries are served`)
        : said('warn', 'It has no entries. Check the paths under "knowledge".');
    return [
      ...(entries > 0 || faults.length === 0 ? [count] : []),
      ...faults.map((fault) => said('fail', fault)),
      ...problems.map((problem) => said('warn', problem)),
    ];
  } catch (error) {
    return [said('warn', `It was not checked. ${messageOf(error)}`)];
  }
}

/** Names each knowledge file that is broken, and each entry that is not served. */
export async function examineKnowledge(gateway: Gateway): Promise<Diagnosis[]> {
  const sources = gateway.config.sources.map(({ info }) => examineOne(gateway, info));
  const diagnoses = (await Promise.all(sources)).flat();
  for (const message of await gateway.strandedKnowledge())
    diagnoses.push({ status: 'warn', subject: 'stored knowledge', message });
  return diagnoses;
}
