// Asking the server. Requests do not stop one another: each shows its own progress, and has its own way to stop.

import { button, byId, make } from "./dom.js";
import { bringIntoView, showError, withdrawError } from "./notices.js";

/** @import {Answer} from "./types.js" */

// Milliseconds before a request is shown as slow, and between two changes of its clock.
const PATIENCE = 400;
const NO_ANSWER = "Solekey does not answer. Start it again, or check that this device is on its network.";

export class ServerError extends Error {
  /** @param {string} message @param {number} status 0 if there was no answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Throws a `ServerError`. @param {string} method @param {string} path @param {object} [request] @param {AbortSignal} [signal] */
export async function call(method, path, request, signal) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  let response;
  let text;
  try {
    response = await fetch(`api/${path}`, { method, body, signal });
    text = await response.text();
  } catch {
    throw new ServerError(NO_ANSWER, 0);
  }
  // A server that is stopped in mid-search ends its requests with a bare 500.
  if (response.status >= 500) throw new ServerError(NO_ANSWER, 0);
  withdrawError(NO_ANSWER);
  if (response.ok) return JSON.parse(text);
  const isJson = response.headers.get("content-type") === "application/json";
  throw new ServerError(isJson ? JSON.parse(text).error : text, response.status);
}

/**
 * Null if it was stopped, or failed and has said why. With no `doing`, it shows neither progress nor an error.
 * @param {string} action
 * @param {object} request
 * @param {string} doing
 * @returns {Promise<Answer | null>}
 */
export async function ask(action, request, doing, stopper = new AbortController()) {
  if (doing) showError("");
  const started = Date.now();
  const clock = make("p");
  const stop = button("Stop", () => stopper.abort());
  const row = make("div", { class: "notice" }, clock, make("progress", { "aria-label": doing }), stop);
  const timer = setInterval(() => {
    clock.textContent = `${doing}… ${Math.floor((Date.now() - started) / 1000)} s`;
    if (!doing || row.isConnected) return;
    byId("busy").append(row);
    bringIntoView();
  }, PATIENCE);
  try {
    return await call("POST", action, request, stopper.signal);
  } catch (error) {
    if (doing && !stopper.signal.aborted) showError(/** @type {Error} */ (error).message);
    return null;
  } finally {
    clearInterval(timer);
    row.remove();
  }
}

export function stopAll() {
  for (const stop of byId("busy").querySelectorAll("button")) stop.click();
}
