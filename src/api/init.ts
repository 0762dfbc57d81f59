import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { InputError, messageOf } from "../common/errors.js";
import { requireOneOf } from "../common/nearest.js";
import { code } from "../common/words.js";
import { levelsFor, reportOn } from "../workspace/check.js";
import { loadDesign } from "../workspace/load-design.js";
import type { DesignReport } from "../workspace/design-report.js";
import { type Circumstances, withCircumstances } from "../scaffold/circumstances.js";
import { designText } from "../scaffold/design-text.js";
import type { Draft } from "../scaffold/draft.js";
import { withPilot } from "../scaffold/from-pilot.js";
import type { PilotChoices } from "../scaffold/pilot-estimands.js";
import { sized } from "../scaffold/propose-size.js";
import { schemaPathFrom } from "../scaffold/schema-path.js";
import { TEMPLATES, type TemplateName } from "../scaffold/templates.js";

const PILOT_OPTIONS = ["scale", "unit", "arm", "cluster", "control", "where"] as const;

export interface InitOptions extends PilotChoices, Circumstances {
  /** Where to write; by default `designs/experiment.yaml`, or named after the template. */
  path?: string;
  template?: TemplateName;
  /** The smallest change worth detecting, as a design takes it. */
  effect?: string;
}

export interface Initialised {
  /** The design and, if one was needed, a copy of the schema for editors. */
  written: string[];
  report: DesignReport;
}

/** Where the design will go. Throws `InputError` if something is there already, or the options do not fit together. */
export function targetOf(options: InitOptions): string {
  const { template, pilot, path = `designs/${template ?? "experiment"}.yaml`, cwd = "." } = options;
  const stray = PILOT_OPTIONS.find((flag) => !pilot && options[flag] !== undefined);
  if (stray) throw new InputError(`--${stray} says how to read a log, so it needs --pilot`);
  if (pilot?.includes("-"))
    throw new InputError(
      "--pilot cannot be standard input, since the design reads its pilot at every check; save the log to a file",
    );
  if (pilot && options.like !== undefined)
    throw new InputError("--like stands in for a pilot, so give one or the other");
  if ((options.like === undefined) !== (options.mean === undefined))
    throw new InputError("--like and --mean go together: a benchmark, and your control's pass rate");
  if (!/\.ya?ml$/i.test(path))
    throw new InputError(
      `${code(path)} does not end in .yaml; name the design's file, such as designs/first.yaml`,
    );
  if (writing(path, () => lstatSync(resolve(cwd, path), { throwIfNoEntry: false })))
    throw new InputError(
      `${path} already exists, and is left as it is; name another file: ablint init designs/NAME.yaml`,
    );
  return path;
}

/** Writes a first design from a template, run logs or both, and checks it. Never overwrites a file. */
export async function init(options: InitOptions = {}): Promise<Initialised> {
  requireOneOf("template", options.template, Object.keys(TEMPLATES));
  return writeDraft(TEMPLATES[options.template ?? "agent-ab"], options);
}

export async function writeDraft(start: Draft, options: InitOptions): Promise<Initialised> {
  const { cwd = ".", effect, metric, pilot } = options;
  const path = targetOf(options);
  const folder = dirname(resolve(cwd, path));
  const draft = pilot ? await withPilot(start, options, folder) : start;
  const estimand = draft.design.estimand.map((written, index) =>
    index > 0
      ? written
      : { ...written, ...(metric && !pilot && { metric }), ...(effect && { effect, margin: undefined }) },
  );
  const results = `${parse(path).name}.runs.jsonl`;
  const unsized = withCircumstances({ ...draft.design, estimand, results }, options);
  const design = await sized({ ...draft, design: unsized }, folder);
  const written = writing(path, () => {
    mkdirSync(folder, { recursive: true });
    const schema = schemaPathFrom(folder);
    writeFileSync(resolve(cwd, path), designText(design, schema.path), { flag: "wx" });
    return schema.isNew ? [path, join(dirname(path), schema.path)] : [path];
  });
  return { written, report: reportOn(path, await loadDesign(path, { cwd }), await levelsFor(path, { cwd })) };
}

function writing<T>(path: string, job: () => T): T {
  try {
    return job();
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${messageOf(error)}`);
  }
}
