// What the page tells of itself: errors, news, and work in progress. They stand beside the puzzle, and never over it.

import { button, byId, make } from "./dom.js";

/** @param {string} text */
export function showError(text) {
  byId("trouble").hidden = !text;
  // A command's errors follow its name, and so come with no capital and no full stop.
  const sentences = text.split("\n").map((line) => line.replace(/^./, (first) => first.toUpperCase()));
  byId("error").textContent = sentences.map((line) => line.replace(/[^.?!]$/, "$&.")).join("\n");
  if (text) bringIntoView();
}

/** If that is the one shown. @param {string} text */
export function withdrawError(text) {
  if (byId("error").textContent === text) showError("");
}

/** It stays until it is closed, or the user goes to another puzzle. @param {string} text @param {() => void} [undo] */
export function announce(text, undo) {
  const notice = make("div", { class: "notice" }, make("p", {}, text));
  /** @param {string} label @param {() => void} [action] */
  const closing = (label, action) =>
    button(label, () => {
      notice.remove();
      action?.();
    });
  notice.append(...(undo ? [closing("Take that back", undo)] : []), closing("Close"));
  byId("news").append(notice);
  bringIntoView();
  return notice;
}

export function clearNotices() {
  showError("");
  byId("news").replaceChildren();
}

/** They go with the screen that is shown. @param {HTMLElement} screen */
export function placeNotices(screen) {
  const side = screen.querySelector(".side");
  if (side) side.prepend(byId("notices"));
  else screen.before(byId("notices"));
}

export function bringIntoView() {
  byId("notices").closest(".side")?.scrollTo(0, 0);
}
