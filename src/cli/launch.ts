#!/usr/bin/env node
// The binary. Compiling the program would take longer than most commands do, so V8's bytecode is kept between runs.
// The cache lies beside the code, where only those who could change the code can change it.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

/** The bundler fills in the entry chunk's name. Chunks are named by their content, so a cache is never stale. */
declare const MAIN_CHUNK: string;

const CACHE = join(__dirname, "cache", `${process.version}-${process.arch}`);
/** Each command keeps the functions that its own first run called. */
const command = /^[a-z]+$/.exec(process.argv[2] ?? "")?.[0];

/** A long run has thrown away the bytecode of its start, which is what a short one needs. */
const LONG_RUN_MICROSECONDS = 2e6;

const modules = new Map<string, { exports: object }>();
const uncached = new Map<string, Script>();

function load(name: string): unknown {
  if (!name.startsWith("./")) return require(name);
  let module = modules.get(name);
  if (module === undefined) {
    modules.set(name, (module = { exports: {} }));
    const run = compile(name.slice(2)).runInThisContext() as (...scope: unknown[]) => void;
    run(module.exports, load, module, name, importScreen);
  }
  return module.exports;
}

/** Ink can only be an ES module, so the screens are built with the library. */
function importScreen(name: string): Promise<unknown> {
  return import(pathToFileURL(join(__dirname, "lib", `${name}.js`)).href);
}

function compile(filename: string): Script {
  const cache = join(CACHE, `${command}-${filename}.bin`);
  const source = readFileSync(join(__dirname, "cli", filename), "utf8");
  const script = new Script(`(function(exports,require,module,__filename,importScreen){${source}\n})`, {
    filename,
    cachedData: readCache(cache),
  });
  if (script.cachedDataRejected !== false) uncached.set(cache, script);
  return script;
}

/** V8 runs damaged bytecode unchecked, so a file holds it twice. Comparing is quicker than loading a hash function. */
function readCache(cache: string): Buffer | undefined {
  try {
    const copies = readFileSync(cache);
    const bytecode = copies.subarray(0, copies.length / 2);
    return bytecode.length > 0 && bytecode.equals(copies.subarray(bytecode.length)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function saveCache(exitCode: number): void {
  if (
    command === undefined ||
    exitCode > 1 ||
    process.cpuUsage().user > LONG_RUN_MICROSECONDS ||
    process.argv.some((word) => word === "--help" || word === "-h")
  )
    return;
  try {
    for (const [cache, script] of uncached) {
      const draft = `${cache}.${process.pid}`;
      mkdirSync(CACHE, { recursive: true });
      try {
        const bytecode = script.createCachedData();
        writeFileSync(draft, Buffer.concat([bytecode, bytecode]));
        renameSync(draft, cache);
      } finally {
        rmSync(draft, { force: true });
      }
    }
  } catch {
    // A read-only install runs without a cache.
  }
}

process.on("exit", saveCache);
load(`./${MAIN_CHUNK}`);
