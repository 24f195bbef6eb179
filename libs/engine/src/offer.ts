import {
  contextMethods,
  type HintsResult,
  type ParamSpec,
  type SourceInfo,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { LRUCache } from 'lru-cache';
import type { Database } from './database/database';
import type { Grants, Hint, Readable, Subject } from './hint';
import type { Agreement } from './agreement';
import { skillParams, type Skill } from './skill';

const AGREEMENTS_KEPT = 64;

export const COMMON_PARAMS = contextMethods['sql.query'].params.shape;

function listed(params: Record<string, ParamSpec>): HintsResult['params'] {
  return Object.entries(params).map(([name, { required = true, description }]) => ({
    name,
    required,
    description,
  }));
}

/** The hints, skills and sources that one caller may use. */
export class Offer {
  /** Stands for the caller's tenant, grants and settings in cache keys. */
  readonly key: string;
  /** The latest agreements, by what was asked for. */
  readonly agreements = new LRUCache<string | number, Agreement>({ max: AGREEMENTS_KEPT });
  #described: HintsResult | undefined;

  constructor(
    readonly grants: Grants,
    readonly readable: Readable,
    readonly hints: Hint[],
    readonly skills: Skill[],
    readonly sources: SourceInfo[],
    readonly databases: Database[],
  ) {
    const revisions = sources.map(({ revision }) => revision);
    this.key = digest([grants.tenant, grants.documents, revisions, skills]);
  }

  hint(name: string): Hint | undefined {
    const wanted = name.toLowerCase().replace(/[_-]/g, '');
    return (
      this.hints.find((hint) => hint.name === name) ??
      this.hints.find((hint) => hint.name.toLowerCase().replace(/[_-]/g, '') === wanted)
    );
  }

  /** For a request that names no hint. Where no built-in one applies, those that need no params. */
  defaultHints(subject: Subject): Hint[] {
    if (this.sources.some(({ role }) => role !== 'hint'))
      return this.hints.filter((hint) => hint.isDefault?.(this.readable, subject));
    const needsNothing = (hint: Hint): boolean =>
      Object.entries(this.paramsOf([hint])).every(
        ([name, { required }]) =>
          required === false || (name === 'question' && subject.hasQuestion),
      );
    return this.hints.filter(needsNothing);
  }

  /** The params of these hints and of those that they depend on. */
  paramsOf(hints: Hint[]): Record<string, ParamSpec> {
    const params: Record<string, ParamSpec> = {};
    const add = (hint: Hint): void => {
      for (const [name, spec] of Object.entries(hint.params ?? {})) {
        if (params[name]?.required ?? Object.hasOwn(params, name)) continue;
        params[name] = spec;
      }
      for (const need of hint.dependsOn ?? []) add(this.hint(need) as Hint);
    };
    hints.forEach(add);
    return params;
  }

  describe(): HintsResult {
    return (this.#described ??= Object.freeze({
      hints: this.hints.map((hint) => ({
        name: hint.name,
        description: hint.description,
        params: listed(this.paramsOf([hint])),
        depends_on: hint.dependsOn ?? [],
      })),
      default_hints: this.defaultHints({ hasQuestion: true, namesTables: false })
        .filter(
          ({ onlyIfAny }) => !onlyIfAny || this.sources.some(({ knowledge }) => knowledge?.length),
        )
        .map(({ name }) => name),
      params: Object.entries(COMMON_PARAMS).map(([name, { description }]) => ({
        name,
        required: false,
        description,
      })),
      sources: this.sources.map(({ name, type, role, description }) => ({
        name,
        type,
        role,
        description,
      })),
      skills: this.skills.map((skill) => ({
        name: skill.name,
        description: skill.description,
        requires_context: skill.requiresContext,
        params: listed({
          ...this.paramsOf(skill.requiresContext.flatMap((name) => this.hint(name) ?? [])),
          ...skillParams(skill),
        }),
      })),
    }));
  }
}
