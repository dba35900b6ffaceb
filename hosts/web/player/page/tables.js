// Finding the tables in a transcript. They are padded into columns for a terminal, which is wider than the page's.

/** @import { Paragraph } from "../types.js" */

const LABEL = /^\S.*? {2,}(?=\S)/u;

/**
 * The padded label of each paragraph that is a row of a table, as those of `help` are. A map's rows do not line up so.
 * @param {Paragraph[]} paragraphs
 */
export function rowLabelsOf(paragraphs) {
  /** @type {Paragraph[][]} */
  const blocks = [[]];
  for (const paragraph of paragraphs) {
    if (paragraph.tone === "entry") blocks[blocks.length - 1].push(paragraph);
    else blocks.push([]);
  }
  const labelOf = (/** @type {Paragraph} */ { text }) => text.match(LABEL)?.[0] ?? "";
  const widthOf = (/** @type {Paragraph} */ row) => [...labelOf(row)].length;
  const tables = blocks.filter((rows) => rows.every((row) => widthOf(row) > 0 && widthOf(row) === widthOf(rows[0])));
  return new Map(tables.flat().map((row) => [row, labelOf(row)]));
}
