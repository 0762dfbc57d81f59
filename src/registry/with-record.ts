import type { LoadOptions } from "../workspace/load-design.js";

/** Lets the design's lock stand in for a pilot or freed pins that are not there. Until then the lock is not read. */
export function withRecord(path: string, options: LoadOptions): LoadOptions {
  return { ...options, onRecord: recordOf(path, options) };
}

export function recordOf(path: string, { cwd = "." }: LoadOptions): LoadOptions["onRecord"] {
  return async () => (await import("./kept-pilot.js")).onRecord(path, cwd);
}
