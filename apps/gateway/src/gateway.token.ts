/** What controllers inject to get the running gateway. */
export const GATEWAY = Symbol('gateway');
