import {
  HintgateError,
  type ContextParams,
  type ContextResult,
  type HintReport,
  type Rows,
  type Section,
} from '@hintgate/protocol';
import { mapPaced, type Pace } from '@hintgate/text/pace';
import type { StepResult } from './execution';
import type { AgreedHint, Agreement } from './agreement';
import type { Provenance } from './outcome';
import { contextOf, jsonLayout } from './pack/json-layout';
import { pack, packUncounted, type Layout, type Packed, type Part } from './pack/pack';
import { toRowObject } from './pack/rows';
import { rowsPart, textLayout, textOf } from './pack/text-layout';
import { fillPrompt } from './skill';

export interface Merged {
  result: ContextResult;
  /** Absent for JSON with no hints, of which the budget bounds nothing. */
  packed: Packed | undefined;
}

function failureReport({ kind, message }: HintgateError): HintReport {
  if (kind === 'timeout') return { status: 'timeout', message };
  return { status: kind === 'unavailable' || kind === 'busy' ? 'unavailable' : 'failed', message };
}

function reportOn({ failure, omitted, notes }: Section, { stale, cached }: Provenance): HintReport {
  let report: HintReport = { status: 'ok' };
  if (failure) report = failureReport(failure);
  else if (stale) {
    const message = `This value is ${Math.round(stale.ageMs / 1000)} s old. ${stale.cause.message}`;
    report = { status: 'stale', message, age_ms: stale.ageMs };
  }
  report.cached = cached;
  if (omitted) report.omitted = omitted;
  if (notes?.length) report.notes = notes;
  return report;
}

/** A hint's outcome as a part of the reply. The failure of a required hint fails the request. */
export function partOf(
  agreed: AgreedHint,
  { value, error, provenance }: StepResult<Section>,
  optional: boolean,
): Part {
  const { name, weight, fillsUp, notesGiveWay, remedy, local } = agreed.hint;
  const failure = error ?? value.failure;
  if (failure && agreed.required) {
    throw new HintgateError(
      failure.kind,
      'required_hint_failed',
      `The required hint "${name}" failed. ${failure.message}`,
      { ...failure.details, hint: name, cause: failure.reason },
    );
  }
  const shape = value && (value.single ? 'single' : 'list');
  const report = error
    ? failureReport(error)
    : reportOn(value, local ? { cached: false } : provenance);
  return {
    name,
    weight,
    fillsUp,
    notesGiveWay,
    remedy,
    items: value?.items ?? [],
    shape,
    report,
    sources: agreed.sources,
    optional,
  };
}

/** Puts the rows and the hints' parts together, within the budget and in the format asked for. */
export async function merge(
  agreement: Agreement,
  params: ContextParams,
  rows: Rows | undefined,
  parts: Part[],
  pace: Pace,
): Promise<Merged> {
  const { format, max_tokens: budget } = params;
  const asText = format === 'text';
  const result: ContextResult =
    rows && !asText
      ? {
          columns: rows.columns,
          data: await mapPaced(rows.rows, toRowObject(rows.columns), pace),
          truncated: rows.truncated,
          notes: rows.notes,
          context: {},
          hints: {},
        }
      : {
          text: undefined,
          truncated: rows?.truncated,
          context: asText ? undefined : {},
          hints: {},
        };

  if (!asText && parts.length === 0 && !agreement.skill) return { result, packed: undefined };

  const { target } = agreement;
  const showsRows = rows && target && (asText || agreement.skill);
  const textParts = showsRows ? [await rowsPart(rows, target.name, pace), ...parts] : parts;
  const fit = async (given: Part[], layout: Layout): Promise<Packed> =>
    (params.explain ? undefined : await packUncounted(given, budget, layout, pace)) ??
    pack(given, budget, layout, pace);
  const packed = await (asText ? fit(textParts, textLayout) : fit(parts, jsonLayout));
  if (asText) result.text = textOf(packed, budget);
  else result.context = contextOf(packed);
  for (const { part, omitted, shortened } of packed.parts) {
    if (!parts.includes(part)) {
      result.truncated ||= omitted > 0;
      continue;
    }
    const report = { ...part.report };
    if (omitted > 0) report.omitted = omitted;
    if (shortened > 0) report.shortened = shortened;
    result.hints[part.name] = report;
  }
  if (agreement.skill) {
    const context = result.text ?? textOf(await fit(textParts, textLayout), budget);
    result.prompt = fillPrompt(agreement.skill, context, params);
  }
  return { result, packed };
}
