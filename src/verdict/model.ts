// What `analyze` finds. Differences are arm minus reference, on the analysis scale.
import type { Ledger } from "../audit/ledger.js";
import type { Estimand } from "../design/model.js";
import type { Answer } from "../inference/answer.js";
import type { Sides } from "../inference/contrast.js";
import type { Plan } from "../planning/model.js";
import type { MethodReport } from "../registry/method.js";
import type { Change } from "../rules/registration/facts.js";
import type { Finding } from "../rules/rule.js";

/** One estimand, for one comparison, in one cell. */
export interface AnalysisResult
  extends Omit<Answer, "verdict">, Pick<Estimand, "metric" | "role" | "scale" | "type" | "equivalence"> {
  /** `mixed` is a claim that passed its test, while the totals moved the other way or past the margin. */
  verdict: Answer["verdict"] | "mixed";
  /** Position in `design.estimands`. */
  estimand: number;
  /** What was compared, in words: "`cost` per `passed`". */
  quantity: string;
  /** The covariates that the figures, `means` too, are adjusted for. */
  adjustedFor: string[];
  cell: Record<string, string> | null;
  /** The sign of a good result. */
  direction: 1 | -1;
  /** Whether the claim is about the ratio of the arms' means, which `relative` gives. */
  aboutRatio: boolean;
  /** The signed margin, if it was written as a share of the reference. */
  relativeMargin: number | null;
  /** Null unless the claim is about a geometric mean, or about an average of each run's own ratio. */
  totals: Totals | null;
  /** Of the observations that were compared, in the metric's own units: geometric means on the log scale. */
  means: Sides<number> | null;
  medians: Sides<number> | null;
  /** The earlier look that gave the verdict, if all the runs together would give another. */
  carriedFrom: { look: number; estimate: number } | null;
  /** The look after which one of its arms was dropped. Its figures are that look's and, if it is futile, its p is 1. */
  droppedAt?: number;
}

/** Each side's arithmetic mean or, for a formula that divides by a column, that formula applied to its columns' means. */
export interface Totals extends Sides<number> {
  /** Whether these are a capped estimand without its cap. */
  uncapped?: true;
  /** The change as a share of the reference's size. */
  relative: number | null;
}

/** What became of one arm's runs. `missing` counts those that are kept but lack a primary or guardrail metric. */
export interface ArmAccount {
  arm: string;
  runs: number;
  excluded: number;
  errored: number;
  missing: number;
}

export interface Look {
  /** Counted from 1. */
  number: number;
  of: number;
  /** The z of this look's boundary, and the unadjusted p that a test must reach. Null at a stop that only resizes. */
  boundary: number | null;
  level: number;
  /** The z under which a test is futile here, if there is one. */
  futilityBoundary?: number;
  /** Of the planned data, under continuous monitoring. */
  share?: number;
  /** The arms that need no more runs, if any; `nextRuns` leaves them out. */
  dropped?: string[];
  decision: "stop" | "continue" | "end";
  /** The runs that the next look needs; null at the last. */
  nextRuns: number | null;
  /** Where runs cannot be counted ahead, the units that the next look needs. */
  nextUnits?: number;
}

/** What `analysis.resize` has made of `n`. */
export interface Resize {
  planned: number;
  n: number;
  /** Whether `n` can no longer change. */
  settled: boolean;
  /** Each time that the noise was measured: after how many units, and the `n` that it gave. */
  steps: { after: number; n: number }[];
}

export interface Amendment {
  at: string;
  reason: string;
  /** Runs that existed by then; null if nothing shows how many. */
  results: number | null;
  changes: Change[];
}

/** One limit on the claim. `text` is a clause, in lower case and with no full stop. */
export interface Caveat {
  rule: string;
  text: string;
}

/** An amendment to what decides the verdict, which the log does not show to be earlier than its first run. */
export interface LateChange {
  /** What differs from the plan as it stood, and decides. */
  changes: Change[];
  /** The analysis of the same runs under that plan; or null, and why it could not be made. */
  asItStood: AnalysisReport | null;
  unavailable: string | null;
}

/** Why every result is only descriptive. */
export type Obstacle =
  "invalid" | "purpose" | "unregistered" | "changed" | "incomplete" | "audit" | "amended" | "lost";

export type OverallVerdict =
  "supported" | "contradicted" | "mixed" | "inconclusive" | "futile" | "continue" | "descriptive";

/** How far live traffic is towards its next look. */
export interface AwaitedTraffic {
  of: "units" | "days";
  reached: number;
  due: number;
}

export interface AnalysisReport {
  path: string;
  /** The design's text, for excerpts. */
  text: string;
  /** Null if the design is invalid. */
  plan: Plan | null;
  registration: { hash: string; at: string } | null;
  /** Null if the design is invalid. */
  method: MethodReport | null;
  /** The experiment's one verdict, as in the banner. */
  verdict: OverallVerdict;
  confirmatory: boolean;
  obstacle: Obstacle | null;
  findings: Finding[];
  /** Null unless the design has several looks and the results get verdicts. */
  look: Look | null;
  /** Null unless the design resizes. */
  resize: Resize | null;
  results: AnalysisResult[];
  /** Whether the results are withheld, because the log is between planned looks or at a stop that only resizes. */
  blinded: boolean;
  /** Null unless that is only because live traffic has yet to come. */
  awaited: AwaitedTraffic | null;
  /** Whether the log has reached the last of the planned looks. */
  isAtLastLook: boolean;
  runs: ArmAccount[];
  /** Null if the design is invalid. */
  ledger: Ledger | null;
  /** Those that were, or may have been, made after results existed. */
  amendments: Amendment[];
  lateChange: LateChange | null;
  caveats: Caveat[];
  notes: string[];
}
