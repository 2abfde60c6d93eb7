// Puzzles that have just been read or made join the list.

import { choose } from "./dialogs.js";
import { counted, make } from "./dom.js";
import { draftOf } from "./draft.js";
import { begin } from "./history.js";
import { announce, showError } from "./notices.js";
import { go } from "./screens.js";
import { editableText } from "./sum-editor.js";
import * as works from "./works.js";

/** @import {Answer, Board} from "./types.js" */

const [GO_ON, AFRESH] = ["Go on with my work", "Open it afresh"];

/** The ids of the puzzles that are ticked on the list. @type {Set<string>} */
export const chosen = new Set();

/** The same for the same file with the same progress. It is the hash FNV-1a. @param {Board} board */
export function originOf(board) {
  const text = JSON.stringify([board.file, board.assumptions, board.so_far, board.crossed_off]);
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** @param {Board} board @param {string} name */
function adopt(board, name) {
  // A puzzle from a picture, or a grid with a slip, is checked in its editor first.
  const isGrid = board.view.panels[0].is_grid;
  const written = Object.keys(board.so_far).length;
  return works.create({
    name,
    puzzle: board.file,
    assumptions: board.assumptions,
    progress: begin({ letters: board.so_far, crossed: board.crossed_off }),
    draft: isGrid && (board.reading || !board.values) ? begin(draftOf(board)) : null,
    text: !isGrid && board.reading ? editableText(board) : null,
    photo: board.photo,
    whole_photo: board.whole_photo,
    notes: board.messages,
    origin: originOf(board),
    status: written ? `${written} written in` : "new",
  });
}

/** One puzzle is opened. Several are listed, and ticked. @param {Answer | null} answer @param {string} name */
export async function receive(answer, name) {
  const { boards = [], messages = [] } = answer ?? {};
  const listed = boards.length ? (await works.all().catch(() => [])).filter((work) => !work.is_removed) : [];
  const twins = boards.map((board) => {
    const origin = originOf(board);
    // A file that was saved from a work has that work's puzzle, but was not its origin.
    return listed.filter((work) => work.origin === origin || (work.is_begun && work.puzzle === board.file));
  });
  const begun = twins.flatMap((each) => each.find((work) => work.is_begun) ?? []);
  let choice = GO_ON;
  if (begun.length) {
    const which = begun.length > 1 ? counted(begun.length, "puzzle") : `“${begun[0].name}”`;
    const text = `You have worked on ${which} already. A fresh copy leaves that work on your list.`;
    choice = await choose("You have opened this before", [make("p", {}, text)], [GO_ON, AFRESH]);
    if (!choice) return;
  }

  // The list has the latest on top, so the first is adopted last.
  const ids = [];
  let added = 0;
  for (const [i, board] of [...boards.entries()].reverse()) {
    const known = (choice === GO_ON && twins[i].find((work) => work.is_begun)) || twins[i].find((w) => !w.is_begun);
    const own = board.name || (boards.length > 1 ? `${name}, puzzle ${i + 1}` : name);
    ids.push((known ?? adopt(board, twins[i].length ? `${own} (again)` : own)).id);
    if (!known) added += 1;
  }
  if (ids.length === 1) await go(ids[0]);
  if (ids.length > 1) {
    chosen.clear();
    for (const id of ids) chosen.add(id);
    await go("home");
    const old = added < ids.length ? ` ${ids.length - added} were there already.` : "";
    announce(`${name}: ${counted(ids.length, "puzzle")}, which are ticked on your list.${old}`);
  }
  if (messages.length) showError(messages.map((message) => message.text).join("\n"));
}
