/** Hintgate's own reads of a table carry this alias, which tells them apart in a server's statistics. */
export const OWN_ALIAS = 'hintgate_read';
