// A table of a sum's letters against the digits, in which the solver crosses off what cannot be.

import { byId } from "./dom.js";
import { cellElement, Grid, write } from "./grid.js";

/** @import {Board, Key, Place, Progress} from "./types.js" */

export class DigitTable {
  /** @param {Board} board @param {() => Progress} progress @param {(changes: Partial<Progress>) => void} change */
  constructor(board, progress, change) {
    this.progress = progress;
    this.change = change;
    this.letters = board.view.panels[0].is_grid ? [] : board.distinct;
    this.digits = [...board.values];
    /** @param {string} text */
    const heading = (text) => cellElement({ role: "printed", text: text.toUpperCase() });
    const rows = this.letters.map((letter) => [heading(letter), ...this.digits.map(() => cellElement({}))]);
    const top = ["", ...this.digits].map(heading);
    this.grid = new Grid([top, ...rows], ([row, column]) => row > 1 && column > 1, "table", "Digits to cross off");
    this.grid.onMove = (_, step) => {
      // An arrow only moves, and a touch also crosses off.
      if (!step) this.#toggle();
    };
    byId("digits").hidden = !this.letters.length;
    byId("digit-table").replaceChildren(this.grid.element);
  }

  /** @param {Place} place */
  #pairAt([row, column]) {
    return [this.letters[row - 2], this.digits[column - 2]];
  }

  get hasFocus() {
    return this.grid.element.contains(document.activeElement);
  }

  /** A digit is crossed off in the cursor's row, and a letter goes to its row. @param {KeyboardEvent} event */
  press({ key }) {
    const [row, column] = this.grid.cursor;
    const [digit, letter] = [this.digits.indexOf(key.toUpperCase()), this.letters.indexOf(key.toLowerCase())];
    if (digit >= 0) this.grid.moveTo([row, digit + 2]);
    if (digit >= 0 || key === " " || key === "Enter") this.#toggle();
    else if (letter >= 0) this.grid.moveTo([letter + 2, column]);
    else return false;
    return true;
  }

  #toggle() {
    const pair = this.#pairAt(this.grid.cursor).join("=");
    const { crossed } = this.progress();
    this.change({ crossed: crossed.includes(pair) ? crossed.filter((each) => each !== pair) : [...crossed, pair] });
  }

  /** @param {Key} key */
  draw(key) {
    const used = this.letters.map((letter) => key[letter]);
    for (const place of this.grid.stops) {
      const [letter, digit] = this.#pairAt(place);
      let [mark, state] = ["", "open"];
      if (key[letter] || used.includes(digit)) [mark, state] = ["·", "taken"];
      if (this.progress().crossed.includes(`${letter}=${digit}`)) [mark, state] = ["×", "crossed off"];
      if (key[letter] === digit) [mark, state] = ["●", "chosen"];
      write(this.grid.at(place), state === "taken" ? "taken" : "solved", "", mark);
      this.grid.at(place).ariaLabel = `${letter.toUpperCase()} as ${digit}: ${state}`;
    }
  }
}
