import type { Design } from "../design/model.js";
import type { DesignSource, KeyPath, Problem, Span } from "../design/place.js";
import type { Fault, Finding, Rule, RuleLevels, Severity } from "./rule.js";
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
  const findings: Finding[] = [];
  for (const rule of rules) {
    if (severityOf(rule, policy) === "off") continue;
    for (const fault of rule.check(context)) {
      const severity = severityOf(rule, policy, fault);
      if (severity === "off") continue;
      const reason = design?.waivers.find((waiver) => waiver.rule === rule.name)?.reason ?? null;
      const waived = severity !== "error" || rule.waivable ? reason : null;
      findings.push(findingOf(fault, source, { rule: rule.name, severity, waived }));
    }
  }
  return findings.sort((first, second) => rank(first) - rank(second));
}

export function invalidDesign(problems: readonly Problem[], source: DesignSource): Finding[] {
  return problems
    .map((problem) => findingOf(problem, source, { rule: "invalid-design", severity: "error", waived: null }))
    .sort((first, second) => first.line - second.line || first.column - second.column);
}

function findingOf(
  fault: Fault,
  source: DesignSource,
  judgement: Pick<Finding, "rule" | "severity" | "waived">,
): Finding {
  return {
    ...judgement,
    ...spanOf(fault.at, source),
    message: fault.message,
    label: fault.label ?? null,
    details: fault.details ?? [],
    help: fault.help,
    evidence: fault.evidence ?? {},
    fixes: fault.fixes ?? [],
    related: (fault.related ?? [])
      .filter(({ at }) => source.states(at))
      .map(({ at, label }) => ({ ...source.locate(at), label })),
  };
}

function spanOf(place: KeyPath | Span, source: DesignSource): Span {
  return "line" in place ? place : source.locate(place);
}

const WORST_FIRST: Severity[] = ["error", "warning", "note"];

/**
 * The ceiling leads, since no other repair matters if it fails. The size follows the other errors, since their repairs
 * change it. What was waived comes last.
 */
function rank({ rule, severity, waived }: Finding): number {
  if (waived !== null) return WORST_FIRST.length;
  if (rule === "ceiling-below-noise") return -1;
  return WORST_FIRST.indexOf(severity) + (rule === "underpowered" ? 0.5 : 0);
}
