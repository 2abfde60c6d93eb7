// Starts the page, and shows the screen that the address names: a puzzle by its id, or else the first one.

import { byId, make } from "./dom.js";
import { Editor } from "./editor.js";
import * as home from "./home.js";
import { rewrite } from "./rewriter.js";
import * as server from "./server.js";
import { Solver } from "./solver.js";
import * as works from "./works.js";

/** @import {Board, Place, Work} from "./types.js" */

// Where the browser keeps which run of the server it saw last.
const RUN = "solekey:run";

/** @param {string} screen @param {string} title */
function show(screen, title) {
  for (const id of ["home", "editor", "rewriter", "solver"]) byId(id).hidden = id !== screen;
  byId("title").textContent = title;
  document.title = `${title} – Solekey`;
  document.onkeydown = null;
}

/** A grid is edited cell by cell, and a sum as text. @param {Work} work @param {Board} board @param {Place} cursor */
function edit(work, board, cursor) {
  if (board.view.panels[0].is_grid) work.draft = { ...works.draftOf(board), cursor };
  else work.rewriting = board.file;
  works.keep(work);
  route();
}

/** Returns what is to have the focus. @param {Work | null} work */
function open(work) {
  if (work?.draft) {
    show("editor", work.name);
    return new Editor(work, work.draft, route).grid.current;
  }
  if (work?.rewriting !== undefined) {
    show("rewriter", work.name);
    return rewrite(work, route);
  }
  if (work?.board) {
    const { board } = work;
    show("solver", work.name);
    return new Solver(work, board, { reopen: route, edit: (cursor) => edit(work, board, cursor) }).sheet.grid.current;
  }
  show("home", "Codewords and sums");
  home.showKept();
  return byId("title");
}

function route() {
  server.stop();
  const first = open(works.load(location.hash.slice(1)));
  window.scrollTo(0, 0);
  first.focus();
}

const start = await server.start();
const languages = Object.entries({ "": "Find it out", ...start.languages });
byId("language").append(...languages.map(([value, name]) => make("option", { value }, name)));
home.setUp(start);
window.onhashchange = route;
// Another tab may have written in this puzzle, or in one on the list.
window.onstorage = (event) => {
  if (!byId("home").hidden) home.showKept();
  else if (event.key?.endsWith(`:${location.hash.slice(1)}`)) route();
};
// A page that comes back from the browser's history has heard none of that.
window.onpageshow = (event) => event.persisted && route();
byId("brand").onclick = () => server.showError("");
route();
// The puzzle that the server was started with is opened once, and not on every reload.
if (localStorage.getItem(RUN) !== start.run) {
  home.receive(start, "Puzzle");
  works.store(RUN, start.run);
}
