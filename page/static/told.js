// What the server has to say, as elements: messages, steps and a solution. The sentences are all the server's.

import { button, make } from "./dom.js";
import { cellElement, gridElement, write } from "./grid.js";
import { lookOf } from "./sheet.js";

/** @import {Key, Message, Outline, Subject, View} from "./types.js" */

/**
 * @typedef {object} Handlers What the buttons beside a sentence can do.
 * @property {(subject: Subject) => void} show
 * @property {(key: Key) => void} [fill]
 * @property {(change: object) => void} [apply]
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
  return [...heading, make("p", {}, step.text), ...partsElements(step), ...buttons];
}

/** The cases that a step tries. @param {Outline} step @returns {HTMLElement[]} */
function partsElements({ parts }) {
  const items = parts.map((part) =>
    make("li", {}, make("em", {}, part.heading), " ", part.text, ...partsElements(part)),
  );
  return items.length ? [make("ul", {}, ...items)] : [];
}

/** What decides between its solutions, and then each of them. @param {View} view */
export function solutionElements(view) {
  const solved = view.panels.filter((panel) => panel.rows.flat().every((cell) => cell.role !== "hidden"));
  const grids = solved.map((panel) => {
    const rows = panel.rows.map((row) =>
      row.map((cell) => {
        const element = cellElement(cell);
        if (cell.symbol) write(element, cell.role, cell.symbol.toUpperCase(), cell.text);
        return element;
      }),
    );
    return make("div", { class: "scroller" }, gridElement(rows, lookOf(panel), "A solution"));
  });
  const comparison = view.comparison.filter(Boolean).map((line) => make("p", {}, line));
  // A screen reader would otherwise read out every cell.
  return [...comparison, make("div", { class: "solutions", "aria-live": "off" }, ...grids)];
}
