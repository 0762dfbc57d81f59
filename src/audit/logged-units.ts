// Which of the design's units and clusters each row belongs to.
import { InputError } from "../common/errors.js";
import { code, pluralOf } from "../common/words.js";
import type { Design, Unit } from "../design/model.js";
import { stratifiesByOuter } from "../schedule/unit-groups.js";
import type { Structure } from "../planning/model.js";
import type { LoggedUnits } from "./context.js";
import type { Labels, RunTable } from "../logs/run-table.js";
import { logName } from "../logs/unknown-column.js";
import { Texts } from "../logs/texts.js";
import { unpacked } from "../logs/table/labels.js";
import { withTwinsJoined } from "./twin-ids.js";

export function loggedUnits(design: Design, structure: Structure, table: RunTable): LoggedUnits {
  const { units, outer, inner } = design;
  if (units !== null) return listedUnits(design, units, unpacked(table.unit));
  const needsOuter = structure.level === "outer" || stratifiesByOuter(design);
  const { twins, ...logged } = withTwinsJoined(table.unit);
  if (outer && table.outer) return { ...nestedUnits(logged, table.outer, needsOuter), twins };
  if (outer && needsOuter)
    throw new InputError(
      `${logName(table)}: no column says which ${outer.name} each ${inner.name} belongs to, and the analysis compares by ${pluralOf(outer.name)}\n` +
        `Add a column ${code(outer.name)}, or name it with ${code(`columns: {${outer.name}: NAME}`)} under \`results\`.`,
    );
  return { ...asLogged(logged), twins };
}

export function asLogged({ names, codes }: Labels<Texts>): LoggedUnits {
  return {
    ids: names,
    ofRow: codes,
    isRowEach: names.length === codes.length,
    known: names.length,
    clusters: null,
  };
}

function listedUnits({ outer }: Design, units: Unit[], logged: Labels): LoggedUnits {
  const positions = positionsOf(units.map(({ id }) => id).concat(logged.names));
  const numbers = logged.names.map((id) => positions.get(id));
  const holders = outer ? units.map(({ attributes }) => String(attributes[outer.name])) : [];
  const clusters = positionsOf(holders);
  return {
    ids: Texts.of(positions.keys()),
    ofRow: logged.codes.map((label) => numbers[label] ?? -1),
    known: units.length,
    clusters: outer && { ids: [...clusters.keys()], ofUnit: holders.map((id) => clusters.get(id)!) },
  };
}

function positionsOf(ids: string[]): Map<string, number> {
  const positions = new Map<string, number>();
  for (const id of ids) if (!positions.has(id)) positions.set(id, positions.size);
  return positions;
}

/** A log's own ids may start again in each cluster. */
function nestedUnits(inner: Labels<Texts>, outer: Labels, needsOuter: boolean): LoggedUnits {
  const numbers = new Map<number, number>();
  const ids = new Texts();
  const ofUnit: number[] = [];
  const ofRow = inner.codes.map((label, row) => {
    const holder = outer.codes[row]!;
    if (label === -1 || (holder === -1 && needsOuter)) return -1;
    const key = holder * inner.names.length + label;
    if (!numbers.has(key)) {
      numbers.set(key, ids.push(inner.names.get(label)!) - 1);
      ofUnit.push(holder);
    }
    return numbers.get(key)!;
  });
  return { ids, ofRow, known: ids.length, clusters: { ids: outer.names, ofUnit } };
}
