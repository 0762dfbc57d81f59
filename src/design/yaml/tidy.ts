// Turns what was written into plain data, reading each value the way its place in the schema calls for.
import { type Json, type JsonObject, type Scalar, setOwn } from "../../common/json.js";
import { parseNumber, parseQuantity, parseShare } from "../quantity.js";
import type { Shape } from "./shape.js";
import type { Written, WrittenScalar } from "./tree.js";

/** Each gives the plain value, or null if the text is not spelt its way. The names are the schema's. */
const SPELLINGS: Record<string, (written: WrittenScalar, shape: Shape) => Scalar> = {
  writtenWithCapitals: ({ spelling }, shape) =>
    shape.form("string")?.enum?.find((word) => word === spelling.toLowerCase()) ?? null,
  writtenYesOrNo: ({ spelling }) =>
    /^(yes|true|no|false)$/i.test(spelling) ? /^[yt]/i.test(spelling) : null,
  writtenAsName: ({ spelling }) => spelling,
  writtenLabel: ({ value, spelling }) =>
    typeof value === "number" && String(value) !== spelling ? spelling : null,
  writtenNumber: ({ spelling }) => parseNumber(spelling),
  writtenPercentage: ({ spelling }) => parseShare(spelling),
  writtenMoney: ({ spelling }) => parseNumber(spelling.replace(/^[$€£¥]/, "")),
  writtenPoints: ({ spelling }) => {
    const quantity = parseQuantity(spelling);
    return quantity?.spelling === "points" ? quantity.value : null;
  },
};

export function tidy(written: Written, shape: Shape): Json {
  if (written.kind === "scalar") return tidyScalar(written, shape);
  if (written.kind === "list") return written.items.map((item) => tidy(item, shape.child(0)));
  const map: JsonObject = {};
  written.entries.forEach((entry, key) => {
    if (shape.closed && key.startsWith("x-")) return;
    const value = tidy(entry.value, shape.child(key));
    // A key with nothing after it is as good as left out.
    if (value !== null || !shape.keys.includes(key)) setOwn(map, key, value);
  });
  return map;
}

function tidyScalar(written: WrittenScalar, shape: Shape): Scalar {
  const { value, spelling } = written;
  if (value === null) return null;
  // As a count, `1.000` is one in some countries and a thousand in others; kept as text, it is refused.
  if (shape.form("integer") && /^\d{1,3}\.\d{3}$/.test(spelling)) return spelling;
  for (const name of shape.spellings) {
    const plain = SPELLINGS[name]?.(written, shape) ?? null;
    if (plain !== null) return plain;
  }
  if (typeof value !== "number") return value;
  const isOpenEnd = Math.abs(value) === Infinity && shape.form("null") && !shape.form("string");
  if (isOpenEnd) return null;
  const lostDigits = !Number.isSafeInteger(value) && /^-?\d+$/.test(spelling);
  return Number.isFinite(value) && !lostDigits ? value : spelling;
}
