import type { Store } from '../connection';

/** The part of a store's id that a restore keeps. It names the store, and the whole id its contents. */
export const lastingId = ({ id }: Store): string => id.replace(/\..*/, '');
