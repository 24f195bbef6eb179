export { BUILT_IN_HINTS } from './hints/built-in';
