// Files for the user: a saved puzzle, sheets to print, a certificate. Nothing that is done meanwhile stops one.

import { choose } from "./dialogs.js";
import { counted, make } from "./dom.js";
import { announce, showError } from "./notices.js";
import { ask } from "./server.js";

/** @import {Work} from "./types.js" */

// The paper that a printer holds goes by country.
const PAPER = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
/** @type {Record<string, object>} */
const PRINTS = {
  "Without answers": {},
  "With answers": { solution: true },
  "With answers and steps": { steps: true },
};

/** @param {string} action @param {object} request @param {string} name Without its suffix. */
export async function download(action, request, name) {
  const answer = await ask(action, request, "Making the file");
  const notes = answer?.messages?.map((message) => message.text).join(" ");
  if (notes) announce(notes);
  if (!answer?.download) return;
  const bytes = Uint8Array.from(atob(answer.download.base64), (character) => character.charCodeAt(0));
  // What is left is a name on any system.
  const stem = name.replace(/[^\p{L}\p{N}+=(), -]+/gu, "-").slice(0, 80);
  make("a", { href: URL.createObjectURL(new Blob([bytes])), download: stem + answer.download.suffix }).click();
}

/** @param {Work[]} chosen */
export async function print(chosen) {
  const unready = chosen.find((work) => work.draft || work.text !== null);
  if (unready) return showError(`“${unready.name}” is still being entered. Open it, and press “Start solving” first.`);
  const choice = await choose(`Print ${counted(chosen.length, "puzzle")}`, [], Object.keys(PRINTS));
  if (!choice) return;
  const puzzles = chosen.map(({ puzzle, assumptions }) => ({ puzzle, assumptions }));
  const name = chosen.length === 1 ? chosen[0].name : counted(chosen.length, "puzzle");
  await download("print", { puzzles, paper: PAPER, ...PRINTS[choice] }, name);
}
