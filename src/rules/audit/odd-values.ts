// Values that an honest arm could have, and a broken one too. The closing sentence says what was seen.
import type { AuditContext } from "../../audit/context.js";
import { placedByArm } from "../../audit/placed-rows.js";
import { at } from "../../common/at.js";
import { code, count, counted, figure, listed } from "../../common/words.js";
import { lowerIsBetter } from "../../design/missing.js";
import type { Estimand } from "../../design/model.js";
import { mayBeCensored } from "../../logs/cut-offs.js";
import { crashReader, mayCrash } from "../../logs/run-flags.js";
import { independenceP } from "../../stats/contingency.js";

const LEVEL = 0.001;
/** So many of an arm's first runs show whether this share of them sit at its greatest value. */
const PILE = { sampled: 1000, share: 0.1, fewest: 10 };

interface Seen {
  estimand: Estimand;
  values: Float64Array;
  lost: number[];
  arms: { name: string; rows: Int32Array }[];
}

export function* oddValues(runs: AuditContext): Iterable<string> {
  const { design, metrics } = runs;
  for (const [index, estimand] of design.estimands.entries()) {
    const metric = metrics[index];
    if (!metric) continue;
    const arms = design.arms.map(({ name }, arm) => ({ name, rows: at(placedByArm(runs), arm) }));
    const seen = { estimand, ...metric, arms };
    if (metric.free.length > 0)
      yield `a ${code(estimand.metric)} of exactly 0, in ${counted(metric.free.length, "run")}, is taken for no value`;
    if (estimand.type === "binary" && mayCrash(runs.table)) yield* crashedFailures(runs, seen);
    if (mayBeCensored(estimand) && estimand.scale !== "log") yield* [...zeros(seen), ...pileAtTop(seen)];
  }
}

/** Zeros that the design explains, or that rounding could. */
function* zeros({ estimand, values, lost, arms }: Seen): Iterable<string> {
  if (!values.includes(0)) return;
  const isLost = new Set(lost);
  const free = arms.map(({ rows }) => rows.filter((row) => values[row] === 0 && !isLost.has(row)).length);
  const never = arms[free.indexOf(0)];
  for (const [arm, { name, rows }] of arms.entries())
    if (never && free[arm]! > 0)
      yield `${code(estimand.metric)} is 0 in ${count(free[arm]!)} of ${counted(rows.length, "run")} under ${code(name)}, and in none under ${code(never.name)}`;
}

/** An arm may have a limit of its own, or only its timer may. */
function* pileAtTop({ estimand, values, arms }: Seen): Iterable<string> {
  const samples = arms.map(({ rows }) =>
    Array.from(rows.subarray(0, PILE.sampled), (row) => values[row]!).filter((value) => value > 0),
  );
  for (const [arm, { name, rows }] of arms.entries()) {
    const sample = at(samples, arm);
    const top = Math.max(...sample);
    const fewest = Math.max(PILE.fewest, PILE.share * sample.length);
    const isPassed = samples.some((other) => other.filter((value) => value > top).length >= PILE.fewest);
    const isPiled =
      sample.filter((value) => value === top).length >= fewest && new Set(sample).size >= 2 * PILE.fewest;
    if (isPassed && isPiled && !rows.some((row) => values[row]! > top))
      yield `${code(estimand.metric)} stops at ${figure(top, 6)} under ${code(name)}, in ${count(rows.filter((row) => values[row] === top).length)} of ${counted(rows.length, "run")}, and goes higher under another arm`;
  }
}

/** To crash or time out less may be just what an arm is better at. */
function* crashedFailures({ table }: AuditContext, { estimand, values, lost, arms }: Seen): Iterable<string> {
  const [hasCrashed, isLost, failure] = [crashReader(table), new Set(lost), Number(lowerIsBetter(estimand))];
  const crashed = arms.map(
    ({ rows }) => rows.filter((row) => values[row] === failure && hasCrashed(row) && !isLost.has(row)).length,
  );
  if (independenceP([crashed, arms.map(({ rows }, arm) => rows.length - crashed[arm]!)], LEVEL) >= LEVEL)
    return;
  const parts = arms.map(({ name }, arm) => `${count(crashed[arm]!)} under ${code(name)}`);
  yield `runs that crashed or timed out count as failed on ${code(estimand.metric)} (${listed(parts, "and", 4)})`;
}
