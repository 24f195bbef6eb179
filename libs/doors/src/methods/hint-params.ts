import type { HintsResult } from '@hintgate/protocol';

/** The names of the params that a caller's hints and skills declare. */
export const hintParamsOf = ({ hints, skills }: HintsResult): string[] =>
  [...hints, ...skills].flatMap(({ params }) => params.map(({ name }) => name));
