export interface Example {
  amounts: Record<string, number>;
  /** How often it was tried, and how often it came true. */
  trials: number;
  successes: number;
}

const ROUNDS = 12;

/** Solves a small system of linear equations, each row with its right-hand side last. */
function solve(rows: number[][]) {
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) {
      if (row === pivot) continue;
      const factor = row[at]! / pivot[at]!;
      pivot.forEach((value, column) => (row[column]! -= factor * value));
    }
  }
  return rows.map((row, at) => row.at(-1)! / row[at]!);
}

/**
 * Logistic regression by Newton's method. Each weight is drawn towards its value in `start` with
 * the strength `pull`, so that few examples cannot carry it far.
 */
export function fitLogistic(examples: Example[], start: Record<string, number>, pull: number) {
  const names = Object.keys(start);
  const points = examples.map(({ amounts }) => names.map((name) => amounts[name] ?? 0));
  let weights = names.map((name) => start[name]!);
  for (let round = 0; round < ROUNDS; round++) {
    const rows = names.map((name, at) => [
      ...names.map((_other, column) => (column === at ? pull : 0)),
      pull * (start[name]! - weights[at]!),
    ]);
    for (const [place, point] of points.entries()) {
      const { trials, successes } = examples[place]!;
      const chance = 1 / (1 + Math.exp(-point.reduce((sum, x, at) => sum + x * weights[at]!, 0)));
      const spread = trials * chance * (1 - chance);
      for (let at = 0; at < point.length; at++) {
        const [row, x] = [rows[at]!, point[at]!];
        if (x === 0) continue;
        for (let column = 0; column < point.length; column++)
          row[column]! += spread * x * point[column]!;
        row[point.length]! += (successes - trials * chance) * x;
      }
    }
    const steps = solve(rows);
    // A full step overshoots while the weights are still far off.
    const scale = Math.min(1, 2 / Math.max(...steps.map(Math.abs)));
    weights = weights.map((weight, at) => weight + scale * steps[at]!);
  }
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at]!.toFixed(2))]));
}
