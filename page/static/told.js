// What the server has to say, as elements: messages and steps. The sentences are all the server's.

import { button, make } from "./dom.js";

/** @import {Key, Message, Outline, Subject} from "./types.js" */

/**
 * @typedef {object} Handlers What the buttons beside a sentence can do.
 * @property {(subject: Subject) => void} show
 * @property {(key: Key) => void} [fill]
 * @property {(change: Record<string, any>) => void} [apply]
 */

/** @param {Subject} subject */
export const pointsSomewhere = (subject) => subject.cells.length + subject.symbols.length > 0;

/** @param {Subject} subject @param {Handlers} handlers */
const showButtons = (subject, handlers) =>
  pointsSomewhere(subject) ? [button("Show", () => handlers.show(subject))] : [];

/** @param {Message} message @param {Handlers} handlers */
export function messageElement(message, handlers) {
  const { change } = message;
  const buttons = showButtons(message, handlers);
  if (change && handlers.apply) buttons.push(button(message.button, () => handlers.apply?.(change)));
  return make("div", { class: `message ${message.tone}` }, make("p", {}, message.text), ...buttons);
}

/** @param {Outline} step @param {Handlers} handlers @returns {(Node | string)[]} */
export function stepContent(step, handlers) {
  const heading = step.heading ? [make("p", {}, make("strong", {}, step.heading))] : [];
  const buttons = showButtons(step, handlers);
  const finds = Object.entries(step.finds ?? {});
  // A digit above 9 comes as its number.
  const key = Object.fromEntries(finds.map(([symbol, value]) => [symbol, value.toString(36).toUpperCase()]));
  if (finds.length) buttons.push(button("Write it in", () => handlers.fill?.(key)));
  return [...heading, ...sumSoFar(step), make("p", {}, step.text), ...partsElements(step), ...buttons];
}

/** The sum with what is known, and the step's columns lit. @param {Outline} step @returns {HTMLElement[]} */
function sumSoFar({ so_far }) {
  if (!so_far) return [];
  const rows = so_far.rows.map((row) => {
    const cells = row.map(({ role, text, symbol }) =>
      make("td", { class: `${role} ${symbol}` }, role === "rule" ? "" : text),
    );
    return make("tr", {}, ...cells);
  });
  return [make("table", { class: "so-far", "aria-hidden": "true" }, ...rows)];
}

/** The cases that a step tries. @param {Outline} step @returns {HTMLElement[]} */
function partsElements({ parts }) {
  const items = parts.map((part) => {
    if (part.text) return make("li", {}, make("em", {}, part.heading), " ", part.text, ...partsElements(part));
    // A case is a row, which opens to its own steps.
    return make("li", {}, make("details", {}, make("summary", {}, part.heading), ...partsElements(part)));
  });
  return items.length ? [make("ul", {}, ...items)] : [];
}
