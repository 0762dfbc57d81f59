// `reused-results` where the pilot's log is gone, or has other ids: every arm has the pilot's count, mean and SD.
import { code } from "../../common/words.js";
import { noiseOf } from "../../logs/measure-noise.js";
import type { ArmNoise } from "../../logs/noise.js";
import { runsForPlan } from "../../planning/pilot-noise.js";
import type { Fault } from "../rule.js";
import type { Audit } from "./audit-rule.js";

/** To five digits, as a spreadsheet may have saved the values to six. */
const SAME = 1e-5;

export function* keptFiguresAgain({
  design,
  table,
  rows,
  planned,
  metrics,
  pilot: log,
}: Audit): Iterable<Fault> {
  for (const { estimand, index, pilot } of planned) {
    const values = metrics[index]?.values;
    // Measuring the noise takes a while, and a log that is larger than the pilot is no copy of it.
    if (
      !pilot ||
      !values ||
      pilot.arms.reduce((all, { runs, missing }) => all + runs + missing, 0) < rows.length
    )
      continue;
    const { arms } = noiseOf(runsForPlan(table, estimand, design, {}), estimand);
    if (arms.length < 2 || !arms.every((arm) => pilot.arms.some((kept) => isSame(arm, kept)))) continue;
    // Single passes and fails agree in their counts by chance, and a deterministic system's always do.
    const isTelling = estimand.type === "number" || arms.every(({ sd }) => sd.run?.value);
    yield {
      at: ["pilot"],
      severity: isTelling ? "error" : "warning",
      message: `every arm has the very count, mean and SD of ${code(estimand.metric)} that it had in the pilot`,
      details: [
        log
          ? "the ids differ, so only these figures were compared"
          : "the pilot's log is not here, so only the figures that the lock kept were compared",
      ],
      help: `run the registered schedule afresh${log ? "" : ", or put the pilot's log back so that its runs can be compared"}`,
      evidence: { metric: estimand.metric },
    };
    return;
  }
}

function isSame(one: ArmNoise, other: ArmNoise): boolean {
  const figuresOf = ({ mean, sd }: ArmNoise): number[] =>
    [mean, sd.overall, sd.run].flatMap((figure) => figure?.value ?? []);
  const [these, those] = [figuresOf(one), figuresOf(other)];
  return (
    one.runs === other.runs &&
    these.length === those.length &&
    these.every((figure, place) => Math.abs(figure - those[place]!) <= SAME * Math.abs(figure))
  );
}
