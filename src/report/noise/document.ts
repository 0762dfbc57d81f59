import { code, counted, figure, pluralOf } from "../../common/words.js";
import { isSum, passesOf } from "../../design/measured.js";
import { quantityText } from "../../design/quantity-text.js";
import type { NoiseReport } from "../../survey/model.js";
import { logName } from "../../logs/unknown-column.js";
import { sum } from "../../stats/sum.js";
import { heading, listSection, paragraph } from "../blocks.js";
import type { Block, Document } from "../document.js";
import { remarks } from "./remarks.js";
import { spreadBlocks } from "./spread.js";
import { armTable, flipTable, pairTable } from "./tables.js";
import { noiseYaml } from "./yaml.js";
import { isMeanAlone } from "../../survey/noise-block.js";

export function noiseDocument(report: NoiseReport): Document {
  return [
    banner(report),
    ...armTable(report),
    ...flipTable(report),
    ...pairTable(report),
    ...spreadBlocks(report),
    ...listSection("Notes", remarks(report)),
    ...forDesign(report),
  ];
}

function banner(report: NoiseReport): Block {
  const { metric, scale, runs, units, arms, levels } = report;
  const floors = arms.flatMap(({ sd }) => (sd.run ? [sd.run.value] : []));
  const [least, most] = [Math.min(...floors), Math.max(...floors)].map((floor) => figure(floor));
  const name = `${quantityText({ metric, scale: "linear", ...report.measure })}${scale === "log" ? ", on the log scale," : ""}`;
  const why =
    report.sameRepeats === "cached"
      ? "its repeats were replayed from a cache"
      : `no ${levels.inner} was run twice in one arm`;
  const isPerUnit =
    floors.length === 0 && report.runs > sum(arms.map((arm) => arm.units)) && !report.sameRepeats;
  const title = isPerUnit
    ? `${name} is measured over whole ${pluralOf(levels.inner)}, whose spread is all that a design needs`
    : floors.length === 0
      ? `${name} has no noise floor here: ${why}`
      : `${name} varies from run to run with an SD of ${least === most ? least : `${least} to ${most}`}`;
  const detail = `${counted(runs, "run")} of ${counted(units, levels.inner)} in ${counted(arms.length, "arm")}, from ${logName(report)}`;
  const tone = isPerUnit || floors.some((floor) => floor > 0) ? "accent" : "warning";
  return { kind: "banner", label: "NOISE", tone, title, detail };
}

function forDesign(report: NoiseReport): Block[] {
  const title = heading("For a design");
  if (isSum(report.measure) || report.measure.quantile !== null)
    return [title, paragraph("Name the log as the design's `pilot`. Typed figures cannot stand in for it.")];
  if (!report.noise) return [];
  const single = passesOf(report.measure)
    ? " These figures are of single runs, from which any number of repeats is planned."
    : "";
  const needs = report.preference
    ? ", with `type: preference`"
    : report.binary
      ? ", with `type: binary`"
      : report.scale === "log"
        ? ", with `scale: log`"
        : "";
  const whose = isMeanAlone(report.noise)
    ? ` The mean and \`n\` are those of ${code(report.reference)}.`
    : ` The mean is that of ${code(report.reference)}, and the rest is pooled over the arms.`;
  const pooled = report.arms.length > 1 && !report.preference ? whose : "";
  return [
    title,
    paragraph(
      `Paste this under \`estimand\`${needs}, or name the log as the design's \`pilot\`.${pooled}${single}`,
    ),
    { kind: "code", language: "yaml", text: noiseYaml(report.noise) },
  ];
}
