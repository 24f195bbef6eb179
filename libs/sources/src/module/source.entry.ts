export type { Json, JsonObject, ParamSpec, Source, SourceRequest } from '@hintgate/protocol';
export { defineSource, type SourceDefinition } from './define-source';
