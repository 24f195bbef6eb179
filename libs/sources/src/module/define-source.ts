import type { Json, ParamSpec, Source, SourceRequest } from '@hintgate/protocol';

type Declared = Record<string, ParamSpec>;

type ParamValues<Params extends Declared> = {
  [Name in keyof Params]: Params[Name] extends { required: false } ? Json | undefined : Json;
};

export interface SourceDefinition<Params extends Declared, Dependency extends string> extends Omit<
  Source,
  'params' | 'dependsOn' | 'resolve'
> {
  params?: Params;
  /** Hints whose results `resolve` gets in `context`. */
  dependsOn?: Dependency[];
  /** Returns any JSON: an object, or a list with the best first. Stop work when `signal` aborts. */
  resolve?(
    request: Omit<SourceRequest, 'params' | 'context'> & {
      params: ParamValues<Params>;
      context: Record<Dependency, Json>;
    },
  ): unknown;
}

/** Types a source. A module's default export is one, and so is each built-in kind. */
export function defineSource<
  const Params extends Declared = Declared,
  const Dependency extends string = never,
>(definition: SourceDefinition<Params, Dependency>): Source {
  return definition as Source;
}
