import { zip } from "./zip.js";

export function workbook(sheets: Record<string, unknown[][] | string>) {
  const cell = (value: unknown, place: string) =>
    typeof value === "number"
      ? `<c r="${place}"><v>${value}</v></c>`
      : `<c r="${place}" t="inlineStr"><is><t>${String(value)}</t></is></c>`;
  const row = (cells: unknown[], index: number) =>
    `<row r="${index + 1}">${cells.map((value, column) => cell(value, "ABCD".charAt(column) + (index + 1))).join("")}</row>`;
  const each = (xml: (id: number, title: string) => string) =>
    Object.keys(sheets)
      .map((title, index) => xml(index + 1, title))
      .join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  return zip([
    {
      name: "xl/workbook.xml",
      content: `<workbook xmlns:r="${type}"><sheets>${each((id, title) => `<sheet name="${title}" sheetId="${id}" r:id="r${id}"/>`)}</sheets></workbook>`,
    },
    {
      name: "xl/_rels/workbook.xml.rels",
      content: `<Relationships>${each((id) => `<Relationship Id="r${id}" Type="${type}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}</Relationships>`,
    },
    ...Object.values(sheets).map((data, index) => ({
      name: `xl/worksheets/sheet${index + 1}.xml`,
      content: `<worksheet><sheetData>${typeof data === "string" ? data : data.map(row).join("")}</sheetData></worksheet>`,
    })),
  ]);
}
