// The solving screen: each button asks the server, and shows what comes back beside the sheet.

import { button, byId, isTyping, make } from "./dom.js";
import { ask, download, showError, stop } from "./server.js";
import { Sheet } from "./sheet.js";
import { messageElement, pointsSomewhere, solutionElements, stepContent } from "./told.js";
import * as works from "./works.js";

/** @import {Answer, Board, Place, Question, Work} from "./types.js" */

// The paper that a printer holds goes by country.
const PAPER = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
const NOTHING = { cells: [], symbols: [] };

export class Solver {
  // Whether what is told is a judgement of the letters, which holds only until they change.
  #isJudged = false;

  /** @param {Work} work @param {Board} board @param {{reopen: () => void, edit: (cursor: Place) => void}} screens */
  constructor(work, board, screens) {
    this.work = work;
    this.board = board;
    this.screens = screens;
    this.sheet = new Sheet(work, board, () => this.#undo());
    this.sheet.onWrite = () => {
      this.#forgetJudgement();
      this.#checkIfFull();
    };
    const actions = {
      check: () => this.#check(),
      "hint-1": () => this.#hint(1),
      "hint-2": () => this.#hint(2),
      "hint-3": () => this.#hint(3),
      words: () => this.#words(),
      steps: async () => this.#tell(await this.#ask("steps"), true),
      solve: () => this.solve(),
      prove: () => this.#prove(),
      grade: async () => this.#tell(await this.#ask("grade")),
      edit: () => screens.edit(this.sheet.grid.cursor),
      save: () => this.#download("save"),
      print: () => this.#download("print", { paper: PAPER }),
      clear: () => this.#clear(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
    byId("solver").style.setProperty("--columns", this.sheet.grid.element.style.getPropertyValue("--columns"));
    byId("words").hidden = !board.entries.length;
    byId("hint-2").textContent = `One ${this.sheet.noun}`;
    document.onkeydown = (event) => this.#press(event);
    const rules = board.view.rules.length ? [make("p", {}, `Rules: ${board.view.rules.join(", ")}.`)] : [];
    byId("told").replaceChildren(...rules, ...board.messages.map((message) => messageElement(message, this.#handlers)));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (isTyping(event)) return;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (isShortcut && event.key.toLowerCase() === "z" && !event.shiftKey) this.#undo();
    else if (isShortcut || !this.sheet.press(event)) return;
    event.preventDefault();
  }

  #undo() {
    stop();
    works.undo(this.work);
    this.#forgetJudgement();
    if (this.work.board === this.board) this.sheet.light(NOTHING, []);
    else this.screens.reopen();
  }

  /** The cells that were found wrong stay marked, until each is changed. */
  #forgetJudgement() {
    if (this.#isJudged) byId("told").replaceChildren();
    this.#isJudged = false;
  }

  #clear() {
    stop();
    works.change(this.work, { letters: {}, crossed: [] });
    this.#tell({});
  }

  /** @param {string} action @param {object} more */
  #ask(action, more = {}) {
    return ask(action, { puzzle: this.board.file, key: this.sheet.letters, ...more });
  }

  /** @returns {import("./told.js").Handlers} */
  get #handlers() {
    return {
      show: (subject) => {
        this.sheet.light(subject);
        this.sheet.goToLight();
        this.sheet.grid.current.focus();
      },
      fill: (key) => this.sheet.fill(key),
      apply: (change) => this.#changePuzzle("change", { change }),
    };
  }

  /** What is wrong comes first, then any steps, and then the notes. False if there was no answer. @param {Answer | null} answer */
  #tell(answer, isRoute = false) {
    if (!answer) return false;
    const { messages = [], steps = [] } = answer;
    /** @param {boolean} arePlain */
    const said = (arePlain) =>
      messages
        .filter(({ tone }) => (tone === "plain") === arePlain)
        .map((each) => messageElement(each, this.#handlers));
    const items = steps.map((step) =>
      make(isRoute ? "li" : "div", { class: "message" }, ...stepContent(step, this.#handlers)),
    );
    byId("told").replaceChildren(...said(false), ...(isRoute ? [make("ol", {}, ...items)] : items), ...said(true));
    const subjects = isRoute ? [] : [...steps, ...messages].filter(pointsSomewhere);
    this.sheet.light(subjects[0] ?? NOTHING, answer.wrong ?? []);
    this.#isJudged = Boolean(answer.judged);
    byId("told").scrollIntoView({ block: "nearest" });
    return true;
  }

  async #check() {
    if (Object.keys(this.sheet.letters).length) this.#tell(await this.#ask("check"));
    else showError(`Write in a ${this.sheet.noun} first.`);
  }

  /** A finished puzzle is congratulated. One with a mistake is left to its solver, who has not asked. */
  async #checkIfFull() {
    stop();
    const key = { ...this.sheet.letters, ...this.board.givens };
    if (!this.board.symbols.every((symbol) => key[symbol])) return;
    const answer = await this.#ask("check");
    if (answer?.passed) this.#tell(answer);
  }

  /** @param {number} level */
  async #hint(level) {
    const answer = await this.#ask("hint", { level });
    if (this.#tell(answer) && answer?.steps?.length) this.sheet.goToLight();
  }

  async #words() {
    const { entry } = this.sheet;
    if (!entry) return;
    const answer = await this.#ask("words", { entry: entry.place });
    if (!answer) return;
    const { words = [], count = 0 } = answer;
    const amount = count === 1 ? "One word fits" : `${count || "No"} words fit`;
    const shown = words.length < count ? ` These are the likeliest ${words.length}.` : "";
    const choices = words.map((word) => button(word, () => this.sheet.spell(word, entry.cells)));
    this.#tell({});
    byId("told").append(
      make("p", {}, `${amount} ${entry.where}.${shown}`),
      make("div", { class: "buttons" }, ...choices),
    );
    byId("told").scrollIntoView({ block: "nearest" });
  }

  async solve() {
    const answer = await this.#ask("solve");
    if (!this.#tell(answer) || !answer?.view) return;
    const questions = (answer.questions ?? []).map((question) => this.#questionElement(question));
    byId("told").append(...questions, ...solutionElements(answer.view));
    byId("told").scrollIntoView({ block: "nearest" });
  }

  /** @param {Question} question */
  #questionElement({ entry, where, word }) {
    const text = `Is ${where} ${word}?`;
    /** @param {string} label @param {boolean} is_right */
    const reply = (label, is_right) =>
      button(label, () => this.#changePuzzle("answer", { entry, is_right }), { "aria-label": `${label}: ${word}` });
    return make("div", { class: "message doubt" }, make("p", {}, text), reply("Yes", true), reply("No", false));
  }

  /** Then it is solved again, to show what that changed. @param {string} action @param {object} request */
  async #changePuzzle(action, request) {
    const answer = await this.#ask(action, request);
    const board = answer?.boards?.[0];
    if (!board) return;
    works.change(this.work, { board });
    this.screens.reopen();
    const again = byId(action === "answer" ? "solve" : "prove");
    again.focus({ preventScroll: true });
    again.click();
  }

  async #prove() {
    const answer = await this.#ask("prove");
    if (!this.#tell(answer) || !answer?.passed) return;
    byId("told").append(button("Download the certificate", () => this.#download("certificate")));
  }

  /** With what there is to say of the file, or of why there is none. @param {string} action @param {object} more */
  async #download(action, more = {}) {
    const answer = await this.#ask(action, more);
    download(answer);
    if (answer?.messages?.length) this.#tell(answer);
  }
}
