// `analyze` beside pandas with SciPy, on synthetic logs of one run a user: the costliest shape.
// `npx tsx bench/analyze.ts 10000000` takes another number of users, and a further word picks shapes by name.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { count } from "../src/common/words.js";
import { drawsFrom } from "../src/stats/draws.js";
import { seededRandom } from "../src/stats/random.js";
import { ABLINT, inTurn, register, workspace, writeDesign } from "./measure.js";
import { lines } from "./lines.js";

const USERS = Number(process.argv[2] ?? 1_000_000);

/** A prime, so its multiples visit every user once. */
const STRIDE = 15_485_863;
const PYTHON = process.env.PYTHON ?? "/usr/bin/python3";
const PEER = fileURLToPath(new URL("analyze.py", import.meta.url));

interface Shape {
  lost?: number;
  isShuffled?: boolean;
  /** Whether ids are long and in no order, and each run has a time of its own. */
  isLive?: boolean;
  covariate?: { name: string; of: (before: number) => string };
}

const SHAPES: Record<string, Shape> = {
  "in order of id": {},
  "in no order": { isShuffled: true },
  "long ids and times": { isLive: true },
  "0.3% of runs lost": { lost: 0.003 },
  "a covariate": { covariate: { name: "before", of: (before) => before.toFixed(2) } },
  "a text covariate of 30 values": {
    covariate: { name: "country", of: (before) => `c${Math.floor(0.6 * before)}` },
  },
};

function writeLog(file: string, { lost = 0, isShuffled, isLive, covariate }: Shape): void {
  const { uniform } = drawsFrom(seededRandom(1));
  const start = Date.now();
  const row = (user: number): string => {
    const [before, shown] = [50 * uniform(), Number(uniform() < 0.5)];
    const spend = uniform() < lost ? "" : (before + 50 * uniform() + 2 * shown).toFixed(2);
    const id = isLive
      ? `${uniform().toString(16).slice(2).padEnd(16, "0")}-${user}`
      : `u${isShuffled ? (user * STRIDE) % USERS : user}`;
    const time = isLive ? [new Date(start + 250 * user).toISOString()] : [];
    const more = covariate ? [covariate.of(before)] : time;
    return [id, shown ? "new" : "old", spend, "v3", shown, ...more].join();
  };
  const last = covariate ? [covariate.name] : isLive ? ["started_at"] : [];
  lines(file, ["user,arm,spend,release,shown", ...last].join(), USERS, row);
}

for (const [index, [what, shape]] of Object.entries(SHAPES).entries()) {
  if (!what.includes(process.argv[3] ?? "")) continue;
  const covariates = shape.covariate ? [shape.covariate.name] : [];
  const log = `users-${index}.csv`;
  const path = writeDesign(`users-${index}`, {
    arms: ["old", "new"],
    control: "old",
    unit: "user",
    n: USERS,
    assignment: "hash",
    estimand: {
      metric: "spend",
      effect: 5,
      noise: { mean: 50, sd: 30 },
      adjust_for: shape.covariate && covariates,
    },
    environment: { fixed: { release: "v3" } },
    delivery: [{ arm: "new", when: "shown == 1" }],
    results: log,
  });
  register(path);
  writeLog(log, shape);
  const figures = inTurn(
    [...ABLINT, "analyze", path],
    [PYTHON, PEER, log, ...covariates],
    USERS > 1e6 ? 3 : 11,
  );
  console.log(`analyze, ${count(USERS)} users, ${what}: ${figures}`);
  rmSync(join(workspace, log));
}
