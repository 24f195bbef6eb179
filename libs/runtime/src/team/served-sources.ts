import { messageOf, steadyNow, type Logger } from '@hintgate/protocol';
import type { WorkerInfo } from '@hintgate/redis/members';
import { checkSource, type ConfiguredSource } from '@hintgate/sources/describe';
import { RETIREMENT_MS, type SourceHost } from '@hintgate/sources/host';
import type { Config } from '../config/load';

/** What a worker serves: the sources of its config that this host has, and lately replaced ones. */
export class ServedSources {
  #config: Pick<Config, 'sources' | 'folder'> = { sources: [], folder: '' };
  #served: ConfiguredSource[] = [];
  /** Gateways that have not reloaded yet still ask for these. */
  #retired: { source: ConfiguredSource; until: number }[] = [];
  readonly #warned = new Set<string>();

  constructor(
    private readonly host: SourceHost,
    private readonly log: Logger,
  ) {}

  get names(): string[] {
    return this.#served.map(({ info }) => info.name);
  }

  get lacking(): ConfiguredSource[] {
    return this.#config.sources.filter((source) => !this.#served.includes(source));
  }

  configure(config: Config): void {
    const until = steadyNow() + RETIREMENT_MS;
    this.#retired.push(...this.#served.map((source) => ({ source, until })));
    this.#config = config;
    this.#serve(this.#available());
  }

  /** Takes up the sources whose file or folder has appeared since. */
  checkLacking(): void {
    if (this.lacking.length === 0) return;
    const available = this.#available();
    if (available.length === this.#served.length) return;
    this.#serve(available);
    this.log.info({ sources: this.names }, 'More sources can be served now');
  }

  /** What this worker tells the gateways in its heartbeats. */
  info(): Pick<WorkerInfo, 'serves' | 'lacks'> {
    this.#retired = this.#retired.filter(({ until }) => until > steadyNow());
    const sources = [...this.#retired.map(({ source }) => source), ...this.#served];
    return {
      serves: Object.fromEntries(sources.map(({ info }) => [info.revision, info.name])),
      lacks: this.lacking.map(({ info }) => info.revision),
    };
  }

  #serve(sources: ConfiguredSource[]): void {
    this.#served = sources;
    this.host.configure(sources, this.#config.folder);
  }

  #available(): ConfiguredSource[] {
    const { sources } = this.#config;
    const missing = sources
      .filter((source) => !this.#served.includes(source) && !this.#isHere(source))
      .map(({ info }) => info.name);
    // A source that reads through a database has that database's grant.
    return sources.filter(
      ({ info }) => !missing.includes(info.name) && !missing.includes(info.grant),
    );
  }

  #isHere(source: ConfiguredSource): boolean {
    try {
      checkSource(source);
      return true;
    } catch (error) {
      const { name, revision } = source.info;
      if (!this.#warned.has(revision))
        this.log.warn(
          { source: name, error: messageOf(error) },
          'A source is left to other workers',
        );
      this.#warned.add(revision);
      return false;
    }
  }
}
