// Runs of fixed units under every arm. Each unit is a block that counts equally, and the error is the spread of runs
// within each block and arm. A few units often hold all of that, so the degrees of freedom are Welch's (1947).
import type { Grouped } from "../../stats/grouped.js";
import type { Relabelling } from "../../stats/relabelling.js";
import { Summary } from "../../stats/summary.js";
import { gapOf } from "../contrast.js";
import { type Range, type Sample, type TStatistic, precision } from "../sample.js";
import { Groups } from "./groups.js";
import { Strata } from "./strata.js";

export class Blocks extends Strata implements Sample {
  /** Each entry may pool `pooled` blocks of one size, with their squares added. */
  constructor(
    weights: number[],
    blocks: Summary[][],
    private readonly pooled = 1,
  ) {
    super(weights, blocks);
  }

  /** `arms` have the same keys in the same order. Without repeats nothing varies within a block, so none is made. */
  static of(arms: Grouped[], weights: number[]): Sample {
    const blocks: Summary[][] = [];
    let isRepeated = false;
    for (let group = 0; group < arms[0]!.size; group++) {
      const block: Summary[] = [];
      for (const arm of arms) {
        block.push(arm.summaryOf(group));
        isRepeated ||= arm.counts[group]! > 1;
      }
      blocks.push(block);
    }
    const sample = new Blocks(weights, blocks);
    return isRepeated ? sample : new Groups(weights, [sample.arms()]);
  }

  statistic(): TStatistic {
    const { weights, strata, pooled } = this;
    let [gaps, squares, freedom] = [0, 0, 0];
    for (const block of strata) {
      gaps += gapOf(weights, block);
      for (const summary of block) {
        squares += summary.squares;
        freedom += summary.count - pooled;
      }
    }
    // Variances are taken as multiples of the pooled one, which a lone run borrows.
    const unit = squares / freedom;
    let [total, scatter] = [0, 0];
    for (const block of strata) {
      for (let arm = 0; arm < block.length; arm++) {
        const { count, squares: own } = block[arm]!;
        const part =
          ((count > pooled && unit > 0 ? own / (count - pooled) / unit : 1) * weights[arm]! ** 2) / count;
        total += part;
        scatter += part ** 2 / (count - pooled + 2);
      }
    }
    return {
      estimate: gaps / strata.length,
      standardError: Math.sqrt(unit * total) / strata.length,
      degrees: Math.min(freedom, Math.max(1, total ** 2 / scatter - 2)),
    };
  }

  padded(range: Range): Sample {
    return new PaddedBlocks(this, range);
  }

  relabelling(bound: number, side: number): Relabelling {
    return this.reshuffled(bound, (block) => side / precision(block));
  }
}

/** Two more blocks of one run an arm. The statistic takes all runs as pairs, since a lone run has no spread. */
class PaddedBlocks extends Blocks {
  constructor(
    private readonly plain: Blocks,
    private readonly range: Range,
  ) {
    const extreme = (sign: number): Summary[] =>
      plain.weights.map((weight) => new Summary([]).add(range[sign * weight > 0 ? 1 : 0]));
    super(plain.weights, [...plain.strata, extreme(1), extreme(-1)]);
  }

  override statistic(): TStatistic {
    const { estimate, standardError, degrees } = this.plain.statistic();
    const pairs = this.plain.arms().reduce((runs, { count }) => runs + count, 0) / this.weights.length;
    return {
      estimate: (estimate * pairs) / (pairs + 2),
      standardError:
        Math.sqrt((pairs * standardError) ** 2 + 2 * (this.range[1] - this.range[0]) ** 2) / (pairs + 2),
      degrees,
    };
  }
}
