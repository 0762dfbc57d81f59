import type { Design } from "../design/model.js";
import type { DesignSource } from "../design/place.js";
import type { Fault, Finding, Rule, RuleLevels, RuleMetadata, Severity } from "./rule.js";
import { severityOf } from "./severity.js";

interface Setting {
  source: DesignSource;
  /** Null if the design cannot be read. */
  design: Pick<Design, "purpose" | "waivers"> | null;
  levels?: RuleLevels;
}

/** Runs rules, and gives their faults a level, a place and any waiver, in the order that a report shows them. */
export function applyRules<Context>(
  rules: readonly Rule<Context>[],
  context: Context,
  { source, design, levels = {} }: Setting,
): Finding[] {
  const policy = { purpose: design?.purpose ?? "confirmatory", levels };
  const ranked: { finding: Finding; rank: number }[] = [];
  for (const rule of rules) {
    if (severityOf(rule, policy) === "off") continue;
    for (const fault of rule.check(context)) {
      const severity = severityOf(rule, policy, fault);
      if (severity === "off") continue;
      const reason = design?.waivers.find((waiver) => waiver.rule === rule.name)?.reason ?? null;
      const waived = severity !== "error" || rule.waivable ? reason : null;
      const finding = findingOf(fault, source, { rule: rule.name, severity, waived });
      ranked.push({ finding, rank: rank(finding, rule) });
    }
  }
  return ranked.sort((first, second) => first.rank - second.rank).map(({ finding }) => finding);
}

export function findingOf(
  fault: Fault,
  source: DesignSource,
  judgement: Pick<Finding, "rule" | "severity" | "waived">,
): Finding {
  return {
    message: fault.message,
    ...judgement,
    ...source.locate(fault.at),
    label: fault.label ?? null,
    details: fault.details ?? [],
    help: fault.help,
    evidence: fault.evidence ?? {},
    // A waiver says that the fault is meant.
    fixes: judgement.waived === null ? (fault.fixes ?? []) : [],
    related: (fault.related ?? [])
      .filter(({ at }) => source.states(at))
      .map(({ at, label }) => Object.assign({}, source.locate(at), { label })),
  };
}

const WORST_FIRST: Severity[] = ["error", "warning", "note"];

/** The worst come first, unless a rule asks otherwise. What was waived comes last. */
function rank({ severity, waived }: Finding, { order }: RuleMetadata): number {
  if (waived !== null) return WORST_FIRST.length;
  if (order === "first") return -1;
  return WORST_FIRST.indexOf(severity) + (order === "last-of-severity" ? 0.5 : 0);
}
