// Synthetic input at each of the main limits and just past it, under a heap of 256 MB. An argument picks some by name.
import { randomBytes } from "node:crypto";
import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { stringify } from "yaml";
import { LIMITS } from "../src/common/limits.js";
import { zip } from "../test/support/zip.js";
import { ABLINT, register, usageOf, workspace, writeDesign } from "./measure.js";
import { workbook } from "../test/support/workbook.js";
import { lines } from "./lines.js";

const ESTIMAND = { metric: "y", effect: 1, noise: { sd: 1, source: "earlier runs" } };
const BASE = {
  arms: ["a", "b"],
  control: "a",
  unit: "task",
  n: 100,
  assignment: "random",
  estimand: ESTIMAND,
};

const design = (changes: object = {}): string => stringify({ ...BASE, ...changes });
const times = <T>(length: number, item: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => item(index));

/** An Inspect archive with `bytes` of transcripts in `samples` samples, padded to expand about `expansion` times. */
function archive(samples: number, bytes: number, expansion: number): Buffer {
  const header = { status: "success", eval: { task: "task", model: "model" } };
  const event = { text: "a".repeat(9_988) };
  const events = JSON.stringify(times(bytes / samples / 10_000 - 1, () => event));
  const members = [
    { name: "header.json", content: header },
    ...times(samples, (id) => ({
      name: `samples/${id}_epoch_1.json`,
      content: `{"id":${id},"epoch":1,"scores":{"y":{"value":${id}}},"events":${events}}`,
    })),
  ];
  const padding = randomBytes(Math.max(0, Math.ceil(bytes / expansion) - zip(members).length));
  return zip([...members, { name: "padding", content: padding.toString("base64") }]);
}

/** The text of a design to check, or else a command on files that have been written. */
type Input = string | string[];

function log(name: string, content?: string | Buffer, ...flags: string[]): string[] {
  if (content !== undefined) writeFileSync(join(workspace, name), content);
  return ["noise", name, "--metric", "score", ...flags];
}

function table(name: string, rows: number, more = 0): string {
  const [names, cells] = [times(more, (column) => `,c${column}`).join(""), ",1".repeat(more)];
  return lines(
    name,
    `task,arm,score${names}`,
    rows,
    (row) => `t${row >> 4},${"ab"[row % 2]},${row % 7}${cells}`,
  );
}

/** A table of about so many bytes, which gzip shrinks about `expansion` times. */
function gzipped(bytes: number, expansion: number): Buffer {
  const text = `task,arm,score,note\n${times(bytes / 1e5, (row) => `t${row},a,${row % 7},${"a".repeat(1e5)}\n`).join("")}`;
  const noise = randomBytes(Math.max(0, Math.ceil(text.length / expansion) - gzipSync(text).length));
  return gzipSync(`${text}last,a,1,${noise.toString("base64")}\n`);
}

/** Each makes its input at a size, and is run at its limit and at a tenth more. */
const INPUTS: [what: string, limit: number, make: (size: number) => Input][] = [
  ["bytes", LIMITS.designBytes, (size) => `${design()}notes: `.padEnd(size, "word ")],
  ["words and marks", LIMITS.yamlTokens, (size) => `${design()}x-list: [${"1,".repeat((size - 200) / 3)}]`],
  [
    "keys",
    LIMITS.yamlTokens,
    (size) => `${design()}x-map: {${times((size - 200) / 3, (key) => `k${key.toString(36)}`).join()}}`,
  ],
  ["nesting", LIMITS.nesting, (size) => `${design()}x-deep: ${"[".repeat(size)}${"]".repeat(size)}`],
  [
    "aliases",
    LIMITS.aliasExpansion,
    (size) => `${design()}x-a: &a ${"a".repeat(999)}\nx-b: [${"*a,".repeat(size / 1_000)}]`,
  ],
  [
    "expression",
    LIMITS.expressionLength,
    (size) =>
      design({
        delivery: [{ arm: "b", when: "loaded == 1".padStart(size, "1 == 1 and ".padEnd(size - 11)) }],
      }),
  ],
  [
    "arms",
    LIMITS.arms,
    (size) =>
      design({
        arms: times(size, (arm) => `v${arm}`),
        control: "v0",
        n: 100 * size,
        analysis: { correction: "none" },
      }),
  ],
  ["looks", LIMITS.looks, (size) => design({ n: 10_000, analysis: { looks: size } })],
  [
    "cells",
    LIMITS.cells,
    (size) =>
      design({
        n: undefined,
        units: times(4 * size, (id) => ({ id: `t${id}`, kind: `k${id % size}` })),
        assignment: "paired",
        analysis: { by: ["kind"] },
      }),
  ],
  ["digits of π", LIMITS.piDigits, (size) => design({ n: size, assignment: "pi-digits" })],
  ["n", LIMITS.units, (size) => design({ n: size })],
  [
    "a `units` table",
    LIMITS.listedUnits,
    (size) =>
      design({
        n: undefined,
        units: lines("units.csv", "id,a,b,c,d,e,f,g", size - 1, (row) => `t${row},1,2,3,4,5,6,7`),
      }),
  ],
  [
    "`adjust_for`, on a pilot of 100,000 units",
    LIMITS.adjustedColumns,
    (size) => {
      const covariates = times(size, (column) => `x${column}`);
      const cells = (row: number): string =>
        times(size + 1, (column) => Math.sin(row * row + row * column).toFixed(4)).join();
      const pilot = lines(
        "pilot.csv",
        `task,arm,y,${covariates.join()}`,
        1e5,
        (row) => `t${row},${"ab"[row % 2]},${cells(row)}`,
      );
      return design({ covariates, pilot, estimand: { metric: "y", effect: 1, adjust_for: covariates } });
    },
  ],
  [
    "a lock",
    LIMITS.lockBytes,
    (size) => {
      register(writeDesign(`locked-${size}`, BASE));
      const lock = join(workspace, `locked-${size}.lock.json`);
      appendFileSync(lock, " ".repeat(size - statSync(lock).size));
      return ["verify", `locked-${size}.yaml`];
    },
  ],
  ["rows", LIMITS.logRows, (size) => log(table("log.csv", size))],
  [
    "cells of a log",
    LIMITS.logCells,
    (size) =>
      log(
        table("log.csv", size / 50, 47),
        undefined,
        "--where",
        times(47, (column) => `c${column} > 0`).join(" and "),
      ),
  ],
  ["columns", LIMITS.logColumns, (size) => log(table("log.csv", 100, size - 3))],
  [
    "a row",
    LIMITS.rowBytes,
    (size) => log("log.csv", `task,arm,score,note\na,a,1,\nb,a,2,${"a".repeat(size - 10)}\n`),
  ],
  [
    "a run's JSON",
    LIMITS.jsonBytes,
    (size) =>
      log("log.jsonl", `{"task":"a","score":1}\n{"task":"b","score":2,"note":"${"a".repeat(size - 40)}"}\n`),
  ],
  [
    "a workbook's XML",
    LIMITS.workbookBytes,
    (size) =>
      log(
        "log.xlsx",
        workbook({ runs: [["task", "score"], ...times(size / 84, (row) => [row >> 1, row % 7])] }),
      ),
  ],
  ["gzip expansion", LIMITS.zipExpansion, (size) => log("log.csv.gz", gzipped(400e6, 0.98 * size))],
  ["zip expansion", LIMITS.zipExpansion, (size) => log("log.eval", archive(100, 500e6, size))],
  ["zip member", LIMITS.zipMemberBytes, (size) => log("log.eval", archive(1, size, 100))],
];

function attempt(input: Input): string {
  if (typeof input === "string") writeFileSync(join(workspace, "design.yaml"), input);
  const command = typeof input === "string" ? ["check", "design.yaml"] : input;
  const { seconds, megabytes, status, output } = usageOf([...ABLINT, ...command], { keepsOutput: true });
  const [refusal = "read"] = /(?<=^error(?:\[(?:invalid-design|lock-tampered)\])?: ).*/m.exec(output) ?? [];
  return `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB, exit ${status}: ${refusal}`;
}

process.env.NODE_OPTIONS = "--max-old-space-size=256";
for (const [what, limit, make] of INPUTS.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  console.log(`${what}, at the limit: ${attempt(make(limit))}`);
  console.log(`${what}, past it: ${attempt(make(Math.round(1.1 * limit)))}`);
}
