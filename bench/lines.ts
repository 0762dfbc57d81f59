import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { workspace } from "./measure.js";

const BATCH = 50_000;

/** Writes a file into the workspace, a batch of lines at a time, and gives its name. */
export function lines(
  name: string,
  header: string | null,
  count: number,
  line: (index: number) => string,
): string {
  const path = join(workspace, name);
  writeFileSync(path, header === null ? "" : `${header}\n`);
  for (let done = 0; done < count; done += BATCH)
    appendFileSync(
      path,
      Array.from({ length: Math.min(BATCH, count - done) }, (_, index) => `${line(done + index)}\n`).join(""),
    );
  return name;
}
