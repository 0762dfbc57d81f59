// An experiment in which every unit is drawn, and its runs are arranged by the code that arranges real ones.
import { previous } from "../common/at.js";
import { groupBy } from "../common/group-by.js";
import { independentLevel } from "../design/levels.js";
import { repeatsOf } from "../design/repeats.js";
import { sampleOf } from "../inference/estimator.js";
import type { Sample } from "../inference/sample.js";
import { needsValues } from "../inference/test.js";
import { Grouped } from "../stats/grouped.js";
import { covariateDrawer } from "./covariates.js";
import type { Experiment, RunSource, Setting } from "./experiment.js";
import { addedByLook } from "./intake.js";
import type { Population } from "./population.js";

export function unitByUnit(setting: Setting, population: Population, source: RunSource): Experiment {
  const { design, analysis, stops } = setting;
  const { units, repeats } = population;
  const { estimator, measure, adjustments } = analysis;
  const sampling = { estimator, measure, adjustments, keepsValues: needsValues(analysis.test) };
  const keepsRuns = sampling.keepsValues && estimator.level === "run";
  // When the units are fixed, each look adds repeats to them all; otherwise it adds whole units.
  const byArm = design.arms.map(({ name }) => repeatsOf(design, name, repeats));
  const addedRepeats =
    independentLevel(design) === "run" ? byArm.map((own) => addedByLook(design, own)) : null;
  const cells = population.cells.map((members) => ({
    members,
    withCovariates: covariateDrawer(setting, population),
    runs: { units, arms: design.arms.map(() => new Grouped(members.length, keepsRuns)) },
  }));
  let assigned = population.assign();
  // A unit keeps its look from one experiment to the next.
  const byLook = cells.map(({ members }) => groupBy(members, (unit) => assigned.looks[unit]));

  const dueAt = (cell: number, look: number): number[] => {
    const { members } = cells[cell]!;
    if (stops) return members.slice(previous(stops(), look - 1), stops()[look - 1]);
    return addedRepeats ? members : (byLook[cell]!.get(look) ?? []);
  };

  const run = (due: number[], arm: number, into: Grouped, look: number): void => {
    const { arms } = assigned;
    const count = addedRepeats?.[arm]![look - 1] ?? byArm[arm]!;
    if (look === 1) into.size = 0;
    for (let place = 0; count > 0 && place < due.length; place++) {
      const unit = due[place]!;
      if (arms && arms[unit] !== arm) continue;
      source.addRuns(unit, arm, count, into, addedRepeats && place < into.size ? place : into.open(unit));
    }
  };

  return {
    samplesAt(look) {
      if (look === 1) source.begin((assigned = population.assign()).arms);
      const samples: (Sample | null)[] = [];
      for (let cell = 0; cell < cells.length; cell++) {
        const { runs, withCovariates } = cells[cell]!;
        const due = dueAt(cell, look);
        for (let arm = 0; arm < runs.arms.length; arm++) run(due, arm, runs.arms[arm]!, look);
        const drawn = withCovariates(runs, look);
        for (const contrast of analysis.contrasts) samples.push(sampleOf(sampling, drawn, contrast));
      }
      return samples;
    },
  };
}
