// Files for the user: a saved puzzle, sheets to print, a certificate. Nothing that is done meanwhile stops one.

import { choose } from "./dialogs.js";
import { counted, make } from "./dom.js";
import { announce, showError } from "./notices.js";
import { ask } from "./server.js";
import * as storage from "./storage.js";

/** @import {Work} from "./types.js" */

// The paper that a printer holds goes by country.
const PAPER = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
const PAPERS = { a4: "A4", letter: "Letter", a5: "A5 book", "6x9in": "6 × 9 in book", "8x10in": "8 × 10 in book" };
const SWITCHES = { large_print: "Large print", no_grades: "Hide the grades" };
// Where the browser keeps how the last sheets were set out.
const LAYOUT = "solekey:layout";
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

/** The print dialog's fields, as they were last left, and a function that reads them. */
function layoutFields() {
  const last = storage.read(LAYOUT) ?? {};
  const papers = Object.entries(PAPERS).map(([value, name]) => make("option", { value }, name));
  const paper = make("select", { "aria-label": "Paper" }, ...papers);
  paper.value = Object.hasOwn(PAPERS, last.paper) ? last.paper : PAPER;
  const switches = Object.entries(SWITCHES).map(([name, text]) => {
    const box = make("input", { type: "checkbox" });
    box.checked = last[name] === true;
    return { name, box, label: make("label", {}, box, ` ${text}`) };
  });
  return {
    fields: make("div", { class: "buttons" }, paper, ...switches.map(({ label }) => label)),
    read: () => ({ paper: paper.value, ...Object.fromEntries(switches.map(({ name, box }) => [name, box.checked])) }),
  };
}

/** @param {Work[]} chosen */
export async function print(chosen) {
  const unready = chosen.find((work) => work.draft || work.text !== null);
  if (unready) return showError(`“${unready.name}” is still being entered. Open it, and press “Start solving” first.`);
  const { fields, read } = layoutFields();
  const answer = choose(`Print ${counted(chosen.length, "puzzle")}`, [fields], Object.keys(PRINTS));
  // So that Enter prints, although the fields come first.
  fields.parentElement?.querySelector("button")?.focus();
  const choice = await answer;
  if (!choice) return;
  storage.write(LAYOUT, read());
  const puzzles = chosen.map(({ puzzle, assumptions }) => ({ puzzle, assumptions }));
  const name = chosen.length === 1 ? chosen[0].name : counted(chosen.length, "puzzle");
  await download("print", { puzzles, ...read(), ...PRINTS[choice] }, name);
}
