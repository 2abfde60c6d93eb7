// Typing a codeword's numbers, or correcting those that were read from a picture.

import { button, byId, field, fillKeypad, make, onSubmit } from "./dom.js";
import { cellElement, Grid, includes, indexIn, isSame, write } from "./grid.js";
import { ask, showError } from "./server.js";
import { messageElement } from "./told.js";
import * as works from "./works.js";

/** @import {Draft, Place, Work} from "./types.js" */

const BLOCK = "#";
// No alphabet has 40 letters, so from this digit up a number has no second one.
const LONE_FROM = 4;

export class Editor {
  // Whether the cursor's cell has just had a first digit.
  #isHalfTyped = false;
  // Whether the last key finished a cell, and so moved the cursor.
  #hasJustAdvanced = false;

  /** @param {Work} work @param {Draft} draft @param {() => void} onDone */
  constructor(work, draft, onDone) {
    this.work = work;
    this.draft = draft;
    const old = work.board?.view.panels[0].rows;
    const cells = draft.rows.map((row, i) => row.map((_, j) => cellElement(old?.[i][j] ?? {})));
    this.grid = new Grid(cells, () => true, "squares numbers", "The numbers");
    const [firstToDo] = [...draft.doubts, ...draft.rows.flatMap(emptyCells)];
    this.grid.moveTo(firstToDo ?? draft.cursor ?? [1, 1]);
    this.grid.onMove = () => this.#moved();
    this.grid.element.onkeydown = (event) => {
      if (!event.ctrlKey && !event.metaKey && this.#press(event.key)) event.preventDefault();
    };
    byId("numbers").replaceChildren(this.grid.element);

    const keys = [..."1234567890"].map((digit) => [digit, digit]);
    keys.push(["Block", BLOCK], ["Next", " "], ["Back", "Backspace"]);
    fillKeypad(
      byId("pad"),
      keys.map(([text, key]) => button(text, () => this.#press(key))),
    );
    this.#showPhoto();
    this.#showRules();
    this.#showMessages();
    onSubmit("rules", () => this.#finish(onDone));
    // Only a grid that was being solved has something to go back to.
    byId("discard").hidden = !draft.cursor;
    byId("discard").onclick = () => {
      works.keep(Object.assign(work, { draft: null }));
      onDone();
    };
    this.#draw();
  }

  #showPhoto() {
    const { photo } = this.work;
    byId("photo-frame").hidden = byId("lens").hidden = !photo;
    if (photo) for (const id of ["photo", "lens-photo"]) byId(id).setAttribute("src", photo);
    byId("editor").style.setProperty("--rows", String(this.draft.rows.length));
    byId("editor").style.setProperty("--columns", String(this.draft.rows[0].length));
  }

  #showRules() {
    const languages = /** @type {HTMLSelectElement} */ (byId("language"));
    const { lang } = this.draft;
    if (![...languages.options].some((option) => option.value === lang)) {
      languages.append(make("option", { value: lang }, lang));
    }
    languages.value = lang;
    field("starters").value = this.draft.starters;
    byId("rules").oninput = () => {
      Object.assign(this.draft, { starters: field("starters").value, lang: languages.value });
      works.keep(this.work);
    };
  }

  #showMessages() {
    const messages = this.work.board?.messages ?? [];
    /** @param {import("./types.js").Subject} subject */
    const show = ({ cells }) => {
      // Each press goes on to the next of its cells.
      const next = cells[indexIn(cells, this.grid.cursor) + 1] ?? cells[0];
      if (next) this.grid.moveTo(next);
      this.grid.current.focus();
      this.#moved();
    };
    byId("editor-told").replaceChildren(...messages.map((message) => messageElement(message, { show })));
  }

  #moved() {
    this.#isHalfTyped = false;
    this.#draw();
  }

  /** False for a key that means nothing here. @param {string} key */
  #press(key) {
    const wasHalfTyped = this.#isHalfTyped;
    this.#isHalfTyped = false;
    if (/^\d$/.test(key) && (wasHalfTyped || key !== "0")) {
      this.#set(wasHalfTyped ? this.#current + key : key);
      this.#isHalfTyped = !wasHalfTyped && Number(key) < LONE_FROM;
      if (!this.#isHalfTyped) this.grid.advance(1);
    } else if (["0", ".", BLOCK].includes(key)) {
      if (wasHalfTyped) this.grid.advance(1);
      this.#set(BLOCK);
      this.grid.advance(1);
    } else if ([" ", ",", "Enter"].includes(key)) {
      // A typist puts a space after every number, also one that has moved the cursor by itself.
      if (wasHalfTyped || !this.#hasJustAdvanced) this.grid.advance(1);
    } else if (["Backspace", "Delete"].includes(key)) {
      if (!this.#current && key === "Backspace") this.grid.advance(-1);
      this.#set("");
    } else {
      this.#isHalfTyped = wasHalfTyped;
      return false;
    }
    this.#draw();
    this.#hasJustAdvanced = /^[\d.#]$/.test(key);
    return true;
  }

  get #current() {
    const [row, column] = this.grid.cursor;
    return this.draft.rows[row - 1][column - 1];
  }

  /** @param {string} text */
  #set(text) {
    const [row, column] = this.grid.cursor;
    this.draft.rows[row - 1][column - 1] = text;
    this.draft.doubts = this.draft.doubts.filter((place) => !isSame(place, this.grid.cursor));
    works.keep(this.work);
  }

  #draw() {
    this.#hasJustAdvanced = false;
    for (const place of this.grid.stops) {
      const [row, column] = place;
      const text = this.draft.rows[row - 1][column - 1];
      const isDoubtful = includes(this.draft.doubts, place);
      const cell = this.grid.at(place);
      write(cell, text === BLOCK ? "block" : "hidden", isDoubtful ? "?" : "", text === BLOCK ? "" : text);
      cell.classList.toggle("doubtful", isDoubtful);
      const content = text === BLOCK ? "block" : text || "empty";
      cell.ariaLabel = `Row ${row}, column ${column}: ${content}${isDoubtful ? ", doubtful" : ""}`;
    }
    byId("editor").style.setProperty("--row", String(this.grid.cursor[0] - 1));
    byId("editor").style.setProperty("--column", String(this.grid.cursor[1] - 1));
  }

  /** @param {() => void} onDone */
  async #finish(onDone) {
    const { work, draft } = this;
    const [empty] = draft.rows.flatMap(emptyCells);
    if (empty) {
      showError(`Row ${empty[0]}, column ${empty[1]} is still empty. Give it a number, or make it a block.`);
      this.grid.moveTo(empty);
      this.grid.at(empty).focus();
      return this.#moved();
    }
    const change = { given: draft.starters, lang: draft.lang };
    const answer = await ask("change", { puzzle: work.board?.file ?? "", rows: draft.rows, change });
    const board = answer?.boards?.[0];
    if (!board) return;
    if (!board.values) return showError(board.messages[0].text);
    work.draft = null;
    works.change(work, { board });
    onDone();
  }
}

/** @param {string[]} row @param {number} i @returns {Place[]} */
const emptyCells = (row, i) => row.flatMap((text, j) => (text ? [] : [[i + 1, j + 1]]));
