/** On the log of the root. The secant method converges so fast that the answer is closer still. */
const TOLERANCE = 1e-10;
const NEAR_ZERO = 1e-5;
const FIRST_STEP = 0.02;
const MOST_STEPS = 200;

/**
 * Where a rising function crosses zero, between positive `low` and `high`. Gives `low` if the function starts at or
 * above zero, and null if it never gets there. Takes secant steps on a log scale from `guess`, and bisects where they stall.
 * `slope`, on that scale and near `guess`, saves steps even if it is rough.
 */
export function solveRising(
  rising: (x: number) => number,
  { low, high, guess, slope }: { low: number; high: number; guess: number; slope?: number },
): number | null {
  let x = Math.min(Math.max(guess, low), high);
  let [under, over] = [-Infinity, Infinity];
  let [lastLog, lastY] = [NaN, NaN];
  for (let step = 0; step < MOST_STEPS; step++) {
    const y = rising(x);
    const log = Math.log(x);
    if (y === 0 || (y > 0 && x <= low)) return x;
    if (y > 0) over = log;
    else if (x >= high) return null;
    else under = log;

    const move = step === 0 && slope ? -y / slope : (y * (lastLog - log)) / (y - lastY);
    // After a huge or infinite value the secant barely moves, which is no sign of a root.
    const secant = Math.abs(move) < TOLERANCE && Math.abs(y) > NEAR_ZERO ? NaN : log + move;
    const next = Number.isFinite(over - under)
      ? narrowed(under, over, Math.abs(y) < Math.abs(lastY) / 2 ? secant : NaN)
      : log + widened(y > 0 ? -1 : 1, secant - log, Math.abs(log - lastLog));
    lastLog = log;
    lastY = y;
    x = Math.min(Math.max(Math.exp(next), low), high);
    if (Math.abs(next - log) < TOLERANCE) break;
  }
  return x;
}

/** With the root between two points: the secant's, if it lies between them too. */
function narrowed(under: number, over: number, secant: number): number {
  return secant >= under && secant <= over ? secant : (under + over) / 2;
}

/** With the root known only to lie in `direction`: the secant's step, unless the function is too flat to trust it. */
function widened(direction: 1 | -1, secantStep: number, lastStep: number): number {
  if (Number.isNaN(secantStep) && Number.isNaN(lastStep)) return direction * FIRST_STEP;
  const longest = Math.max(1, 3 * lastStep || 0);
  return direction * (direction * secantStep > 0 ? Math.min(direction * secantStep, longest) : longest);
}
