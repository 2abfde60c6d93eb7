// The first screen: every way of getting a puzzle in, and the puzzles that are here already.

import { button, byId, field, isTyping, make, onSubmit } from "./dom.js";
import { ask, showError } from "./server.js";
import * as works from "./works.js";

/** @import {Answer, Start} from "./types.js" */

// Where the browser keeps a sum that is half typed.
const TYPED = "solekey:typed";

/** @param {string} id */
function go(id) {
  if (location.hash.slice(1) === id) window.dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = id;
}

/**
 * One puzzle is opened, and several are listed.
 * @param {Answer | null} answer
 * @param {string} name
 * @param {Partial<import("./types.js").Earlier>} progress
 */
export function receive(answer, name, progress = {}) {
  if (!answer) return;
  const { boards = [], messages = [] } = answer;
  const named = boards.map((board, i) => ({ board, name: boards.length > 1 ? `${name}, puzzle ${i + 1}` : name }));
  // The list has the latest on top.
  const adopted = named.reverse().map((each) => works.adopt(each.board, each.name, progress));
  if (adopted.length) go(adopted.length === 1 ? adopted[0].id : "home");
  if (messages.length) showError(messages.map((message) => message.text).join("\n"));
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (file) receive(await ask("upload", file, "Reading"), file.name);
}

/** @param {string} puzzle */
async function openText(puzzle) {
  receive(await ask("open", { puzzle }, "Reading"), "Typed puzzle");
}

function openEmptyGrid() {
  const [height, width] = [field("height").valueAsNumber, field("width").valueAsNumber];
  const rows = Array.from({ length: height }, () => Array(width).fill(""));
  const work = {
    ...works.blank(`Codeword, ${height} by ${width}`),
    draft: { rows, starters: "", lang: "", doubts: [] },
  };
  works.keep(work);
  go(work.id);
}

async function makeNew() {
  const [sort, grade, lang] = ["sort", "wanted-grade", "wanted-language"].map((id) => field(id).value);
  receive(await ask("make", { sort, grade: Number(grade), lang }, "Making"), `New ${sort}, grade ${grade}`);
}

/** @param {Start} start */
export function setUp(start) {
  byId("choose").onclick = () => field("file").click();
  byId("photograph").onclick = () => field("camera").click();
  for (const input of [field("file"), field("camera")]) {
    input.onchange = async () => {
      await openFile(input.files?.[0]);
      input.value = "";
    };
  }
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    openFile(file);
  };
  document.addEventListener("paste", (event) => {
    const [file, text] = [event.clipboardData?.files[0], event.clipboardData?.getData("text/plain")];
    // A spreadsheet offers its cells as text and as a picture, and the text is exact.
    if (!text) openFile(file);
    else if (!isTyping(event) && !byId("home").hidden) openText(text);
  });
  field("text").value = localStorage.getItem(TYPED) ?? "";
  byId("text").oninput = () => works.store(TYPED, field("text").value);
  onSubmit("typed", () => openText(field("text").value));
  byId("text").onkeydown = (event) => {
    // A sum in columns has more lines to come, and one with its = sign is whole.
    const isWhole = /^[^\n]*=[^\n]+$/.test(field("text").value) && !event.shiftKey;
    if (event.key !== "Enter" || !(isWhole || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    openText(field("text").value);
  };
  onSubmit("empty", openEmptyGrid);
  onSubmit("new", makeNew);
  const languages = Object.entries(start.languages).map(([value, name]) => make("option", { value }, name));
  byId("wanted-language").replaceChildren(...languages);
  const examples = start.examples.map((file) => {
    const name = file.charAt(0).toUpperCase() + file.slice(1, file.lastIndexOf(".")).replaceAll("-", " ");
    return button(name, async () => receive(await ask(`example/${file}`, {}, "Reading"), name));
  });
  byId("examples").replaceChildren(...examples);
}

export function showKept() {
  const items = works.all().map((work) => {
    const key = { ...work.letters, ...work.board?.givens };
    const written = work.board?.symbols.filter((symbol) => key[symbol]).length;
    const state = work.draft || !work.board ? "being entered" : `${written} of ${work.board.symbols.length}`;
    const remove = () => {
      const isBegun = work.earlier.length || Object.keys(work.letters).length || work.draft || work.rewriting;
      if (isBegun && !confirm(`Remove ${work.name}, and your work on it?`)) return;
      works.remove(work);
      showKept();
      byId("title").focus();
    };
    const removing = button("Remove", remove, { "aria-label": `Remove ${work.name}` });
    return make("li", {}, make("a", { href: `#${work.id}` }, work.name), make("small", {}, state), removing);
  });
  byId("shelf").hidden = !items.length;
  byId("kept").replaceChildren(...items);
}
