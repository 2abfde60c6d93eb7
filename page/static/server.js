// Asking the server: one request at a time, with its progress, a way to stop it, and its errors.

import { byId } from "./dom.js";

// Milliseconds before a request is shown as slow, and between two moves of its bar.
const PATIENCE = 400;
const NO_ANSWER = "Solekey does not answer. Start it again with “solekey web”: your work is kept.";

/** @type {AbortController | null} */
let pending = null;
/** @type {number | null} */
let mostSeconds = null;

/** @param {string} text */
export function showError(text) {
  byId("trouble").hidden = !text;
  // A command's errors follow its name, and so come with no capital and no full stop.
  const sentences = text.split("\n").map((line) => line.replace(/^./, (first) => first.toUpperCase()));
  byId("error").textContent = sentences.map((line) => line.replace(/[^.?!]$/, "$&.")).join("\n");
}

/** A notice's button vanishes with it, so the focus goes back to where it was. @param {string} id @param {() => void} action */
function onDismiss(id, action) {
  /** @type {EventTarget | null} */
  let before = null;
  byId(id).onfocus = (event) => {
    before = event.relatedTarget;
  };
  byId(id).onclick = () => {
    action();
    if (before instanceof HTMLElement) before.focus({ preventScroll: true });
  };
}

export function stop() {
  pending?.abort();
}

/** @returns {Promise<import("./types.js").Start>} */
export async function start() {
  onDismiss("stop", stop);
  onDismiss("dismiss", () => showError(""));
  document.addEventListener("keydown", (event) => event.key === "Escape" && stop());
  const started = await (await fetch("api/start")).json();
  mostSeconds = started.seconds;
  return started;
}

/** @param {string} doing @param {number} started */
function showProgress(doing, started) {
  const seconds = (Date.now() - started) / 1000;
  byId("busy").hidden = false;
  byId("busy-text").textContent = `${doing}… ${Math.floor(seconds)} s`;
  if (mostSeconds) byId("progress").setAttribute("value", String(seconds / mostSeconds));
}

/**
 * Null if it was stopped, or failed and has said why.
 * @param {string} action
 * @param {object | Blob} request
 * @param {string} doing
 * @returns {Promise<import("./types.js").Answer | null>}
 */
export async function ask(action, request, doing = "Searching") {
  stop();
  showError("");
  const own = new AbortController();
  pending = own;
  const timer = setInterval(showProgress, PATIENCE, doing, Date.now());
  try {
    const body = request instanceof Blob ? request : JSON.stringify(request);
    const response = await fetch(`api/${action}`, { method: "POST", body, signal: own.signal });
    if (response.ok) return await response.json();
    const isJson = response.headers.get("content-type") === "application/json";
    // A server that is stopped in mid-search ends its requests with a bare 500.
    if (response.status >= 500) showError(NO_ANSWER);
    else showError(isJson ? (await response.json()).error : await response.text());
  } catch {
    if (!own.signal.aborted) showError(NO_ANSWER);
  } finally {
    clearInterval(timer);
    byId("busy").hidden = true;
  }
  return null;
}

/** Hands the user the file in an answer. @param {import("./types.js").Answer | null} answer */
export function download(answer) {
  if (!answer?.download) return;
  const bytes = Uint8Array.from(atob(answer.download.base64), (character) => character.charCodeAt(0));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = answer.download.name;
  link.click();
}
