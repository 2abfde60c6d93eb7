// Takes over the puzzles that an earlier Solekey kept in the browser alone.

import { counted } from "./dom.js";
import { begin } from "./history.js";
import { announce } from "./notices.js";
import { originOf } from "./opening.js";
import { ask } from "./server.js";
import * as storage from "./storage.js";
import * as works from "./works.js";

/** @import {Progress, Work} from "./types.js" */

const PREFIX = "solekey:1:";

export async function takeOver() {
  let count = 0;
  for (const name of storage.names(PREFIX)) {
    const old = storage.read(name);
    if (!old?.id) continue;
    // It keeps its id, so a bookmark still finds it, and a move that was cut short makes no second copy.
    if (!(await works.load(old.id))) works.create(await converted(old));
    if (!(await works.isSaved(old.id))) return;
    storage.write(name, null);
    count += 1;
  }
  if (count) announce(`${counted(count, "puzzle")} moved from this browser to the computer that runs Solekey.`);
}

/** @param {any} old @returns {Promise<Partial<Work>>} */
async function converted(old) {
  // Its file has the assumptions in it, which the server parts from the puzzle.
  const board = old.board && (await ask("open", { puzzle: old.board.file }, ""))?.boards?.[0];
  /** @param {Progress} state */
  const progressIn = ({ letters, crossed }) => ({ letters, crossed });
  // A move with a board changed the puzzle, which is no part of the progress.
  const moves = old.earlier.filter((/** @type {object} */ state) => !("board" in state));
  const { cursor: _, ...draft } = old.draft ?? {};
  return {
    id: old.id,
    name: old.name,
    touched: old.touched,
    puzzle: board?.file ?? old.board?.file ?? "",
    assumptions: board?.assumptions ?? [],
    progress: { past: moves.map(progressIn), now: progressIn(old), future: [] },
    draft: old.draft ? begin(draft) : null,
    text: old.rewriting ?? null,
    photo: old.photo,
    notes: old.board?.messages ?? [],
    origin: board ? originOf(board) : "",
    status: old.draft ? "being entered" : `${Object.keys(old.letters).length} written in`,
    is_begun: true,
  };
}
