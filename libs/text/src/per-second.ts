/** Says of each event, given its time in milliseconds, whether it is among its second's first `most`. */
export function firstOfEachSecond(most: number): (at: number) => boolean {
  let second = 0;
  let count = 0;
  return (at) => {
    const now = Math.floor(at / 1000);
    if (now !== second) [second, count] = [now, 0];
    return ++count <= most;
  };
}
