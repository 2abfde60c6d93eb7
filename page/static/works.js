// The user's puzzles, kept in the browser after every change. Each has its own item, so two tabs do not collide.

import { byId } from "./dom.js";

/** @import {Board, Draft, Earlier, Work} from "./types.js" */

// The 1 is the version of what is kept.
const PREFIX = "solekey:1:";
const MOST_UNDONE = 100;

/** What the browser had no room for. @type {Map<string, Work>} */
const unsaved = new Map();
let lastTouch = 0;

/** @param {string} id @returns {Work | null} */
export const load = (id) => unsaved.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");

/** The latest first. */
export function all() {
  const kept = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  const ids = new Set([...kept.map((name) => name.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...ids].flatMap((id) => load(id) ?? []).sort((one, other) => other.touched - one.touched);
}

/** @param {Work} work */
export function keep(work) {
  // Puzzles that come in together keep their order.
  lastTouch = Math.max(Date.now(), lastTouch + 1);
  work.touched = lastTouch;
  unsaved.set(work.id, work);
  storeUnsaved();
}

/** For as long as any puzzle is not stored, the page says so and asks before it is left. */
function storeUnsaved() {
  for (const [id, work] of unsaved) if (store(PREFIX + id, JSON.stringify(work))) unsaved.delete(id);
  byId("no-room").hidden = !unsaved.size;
  byId("unsaved").textContent = [...unsaved.values()].map((work) => work.name).join(", ");
  window.onbeforeunload = unsaved.size ? (event) => event.preventDefault() : null;
}

/** False if the browser has no room. @param {string} name @param {string} text */
export function store(name, text) {
  try {
    localStorage.setItem(name, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {Work} work */
export function remove(work) {
  unsaved.delete(work.id);
  localStorage.removeItem(PREFIX + work.id);
  storeUnsaved();
}

/** @param {string} name @returns {Work} */
export function blank(name) {
  const id = Math.random().toString(36).slice(2);
  const nothing = { board: null, photo: null, draft: null, letters: {}, crossed: [], earlier: [] };
  return { id, name, touched: 0, origin: "", ...nothing };
}

/** @param {Board} board @returns {Draft} */
export function draftOf(board) {
  return {
    rows: board.view.panels[0].rows.map((row) => row.map((cell) => cell.symbol || "#")),
    starters: Object.entries(board.givens)
      .map((pair) => pair.join("="))
      .join(" "),
    lang: board.lang,
    doubts: board.reading ? [...board.reading.doubtful, ...board.reading.mended] : [],
  };
}

/**
 * A puzzle that is here already keeps its progress.
 * @param {Board} board
 * @param {string} name
 * @param {Partial<Earlier>} progress What a new one starts with.
 */
export function adopt(board, name, progress) {
  const origin = board.file + JSON.stringify(board.so_far);
  const known = all().find((work) => work.origin === origin);
  const work = known ?? {
    ...blank(board.name || name),
    ...progress,
    origin,
    // The photo is kept once, and not with each board that an undo can go back to.
    photo: board.photo,
    board: { ...board, photo: null },
    letters: { ...progress.letters, ...board.so_far },
    // A grid from a picture, or one with a slip, is checked in the editor first.
    draft: board.reading || !board.values ? draftOf(board) : null,
  };
  keep(work);
  return work;
}

/** Makes a change that can be undone. @param {Work} work @param {Partial<Earlier>} changes */
export function change(work, changes) {
  const board = changes.board && work.board ? { board: work.board } : {};
  work.earlier = [...work.earlier.slice(-MOST_UNDONE), { letters: work.letters, crossed: work.crossed, ...board }];
  keep(Object.assign(work, changes));
}

/** @param {Work} work */
export function undo(work) {
  keep(Object.assign(work, work.earlier.pop()));
}
