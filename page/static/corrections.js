// Leaving an editor with a corrected puzzle.

import { announce, showError } from "./notices.js";
import { go } from "./screens.js";
import { ask } from "./server.js";
import * as works from "./works.js";

/** @import {Assumption, Board} from "./types.js" */

/** The numbers of the entry that a word is assumed at, if it names one. @param {Board} board @param {Assumption} assumption */
function numbersUnder(board, { value }) {
  const entry = board.entries.find(({ place }) => String(value).endsWith(`@${place}`));
  return entry?.cells.map(([row, column]) => board.view.panels[0].rows[row - 1][column - 1].symbol).join(" ");
}

/** Its title, or else a sum that is on one line. @param {Board} board */
function ownName({ view, file }) {
  const lastLine = file.trim().split("\n").at(-1) ?? "";
  return view.title || (lastLine.includes("=") ? lastLine : "");
}

/** A name that came from the puzzle follows it, and any other stays. @param {string} name @param {Board} old @param {Board} board */
function nameAfter(name, old, board) {
  const plain = (/** @type {string} */ text) => text.toUpperCase().replaceAll(" ", "");
  return (plain(name) === plain(ownName(old)) && ownName(board)) || name;
}

/** @param {string} id @param {Board | undefined} old @param {object} correction */
export async function correct(id, old, correction) {
  const before = works.get(id);
  const answer = await ask("edit", { puzzle: old?.file ?? "", ...correction }, "Reading");
  const board = answer?.boards?.[0];
  if (!board) return;
  if (!board.values) return showError(board.messages[0].text);
  const now = works.get(id);
  if (now.draft !== before.draft || now.text !== before.text) {
    return showError("You changed it while it was being read. Press “Start solving” again.");
  }

  // What was said of an entry does not hold once its numbers have changed.
  const dropped = now.assumptions.filter((each) => old && numbersUnder(old, each) !== numbersUnder(board, each));
  const assumptions = [...now.assumptions.filter((each) => !dropped.includes(each)), ...board.assumptions];
  const name = old ? nameAfter(now.name, old, board) : now.name;
  works.change(id, { name, puzzle: board.file, assumptions, draft: null, text: null, notes: board.messages });
  await go();
  const told = (answer.messages ?? []).map((message) => message.text);
  if (dropped.length) told.push(`No longer assumed: ${dropped.map((each) => each.text).join("; ")}.`);
  if (!old || old.file === board.file) return;
  announce(["The puzzle is changed.", ...told].join(" "), () => {
    // As if it had been cancelled, which can be taken back in its turn.
    const { name, puzzle, draft, text, notes } = before;
    works.change(id, { name, puzzle, draft, text, notes, assumptions: [...works.get(id).assumptions, ...dropped] });
    cancel(id, true);
  });
}

/** The puzzle stays as it was. @param {string} id @param {boolean} isChanged */
export async function cancel(id, isChanged) {
  const { draft, text } = works.get(id);
  works.set(id, { draft: null, text: null });
  await go();
  if (!isChanged) return;
  announce("Your changes were dropped.", () => {
    works.set(id, { draft, text });
    go();
  });
}
