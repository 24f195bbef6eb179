import { version } from '../../../../package.json';

export const SERVER_INFO = { name: 'hintgate', version };
