// Times whole processes with hyperfine, for every benchmark.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { at } from "../src/common/at.js";

// Node parses the file that this names at every start, which would be timed with each program.
delete process.env.NODE_EXTRA_CA_CERTS;

export const ABLINT = [process.execPath, resolve(process.env.ABLINT_BINARY ?? "dist/ablint.cjs")];

/** A folder for synthetic input, removed when the benchmark ends. */
export const workspace = mkdtempSync(join(tmpdir(), "ablint-bench-"));
process.on("exit", () => rmSync(workspace, { recursive: true, force: true }));

/** Median wall time. Exit code 1 is a verdict, not a failure. The file `removed` is deleted before each run. */
export function seconds(command: string[], { cwd = workspace, runs = 10, removed = "" } = {}): number {
  const output = join(workspace, "timing.json");
  const line = command.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(" ");
  const options = [
    "--shell=none",
    "--ignore-failure",
    "--warmup=1",
    `--runs=${runs}`,
    `--export-json=${output}`,
  ];
  if (removed) options.push(`--prepare=rm -f ${removed}`);
  execFileSync("hyperfine", [...options, line], { cwd, stdio: "pipe" });
  const { results } = JSON.parse(readFileSync(output, "utf8")) as {
    results: [{ median: number; exit_codes: number[] }];
  };
  if (results[0].exit_codes.some((code) => code !== 0 && code !== 1)) throw new Error(`${line} failed`);
  return results[0].median;
}

interface Usage {
  seconds: number;
  /** User and system time, over all threads. */
  cpuSeconds: number;
  /** Peak resident memory. */
  megabytes: number;
  status: number | null;
  /** Empty unless `keepsOutput`. */
  output: string;
}

/** One run under GNU time. */
export function usageOf(command: string[], { cwd = workspace, keepsOutput = false } = {}): Usage {
  const file = join(workspace, "usage.txt");
  const timed = ["--quiet", "--format=%e %M %U %S", `--output=${file}`, ...command];
  const { status, output, error } = spawnSync("/usr/bin/time", timed, {
    cwd,
    encoding: "utf8",
    stdio: keepsOutput ? "pipe" : "ignore",
  });
  if (error) throw error;
  const [elapsed, kilobytes, user, system] = readFileSync(file, "utf8").split(" ");
  return {
    seconds: Number(elapsed),
    cpuSeconds: Number(user) + Number(system),
    megabytes: Number(kilobytes) / 1024,
    status,
    output: output.join(""),
  };
}

/** Of a command that must succeed. */
export function megabytes(command: string[], { cwd = workspace } = {}): number {
  const usage = usageOf(command, { cwd });
  if (usage.status !== 0) throw new Error(`${command.join(" ")} failed`);
  return usage.megabytes;
}

export function report(job: string, ours: number, peer?: { name: string; seconds: number }): void {
  const comparison = peer
    ? `; ${peer.name} ${peer.seconds.toFixed(3)} s; ${(peer.seconds / ours).toFixed(1)}×`
    : "";
  console.log(`${job}: ${ours.toFixed(3)} s${comparison}`);
}

/** The least wall time, CPU time and memory of a few runs, each of which must succeed. */
export function leastUsage(
  command: string[],
  { cwd = workspace, runs = 3 } = {},
): Omit<Usage, "status" | "output"> {
  const usages = Array.from({ length: runs }, () => usageOf(command, { cwd }));
  if (usages.some(({ status }) => status !== 0)) throw new Error(`${command.join(" ")} failed`);
  const least = (figure: "seconds" | "cpuSeconds" | "megabytes"): number =>
    Math.min(...usages.map((usage) => usage[figure]));
  return { seconds: least("seconds"), cpuSeconds: least("cpuSeconds"), megabytes: least("megabytes") };
}

/** The medians of two commands that take turns after a warm-up, since a machine's speed drifts. Memory is the most. */
export function inTurn(ours: string[], peer: string[], runs: number): string {
  const rounds = Array.from({ length: runs + 1 }, () =>
    [ours, peer].map((command) => leastUsage(command, { runs: 1 })),
  ).slice(1);
  const [own, other] = [0, 1].map((side) => {
    const sorted = (figure: keyof ReturnType<typeof leastUsage>): number[] =>
      rounds.map((round) => at(round, side)[figure]).sort((first, second) => first - second);
    return {
      seconds: at(sorted("seconds"), runs >> 1),
      cpuSeconds: at(sorted("cpuSeconds"), runs >> 1),
      megabytes: at(sorted("megabytes"), runs - 1),
    };
  });
  return `${usageText(own!)}; peer ${usageText(other!)}; ${ratioText(other!, own!)} as fast`;
}

export function usageText(usage: ReturnType<typeof leastUsage>): string {
  return `${usage.seconds.toFixed(2)} s (CPU ${usage.cpuSeconds.toFixed(2)} s), ${usage.megabytes.toFixed(0)} MB`;
}

/** How many times as long the first takes. */
export function ratioText(
  first: ReturnType<typeof leastUsage>,
  second: ReturnType<typeof leastUsage>,
): string {
  return `${(first.seconds / second.seconds).toFixed(2)}× (CPU ${(first.cpuSeconds / second.cpuSeconds).toFixed(1)}×)`;
}

/** Writes a design into the workspace, and gives its path there. */
export function writeDesign(name: string, design: object): string {
  writeFileSync(join(workspace, `${name}.yaml`), JSON.stringify(design));
  return `${name}.yaml`;
}

export function register(path: string): void {
  execFileSync(ABLINT[0]!, [...ABLINT.slice(1), "register", path], { cwd: workspace });
}
