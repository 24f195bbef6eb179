/** Why a file is not read. Its message follows the file's name: "a.pdf: it is encrypted". */
export class Unreadable extends Error {}

export const ENCRYPTED = 'it is encrypted. Save a copy without a password';
export const PRIVATE_KEY = 'it holds a private key';
