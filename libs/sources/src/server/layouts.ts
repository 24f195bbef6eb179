import type { Deadline, Logger } from '@hintgate/protocol';
import { refuseUnmatched, type Unmatched } from '../database/unmatched';
import { visibilityOf, type Visibility } from '../database/visibility';
import type { Probe, Run } from './engine';
import { layoutOf, type Layout } from './layout';
import type { Server } from './server';
import type { ServerSettings } from './settings';
import { unmatchedOnServer } from './unmatched';

const RECENT_MS = 1000;
/** The log advises on a missing privilege after this many probes in a row that could not tell. */
const INCONCLUSIVE_PROBES = 100;

interface Surveyed {
  layout: Layout;
  unmatched: Unmatched[];
  hasAllSchemas: boolean;
}

interface Confirmed extends Probe, Surveyed {
  at: number;
}

/** Keeps a source's layout for as long as the server's probe vouches for it. */
export class Layouts {
  /** As seen by a probe that starts after the call. */
  readonly confirm: (deadline: Deadline) => Promise<Confirmed>;
  readonly #visibility: Visibility;
  readonly #schemas: string[] | undefined;
  #last: Confirmed | undefined;
  #inconclusiveProbes = 0;
  #needsAllSchemas: boolean;

  constructor(
    private readonly server: Server,
    private readonly settings: ServerSettings,
    private readonly log: Logger,
  ) {
    this.#visibility = visibilityOf(settings, server.engine.defaultSchema);
    this.#schemas = settings.schemas ?? server.engine.schemasShownByDefault;
    // A view in any schema may lead to hidden data.
    this.#needsAllSchemas = this.#visibility.hidesAnything;
    this.confirm = server.shared(async (run) => {
      const probe = await server.engine.probe(run);
      this.#warnIfInconclusive(probe);
      const isEnough = this.#last?.hasAllSchemas || !this.#needsAllSchemas;
      const kept = isEnough && probe.mark !== null && probe.mark === this.#last?.mark && this.#last;
      const { layout, unmatched, hasAllSchemas } = kept || (await this.#survey(run));
      this.#last = { ...probe, layout, unmatched, hasAllSchemas, at: performance.now() };
      refuseUnmatched(unmatched);
      return this.#last;
    });
  }

  async current(deadline: Deadline): Promise<Layout> {
    return (await this.confirm(deadline)).layout;
  }

  /** For tracing a statement that may read any schema. Later surveys then cover them all. */
  ofAllSchemas(deadline: Deadline): Promise<Layout> {
    this.#needsAllSchemas = true;
    return this.current(deadline);
  }

  /** Good enough for estimates and values, which may be asked of thousands of tables in turn. */
  async recent(tables: string[], deadline: Deadline): Promise<Layout> {
    const last = this.#last;
    const isRecent = last && performance.now() - last.at < RECENT_MS;
    if (isRecent) refuseUnmatched(last.unmatched);
    if (isRecent && tables.every((table) => last.layout.shown.has(table))) return last.layout;
    return this.current(deadline);
  }

  async #survey(run: Run): Promise<Surveyed> {
    const { engine } = this.server;
    const schemas = this.#needsAllSchemas ? undefined : this.#schemas;
    let survey = await engine.survey(run, schemas);
    // Masking follows a view's columns into the other schemas that it or its functions read.
    const known = new Set(survey.relations.map(({ id }) => id));
    const readsOthers = survey.relations.some(
      ({ reads, opaque }) => opaque !== undefined || reads.some(({ id }) => !known.has(id)),
    );
    if (schemas && readsOthers) survey = await engine.survey(run, undefined);
    const layout = layoutOf(survey, this.#schemas, this.#visibility, engine.dialect);
    const { sure, doubtful } = await unmatchedOnServer(
      this.settings.hide,
      layout.access,
      engine,
      run,
    );
    if (!this.#last) {
      this.#warnOfEmptySchemas(layout);
      this.#warnOfUnmatched([...sure, ...doubtful.filter(({ suggestion }) => suggestion)]);
    }
    return { layout, unmatched: sure, hasAllSchemas: !schemas || readsOthers };
  }

  #warnOfUnmatched(patterns: Unmatched[]): void {
    if (patterns.length === 0) return;
    this.log.warn(
      { source: this.server.name, patterns },
      'These "hide" patterns name no table or column that the role can see. Check their spelling.',
    );
  }

  #warnIfInconclusive({ mark }: Probe): void {
    this.#inconclusiveProbes = mark === null ? this.#inconclusiveProbes + 1 : 0;
    if (this.#inconclusiveProbes !== INCONCLUSIVE_PROBES) return;
    this.log.warn(
      { source: this.server.name },
      'The catalogue is read for each request, since DDL may be running. If none is, GRANT PROCESS ON *.* to the role so that it can tell.',
    );
  }

  #warnOfEmptySchemas({ shown, access }: Layout): void {
    const filled = new Set([...shown.values()].map(({ relation }) => relation.schema));
    const empty = access.schemas.filter((schema) => !filled.has(schema));
    if (shown.size > 0 && (empty.length === 0 || !this.settings.schemas)) return;
    this.log.warn(
      { source: this.server.name, schemas: empty },
      'No tables to show. Check "schemas", "include", and that the role has SELECT on them.',
    );
  }
}
