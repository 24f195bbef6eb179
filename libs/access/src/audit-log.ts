import {
  messageOf,
  steadyNow,
  type AuditParams,
  type Caller,
  type Logger,
  type RequestRecord,
  type ResultOf,
} from '@hintgate/protocol';
import { addAuditRows, trimAudit, type AuditRow } from '@hintgate/store/access/audit-store';
import { bytesOf, excessOf, NOBODY, type Usage } from '@hintgate/store/access/fair-shares';
import type { Store } from '@hintgate/store/connection';
import { AuditBatch } from './audit-batch';
import { listAudit } from './audit-list';
import { auditMasks, type AuditMasks } from '@hintgate/masking/audit-masks';
import type { KnownCaller } from './callers';
import type { AccessConfig } from './settings';

const FLUSH_MS = 1000;
const TRIM_EVERY_MS = 60 * 60 * 1000;
/** The log is trimmed each time a gateway has added this part of its size. */
const TRIM_SHARE = 0.02;
/** What waits in memory while the store takes no writes. */
const WAITING_BYTES = 32 * 2 ** 20;
const DAY_MS = 24 * 60 * 60 * 1000;

type Settings = Pick<AccessConfig, 'audit' | 'sources'>;

/** Gathers the record of every call, and writes it once a second. */
export class AuditLog {
  #settings!: AccessConfig['audit'];
  #masks!: AuditMasks;
  #grantNames = new Map<string, string>();
  /** The batches that still take entries, by account. */
  readonly #open = new Map<string, AuditBatch>();
  /** Batches that take no more, on their way to `#waiting`. */
  #sealing: Promise<unknown> = Promise.resolve();
  #waiting: AuditRow[] = [];
  #writing: Promise<void> | undefined;
  #failing = false;
  #addedSinceTrim = 0;
  #trimmedAt = 0;
  readonly #timer = setInterval(() => this.#tick(), FLUSH_MS).unref();

  constructor(
    private readonly store: () => Store,
    settings: Settings,
    private readonly log: Logger,
  ) {
    this.configure(settings);
  }

  async list(params: AuditParams, caller: Caller): Promise<ResultOf<'audit.list'>> {
    await this.flush();
    const keptSince = Math.max(0, Math.floor(Date.now() - this.#settings.days * DAY_MS));
    return listAudit(this.store(), params, caller, { keptSince, grantNames: this.#grantNames });
  }

  configure({ audit, sources }: Settings): void {
    this.#masks = auditMasks(sources.map(({ info }) => info));
    this.#grantNames = new Map(sources.map(({ info }) => [info.name, info.grant]));
    this.#settings = audit;
    this.#trimmedAt = 0;
  }

  add(record: RequestRecord): void {
    const { error, params, facts } = record;
    if (error?.reason === 'scope_not_granted' && typeof params?.query === 'string')
      facts.maskedQuery = this.#masks.unseenQuery(params.query);
    const caller: Partial<KnownCaller> | undefined = record.caller;
    const account = caller?.account ?? caller?.name ?? NOBODY;
    let batch = this.#open.get(account);
    if (!batch) {
      batch = new AuditBatch(caller?.tenant ?? NOBODY, caller?.name ?? NOBODY, this.#masks);
      this.#open.set(account, batch);
    }
    batch.add(record);
    if (!batch.full) return;
    this.#seal(batch);
    this.#open.delete(account);
  }

  /** Writes all that was added before this call. A failure is logged, and the rows wait. */
  async flush(): Promise<void> {
    await this.#writing;
    this.#tick();
    await this.#writing;
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.flush();
    if (this.#waiting.length > 0) this.#reportLoss(this.#waiting);
  }

  #seal(batch: AuditBatch): void {
    const both = Promise.all([batch.toRow(), this.#sealing]);
    this.#sealing = both.then(([row]) => this.#waiting.push(row));
  }

  #tick(): void {
    for (const batch of this.#open.values()) this.#seal(batch);
    this.#open.clear();
    if (this.#writing || this.#failing) this.#dropExcess();
    this.#writing ??= this.#write().finally(() => (this.#writing = undefined));
  }

  async #write(): Promise<void> {
    await this.#sealing;
    let rows = this.#waiting.splice(0);
    try {
      if (rows.length > 0) await addAuditRows(this.store(), rows);
      this.#addedSinceTrim += bytesOf(rows);
      rows = [];
      await this.#trimIfDue();
      if (this.#failing) this.log.info({}, 'The audit log is written again');
      this.#failing = false;
    } catch (error) {
      this.#waiting = [...rows, ...this.#waiting];
      if (!this.#failing)
        this.log.error({ error: messageOf(error) }, 'The audit log cannot be written');
      this.#failing = true;
    }
  }

  async #trimIfDue(): Promise<void> {
    const maxBytes = this.#settings.max_mb * 2 ** 20;
    const grown = this.#addedSinceTrim > maxBytes * TRIM_SHARE;
    if (!grown && steadyNow() - this.#trimmedAt < TRIM_EVERY_MS) return;
    await trimAudit(this.store(), this.#settings.days * DAY_MS, maxBytes);
    this.#addedSinceTrim = 0;
    this.#trimmedAt = steadyNow();
  }

  /** Keeps the waiting rows within their bound, by the same shares as the stored ones. */
  #dropExcess(): void {
    if (bytesOf(this.#waiting) <= WAITING_BYTES) return;
    const keyOf = ({ tenant, caller }: Usage): string => `${tenant}\n${caller}`;
    const held = new Map<string, Usage>();
    for (const row of this.#waiting)
      held.set(keyOf(row), { ...row, bytes: row.bytes + (held.get(keyOf(row))?.bytes ?? 0) });
    const excess = new Map(
      excessOf([...held.values()], WAITING_BYTES).map((each) => [keyOf(each), each]),
    );
    const lost = new Set<AuditRow>();
    for (const row of this.#waiting) {
      const owed = excess.get(keyOf(row));
      if (!owed || owed.bytes <= 0) continue;
      owed.bytes -= row.bytes;
      lost.add(row);
    }
    this.#waiting = this.#waiting.filter((row) => !lost.has(row));
    this.#reportLoss([...lost]);
  }

  #reportLoss(rows: AuditRow[]): void {
    const tenants = [...new Set(rows.map(({ tenant }) => tenant))];
    this.log.error({ tenants, bytes: bytesOf(rows) }, 'Audit entries were lost');
  }
}
