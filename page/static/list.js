// The list of the user's puzzles. One that is removed goes into a bin, from which it can be put back.

import { askText, confirmed } from "./dialogs.js";
import { button, byId, counted, enable, field, make } from "./dom.js";
import { print } from "./downloads.js";
import { showError } from "./notices.js";
import { chosen } from "./opening.js";
import * as works from "./works.js";

/** @import {Summary, Work} from "./types.js" */

/** Those removed on this visit. Their rows stay, so that a second click meets no other puzzle's. @type {Set<string>} */
const justRemoved = new Set();
/** @type {Summary[]} */
let summaries = [];

/** @param {boolean} isNewVisit Otherwise it is drawn only if it has changed. */
export async function showKept(isNewVisit) {
  const before = JSON.stringify(summaries);
  summaries = await works.all().catch((error) => {
    if (isNewVisit) showError(error.message);
    return summaries;
  });
  if (isNewVisit) justRemoved.clear();
  if (isNewVisit && !summaries.length) byId("example-card").setAttribute("open", "");
  if (isNewVisit || JSON.stringify(summaries) !== before) draw();
}

/** @param {string[]} ids @param {Partial<Work>} fields */
async function change(ids, fields) {
  for (const id of ids) if (await works.load(id)) works.set(id, fields);
  await showKept(false);
}

/** @param {string[]} ids */
function remove(ids) {
  for (const id of ids) justRemoved.add(id);
  return change(ids, { is_removed: true });
}

/** Returns the name that it then has. @param {{id: string, name: string}} work */
export async function rename({ id, name }) {
  const typed = await askText("Name", name, "Rename");
  if (typed) await change([id], { name: typed });
  return typed || name;
}

/** @param {Summary} work */
function keptRow(work) {
  const { id, name } = work;
  const box = make("input", { type: "checkbox", "aria-label": `Tick ${name}` });
  box.checked = chosen.has(id);
  box.onchange = () => {
    if (box.checked) chosen.add(id);
    else chosen.delete(id);
    drawChoice();
  };
  return make(
    "li",
    {},
    box,
    make("a", { href: `#${id}` }, make("span", {}, name), make("small", {}, work.status)),
    button("Rename", () => rename(work), { "aria-label": `Rename ${name}` }),
    button("Remove", () => remove([id]), { "aria-label": `Remove ${name}` }),
  );
}

/** Its button is not where Remove was. @param {Summary} work */
function removedRow({ id, name }) {
  const putBack = button("Put back", () => change([id], { is_removed: false }), { "aria-label": `Put back ${name}` });
  return make("li", { class: "removed" }, putBack, make("s", {}, name));
}

const kept = () => summaries.filter((work) => !work.is_removed);
const ticked = () => kept().flatMap(({ id }) => (chosen.has(id) ? [id] : []));

function drawChoice() {
  field("choose-all").checked = ticked().length === kept().length;
  for (const id of ["print-chosen", "remove-chosen"]) enable(id, ticked().length);
}

function draw() {
  const shown = summaries.filter((work) => !work.is_removed || justRemoved.has(work.id));
  const binned = summaries.filter((work) => work.is_removed);
  byId("shelf").hidden = !summaries.length;
  byId("kept").replaceChildren(...shown.map((work) => (work.is_removed ? removedRow(work) : keptRow(work))));
  byId("bin").hidden = !binned.length;
  byId("removed").replaceChildren(...binned.map(removedRow));
  drawChoice();
}

byId("choose-all").onchange = () => {
  chosen.clear();
  if (field("choose-all").checked) for (const { id } of kept()) chosen.add(id);
  draw();
};
byId("remove-chosen").onclick = () => remove(ticked());
byId("print-chosen").onclick = async () => {
  if (!ticked().length) return showError("Tick the puzzles to print first.");
  const loaded = await Promise.all(ticked().map(works.load));
  print(loaded.filter((work) => work !== null));
};
byId("empty-bin").onclick = async () => {
  const binned = summaries.filter((work) => work.is_removed);
  if (!(await confirmed(`Delete ${counted(binned.length, "puzzle")}?`, "This cannot be undone.", "Delete"))) return;
  await Promise.all(binned.map(({ id }) => works.destroy(id))).catch((error) => showError(error.message));
  showKept(false);
};
