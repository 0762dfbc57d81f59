export type Scalar = string | number | boolean | null;
export type Json = Scalar | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The leaves of nested maps by dotted name. A list is a leaf. */
export function flatten(
  object: JsonObject,
  prefix = "",
  leaves = new Map<string, Json>(),
): Map<string, Json> {
  for (const [key, value] of Object.entries(object)) {
    if (isObject(value)) flatten(value, `${prefix}${key}.`, leaves);
    else leaves.set(prefix + key, value);
  }
  return leaves;
}

/** Text as it is, and any other value as JSON. */
export function asText(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A list or a map as its JSON text. */
export function asScalar(value: Json): Scalar {
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
}

export function mapValues<Keyed extends object, To>(
  map: Keyed,
  change: (value: Required<Keyed>[keyof Keyed], key: string) => To,
): { [Key in keyof Keyed]: To } {
  const changed = {};
  for (const key of Object.keys(map)) setOwn(changed, key, change(map[key as keyof Keyed], key));
  return changed as { [Key in keyof Keyed]: To };
}

export function filterEntries(map: JsonObject, keeps: (value: Json, key: string) => boolean): JsonObject {
  const kept = {};
  for (const key of Object.keys(map)) if (keeps(map[key]!, key)) setOwn(kept, key, map[key]);
  return kept;
}

/** Several times as quick as `Object.fromEntries`, and as safe with a key that a user chose. */
export function setOwn<Value>(map: Record<string, Value>, key: string, value: Value): void {
  if (key === "__proto__")
    Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
  else map[key] = value;
}
