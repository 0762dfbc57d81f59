// Tells one JSON document from JSON Lines, and hands either to its tool's reader or that of tables.
import { InputError } from "../../common/errors.js";
import { isObject } from "../../common/json.js";
import { isMap, readDocument, textOf } from "../text/json-document.js";
import { scanJson } from "../text/json-scan.js";
import { LONGEST_SEARCHED, jsonError, linesOf, parseJson, tryJson } from "../text/json-text.js";
import { bytesIn, bytesOf } from "../text/log-file.js";
import type { JsonLine, Log, ToolFile } from "./format.js";
import { addDocument, addLines } from "./json-table.js";
import { DOCUMENT_FORMATS, LINE_FORMATS } from "./tools.js";

export async function openJson(file: ToolFile): Promise<Log> {
  const source = bytesOf(file);
  const scan = scanJson(source);
  const first =
    scan.secondLine === null
      ? await readDocument(source, scan)
      : await parseJson(textOf(source, 0, scan.secondLine), file.name);
  const lineFormat =
    isMap(first) && scan.startsOnOneLine && LINE_FORMATS.find((each) => each.recognises(first));
  if (lineFormat)
    return {
      kind: "tool",
      runs: await lineFormat.runs(oneByOne(batchesOf(file, scan.newline, lineFormat.survivesKill)), file),
    };
  if (scan.secondLine !== null)
    return { kind: "table", addTo: (sheet) => addLines(batchesOf(file, scan.newline), file, sheet) };
  const format = DOCUMENT_FORMATS.find((each) => each.recognises(first));
  if (format) return { kind: "tool", runs: await format.runs(first, file) };
  return { kind: "table", addTo: (sheet) => addDocument(first, file, sheet) };
}

async function* batchesOf(file: ToolFile, newline: string, survivesKill = false): AsyncGenerator<JsonLine[]> {
  for await (const batch of linesOf(file, newline)) {
    const lines: JsonLine[] = [];
    for (const { text, number, ended } of batch) {
      // The scan refuses a line that would fill the memory.
      if (text.length > LONGEST_SEARCHED)
        scanJson(bytesIn(Buffer.from(text), `${file.name}, line ${number}`));
      const value = tryJson(text);
      if (isObject(value)) lines.push({ value, number });
      else if (value !== undefined)
        throw new InputError(`${file.name}, line ${number}: each line must be one JSON object`);
      else if (ended || !survivesKill) throw await jsonError(text, file.name, number);
    }
    yield lines;
  }
}

async function* oneByOne(batches: AsyncIterable<JsonLine[]>): AsyncGenerator<JsonLine> {
  for await (const batch of batches) yield* batch;
}
