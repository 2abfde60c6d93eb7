// Starts the page, and shows the screen that the address names: a puzzle by its id, or else the first one.

import { byId, field, make } from "./dom.js";
import { Editor } from "./editor.js";
import * as home from "./home.js";
import * as server from "./server.js";
import { Solver } from "./solver.js";
import * as works from "./works.js";

/** @param {string} screen @param {string} title */
function show(screen, title) {
  for (const id of ["home", "editor", "solver"]) byId(id).hidden = id !== screen;
  byId("title").textContent = title;
  document.title = `${title} – Solekey`;
  document.onkeydown = null;
}

/** A grid is edited cell by cell, and a sum as text. @param {import("./types.js").Work} work */
function edit(work) {
  if (work.board?.view.panels[0].is_grid) {
    work.draft = works.draftOf(work.board);
    works.keep(work);
    route();
  } else {
    field("text").value = work.board?.file ?? "";
    history.pushState(null, "", "#home");
    route();
    field("text").focus();
  }
}

function route() {
  server.stop();
  const work = works.load(location.hash.slice(1));
  let grid = null;
  if (work?.draft) {
    show("editor", work.name);
    grid = new Editor(work, work.draft, route).grid;
  } else if (work?.board) {
    show("solver", work.name);
    grid = new Solver(work, work.board, { reopen: route, edit: () => edit(work) }).sheet.grid;
  } else {
    show("home", "Codewords and cryptarithms");
    home.showKept();
  }
  window.scrollTo(0, 0);
  (grid ? grid.at(grid.cursor) : byId("title")).focus({ preventScroll: true });
}

const start = await server.start();
const languages = Object.entries({ "": "Find it out", ...start.languages });
byId("language").append(...languages.map(([value, name]) => make("option", { value }, name)));
home.setUp(start);
window.onhashchange = route;
// Another tab may have written in this puzzle.
window.onstorage = (event) => event.key?.endsWith(`:${location.hash.slice(1)}`) && route();
byId("brand").onclick = () => server.showError("");
route();
// The puzzle that the server was started with is opened once, and not on every reload.
if (localStorage.getItem("solekey:run") !== start.run) {
  home.receive(start, "Puzzle");
  localStorage.setItem("solekey:run", start.run);
}
