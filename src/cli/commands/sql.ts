import type { Command } from "commander";
import { type SqlOptions, sql } from "../../api/sql.js";
import { formatOption, print, printJson } from "../output.js";

export function define(command: Command): void {
  command
    .description("write the query that sums a design's results in a database, for `analyze`")
    .argument("<design>", "the design file")
    .requiredOption("--from <table>", "the table or view with one row a run, such as shop.events")
    .option("--time <column>", "the column that dates a run")
    .option("--until <time>", "with `traffic.days`: leave out the runs from this time on")
    .option("--text <columns>", "the columns of `adjust_for` that hold text or booleans")
    .option("--flags <columns>", "the columns that say what befell a run, such as error,status, or `none`")
    .addOption(formatOption("text", "json"))
    .action(async (path: string, { format, ...options }: SqlOptions & { format: string }) => {
      const query = await sql(path, options);
      if (format === "json") printJson({ version: 1, query });
      else print(query);
    });
}
