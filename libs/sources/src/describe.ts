import { invalidParams, messageOf, type SourceInfo } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { didYouMean } from '@hintgate/text/nearest';
import { kindOf, type SourceSettings } from './kinds';

export interface ConfiguredSource {
  info: SourceInfo;
  settings: SourceSettings;
}

/** Works out what each source is, without opening any. */
export async function describeSources(
  all: Record<string, SourceSettings>,
): Promise<ConfiguredSource[]> {
  async function describe(name: string, through: string[]): Promise<SourceInfo> {
    const settings = Object.hasOwn(all, name) ? all[name] : undefined;
    if (!settings)
      throw new Error(`there is no source "${name}".${didYouMean(name, Object.keys(all))}`);
    if (through.includes(name)) throw new Error(`"${name}" refers to itself.`);
    const revisions: string[] = [];
    const { location, ...described } = await kindOf(settings).describe(settings, {
      name,
      async describe(other) {
        const info = await describe(other, [...through, name]);
        revisions.push(info.revision);
        return info;
      },
    });
    return {
      name,
      type: settings.type,
      identity: digest([settings.type, location]),
      revision: digest([name, settings, location, revisions]),
      grant: name,
      params: {},
      dependsOn: [],
      versioned: described.role === 'database',
      ...described,
      description: settings.description ?? described.description,
      timeoutMs: settings.timeout_ms,
      maxAgeMs: settings.max_age * 1000,
      concurrency: settings.concurrency ?? described.concurrency,
      retries: settings.retries,
    };
  }

  return Promise.all(
    Object.entries(all).map(async ([name, settings]) => {
      const info = await describe(name, []).catch((error: unknown) => {
        throw invalidParams('bad_source', `sources.${name}: ${messageOf(error)}`);
      });
      return { info, settings };
    }),
  );
}

/** Throws where this host lacks the source's file or folder. */
export function checkSource({ info, settings }: ConfiguredSource): void {
  try {
    kindOf(settings).check?.(settings);
  } catch (error) {
    throw invalidParams('bad_source', `sources.${info.name}: ${messageOf(error)}`);
  }
}
