// `noise` on large synthetic logs, beside pandas. PYTHON names an interpreter that has it.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ABLINT, inTurn, megabytes, workspace } from "./measure.js";
import { lines } from "./lines.js";

const PANDAS = [
  process.env.PYTHON ?? "/usr/bin/python3",
  fileURLToPath(new URL("noise.py", import.meta.url)),
];

function writeLog(name: string, rows: number, runsPerTask: number): string {
  return lines(name, "task,arm,repeat,cost,tokens,passed", rows, (run) => {
    const [task, wobble] = [Math.floor(run / runsPerTask), Math.sin(run * run)];
    const cost = Math.exp(Math.sin(task) + wobble / 2).toFixed(6);
    const repeat = 1 + Math.floor((run % runsPerTask) / 2);
    return `task-${task},${run % 2 ? "new" : "old"},${repeat},${cost},${Math.round(5e4 + 4e4 * wobble)},${Number(wobble > 0)}`;
  });
}

for (const [job, rows, runsPerTask] of [
  ["1,000,000 rows of 100,000 tasks", 1e6, 10],
  ["1,000,000 rows of 1,000,000 tasks", 1e6, 1],
  ["10,000,000 rows of 1,000,000 tasks", 1e7, 10],
] as const) {
  const log = writeLog("runs.csv", rows, runsPerTask);
  const ours = [...ABLINT, "noise", log, "--metric", "cost"];
  console.log(`noise, ${job}: ${inTurn(ours, [...PANDAS, log], rows > 1e6 ? 3 : 11)}`);
}

function filteredPilots(): void {
  writeLog("pilot.csv", 1e6, 10);
  mkdirSync(join(workspace, "designs"));
  for (let index = 0; index < 50; index++) {
    const design = {
      arms: ["old", "new"],
      control: "old",
      unit: "task",
      n: 5000,
      assignment: "paired",
      estimand: { metric: "cost", effect: 0.1 },
      pilot: { from: "../pilot.csv", where: `tokens > ${10_000 + 500 * index}` },
    };
    writeFileSync(join(workspace, "designs", `${index}.yaml`), JSON.stringify(design));
  }
  const peak = megabytes([...ABLINT, "check", "designs"]);
  console.log(`check, 50 designs that each filter a pilot of 1,000,000 rows: ${peak.toFixed(0)} MB`);
}

function longTranscripts(): void {
  const log = join(workspace, "runs.jsonl");
  for (let run = 0; run < 20_000; run++) {
    const id = {
      unit: `task-${run >> 2}`,
      arm: run % 2 ? "new" : "old",
      repeat: 1 + ((run >> 1) % 2),
      attempt: 1,
    };
    const metrics = { cost: 2 + Math.sin(run * run), transcript: `${run} ${"lorem ipsum ".repeat(2000)}` };
    appendFileSync(
      log,
      `${JSON.stringify({ ablint: "finished", ...id, seconds: 1, error: null, metrics })}\n`,
    );
  }
  const peak = megabytes([...ABLINT, "noise", log, "--metric", "cost"]);
  console.log(`noise, 20,000 runs of \`ablint run\` with 480 MB of transcripts: ${peak.toFixed(0)} MB`);
}

filteredPilots();
longTranscripts();
