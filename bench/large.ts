// Each feature on large synthetic input: as a command, through the library, and through the MCP server if it has the tool.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { parquetWriteBuffer } from "hyparquet-writer";
import { at } from "../src/common/at.js";
import { zip } from "../test/support/zip.js";
import { lines } from "./lines.js";
import { ABLINT, register, usageOf, workspace, writeDesign } from "./measure.js";

const LIBRARY = pathToFileURL(resolve("dist/lib/index.js")).href;
const [ROWS, TASKS, SAMPLES] = [1e6, 1e5, 20_000];
const inWorkspace = (name: string): string => join(workspace, name);

const runAt = (row: number): { task: string; arm: string; repeat: number; score: number } => ({
  task: `t${Math.floor(row / 10)}`,
  arm: row % 2 ? "new" : "old",
  repeat: 1 + ((row % 10) >> 1),
  score: Number((5 + Math.sin(Math.floor(row / 10)) + Math.sin(row * row) + (row % 2) / 10).toFixed(4)),
});
const cellsAt = (row: number): string => Object.values(runAt(row)).join();

function saved(name: string, content: Uint8Array | string): string {
  writeFileSync(inWorkspace(name), content);
  return name;
}

const header = { status: "success", eval: { task: "task", model: "model" } };
const samples = Array.from({ length: SAMPLES }, (_, id) => ({
  id,
  epoch: 1,
  scores: { y: { value: id % 7 } },
  events: Array.from({ length: 20 }, (__, step) => ({ text: `${id} ${step} `.repeat(60) })),
}));
const runs = Array.from({ length: ROWS }, (_, row) => runAt(row));

const design = {
  arms: ["old", "new"],
  control: "old",
  unit: "task",
  units: lines("tasks.csv", "id", TASKS, (task) => `t${task}`),
  repeats: 5,
  assignment: "paired",
  estimand: { metric: "score", effect: 0.1, noise: { mean: 5, sd: 1, source: "synthetic" } },
  results: "runs.csv",
};
register(writeDesign("paired", design));
copyFileSync(inWorkspace("paired.lock.json"), inWorkspace("registered.json"));
const csv = lines("runs.csv", "task,arm,repeat,score", ROWS, cellsAt);
const piloted = writeDesign("piloted", {
  ...design,
  units: undefined,
  n: 40,
  results: undefined,
  pilot: csv,
  estimand: { metric: "score", effect: 0.1 },
});

const LOGS = {
  CSV: csv,
  gzipped: saved("runs.csv.gz", gzipSync(readFileSync(inWorkspace(csv)))),
  Parquet: saved(
    "runs.parquet",
    new Uint8Array(
      parquetWriteBuffer({
        columnData: (["task", "arm", "repeat", "score"] as const).map((name) => ({
          name,
          data: runs.map((run) => run[name]),
        })),
      }),
    ),
  ),
  "JSON Lines": lines("runs.jsonl", null, ROWS, (row) => JSON.stringify(runAt(row))),
  "a JSON list": saved("runs.json", JSON.stringify(runs)),
  "Inspect's .json": saved("inspect.json", JSON.stringify({ ...header, samples })),
  "Inspect's .eval": saved(
    "inspect.eval",
    zip([
      { name: "header.json", content: header },
      ...samples.map((content) => ({ name: `samples/${content.id}_epoch_1.json`, content })),
    ]),
  ),
};

/** A command line, the library's call, and the input of the MCP tool that has the command's name. */
type Job = [what: string, command: string, call: string, input?: Record<string, unknown>];

const JOBS: Job[] = [
  ...Object.entries(LOGS).map(([kind, log]): Job => [
    `noise, ${kind}`,
    `noise ${log} --metric score`,
    `noise(["${log}"], { metric: "score" })`,
    { logs: [log], metric: "score" },
  ]),
  ["noise, no flags", `noise ${csv}`, `noise(["${csv}"], {})`, { logs: [csv] }],
  ["init --pilot", `init new.yaml --pilot ${csv}`, `init({ path: "new.yaml", pilot: ["${csv}"] })`],
  ["check, a large pilot", `check ${piloted}`, `check(["${piloted}"])`, { path: piloted }],
  ["power, a large pilot", `power ${piloted}`, `power({ design: "${piloted}" })`, { path: piloted }],
  ["simulate, a large pilot", `simulate ${piloted}`, `simulate("${piloted}")`, { path: piloted }],
  ["check, listed tasks", "check paired.yaml", 'check(["paired.yaml"])', { path: "paired.yaml" }],
  ["verify", "verify paired.yaml", 'verify(["paired.yaml"])'],
  ["export", "export paired.yaml", 'exportRegistration("paired.yaml")'],
  ["audit", "audit paired.yaml", 'audit("paired.yaml")', { path: "paired.yaml" }],
  ["analyze", "analyze paired.yaml", 'analyze("paired.yaml")', { path: "paired.yaml" }],
  ["status", "status paired.yaml", 'status(["paired.yaml"])'],
  ["conclude", "conclude paired.yaml", 'conclude("paired.yaml")'],
];

function timed(command: string[]): string {
  rmSync(inWorkspace("new.yaml"), { force: true });
  copyFileSync(inWorkspace("registered.json"), inWorkspace("paired.lock.json"));
  const { seconds, megabytes, status } = usageOf(command);
  // Exit code 1 is a verdict. This run fails again, and shows why.
  if (status !== 0 && status !== 1) execFileSync(at(command, 0), command.slice(1), { cwd: workspace });
  return `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
}

/** From the call to its answer, in a server that has just started. */
async function served(name: string, input: Record<string, unknown>): Promise<string> {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: at(ABLINT, 0), args: [at(ABLINT, 1), "mcp"], cwd: workspace }),
  );
  const started = performance.now();
  const { isError, content } = await client.callTool({ name, arguments: input });
  const seconds = (performance.now() - started) / 1000;
  await client.close();
  if (isError) throw new Error(JSON.stringify(content));
  return `${seconds.toFixed(2)} s`;
}

for (const [what, line, call, input] of JOBS.filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  const words = line.split(" ");
  const program = `import("${LIBRARY}").then((ablint) => ablint.${call}).catch((error) => (console.error(error), process.exit(2)))`;
  const figures = [timed([...ABLINT, ...words]), `library ${timed([process.execPath, "--eval", program])}`];
  if (input) figures.push(`MCP ${await served(at(words, 0), input)}`);
  console.log(`${what}: ${figures.join("; ")}`);
}
