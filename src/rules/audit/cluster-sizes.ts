// The part of `sample-ratio-mismatch` about clusters that hold fewer units under one arm.
import { type AuditContext, isPlaced } from "../../audit/context.js";
import { assignedArms } from "../../audit/unit-labels.js";
import { at } from "../../common/at.js";
import { pText } from "../../common/p-value.js";
import { code, figure, pluralOf } from "../../common/words.js";
import { comparedPairs } from "../../design/factorial.js";
import { levelName } from "../../design/model.js";
import { bothSides, positionOf } from "../../inference/contrast.js";
import { tCdf } from "../../stats/distributions.js";
import { Summary } from "../../stats/summary.js";
import type { Fault } from "../rule.js";

const LEVEL = 0.001;
/** The least variance of a count's root: that of units which come at random. */
const POISSON = 1 / 4;

export function* unevenClusters(runs: AuditContext): Iterable<Fault> {
  const { design, units, rows, sums } = runs;
  const { clusters } = units;
  if (design.assignment.level !== "outer" || design.units !== null || !clusters || sums) return;
  const [sizes, isSeen] = [new Int32Array(clusters.ids.length), new Uint8Array(units.ids.length)];
  for (const row of rows) {
    const unit = units.ofRow[row]!;
    if (isPlaced(runs, row) && !isSeen[unit]) sizes[clusters.ofUnit[unit]!]! += isSeen[unit] = 1;
  }
  const byArm = design.arms.map(() => ({ roots: new Summary(), units: 0 }));
  assignedArms(runs).forEach((arm, cluster) => {
    if (arm < 0) return;
    at(byArm, arm).roots.add(Math.sqrt(sizes[cluster]!));
    at(byArm, arm).units += sizes[cluster]!;
  });
  const pairs = comparedPairs(design);
  for (const pair of pairs) {
    const sides = bothSides((side) => at(byArm, positionOf(design, pair[side])));
    const [one, other] = [sides.arm.roots, sides.reference.roots];
    const degrees = one.count + other.count - 2;
    if (Math.min(one.count, other.count) < 2) continue;
    const variance = Math.max(POISSON, (one.squares + other.squares) / degrees);
    const p =
      2 *
      tCdf(
        -Math.abs(one.mean - other.mean) / Math.sqrt(variance * (1 / one.count + 1 / other.count)),
        degrees,
      );
    if (p >= LEVEL / pairs.length) continue;
    const means = bothSides((side) => sides[side].units / sides[side].roots.count);
    const members = pluralOf(design.inner.name);
    return yield {
      at: ["assignment"],
      message: `a ${levelName(design, "outer")} has ${figure(means.arm)} ${members} on average under ${code(pair.arm)}, and ${figure(means.reference)} under ${code(pair.reference)}`,
      details: [
        `that is more uneven than chance explains (${pText(p)}), so the arms do not hold the same kind of ${members}`,
      ],
      help: `log every ${design.inner.name} before anything can fail; if an arm changes who comes, count the ${members} that were known beforehand`,
      evidence: { ...pair, means, p },
    };
  }
}
