// Help with the puzzle that is being solved: asking the server, and showing what comes back beside the sheet.

import { askText } from "./dialogs.js";
import { button, byId, make } from "./dom.js";
import { download } from "./downloads.js";
import { showError } from "./notices.js";
import { ask } from "./server.js";
import { pagerElement, solutionElement } from "./solution.js";
import { messageElement, pointsSomewhere, stepContent } from "./told.js";
import * as works from "./works.js";

/** @import {Assumptions} from "./assumptions.js" */
/** @import {Sheet} from "./sheet.js" */
/** @import {Answer, Key, Question} from "./types.js" */

/** @typedef {Answer & {letters: Key, isLate: boolean}} Reply An answer, and the letters that it is about. */

const NOTHING = { cells: [], symbols: [] };

/** @param {string} text @param {string} tone @param {Node[]} more */
const note = (text, tone, ...more) => make("div", { class: `message ${tone}` }, make("p", {}, text), ...more);

export class Help {
  // Stops the help that was last asked for. Only asking for other help does that, or leaving.
  #stopper = new AbortController();
  #isLeft = false;
  // Whether what is told is a judgement of the letters, which holds only until they change.
  #isJudgement = false;
  // Whether it is about how to go on, which is no use once the puzzle is solved.
  #isAdvice = false;
  #hintLevel = 0;
  /** Asks again for what is shown. @type {(() => unknown) | null} */
  #again = null;

  /** @param {string} id @param {Sheet} sheet @param {Assumptions} assumptions @param {{solution: () => void}} menu */
  constructor(id, sheet, assumptions, menu) {
    this.id = id;
    this.sheet = sheet;
    this.assumptions = assumptions;
    this.menu = menu;
    this.#show(works.get(id).notes.map((message) => messageElement(message, this.#handlers)));
    this.#noteProgress();
    this.#lookForSlips();
  }

  leave() {
    this.#isLeft = true;
    this.#stopper.abort();
  }

  clear() {
    this.#again = null;
    this.#show([]);
    this.sheet.light(NOTHING);
  }

  lettersChanged() {
    this.#hintLevel = 0;
    if (this.#isJudgement) this.clear();
    this.#noteProgress();
  }

  /** Whatever is shown was true of the old assumptions. */
  assumptionsChanged() {
    this.sheet.forgetWrong();
    this.#stopper.abort();
    if (this.#again) this.#again();
    else this.clear();
    this.#noteProgress();
  }

  get #request() {
    return { puzzle: this.sheet.board.file, assumptions: this.assumptions.all, key: this.sheet.letters };
  }

  /** @param {string} action @param {object} more @returns {Promise<Reply | null>} */
  async #ask(action, more = {}) {
    this.#stopper.abort();
    this.#stopper = new AbortController();
    const request = this.#request;
    const answer = await ask(action, { ...request, ...more }, "Searching", this.#stopper);
    return answer && { ...answer, letters: request.key, isLate: !isSame(request.key, this.sheet.letters) };
  }

  /** For what nobody has asked, and so is dropped if it comes late. @param {string} action */
  async #askQuietly(action) {
    const request = this.#request;
    const answer = await ask(action, request, "");
    return this.#isLeft || !isSame(request.assumptions, this.assumptions.all) ? null : answer;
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
      apply: (change) => {
        const wanted = Object.entries(change).flatMap(([option, values]) =>
          [values].flat().map((value) => ({ option, value })),
        );
        this.assumptions.add(wanted);
      },
    };
  }

  /** @param {Node[]} elements @param {boolean} isLong On a small screen it then has the keypad's room too. */
  #show(elements, isLong = false) {
    this.#isJudgement = false;
    this.#isAdvice = false;
    const close = isLong ? [button("Back to solving", () => this.clear(), { class: "closer" })] : [];
    byId("told").replaceChildren(...close, ...elements);
    byId("solver").classList.toggle("reading", isLong);
    // On a phone, older notices would leave no room for what has just been asked for.
    byId("told")
      .closest(".side")
      ?.scrollTo(0, elements.length ? byId("notices").offsetHeight : 0);
  }

  /** What is wrong comes first, then the content, and then the notes. @param {Answer} answer @param {Node[]} content */
  #tell({ messages = [], steps = [] }, content = [], isLong = false) {
    /** @param {boolean} arePlain */
    const said = (arePlain) =>
      messages
        .filter(({ tone }) => (tone === "plain") === arePlain)
        .map((each) => messageElement(each, this.#handlers));
    this.#show([...said(false), ...content, ...said(true)], isLong);
    this.sheet.light([...(isLong ? [] : steps), ...messages].find(pointsSomewhere) ?? NOTHING);
  }

  /** For a reply that depends on the letters. @param {Reply} reply @param {Node[]} content */
  #judge(reply, content = []) {
    this.#again = null;
    if (reply.wrong) this.sheet.markWrong(reply.letters, reply.wrong);
    this.#tell(reply, content);
    if (reply.isLate) byId("told").prepend(note("This is about the puzzle as it was when you asked.", "doubt"));
    this.#isJudgement = !content.length;
    this.#isAdvice = content.length > 0;
  }

  async check() {
    if (!Object.keys(this.sheet.letters).length) return showError(`Write in a ${this.sheet.noun} first.`);
    const reply = await this.#ask("check");
    if (reply) this.#judge(reply);
  }

  /** Each press tells more, until a letter is changed. */
  async hint() {
    const level = Math.min(this.#hintLevel + 1, 3);
    const reply = await this.#ask("hint", { level });
    if (!reply) return;
    const steps = (reply.steps ?? []).map((step) =>
      make("div", { class: "message" }, ...stepContent(step, this.#handlers)),
    );
    const more = [`Give me one ${this.sheet.noun}`, "Show the whole step"][level - 1];
    if (more) steps[0]?.append(button(more, () => this.hint()));
    this.#judge(reply, steps);
    this.#again = () => this.hint();
    this.#hintLevel = steps.length && !reply.isLate ? level : 0;
    if (steps.length && !reply.isLate) this.sheet.goToLight();
  }

  async words() {
    const { entry } = this.sheet;
    if (!entry) return showError("Go to a word first.");
    const reply = await this.#ask("words", { entry: entry.place });
    if (!reply) return;
    const { words = [], count } = reply;
    const amount = count === 1 ? "One word fits" : `${count || "No"} words fit`;
    const shown = words.length < Number(count) ? ` These are the likeliest ${words.length}.` : "";
    const choices = words.map((word) => button(word, () => this.sheet.spell(word, entry.cells)));
    this.#judge(reply, [
      make("p", {}, `${amount} ${entry.where}.${shown}`),
      make("div", { class: "buttons" }, ...choices),
    ]);
  }

  async steps() {
    this.#again = () => this.steps();
    const reply = await this.#ask("steps");
    if (!reply) return;
    const items = (reply.steps ?? []).map((step) =>
      make("li", { class: "message" }, ...stepContent(step, this.#handlers)),
    );
    this.#tell(reply, [make("ol", {}, ...items)], true);
  }

  async grade() {
    this.#again = () => this.grade();
    const reply = await this.#ask("grade");
    if (reply) this.#tell(reply);
  }

  async prove() {
    this.#again = () => this.prove();
    const reply = await this.#ask("prove");
    if (!reply) return;
    const request = this.#request;
    const name = `${works.get(this.id).name}, certificate`;
    const buttons = [button("Show the solution", this.menu.solution)];
    if (reply.passed) buttons.push(button("Download the certificate", () => download("certificate", request, name)));
    this.#tell(reply, [make("div", { class: "buttons" }, ...buttons)]);
  }

  async solve() {
    this.#again = () => this.solve();
    const reply = await this.#ask("solve");
    if (!reply) return;
    const content = (reply.questions ?? []).map((question) => this.#questionElement(question));
    if (reply.verdict === "multiple") {
      const [request, stopper] = [this.#request, this.#stopper];
      content.push(
        pagerElement(this.sheet.board, (action, more) => ask(action, { ...request, ...more }, "Listing", stopper)),
      );
    } else if (reply.view) {
      content.push(...reply.view.panels.slice(-1).map(solutionElement));
    } else {
      content.push(...this.#rejectedEntries());
    }
    this.#tell(reply, content, true);
  }

  /** @param {Question} question */
  #questionElement({ entry, where, word }) {
    /** @param {string} label @param {string} option */
    const reply = (label, option) =>
      button(label, () => this.assumptions.add([{ option, value: `${word}@${entry}` }]), {
        "aria-label": `${label}: ${word}`,
      });
    const buttons = [reply("Yes", "confirm"), reply("No", "reject"), this.#wordButton("Another word", entry, where)];
    return note(`Is ${where} ${word}?`, "doubt", make("span", { class: "replies" }, ...buttons));
  }

  /** Where a No has left no solution, the right word may still be known. */
  #rejectedEntries() {
    const rejected = this.assumptions.all.filter(({ option }) => option === "reject");
    return this.sheet.board.entries
      .filter(({ place }) => rejected.some(({ value }) => String(value).endsWith(`@${place}`)))
      .map(({ place, where }) => {
        const text = `You said No about ${where}. Give its word, or check its numbers, or remove that No.`;
        return note(text, "doubt", this.#wordButton("Give the word", place, where));
      });
  }

  /** @param {string} label @param {string} place @param {string} where */
  #wordButton(label, place, where) {
    return button(label, async () => {
      const word = await askText(`The word at ${where}`, "", "That is the word");
      if (word) this.assumptions.add([{ option: "confirm", value: `${word}@${place}` }]);
    });
  }

  async #lookForSlips() {
    const { messages = [] } = (await this.#askQuietly("slips")) ?? {};
    // Any help that has been asked for since says more.
    if (this.#again) return;
    const elements = messages.map((message) => messageElement(message, this.#handlers));
    byId("told").append(...elements);
    elements[0]?.scrollIntoView({ block: "nearest" });
  }

  /** For the list. A puzzle that is full is also checked, but its mistakes are named only to whoever asks. */
  async #noteProgress() {
    const { board, letters } = this.sheet;
    const written = board.symbols.filter((symbol) => letters[symbol] || board.givens[symbol]).length;
    if (written < board.symbols.length) return this.#setStatus(`${written} of ${board.symbols.length}`);
    if (!Object.keys(letters).length) return;
    const answer = await this.#askQuietly("check");
    if (!answer || !isSame(letters, this.sheet.letters)) return;
    if (typeof answer.passed !== "boolean") return this.#setStatus("full, and not checked");
    this.#setStatus(answer.passed ? "solved" : "full, but not right");
    if (answer.passed && this.#isAdvice) this.clear();
    const text = answer.passed ? "Solved! It is a solution." : "It is full, but something is wrong. “Check” says what.";
    byId("told").querySelector(".finished")?.remove();
    byId("told").prepend(note(text, `finished ${answer.passed ? "good" : "doubt"}`));
  }

  /** @param {string} status */
  #setStatus(status) {
    byId("told").querySelector(".finished")?.remove();
    if (works.get(this.id).status !== status) works.set(this.id, { status });
  }
}

/** @param {object} one @param {object} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
