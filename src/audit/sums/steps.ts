// The parts from which the query is put together.
/** By name, what one step selects. */
export type Select = Record<string, string>;

/** The steps, each of which reads the names of the one before. */
export interface Steps {
  /** Of the whole table, for `runs` to read. */
  whole: Select;
  runs: Select;
  units: Select;
  values: Select;
  centres: Select;
  /** The last step groups by `groups`, and selects those and `sums`. */
  groups: Select;
  sums: Select;
  /** Conditions on a row. */
  unreadable: string[];
}

/** An aggregate over one unit's rows. */
export type Over = (kind: "SUM" | "MIN" | "MAX" | "AVG" | "COUNT", sql: string) => string;

export function flag(condition: string): string {
  return `CASE WHEN ${condition} THEN 1 ELSE 0 END`;
}

/** How many runs meet a condition, and how many units have one that does. */
export function addCount(
  { runs, units, values, sums }: Steps,
  name: string,
  condition: string,
  over: Over,
): void {
  runs[name] = flag(condition);
  units[name] = over("SUM", name);
  values[name] = name;
  sums[`${name}_runs`] = `SUM(${name})`;
  sums[`${name}_units`] = `SUM(${flag(`${name} > 0`)})`;
}
