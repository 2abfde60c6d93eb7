// Editing a sum, as text. The browser's own undo works in it.

import { cancel, correct } from "./corrections.js";
import { byId, field, onSubmit } from "./dom.js";
import { messageElement } from "./told.js";
import * as works from "./works.js";

/** @import {Board} from "./types.js" */

/** Without the setter's answer, which the server puts back. @param {Board} board */
export const editableText = (board) => board.file.replace(/^answer: .*\n/m, "");

export class SumEditor {
  /** @param {string} id @param {Board | undefined} board */
  constructor(id, board) {
    const input = field("rewritten");
    const { text, puzzle, photo, notes } = works.get(id);
    byId("sum-photo-frame").hidden = !photo;
    if (photo) byId("sum-photo").setAttribute("src", photo);
    byId("sum-told").replaceChildren(...(photo ? notes : []).map((note) => messageElement(note, { show: () => {} })));
    input.value = text ?? puzzle;
    input.oninput = () => works.change(id, { text: input.value });
    byId("leave").onclick = () => cancel(id, !board || input.value !== editableText(board));
    onSubmit("rewriter", () => correct(id, board, { text: input.value }));
    this.focus = input;
  }
}
