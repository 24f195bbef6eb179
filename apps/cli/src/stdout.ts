/**
 * Keeps standard output for the command alone, and returns the way to write there. Whatever else
 * prints, such as a team's module with console.log, goes to standard error.
 */
export function claimStdout(): typeof process.stdout.write {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  // A reader that has gone, such as `head` or a client that crashed, is no fault of ours.
  stdout.on('error', () => {});
  return write;
}

/** Exits once the output has left. A team's module may hold a timer or a socket for ever. */
export function exitAfterOutput(write: typeof process.stdout.write, code = 0): void {
  write('', () => process.exit(code));
}

/** Stored text must not steer the terminal. */
export const printable = (text: string): string =>
  text.replaceAll('\r\n', '\n').replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD');
