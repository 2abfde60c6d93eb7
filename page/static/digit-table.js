// A table of a sum's letters against the digits, in which the solver crosses off what cannot be.

import { byId } from "./dom.js";
import { cellElement, Grid, write } from "./grid.js";
import * as works from "./works.js";

/** @import {Board, Key, Place, Work} from "./types.js" */

export class DigitTable {
  /** @type {Key} */
  #key = {};

  /** @param {Work} work @param {Board} board @param {boolean} isWanted */
  constructor(work, board, isWanted) {
    this.work = work;
    this.letters = isWanted ? board.distinct : [];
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
    this.grid.element.onkeydown = (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      this.#toggle();
    };
    byId("digits").hidden = !this.letters.length;
    byId("digit-table").replaceChildren(this.grid.element);
  }

  /** @param {Place} place */
  #pairAt([row, column]) {
    return [this.letters[row - 2], this.digits[column - 2]];
  }

  #toggle() {
    const pair = this.#pairAt(this.grid.cursor).join("=");
    const { crossed } = this.work;
    works.change(this.work, {
      crossed: crossed.includes(pair) ? crossed.filter((each) => each !== pair) : [...crossed, pair],
    });
    this.draw(this.#key);
  }

  /** @param {Key} key */
  draw(key) {
    this.#key = key;
    const used = this.letters.map((letter) => key[letter]);
    for (const place of this.grid.stops) {
      const [letter, digit] = this.#pairAt(place);
      let [mark, state] = ["", "open"];
      if (key[letter] || used.includes(digit)) [mark, state] = ["·", "taken"];
      if (this.work.crossed.includes(`${letter}=${digit}`)) [mark, state] = ["×", "crossed off"];
      if (key[letter] === digit) [mark, state] = ["●", "chosen"];
      write(this.grid.at(place), state === "taken" ? "taken" : "solved", "", mark);
      this.grid.at(place).ariaLabel = `${letter.toUpperCase()} as ${digit}: ${state}`;
    }
  }
}
