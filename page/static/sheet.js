// The puzzle as its solver writes in it: the grid or the sum, the key strip, and the values to choose from.

import { DigitTable } from "./digit-table.js";
import { button, byId, fillKeypad } from "./dom.js";
import { cellElement, Grid, includes, indexIn, write } from "./grid.js";

/** @import {Board, Entry, Key, Panel, Place, Progress, Subject} from "./types.js" */

/** How a panel is drawn. @param {Panel} panel */
export function lookOf(panel) {
  if (panel.is_grid) return "squares";
  return panel.rows.length > 1 ? "sum" : "sum one-line";
}

/** @param {Entry} entry */
const runsDown = ({ cells }) => cells[0][0] !== cells[1][0];

export class Sheet {
  /** Pairs such as "s=8" that a check has found wrong. Each is marked whenever it is written. @type {Set<string>} */
  #wrong = new Set();
  /** @type {Subject} */
  #lit = { cells: [], symbols: [] };
  #isDown = false;
  /** The cells that have been typed since the cursor was last put anywhere, and what each held. @type {[Place, string][]} */
  #trail = [];

  /** @param {Board} board @param {() => Progress} progress @param {(changes: Partial<Progress>) => void} change */
  constructor(board, progress, change) {
    this.board = board;
    this.progress = progress;
    this.change = change;
    this.panel = board.view.panels[0];
    this.noun = this.panel.is_grid ? "letter" : "digit";
    const cells = this.panel.rows.map((row) => row.map(cellElement));
    this.grid = new Grid(cells, (place) => Boolean(this.#symbolAt(place)), lookOf(this.panel), "The puzzle");
    this.grid.onMove = (isAgain, step) => {
      // An arrow sets the direction, and a second touch on a cell turns it.
      if (step) this.#isDown = step[0] !== 0;
      else if (isAgain) this.#isDown = !this.#isDown;
      this.#trail = [];
      this.draw();
    };
    byId("grid").replaceChildren(this.grid.element);

    this.strip = new Grid([board.distinct.map(() => cellElement({}))], () => true, "strip", "The key");
    this.strip.onMove = () => this.#goTo(board.distinct[this.strip.cursor[1] - 1]);
    byId("strip").replaceChildren(this.strip.element);

    this.keys = [...board.values].map((value) => button(value, () => this.type(value)));
    fillKeypad(byId("values"), [...this.keys, button("Rub out", () => this.#rubOut(), { class: "wide" })]);
    byId("values").classList.toggle("few", this.keys.length <= 12);
    byId("values").ariaLabel = `The ${this.noun}s`;

    this.table = new DigitTable(board, progress, change);
    this.draw();
  }

  /** @param {Place} place */
  #symbolAt([row, column]) {
    return this.panel.rows[row - 1][column - 1].symbol;
  }

  /** What the user has written, for the symbols that are theirs to write. @returns {Key} */
  get letters() {
    const { symbols, givens, values } = this.board;
    const pairs = Object.entries(this.progress().letters).filter(([, value]) => values.includes(value));
    return Object.fromEntries(pairs.filter(([symbol]) => symbols.includes(symbol) && !givens[symbol]));
  }

  /** Likewise, since an edit may have taken a letter out of the sum, or lowered its base. */
  get crossed() {
    const { symbols, values } = this.board;
    return this.progress().crossed.filter((pair) => {
      const [symbol, value] = pair.split("=");
      return symbols.includes(symbol) && values.includes(value);
    });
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
    this.#trail = [];
    this.draw();
  }

  /** False for a key that means nothing here. @param {KeyboardEvent} event */
  press(event) {
    if (this.table.hasFocus) return this.table.press(event);
    if (this.grid.pressArrow(event)) return true;
    const { key } = event;
    // An accent that the puzzle's language does not write is left off.
    const typed = [key.toUpperCase(), key.toUpperCase().normalize("NFD")[0]];
    const value = key.length === 1 && typed.find((each) => this.board.values.includes(each));
    const isInGrid = this.grid.element.contains(document.activeElement);
    if (value) {
      this.type(value);
    } else if (key === "Backspace") {
      this.#rubOut();
    } else if (key === "Delete") {
      this.fill({ [this.#symbolAt(this.grid.cursor)]: "" });
    } else if (isInGrid && (key === " " || key === "Enter")) {
      this.grid.onMove(true, null);
    } else if (this.board.symbols.includes(key.toLowerCase()) && !this.panel.is_grid) {
      this.#goTo(key.toLowerCase());
    } else {
      return false;
    }
    return true;
  }

  /** Along the entry, or in a sum in reading order. @param {number} by */
  #along(by) {
    const cells = this.panel.is_grid ? (this.entry?.cells ?? []) : this.grid.stops;
    const next = cells[indexIn(cells, this.grid.cursor) + by];
    const isInStrip = this.strip.element.contains(document.activeElement);
    if (next && !isInStrip) this.grid.moveTo(next);
  }

  /** At the cursor. @param {string} value */
  type(value) {
    const place = this.grid.cursor;
    const symbol = this.#symbolAt(place);
    this.#trail.push([place, this.letters[symbol] ?? ""]);
    this.#along(1);
    this.#write({ [symbol]: value });
  }

  /** Straight after typing, it takes back what was typed. */
  #rubOut() {
    const [place, before] = this.#trail.pop() ?? [null, ""];
    if (place) this.grid.moveTo(place);
    else if (!this.letters[this.#symbolAt(this.grid.cursor)]) this.#along(-1);
    this.#write({ [this.#symbolAt(this.grid.cursor)]: before });
  }

  /** For letters that are not typed. An empty value rubs out. @param {Key} key */
  fill(key) {
    this.forgetTyping();
    this.#write(key);
  }

  forgetTyping() {
    this.#trail = [];
  }

  /** @param {Key} key */
  #write(key) {
    const writable = Object.entries(key).filter(([symbol]) => !this.board.givens[symbol]);
    const pairs = Object.entries({ ...this.progress().letters, ...Object.fromEntries(writable) });
    this.change({ letters: Object.fromEntries(pairs.filter(([, value]) => value)) });
  }

  /** Writes a word into the entry. @param {string} word @param {Place[]} cells */
  spell(word, cells) {
    this.fill(Object.fromEntries(cells.map((cell, i) => [this.#symbolAt(cell), word[i]])));
  }

  /** @param {Key} judged The letters that were checked. @param {string[]} wrong */
  markWrong(judged, wrong) {
    for (const [symbol, value] of Object.entries(judged)) {
      if (wrong.includes(symbol)) this.#wrong.add(`${symbol}=${value}`);
      else this.#wrong.delete(`${symbol}=${value}`);
    }
  }

  forgetWrong() {
    this.#wrong.clear();
  }

  /** @param {Subject} subject */
  light(subject) {
    // A sum's cells are places in its text, which is not how it is set out.
    this.#lit = this.panel.is_grid && subject.cells.length ? { ...subject, symbols: [] } : { ...subject, cells: [] };
    this.draw();
  }

  /** Moves the cursor to what is lit. */
  goToLight() {
    const { cells, symbols } = this.#lit;
    const [first, second] = cells.filter((cell) => this.grid.at(cell) && this.#symbolAt(cell));
    if (!first) return this.#goTo(symbols[0]);
    this.grid.moveTo(first);
    this.#trail = [];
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
      const isWrong = this.#wrong.has(`${symbol}=${value}`);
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
    this.table.draw(key);
  }
}
