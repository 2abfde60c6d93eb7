// A puzzle's solution, or all its solutions one at a time.

import { button, counted, make } from "./dom.js";
import { cellElement, gridElement, write } from "./grid.js";
import { lookOf } from "./sheet.js";

/** @import {Answer, Board, Panel} from "./types.js" */

/** @param {Panel} panel */
export function solutionElement(panel) {
  const rows = panel.rows.map((row) =>
    row.map((cell) => {
      const element = cellElement(cell);
      if (cell.symbol) write(element, cell.role, cell.symbol.toUpperCase(), cell.text);
      return element;
    }),
  );
  // A screen reader would otherwise read out every cell.
  return make(
    "div",
    { class: "scroller solution", "aria-live": "off" },
    gridElement(rows, lookOf(panel), "A solution"),
  );
}

/** With the cells marked in which it differs from another. @param {Board} board @param {string[]} key @param {string[]} other */
function filled(board, key, other) {
  const [panel] = board.view.panels;
  const rows = panel.rows.map((row) =>
    row.map((cell) => {
      const slot = board.symbols.indexOf(cell.symbol);
      return slot < 0 ? cell : { ...cell, text: key[slot], role: key[slot] === other[slot] ? "solved" : "differing" };
    }),
  );
  return { ...panel, rows };
}

/** @param {Board} board @param {(action: string, more?: object) => Promise<Answer | null>} ask */
export function pagerElement(board, ask) {
  /** @type {string[][]} */
  let keys = [];
  let hasMore = true;
  /** @type {number | null} */
  let count = null;
  let place = 0;
  const label = make("p");
  const drawing = make("div");
  const [back, on] = [button("Previous", () => show(place - 1)), button("Next", () => show(place + 1))];

  function draw() {
    const total = hasMore ? count : keys.length;
    const all = total ? counted(total, "solution") : `more than ${counted(keys.length, "solution")}`;
    label.textContent = `Number ${place + 1} of ${all}. Marked cells differ from the ${place ? "one before" : "next"}.`;
    back.ariaDisabled = String(!place);
    on.ariaDisabled = String(!hasMore && place + 1 === keys.length);
    drawing.replaceChildren(solutionElement(filled(board, keys[place], keys[place ? place - 1 : 1] ?? keys[place])));
  }

  /** @param {number} wanted */
  async function show(wanted) {
    if (wanted === keys.length && hasMore) {
      const answer = await ask("solutions", { start: wanted });
      if (!answer?.keys) return;
      keys = [...keys.slice(0, wanted), ...answer.keys.map((key) => [...key])];
      hasMore = Boolean(answer.more);
    }
    if (!keys[wanted]) return;
    place = wanted;
    draw();
  }

  show(0).then(async () => {
    if (!hasMore || !keys.length) return;
    count = (await ask("count"))?.count ?? null;
    draw();
  });
  return make("div", { class: "column" }, label, make("div", { class: "buttons" }, back, on), drawing);
}
