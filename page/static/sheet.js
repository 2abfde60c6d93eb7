// The puzzle as its solver writes in it: the grid or the sum, the key strip, and the values to choose from.

import { DigitTable } from "./digit-table.js";
import { button, byId, fillKeypad } from "./dom.js";
import { cellElement, Grid, includes, indexIn, write } from "./grid.js";
import * as works from "./works.js";

/** @import {Board, Entry, Key, Panel, Place, Subject, Work} from "./types.js" */

/** How a panel is drawn. @param {Panel} panel */
export function lookOf(panel) {
  if (panel.is_grid) return "squares";
  return panel.rows.length > 1 ? "sum" : "sum one-line";
}

/** @param {Entry} entry */
const runsDown = ({ cells }) => cells[0][0] !== cells[1][0];

export class Sheet {
  /** Told after the user has written or rubbed out. */
  onWrite = () => {};
  /** @type {string[]} */
  #wrong = [];
  /** @type {Subject} */
  #lit = { cells: [], symbols: [] };
  #isDown = false;

  /** @param {Work} work @param {Board} board @param {() => void} undo */
  constructor(work, board, undo) {
    this.work = work;
    this.board = board;
    this.panel = board.view.panels[0];
    this.noun = this.panel.is_grid ? "letter" : "digit";
    const cells = this.panel.rows.map((row) => row.map(cellElement));
    this.grid = new Grid(cells, (place) => Boolean(this.#symbolAt(place)), lookOf(this.panel), "The puzzle");
    this.grid.onMove = (isAgain, step) => {
      // An arrow sets the direction, and a second touch on a cell turns it.
      if (step) this.#isDown = step[0] !== 0;
      else if (isAgain) this.#isDown = !this.#isDown;
      this.draw();
    };
    byId("grid").replaceChildren(this.grid.element);

    this.strip = new Grid([board.distinct.map(() => cellElement({}))], () => true, "strip", "The key");
    this.strip.onMove = () => this.#goTo(board.distinct[this.strip.cursor[1] - 1]);
    byId("strip").replaceChildren(this.strip.element);

    this.keys = [...board.values].map((value) => button(value, () => this.type(value)));
    this.undoKey = button("Undo", undo, { class: "wide" });
    fillKeypad(byId("values"), [...this.keys, button("Rub out", () => this.type(""), { class: "wide" }), this.undoKey]);
    byId("values").ariaLabel = `The ${this.noun}s`;

    this.table = new DigitTable(work, board, !this.panel.is_grid);
    this.draw();
  }

  /** @param {Place} place */
  #symbolAt([row, column]) {
    return this.panel.rows[row - 1][column - 1].symbol;
  }

  /** What the user has written, for the symbols that are theirs to write. @returns {Key} */
  get letters() {
    const { symbols, givens } = this.board;
    const pairs = Object.entries(this.work.letters);
    return Object.fromEntries(pairs.filter(([symbol]) => symbols.includes(symbol) && !givens[symbol]));
  }

  /** The one through the cursor, the way that the user is going if there are two. */
  get entry() {
    const through = this.board.entries.filter(({ cells }) => includes(cells, this.grid.cursor));
    return through.find((entry) => runsDown(entry) === this.#isDown) ?? through.at(0);
  }

  /** @param {string} symbol */
  #goTo(symbol) {
    const place = this.grid.stops.find((stop) => this.#symbolAt(stop) === symbol);
    if (place) this.grid.moveTo(place);
    this.draw();
  }

  /** False for a key that means nothing here. @param {KeyboardEvent} event */
  press(event) {
    const { key } = event;
    // An accent that the puzzle's language does not write is left off.
    const typed = [key.toUpperCase(), key.toUpperCase().normalize("NFD")[0]];
    const value = key.length === 1 && typed.find((each) => this.board.values.includes(each));
    const isInGrid = this.grid.element.contains(document.activeElement);
    if (value) {
      this.type(value);
    } else if (key === "Backspace" || key === "Delete") {
      if (key === "Backspace" && !this.letters[this.#symbolAt(this.grid.cursor)]) this.#along(-1);
      this.type("");
    } else if (isInGrid && (key === " " || key === "Enter")) {
      this.grid.onMove(true, null);
    } else if (this.board.symbols.includes(key.toLowerCase()) && !this.panel.is_grid) {
      this.#goTo(key.toLowerCase());
    } else {
      return false;
    }
    return true;
  }

  /** @param {number} by */
  #along(by) {
    const cells = this.entry?.cells ?? [];
    const next = cells[indexIn(cells, this.grid.cursor) + by];
    const isInStrip = this.strip.element.contains(document.activeElement);
    if (next && !isInStrip) this.grid.moveTo(next);
  }

  /** At the cursor. An empty value rubs out. @param {string} value */
  type(value) {
    const symbol = this.#symbolAt(this.grid.cursor);
    if (value) this.#along(1);
    this.fill({ [symbol]: value });
  }

  /** @param {Key} key */
  fill(key) {
    const writable = Object.keys(key).filter((symbol) => !this.board.givens[symbol]);
    const changed = writable.filter((symbol) => key[symbol] !== (this.letters[symbol] ?? ""));
    if (changed.length) {
      const pairs = Object.entries({ ...this.letters, ...key });
      works.change(this.work, { letters: Object.fromEntries(pairs.filter(([, value]) => value)) });
      this.#wrong = this.#wrong.filter((symbol) => !changed.includes(symbol));
    }
    this.draw();
    if (changed.length) this.onWrite();
  }

  /** Writes a word into the entry. @param {string} word @param {Place[]} cells */
  spell(word, cells) {
    this.fill(Object.fromEntries(cells.map((cell, i) => [this.#symbolAt(cell), word[i]])));
  }

  /** @param {Subject} subject @param {string[]} wrong */
  light(subject, wrong = this.#wrong) {
    // A sum's cells are places in its text, which is not how it is set out.
    this.#lit = this.panel.is_grid && subject.cells.length ? { ...subject, symbols: [] } : { ...subject, cells: [] };
    this.#wrong = wrong;
    this.draw();
  }

  /** Moves the cursor to what is lit. */
  goToLight() {
    const { cells, symbols } = this.#lit;
    const [first, second] = cells.filter((cell) => this.grid.at(cell) && this.#symbolAt(cell));
    if (!first) return this.#goTo(symbols[0]);
    this.grid.moveTo(first);
    if (second) this.#isDown = first[1] === second[1];
    this.draw();
  }

  draw() {
    const { board, grid } = this;
    const key = { ...this.letters, ...board.givens };
    const used = board.distinct.map((symbol) => key[symbol]);
    const current = this.#symbolAt(grid.cursor);

    /** @param {HTMLElement} cell @param {string} symbol @param {string} where */
    const drawCell = (cell, symbol, where) => {
      const value = key[symbol] ?? "";
      const isTwice =
        Boolean(value) && board.distinct.includes(symbol) && used.indexOf(value) !== used.lastIndexOf(value);
      const isWrong = this.#wrong.includes(symbol);
      let role = value ? "solved" : "hidden";
      if (isWrong) role = "wrong";
      if (board.givens[symbol]) role = "given";
      write(cell, role, symbol.toUpperCase(), value);
      cell.classList.toggle("twice", isTwice);
      cell.classList.toggle("same", symbol === current);
      const marks = [role === "given" && "given", isWrong && "wrong", isTwice && "used twice"].filter(Boolean);
      cell.ariaLabel = [`${where}${symbol.toUpperCase()} is ${value || "empty"}`, ...marks].join(", ");
    };

    const entryCells = this.entry?.cells ?? [];
    for (const place of grid.stops) {
      const [cell, symbol] = [grid.at(place), this.#symbolAt(place)];
      drawCell(cell, symbol, `Row ${place[0]}, column ${place[1]}: `);
      const isLit = this.#lit.symbols.includes(symbol) || includes(this.#lit.cells, place);
      cell.classList.toggle("lit", isLit);
      cell.classList.toggle("in-entry", includes(entryCells, place));
    }
    grid.current.ariaDescription = this.entry?.where ?? null;
    for (const [i, symbol] of board.distinct.entries()) drawCell(this.strip.rows[0][i], symbol, "");
    for (const [i, element] of this.keys.entries()) {
      const isUsed = used.includes(board.values[i]);
      element.classList.toggle("used", isUsed);
      element.ariaLabel = `${board.values[i]}, ${isUsed ? "used" : "unused"}`;
    }
    this.undoKey.ariaDisabled = String(!this.work.earlier.length);
    this.table.draw(key);
  }
}
