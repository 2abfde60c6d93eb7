// Typing a codeword's numbers, or correcting those that were read from a picture.

import { cancel, correct } from "./corrections.js";
import { choose } from "./dialogs.js";
import { button, byId, enable, field, fillKeypad, make, onSubmit } from "./dom.js";
import { BLOCK, cellsIn, draftOf, emptyCells, flowed, resized, spliced } from "./draft.js";
import { cellElement, Grid, includes, indexIn, write } from "./grid.js";
import { askedBy, move, redo, undo } from "./history.js";
import { announce, showError } from "./notices.js";
import { ask } from "./server.js";
import { messageElement } from "./told.js";
import * as works from "./works.js";

/** @import {Board, Draft, History, Place, Subject} from "./types.js" */

// No alphabet has 40 letters, so from this digit up a number has no second one.
const LONE_FROM = 4;

/** Where the cursor is to start, when the editor is entered from the puzzle. @type {{cursor: Place | null}} */
export const entrance = { cursor: null };

export class Editor {
  // Whether the cursor's cell has just had a first digit.
  #isHalfTyped = false;
  /** The cells that have been typed since the cursor was last put anywhere, and what each held. @type {[Place, string][]} */
  #trail = [];
  #isLeft = false;

  /** @param {string} id @param {Board | undefined} board What the draft was made from, if anything. */
  constructor(id, board) {
    this.id = id;
    this.board = board;
    this.grid = this.#newGrid();
    const [firstToDo] = [...this.#draft.doubts, ...emptyCells(this.#draft.rows)];
    this.grid.moveTo(entrance.cursor ?? firstToDo ?? [1, 1]);
    entrance.cursor = null;

    const keys = [..."1234567890"].map((digit) => button(digit, () => this.#type(digit)));
    const others = Object.entries({ Block: BLOCK, Next: " ", "Rub out": "Backspace" });
    fillKeypad(byId("pad"), [...keys, ...others.map(([text, key]) => button(text, () => this.#type(key)))]);
    const actions = {
      "undo-edit": () => this.#travel(undo),
      "redo-edit": () => this.#travel(redo),
      "insert-cell": () => this.#insert(),
      "delete-cell": () => this.#reshape(spliced(this.#draft.rows, this.grid.cursor, 1, [])),
      resize: () => this.#resize(),
      "see-photo": () => this.#seePhoto(),
      discard: () => cancel(id, this.#history.past.length > 0),
    };
    for (const [each, action] of Object.entries(actions)) byId(each).onclick = action;
    // Only a grid that can be solved has something to go back to.
    byId("discard").hidden = !board?.values;
    onSubmit("rules", () => this.#finish());
    byId("rules").oninput = () => this.#change({ starters: field("starters").value, lang: field("language").value });
    this.#showPhoto();
    this.#showNotes();
    this.#moved();
    this.focus = this.grid.current;
  }

  leave() {
    this.#isLeft = true;
  }

  get #history() {
    return /** @type {History<Draft>} */ (works.get(this.id).draft);
  }

  get #draft() {
    return this.#history.now;
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    works.change(this.id, { draft: move(this.#history, changes), status: "being entered" });
    this.#draw();
  }

  /** @param {typeof undo} step */
  #travel(step) {
    const before = this.#draft.rows;
    works.change(this.id, { draft: step(this.#history) });
    this.#moved();
    // The cursor goes to what has changed.
    const changed = this.grid.stops.find(([row, column]) => before[row - 1]?.[column - 1] !== this.#at([row, column]));
    if (changed) this.grid.moveTo(changed);
    this.#draw();
  }

  #newGrid() {
    const old = this.board?.view.panels[0].rows;
    const cells = this.#draft.rows.map((row, i) => row.map((_, j) => cellElement(old?.[i]?.[j] ?? {})));
    const grid = new Grid(cells, () => true, "squares numbers", "The numbers");
    grid.onMove = () => this.#moved();
    byId("numbers").replaceChildren(grid.element);
    return grid;
  }

  #showPhoto() {
    const { photo } = works.get(this.id);
    for (const id of ["photo-frame", "lens", "see-photo"]) byId(id).hidden = !photo;
    if (photo) for (const id of ["photo", "lens-photo"]) byId(id).setAttribute("src", photo);
  }

  #seePhoto() {
    const { photo, whole_photo } = works.get(this.id);
    choose("Your picture", [make("img", { src: whole_photo ?? photo ?? "", alt: "All of your picture" })], [], "wide");
  }

  #showNotes() {
    /** @param {Subject} subject */
    const show = ({ cells }) => {
      // Each press goes on to the next of its cells.
      const next = cells[indexIn(cells, this.grid.cursor) + 1] ?? cells[0];
      if (next && this.grid.at(next)) this.grid.moveTo(next);
      this.grid.current.focus();
      this.#moved();
    };
    byId("editor-told").replaceChildren(...works.get(this.id).notes.map((note) => messageElement(note, { show })));
  }

  #moved() {
    this.#isHalfTyped = false;
    this.#trail = [];
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = askedBy(event);
    if (step) this.#travel(step);
    if (step || event.ctrlKey || event.metaKey) return Boolean(step);
    // On a button these two press it.
    const isOnButton = event.target instanceof HTMLButtonElement || event.target instanceof HTMLAnchorElement;
    if (isOnButton && [" ", "Enter"].includes(event.key)) return false;
    if (this.grid.pressArrow(event)) return true;
    if (!this.#type(event.key)) return false;
    this.grid.current.focus({ preventScroll: true });
    return true;
  }

  /** False for a key that means nothing here. @param {string} key */
  #type(key) {
    if (/^\d$/.test(key) && this.#isHalfTyped) {
      this.#set(this.#at(this.grid.cursor) + key);
      this.#advance();
    } else if (/^[1-9]$/.test(key)) {
      this.#begin(key);
      this.#isHalfTyped = true;
      if (Number(key) >= LONE_FROM) this.#advance();
    } else if (["0", ".", BLOCK].includes(key)) {
      if (this.#isHalfTyped) this.#advance();
      this.#begin(BLOCK);
      this.#advance();
    } else if ([" ", ",", ";", "Enter"].includes(key)) {
      // After typing, any number of these only end the cell. Otherwise each passes over one.
      if (this.#isHalfTyped || !this.#trail.length) this.#advance();
    } else if (key === "Backspace") {
      this.#rubOut();
    } else if (key === "Delete") {
      this.#set("");
      this.#moved();
    } else if (key === "Insert") {
      this.#insert();
    } else {
      return false;
    }
    this.#draw();
    return true;
  }

  #advance() {
    this.#isHalfTyped = false;
    this.grid.advance(1);
  }

  /** @param {string} text */
  #begin(text) {
    this.#trail.push([this.grid.cursor, this.#at(this.grid.cursor)]);
    this.#set(text);
  }

  /** Straight after typing, it takes back what was typed. */
  #rubOut() {
    const [place, before] = this.#trail.pop() ?? [null, ""];
    if (place) this.grid.moveTo(place);
    else if (!this.#at(this.grid.cursor)) this.grid.advance(-1);
    this.#isHalfTyped = false;
    this.#set(before);
  }

  /** @param {Place} place */
  #at([row, column]) {
    return this.#draft.rows[row - 1][column - 1];
  }

  /** @param {string} text */
  #set(text) {
    const { cursor } = this.grid;
    const { rows, doubts } = this.#draft;
    this.#change({
      rows: spliced(rows, cursor, 1, [text]),
      doubts: doubts.filter((each) => !includes([cursor], each)),
    });
  }

  /** For a change that moves cells, after which the doubts would mark the wrong ones. @param {string[][]} rows */
  #reshape(rows) {
    this.#change({ rows, doubts: [] });
    this.#moved();
  }

  #insert() {
    const lost = this.#draft.rows.flat().at(-1);
    this.#reshape(spliced(this.#draft.rows, this.grid.cursor, 0, [""]));
    if (lost) announce(`The last cell, ${lost === BLOCK ? "a block" : lost}, has fallen off the end of the grid.`);
  }

  async #resize() {
    const { rows } = this.#draft;
    const [height, width] = [rows.length, rows[0].length].map((size) =>
      make("input", { type: "number", min: "2", max: "40", required: "", value: String(size) }),
    );
    const fields = [make("label", {}, "Rows ", height), make("label", {}, "Columns ", width)];
    const [keep, flow] = ["Keep cells where they are", "Refill it row by row"];
    const choice = await choose("Change the size", [make("div", { class: "buttons" }, ...fields)], [keep, flow]);
    if (!choice || this.#isLeft) return;
    const [high, wide] = [height.valueAsNumber, width.valueAsNumber];
    this.#reshape(choice === keep ? resized(rows, high, wide) : flowed(rows.flat(), high, wide));
  }

  /** A whole grid takes the place of this one. Other numbers go in from the cursor on. @param {string} text */
  async paste(text) {
    const cells = cellsIn(text);
    const place = indexIn(this.grid.stops, this.grid.cursor);
    if (text.trim().includes("\n") && !place) {
      const board = (await ask("open", { puzzle: text }, "Reading"))?.boards?.[0];
      if (this.#isLeft) return;
      const panel = board?.view.panels[0];
      const isFirstRows = cells && panel?.rows[0].length === this.#draft.rows[0].length;
      if (board && panel?.is_grid && !panel.is_list && !isFirstRows) {
        const { rows, starters } = draftOf(board);
        this.#change({ rows, starters: starters || this.#draft.starters, doubts: [] });
        return this.#moved();
      }
    }
    if (!cells) return showError("Only numbers and blocks can be pasted here, or a whole grid into the first cell.");
    // The grid grows, sooner than lose any.
    const { rows } = this.#draft;
    const height = Math.max(rows.length, Math.ceil((place + cells.length) / rows[0].length));
    this.#reshape(spliced(resized(rows, height, rows[0].length), this.grid.cursor, cells.length, cells));
    this.grid.moveTo(this.grid.stops[Math.min(place + cells.length, this.grid.stops.length - 1)]);
    this.#draw();
  }

  #draw() {
    const { rows, doubts, starters, lang } = this.#draft;
    if (rows.length !== this.grid.rows.length || rows[0].length !== this.grid.rows[0].length) {
      const { cursor } = this.grid;
      this.grid = this.#newGrid();
      if (this.grid.at(cursor)) this.grid.moveTo(cursor);
      this.grid.current.focus();
    }
    for (const place of this.grid.stops) {
      const text = this.#at(place);
      const isDoubtful = includes(doubts, place);
      const cell = this.grid.at(place);
      write(cell, text === BLOCK ? "block" : "hidden", isDoubtful ? "?" : "", text === BLOCK ? "" : text);
      cell.classList.toggle("doubtful", isDoubtful);
      const content = text === BLOCK ? "block" : text || "empty";
      cell.ariaLabel = `Row ${place[0]}, column ${place[1]}: ${content}${isDoubtful ? ", doubtful" : ""}`;
    }
    const [row, column] = this.grid.cursor;
    const sizes = { rows: rows.length, columns: rows[0].length, row: row - 1, column: column - 1 };
    for (const [name, size] of Object.entries(sizes)) byId("editor").style.setProperty(`--${name}`, String(size));

    const languages = /** @type {HTMLSelectElement} */ (byId("language"));
    const isListed = [...languages.options].some((option) => option.value === lang);
    if (!isListed) languages.append(make("option", { value: lang }, lang));
    languages.value = lang;
    if (field("starters").value !== starters) field("starters").value = starters;
    enable("undo-edit", this.#history.past.length);
    enable("redo-edit", this.#history.future.length);
  }

  #finish() {
    const { rows, starters, lang } = this.#draft;
    const [empty] = emptyCells(rows);
    if (!empty) return correct(this.id, this.board, { rows, starters, lang });
    showError(`Row ${empty[0]}, column ${empty[1]} is still empty. Give it a number, or make it a block.`);
    this.grid.moveTo(empty);
    this.grid.current.focus();
    this.#moved();
  }
}
