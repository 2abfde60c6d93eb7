// The user's puzzles. They are kept by the server, which is sent each change as it is made.

import { byId } from "./dom.js";
import { begin } from "./history.js";
import { announce, showError } from "./notices.js";
import { call, ServerError } from "./server.js";
import * as storage from "./storage.js";

/** @import {Summary, Work} from "./types.js" */

/**
 * @typedef {object} Copy This page's own copy of a work.
 * @property {Work} work
 * @property {number} version The server's version that it was made from.
 * @property {Partial<Work>} unsent
 * @property {Promise<void>} [sending]
 */

// Where the browser holds a copy until the server has it, in case the page is closed or the server is down.
const UNSENT = "solekey:unsent:";
// Milliseconds between tries, while the server does not answer.
const RETRY = 2000;

/** @type {Map<string, Copy>} */
const copies = new Map();
/** Why a copy could not be sent, by its id. @type {Map<string, string>} */
const failures = new Map();
let lastTouch = 0;
let toldFaults = "";

/** Told when a work goes on under another id. */
export const watchers = { onForked: (/** @type {string} */ _from, /** @type {string} */ _to) => {} };

const newId = () => Math.random().toString(36).slice(2);
// Tells this page's changes from those of any other.
const WRITER = newId();

/** One that has been loaded or made. @param {string} id */
export const get = (id) => /** @type {Copy} */ (copies.get(id)).work;

/** @param {Partial<Work>} fields */
export function create(fields) {
  /** @type {Work} */
  const work = {
    id: newId(),
    name: "Puzzle",
    puzzle: "",
    assumptions: [],
    progress: begin({ letters: {}, crossed: [] }),
    draft: null,
    text: null,
    photo: null,
    whole_photo: null,
    notes: [],
    origin: "",
    status: "",
    touched: touch(),
    is_begun: false,
    is_removed: false,
    ...fields,
  };
  copies.set(work.id, { work, version: 0, unsent: {} });
  set(work.id, work);
  return work;
}

/** Puzzles that come in together keep their order. */
function touch() {
  lastTouch = Math.max(Date.now(), lastTouch + 1);
  return lastTouch;
}

/** For what counts as work on the puzzle. @param {string} id @param {Partial<Work>} fields */
export const change = (id, fields) => set(id, { ...fields, touched: touch(), is_begun: true });

/** @param {string} id @param {Partial<Work>} fields */
export function set(id, fields) {
  const copy = /** @type {Copy} */ (copies.get(id));
  copy.work = { ...copy.work, ...fields, writer: WRITER };
  copy.unsent = { ...copy.unsent, ...fields, writer: WRITER };
  hold(copy);
  send(copy);
}

/** @param {Copy} copy */
const isUnsent = (copy) => Object.keys(copy.unsent).length > 0;

/** @param {Copy} copy */
function hold(copy) {
  const { work, version, unsent } = copy;
  storage.write(UNSENT + work.id, isUnsent(copy) ? { work, version, unsent } : null);
  const names = [...failures.keys()].map((id) => get(id).name).join(", ");
  byId("unsaved").hidden = !failures.size;
  byId("unsaved").textContent = `Your work on ${names} is not saved yet. ${[...failures.values()][0] ?? ""}`;
  window.onbeforeunload = failures.size ? (event) => event.preventDefault() : null;
}

/** One request at a time for each work, so that its versions stay in order. @param {Copy} copy */
function send(copy) {
  copy.sending ??= sendAll(copy).finally(() => {
    copy.sending = undefined;
  });
  return copy.sending;
}

/** @param {Copy} copy */
async function sendAll(copy) {
  while (isUnsent(copy)) {
    const { id } = copy.work;
    const fields = copy.unsent;
    try {
      copy.version = (await call("PATCH", `works/${id}`, { version: copy.version, fields })).version;
      // Otherwise there are new changes, which go with these once more.
      if (copy.unsent === fields) copy.unsent = {};
      failures.delete(id);
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      if (error.status === 409) return fork(copy);
      failures.set(id, error.status ? error.message : "It will be, once Solekey answers again.");
      setTimeout(send, RETRY, copy);
      return;
    } finally {
      hold(copy);
    }
  }
}

/** Two devices have changed one puzzle, and neither may overwrite the other. @param {Copy} copy */
async function fork(copy) {
  const { id, name } = copy.work;
  copy.unsent = {};
  failures.delete(id);
  const own = create({ ...copy.work, id: newId(), name: `${name} (second copy)` });
  copies.delete(id);
  watchers.onForked(id, own.id);
  announce(`${name} was also changed on another device or tab. Both are kept, and yours is now “${own.name}”.`);
}

/** Sends what an earlier page could not. */
export async function resume() {
  for (const name of storage.names(UNSENT)) {
    /** @type {Copy | null} */
    const held = storage.read(name);
    if (!held?.work) continue;
    copies.set(held.work.id, held);
    await send(held);
  }
}

/** Whether the server has it. @param {string} id */
export async function isSaved(id) {
  const copy = copies.get(id);
  await copy?.sending;
  return !copy || !isUnsent(copy);
}

/** Takes the server's version, if that is newer. Returns whether it was. @param {string} id */
export async function refresh(id) {
  if (!(await isSaved(id))) return false;
  const before = copies.get(id)?.work;
  const { work } = await call("GET", `works/${id}?have=${copies.get(id)?.version ?? ""}`);
  // Whatever was typed in the meantime must not be lost.
  if (!work || copies.get(id)?.work !== before) return false;
  const { version, ...fields } = work;
  copies.set(id, { work: fields, version, unsent: {} });
  return true;
}

/** Null if there is none, or if it cannot be had and that has been told. @param {string} id */
export async function load(id) {
  await refresh(id).catch((error) => showError(error.message));
  return copies.get(id)?.work ?? null;
}

/** The latest first. @returns {Promise<Summary[]>} */
export async function all() {
  await Promise.all([...copies.keys()].map(isSaved));
  /** @type {{works: Summary[], faults: string[]}} */
  const { works, faults } = await call("GET", "works");
  // The list is fetched every few seconds, and an error that was closed must stay closed.
  const text = faults.join("\n");
  if (text && text !== toldFaults) showError(text);
  toldFaults = text;
  const unsent = [...copies.values()].filter(isUnsent).map((copy) => copy.work);
  const byTheirIds = new Map([...works, ...unsent].map((work) => [work.id, work]));
  return [...byTheirIds.values()].sort((one, other) => other.touched - one.touched);
}

/** For good. @param {string} id */
export async function destroy(id) {
  await isSaved(id);
  await call("DELETE", `works/${id}`);
  copies.delete(id);
}
