// A grid's numbers while they are typed. Each function gives new rows, and leaves the old as they were.

/** @import {Board, Draft, Place} from "./types.js" */

export const BLOCK = "#";

/** @param {Board} board @returns {Draft} */
export function draftOf(board) {
  const starters = Object.entries(board.givens).map((pair) => pair.join("="));
  return {
    rows: board.view.panels[0].rows.map((row) => row.map((cell) => cell.symbol || BLOCK)),
    starters: starters.join(" "),
    lang: board.lang,
    doubts: board.reading ? [...board.reading.doubtful, ...board.reading.mended] : [],
  };
}

/** @param {string[][]} rows @returns {Place[]} */
export const emptyCells = (rows) =>
  rows.flatMap((row, i) => row.flatMap((text, j) => (text ? [] : [/** @type {Place} */ ([i + 1, j + 1])])));

/** Each cell keeps its row and column. @param {string[][]} rows @param {number} height @param {number} width */
export const resized = (rows, height, width) =>
  Array.from({ length: height }, (_, i) => Array.from({ length: width }, (_, j) => rows[i]?.[j] ?? ""));

/** The cells in reading order, in rows of a width. @param {string[]} cells @param {number} height @param {number} width */
export const flowed = (cells, height, width) =>
  Array.from({ length: height }, (_, i) => Array.from({ length: width }, (_, j) => cells[i * width + j] ?? ""));

/**
 * Takes cells out at a place and puts others in. Those after them move along in reading order.
 * @param {string[][]} rows
 * @param {Place} place
 * @param {number} taken
 * @param {string[]} added
 */
export function spliced(rows, [row, column], taken, added) {
  const cells = rows.flat();
  cells.splice((row - 1) * rows[0].length + column - 1, taken, ...added);
  return flowed(cells, rows.length, rows[0].length);
}

/** Null unless it is all numbers and blocks. @param {string} text */
export function cellsIn(text) {
  const cells = text.match(/\d+|[^\s,;]/g) ?? [];
  if (!cells.every((cell) => /^(\d\d?|[.#])$/.test(cell))) return null;
  return cells.map((cell) => (Number(cell) ? String(Number(cell)) : BLOCK));
}
