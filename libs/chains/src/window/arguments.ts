import { JsonTextReader } from '@hintgate/text/json-reader';

/** Undefined unless it is JSON within the limits of a request. A long number keeps its digits. */
export function parseArguments(text: string): unknown {
  try {
    return new JsonTextReader().read(text, 1);
  } catch {
    return undefined;
  }
}
