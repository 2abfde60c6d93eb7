// What the user's answers have added to the puzzle. They are always in view, and each can be taken back.

import { button, byId, make } from "./dom.js";
import { announce } from "./notices.js";
import { ask } from "./server.js";
import * as works from "./works.js";

/** @import {Assumption, Board} from "./types.js" */

/** @param {Assumption} assumption */
const placeOf = ({ value }) => String(value).split("@")[1];

/** A second answer about a word, or a second word for an entry. @param {Assumption} added @param {Assumption} old */
function replaces(added, old) {
  if (!placeOf(added)) return added.text === old.text;
  const areConfirmed = added.option === "confirm" && old.option === "confirm";
  return added.value === old.value || (areConfirmed && placeOf(added) === placeOf(old));
}

export class Assumptions {
  /** @param {string} id @param {Board} board @param {() => void} onChange */
  constructor(id, board, onChange) {
    this.id = id;
    this.board = board;
    this.onChange = onChange;
    this.draw();
  }

  get all() {
    return works.get(this.id).assumptions;
  }

  /** Answers that are given quickly all count. False if they were refused. @param {Assumption[]} wanted */
  async add(wanted) {
    const answer = await ask("assume", { puzzle: this.board.file, assumptions: wanted }, "Reading");
    if (!answer?.assumptions) return false;
    const added = answer.assumptions;
    this.#set([...this.all.filter((old) => !added.some((each) => replaces(each, old))), ...added]);
    return true;
  }

  /** @param {Assumption[]} assumptions */
  #set(assumptions) {
    works.change(this.id, { assumptions });
    this.onChange();
  }

  /** @param {Assumption} assumption */
  #remove(assumption) {
    this.#set(this.all.filter((each) => each !== assumption));
    const text = assumption.option === "allow" ? "an added word" : assumption.text;
    announce(`No longer assumed: ${text}.`, () => this.add([assumption]));
  }

  draw() {
    const items = this.all.map((assumption) => {
      const { option, text = "" } = assumption;
      // A setter's added word is in the answer, so it is shown only to whoever asks.
      const shown =
        option === "allow"
          ? make("details", {}, make("summary", {}, "a word added to the dictionary"), text)
          : make("span", {}, text);
      const label = option === "allow" ? "Remove an added word" : `Remove: ${text}`;
      /** The list closes up, so the second half of a double click would meet another. @param {MouseEvent} event */
      const remove = (event) => event.detail < 2 && this.#remove(assumption);
      return make("li", {}, shown, button("×", remove, { "aria-label": label, title: "Remove" }));
    });
    const rules = this.board.view.rules.map((rule) => make("li", {}, rule));
    byId("assumed").hidden = !items.length && !rules.length;
    byId("assumed").replaceChildren(make("h2", {}, "Assuming"), make("ul", {}, ...rules, ...items));
  }
}
