import { invalidParams, isGranted, type Caller, type SourceInfo } from '@hintgate/protocol';
import { didYouMean } from '@hintgate/text/nearest';
import { LRUCache } from 'lru-cache';
import type { Database } from './database/database';
import type { Grants, Hint } from './hint';
import type { Skill } from './skill';
import { Offer } from './offer';

const OFFERS_KEPT = 1000;

/** Every hint and skill of one configuration. It refuses dependencies that are missing or circular. */
export class Registry {
  readonly #hints: Map<string, Hint>;
  readonly #offers = new LRUCache<string, Offer>({ max: OFFERS_KEPT });
  /** A key has one caller object for as long as its grants stay the same. */
  #latest: { caller: Caller; offer: Offer } | undefined;

  constructor(
    hints: Hint[],
    private readonly skills: Skill[],
    private readonly sources: SourceInfo[],
    private readonly databases: Database[],
  ) {
    this.#hints = new Map(hints.map((hint) => [hint.name, hint]));
    for (const { name, dependsOn = [] } of hints) {
      for (const need of dependsOn) this.#check(need, [name], `sources.${name}`);
    }
    for (const { name, requiresContext } of skills) {
      for (const need of requiresContext) this.#check(need, [], `skills.${name}.requires_context`);
    }
  }

  #check(name: string, path: string[], key: string): void {
    if (path.includes(name)) {
      const cycle = [...path.slice(path.indexOf(name)), name].join(' -> ');
      throw invalidParams(
        'hint_cycle',
        `${key}: hints depend on each other (${cycle}). Remove one link.`,
      );
    }
    const hint = this.#hints.get(name);
    if (!hint) {
      const names = [...this.#hints.keys()];
      throw invalidParams(
        'unknown_hint',
        `${key}: there is no hint "${name}".${didYouMean(name, names)} The hints are ${names.join(', ')}.`,
      );
    }
    for (const need of hint.dependsOn ?? []) this.#check(need, [...path, name], key);
  }

  /** What this caller may use. Nothing outside it is planned, listed or suggested. */
  offerTo(caller: Caller): Offer {
    if (this.#latest?.caller === caller) return this.#latest.offer;
    const { tenant, sources, documents } = caller;
    const grants = { tenant, sources, documents };
    const key = JSON.stringify(grants);
    let offer = this.#offers.get(key);
    if (!offer) this.#offers.set(key, (offer = this.#newOffer(grants)));
    this.#latest = { caller, offer };
    return offer;
  }

  #newOffer(grants: Grants): Offer {
    const granted = (info: SourceInfo): boolean => isGranted(grants.sources, info);
    const sources = this.sources.filter(granted);
    const databases = this.databases.filter(({ source }) => granted(source.info));
    const readable = {
      databases: databases.map(({ name }) => name),
      feeds: sources.filter(({ role }) => role === 'feed').map(({ name }) => name),
    };
    const usable = (name: string): boolean => {
      const hint = this.#hints.get(name);
      if (!hint?.availableTo(readable, grants)) return false;
      return (hint.dependsOn ?? []).every(usable);
    };
    const hints = [...this.#hints.values()].filter(({ name }) => usable(name));
    const skills = this.skills.filter(({ requiresContext }) => requiresContext.every(usable));
    return new Offer(grants, readable, hints, skills, sources, databases);
  }
}
