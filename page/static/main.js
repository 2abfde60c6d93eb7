// Starts the page, and shows the screen that the address names.

import { byId, isTyping, make } from "./dom.js";
import { Editor } from "./editor.js";
import * as home from "./home.js";
import { showKept } from "./list.js";
import { announce, clearNotices, placeNotices, showError } from "./notices.js";
import { takeOver } from "./older-works.js";
import { receive } from "./opening.js";
import { go, router } from "./screens.js";
import { ask, call, stopAll } from "./server.js";
import { Solver } from "./solver.js";
import { SumEditor } from "./sum-editor.js";
import * as works from "./works.js";

/** @import {Board, Work} from "./types.js" */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} focus
 * @property {(event: KeyboardEvent) => boolean} [press] False for a key that means nothing there.
 * @property {(text: string) => void} [paste]
 * @property {() => void} [leave]
 */

// Milliseconds between looks for what another device has changed.
const WATCH = 2500;

/** Each puzzle's text as the server lays it out. @type {Map<string, Board>} */
const boards = new Map();
/** @type {Screen | null} */
let screen = null;
// The id of the puzzle that is shown, or nothing for the first screen.
let shown = "";
let turn = 0;

const addressed = () => location.hash.slice(1).replace(/^home$/, "");

/** @param {string} puzzle */
async function boardOf(puzzle) {
  if (puzzle && !boards.has(puzzle)) {
    const answer = await ask("open", { puzzle }, "Opening");
    if (answer?.boards?.length) boards.set(puzzle, answer.boards[0]);
    else if (answer) showError(answer.messages?.[0].text ?? "");
  }
  return boards.get(puzzle);
}

/** @param {string} id @param {string} title */
function show(id, title) {
  for (const each of ["home", "editor", "rewriter", "solver"]) byId(each).hidden = each !== id;
  byId("more").hidden = id !== "solver";
  byId("title").textContent = title;
  document.title = `${title} – Solekey`;
  placeNotices(byId(id));
}

/** @param {Work | null} work @param {Board | undefined} board @returns {Screen} */
function open(work, board) {
  if (work?.draft) {
    show("editor", work.name);
    return new Editor(work.id, board);
  }
  if (work && board && work.text === null) {
    show("solver", work.name);
    return new Solver(work.id, board);
  }
  if (work) {
    // Also for a puzzle that cannot be laid out, whose text must not be out of reach.
    show("rewriter", work.name);
    return new SumEditor(work.id, board);
  }
  show("home", "Codewords and sums");
  return { focus: byId("title"), paste: home.openText };
}

router.show = async () => {
  const own = ++turn;
  const id = addressed();
  // Until the next screen is there, a key must not go to this one.
  screen?.leave?.();
  screen = null;
  // An error was about the screen that is left, and news is about its puzzle.
  showError("");
  if (id !== shown) clearNotices();
  const work = id ? await works.load(id) : null;
  const board = work ? await boardOf(work.puzzle) : undefined;
  if (!work) await showKept(true);
  if (own !== turn) return;
  shown = work?.id ?? "";
  screen = open(work, board);
  screen.focus.focus();
  if (work?.is_removed) announce("This puzzle is among the removed ones.", () => works.set(id, { is_removed: false }));
};

works.watchers.onForked = (from, to) => {
  if (from !== shown) return;
  shown = to;
  history.replaceState(null, "", `#${to}`);
  go();
};

async function watch() {
  const id = shown;
  if (document.hidden || !screen || document.querySelector("dialog")) return;
  if (!id) return showKept(false);
  if (!(await works.refresh(id).catch(() => false)) || id !== shown) return;
  byId("news").replaceChildren();
  await go();
  announce("This was changed on another device or tab, and is shown as it is now.");
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.defaultPrevented || isTyping(event)) return;
  if (event.key === "Escape") stopAll();
  else if (screen?.press?.(event)) event.preventDefault();
}

/** @param {ClipboardEvent} event */
function paste(event) {
  const text = event.clipboardData?.getData("text/plain");
  // A spreadsheet offers its cells as text and as a picture, and the text is exact.
  if (!text) home.openFiles([...(event.clipboardData?.files ?? [])]);
  else if (!isTyping(event)) screen?.paste?.(text);
}

async function start() {
  const settings = await call("GET", "start");
  const languages = Object.entries({ "": "Find it out", ...settings.languages });
  byId("language").append(...languages.map(([value, name]) => make("option", { value }, name)));
  home.setUp(settings);
  document.onkeydown = press;
  document.addEventListener("paste", paste);
  window.onhashchange = () => go();
  // Either of these may give the puzzle in the address another id.
  shown = addressed();
  await works.resume();
  await takeOver();
  shown = addressed();
  await go();
  setInterval(watch, WATCH);
  document.onvisibilitychange = watch;
  await receive(await call("POST", "first"), "Puzzle");
}

byId("dismiss").onclick = () => showError("");
start().catch((error) => showError(error.message));
