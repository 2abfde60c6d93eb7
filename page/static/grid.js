// Rows of cells with a cursor, which a finger, a mouse and the arrow keys all move.

import { make } from "./dom.js";

/** @import {Cell, Place} from "./types.js" */

/** @type {Record<string, Place>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Place} one @param {Place} other */
export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

/** -1 if it is not among them. @param {Place[]} places @param {Place} place */
export const indexIn = (places, place) => places.findIndex((each) => isSame(each, place));

/** @param {Place[]} places @param {Place} place */
export const includes = (places, place) => indexIn(places, place) >= 0;

/** A cell with a place for its symbol and one for its value. @param {Partial<Cell>} cell */
export function cellElement(cell) {
  const element = make("div", { class: "cell", role: "gridcell" }, make("small"), make("span"));
  if (cell.role === "block") element.ariaLabel = "Block";
  element.classList.toggle("bar-right", Boolean(cell.bar_right));
  element.classList.toggle("bar-below", Boolean(cell.bar_below));
  write(element, cell.role ?? "hidden", "", cell.role === "rule" ? "" : (cell.text ?? ""));
  return element;
}

/** @param {HTMLElement} element @param {string} role @param {string} symbol @param {string} value */
export function write(element, role, symbol, value) {
  element.dataset.role = role;
  // The third blank of a sum is called ?3, and shows only its number.
  const isBlank = /^\?\d/.test(symbol);
  element.classList.toggle("blank", isBlank);
  element.children[0].textContent = isBlank ? symbol.slice(1) : symbol;
  element.children[1].textContent = value;
}

/** A sum on one line breaks between its words, and each equation of a system starts anew. @param {HTMLElement[]} cells */
function inWords(cells) {
  /** @type {HTMLElement[]} */
  const words = [];
  let text = "";
  for (const cell of cells) {
    text += cell.textContent;
    // The second half of a sign such as && or <= stays with the first.
    const isSign = cell.dataset.role === "printed" && /[\p{L}\p{N} ][^\p{L}\p{N}]$/u.test(text);
    if (!words.length || isSign || cell.dataset.role === "space") words.push(make("div", { class: "word" }));
    words.at(-1)?.append(cell);
    if (/(;|&&)$/.test(text)) words.push(make("i", { class: "new-line" }), make("div", { class: "word" }));
  }
  return words;
}

/** @param {HTMLElement[][]} rows @param {string} look @param {string} label */
export function gridElement(rows, look, label) {
  const lines = rows.map((row) => make("div", { role: "row" }, ...(look.includes("one-line") ? inWords(row) : row)));
  const element = make("div", { role: "grid", class: `grid ${look}`, "aria-label": label }, ...lines);
  element.style.setProperty("--columns", String(Math.max(...rows.map((row) => row.length))));
  element.style.setProperty("--rows", String(rows.length));
  return element;
}

export class Grid {
  /** Told of each touch or arrow key. `step` is the arrow's, or null. @type {(isAgain: boolean, step: Place | null) => void} */
  onMove = () => {};
  // The cursor starts somewhere, but a first touch there is not a second one.
  #hasMoved = false;

  /**
   * @param {HTMLElement[][]} rows
   * @param {(place: Place) => boolean} isStop Whether the cursor may rest there.
   * @param {string} look
   * @param {string} label
   */
  constructor(rows, isStop, look, label) {
    this.rows = rows;
    this.element = gridElement(rows, look, label);
    this.stops = rows.flatMap((row, i) => row.map((_, j) => /** @type {Place} */ ([i + 1, j + 1]))).filter(isStop);
    this.cursor = this.stops[0];
    for (const place of this.stops) {
      this.at(place).tabIndex = -1;
      this.at(place).onclick = () => this.#moveByHand(place, null);
    }
    if (this.cursor) this.moveTo(this.cursor);
    this.#hasMoved = false;
    this.element.addEventListener("keydown", (event) => this.pressArrow(event));
  }

  /** False for any other key. @param {KeyboardEvent} event */
  pressArrow(event) {
    const step = ARROWS[event.key];
    if (!step || event.altKey || event.metaKey) return false;
    event.preventDefault();
    this.current.focus({ preventScroll: true });
    this.#moveByHand(this.#beyond(step), step);
    return true;
  }

  /** @param {Place} place */
  at([row, column]) {
    return this.rows[row - 1]?.[column - 1];
  }

  /** The cursor's cell. */
  get current() {
    return this.at(this.cursor);
  }

  /** Only the cursor's cell is a stop for the Tab key. The focus follows if it was in the grid. @param {Place} place */
  moveTo(place) {
    const hadFocus = this.element.contains(document.activeElement);
    this.current.tabIndex = -1;
    this.current.removeAttribute("aria-selected");
    this.cursor = place;
    this.#hasMoved = true;
    this.at(place).tabIndex = 0;
    this.at(place).setAttribute("aria-selected", "true");
    if (hadFocus) this.at(place).focus({ preventScroll: true });
    this.current.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** To the next stop in reading order, or the one before. @param {number} by */
  advance(by) {
    this.moveTo(this.stops[indexIn(this.stops, this.cursor) + by] ?? this.cursor);
  }

  /** @param {Place} place @param {Place | null} step */
  #moveByHand(place, step) {
    const isAgain = this.#hasMoved && isSame(place, this.cursor);
    this.moveTo(place);
    this.onMove(isAgain, step);
  }

  /** The nearest stop that way: in line with the cursor if there is one, since a sum's rows are ragged. @param {Place} step */
  #beyond([down, right]) {
    const [row, column] = this.cursor;
    /** @param {Place} place */
    const ahead = ([r, c]) => (r - row) * down + (c - column) * right;
    /** @param {Place} place */
    const aside = ([r, c]) => Math.abs((r - row) * right) + Math.abs((c - column) * down);
    const reachable = this.stops.filter((place) => ahead(place) > 0 && (down || !aside(place)));
    reachable.sort((one, other) => aside(one) - aside(other) || ahead(one) - ahead(other));
    return reachable[0] ?? this.cursor;
  }
}
