// The solving screen: the sheet, its history, and the menu. `help.js` has what the server is asked.

import { Assumptions } from "./assumptions.js";
import { choose, confirmed } from "./dialogs.js";
import { byId, enable } from "./dom.js";
import { download, print } from "./downloads.js";
import { draftOf } from "./draft.js";
import { entrance } from "./editor.js";
import { Help } from "./help.js";
import { askedBy, begin, move, redo, undo } from "./history.js";
import { rename } from "./list.js";
import { announce } from "./notices.js";
import { go } from "./screens.js";
import { Sheet } from "./sheet.js";
import { editableText } from "./sum-editor.js";
import * as works from "./works.js";

/** @import {Board, History, Progress} from "./types.js" */

export class Solver {
  #isLeft = false;
  #wantsAnswer = false;
  /** News that is about the last move, and goes with the next. @type {HTMLElement | null} */
  #lastNews = null;

  /** @param {string} id @param {Board} board */
  constructor(id, board) {
    this.id = id;
    this.board = board;
    this.sheet = new Sheet(
      board,
      () => this.#history.now,
      (changes) => this.#record(move(this.#history, changes)),
    );
    this.assumptions = new Assumptions(id, board, () => {
      // An answer may arrive after its user has gone to another puzzle.
      if (this.#isLeft) return;
      this.assumptions.draw();
      this.help.assumptionsChanged();
    });
    this.help = new Help(id, this.sheet, this.assumptions, { solution: () => this.#reveal(() => this.help.solve()) });
    const actions = {
      hint: () => this.help.hint(),
      check: () => this.help.check(),
      words: () => this.help.words(),
      undo: () => this.#travel(undo),
      redo: () => this.#travel(redo),
      more: () => this.#menu(),
    };
    for (const [each, action] of Object.entries(actions)) byId(each).onclick = action;
    byId("words").hidden = !board.entries.length;
    const { rows } = board.view.panels[0];
    byId("solver").style.setProperty("--rows", String(rows.length));
    byId("solver").style.setProperty("--columns", String(Math.max(...rows.map((row) => row.length))));
    this.#draw();
    this.focus = this.sheet.grid.current;
  }

  leave() {
    this.#isLeft = true;
    this.help.leave();
  }

  get #history() {
    return works.get(this.id).progress;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = askedBy(event);
    if (step) this.#travel(step);
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    return isShortcut ? Boolean(step) : this.sheet.press(event);
  }

  /** @param {typeof undo} step */
  #travel(step) {
    this.sheet.forgetTyping();
    this.#record(step(this.#history));
  }

  /** @param {History<Progress>} progress */
  #record(progress) {
    const before = this.#history;
    if (progress !== before) {
      this.#lastNews?.remove();
      works.change(this.id, { progress });
      if (progress.now.letters !== before.now.letters) this.help.lettersChanged();
    }
    this.#draw();
  }

  #draw() {
    this.sheet.draw();
    enable("undo", this.#history.past.length);
    enable("redo", this.#history.future.length);
  }

  async #menu() {
    const work = works.get(this.id);
    const { puzzle, assumptions } = work;
    /** @type {Record<string, () => unknown>} */
    const items = {
      "Show the worked steps": () => this.#reveal(() => this.help.steps()),
      "Show the solution": () => this.#reveal(() => this.help.solve()),
      "Prove that there is only one": () => this.help.prove(),
      "How hard is it?": () => this.help.grade(),
      "Edit the puzzle": () => this.#edit(),
      Rename: async () => (await rename(work)) !== work.name && go(),
      "Save as a file": () =>
        download("save", { puzzle, assumptions, key: this.sheet.letters, crossed: this.sheet.crossed }, work.name),
      Print: () => print([work]),
      "Start again": () => this.#startAgain(),
    };
    const choice = await choose("This puzzle", [], Object.keys(items), "menu");
    if (choice && !this.#isLeft) items[choice]();
  }

  /** The whole answer is asked about once. @param {() => void} show */
  async #reveal(show) {
    const text = "This gives the whole answer away. A hint gives only a little.";
    this.#wantsAnswer ||= await confirmed("See the answer?", text, "Show it");
    if (this.#wantsAnswer && !this.#isLeft) show();
  }

  #edit() {
    const { board } = this;
    if (board.view.panels[0].is_grid) {
      entrance.cursor = this.sheet.grid.cursor;
      works.set(this.id, { draft: begin(draftOf(board)) });
    } else {
      works.set(this.id, { text: editableText(board) });
    }
    go();
  }

  #startAgain() {
    this.sheet.forgetTyping();
    this.#record(move(this.#history, { letters: {}, crossed: [] }));
    this.help.clear();
    const kept = this.assumptions.all.length ? " What is assumed stays, until you remove it from its list." : "";
    this.#lastNews = announce(`All is rubbed out. Undo brings it back.${kept}`);
  }
}
