import { chmodSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import jsoncPackage from "jsonc-parser/package.json" with { type: "json" };
import { type BuildOptions, type Plugin, build } from "rolldown";
import yamlPackage from "yaml/package.json" with { type: "json" };
import { notices } from "./notices.js";

const SCREENS = Object.fromEntries(
  readdirSync("src/ui")
    .filter((file) => file.endsWith(".tsx"))
    .map((file) => [parse(file).name, `./src/ui/${file}`]),
);

const SHARED = {
  platform: "node",
  logLevel: "warn",
  transform: {
    target: "node20",
    define: { "process.env.NODE_ENV": '"production"', "process.env.DEV": '"false"' },
  },
  resolve: {
    alias: {
      // yaml's Node build reads the environment at every token, so this takes the one that it exports for other platforms.
      yaml: resolve("node_modules/yaml", yamlPackage.exports["."].default),
      // jsonc-parser's `main` loads its parts in a way that no bundler can follow, so this takes its `module`.
      "jsonc-parser": resolve("node_modules/jsonc-parser", jsoncPackage.module),
    },
  },
} satisfies BuildOptions;

/** Hands the import of an Ink screen to the launcher. */
const screensFromLibrary: Plugin = {
  name: "screens-from-library",
  transform: {
    filter: { id: /src[\\/]cli[\\/]/ },
    handler: (code) => code.replace(/await import\("[./]+\/ui\/([\w-]+)\.js"\)/g, 'await importScreen("$1")'),
  },
};

/** Bundles the binary and the library. Whatever is imported with `import()` becomes a chunk that loads on demand. */
export async function bundle(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  const library = await build({
    ...SHARED,
    input: { index: "./src/index.ts", ...SCREENS },
    // Ink calls React's developer tools only in its own debug mode.
    external: [/devtools(\.js|-core)$/],
    // write-file-atomic salts its temporary names with `__filename`, which ES modules lack.
    transform: { ...SHARED.transform, define: { ...SHARED.transform.define, __filename: "import.meta.url" } },
    output: { dir: join(folder, "lib"), format: "esm", minify: true },
  });
  // CommonJS, because only scripts can run from cached bytecode on Node 20.
  const cli = await build({
    ...SHARED,
    input: "./src/cli/main.ts",
    plugins: [screensFromLibrary],
    output: {
      dir: join(folder, "cli"),
      format: "cjs",
      strict: true,
      // One character past Latin-1 would make V8 decode a chunk slowly, and hold it at twice the size.
      charset: "ascii",
      minify: true,
      dynamicImportInCjs: false,
      entryFileNames: "[name]-[hash].cjs",
      chunkFileNames: "[name]-[hash].cjs",
    },
  });
  const binary = join(folder, "ablint.cjs");
  await build({
    ...SHARED,
    input: "./src/cli/launch.ts",
    transform: { target: "node20", define: { MAIN_CHUNK: JSON.stringify(cli.output[0].fileName) } },
    output: { file: binary, format: "cjs" },
  });
  chmodSync(binary, 0o755);
  writeFileSync(join(folder, "THIRD-PARTY-NOTICES"), notices([library, cli]));
}
