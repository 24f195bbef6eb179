import { isObject, type TokenUsage } from '@hintgate/protocol';
import type { Fields } from '../request';

/** Gathers one reply, from the events of a stream or from a whole body. */
export interface ReplyReader {
  event(event: Fields): void;
  body(body: Fields): void;
  /** The stream has ended in good order. */
  end?(): void;
  /** The reply as messages of its format, once it is known to be whole. */
  readonly messages: unknown[] | undefined;
  readonly usage: TokenUsage | undefined;
}

export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {});

export const objectsIn = (list: unknown): Fields[] =>
  Array.isArray(list) ? list.filter(isObject) : [];

export const countOf = (value: unknown): number =>
  typeof value === 'number' && value > 0 ? value : 0;

export const joined = (before: unknown, more: string): string =>
  (typeof before === 'string' ? before : '') + more;
