// The first screen: every way of getting a puzzle in.

import { button, byId, field, isTyping, make, onSubmit } from "./dom.js";
import { resized } from "./draft.js";
import { begin } from "./history.js";
import { receive } from "./opening.js";
import { go } from "./screens.js";
import { ask } from "./server.js";
import * as storage from "./storage.js";
import * as works from "./works.js";

/** @import {Start} from "./types.js" */

// Where the browser keeps a sum that is half typed.
const TYPED = "solekey:half-typed";

/** @param {File[]} files */
export async function openFiles(files) {
  const boards = [];
  const messages = [];
  for (const file of files) {
    const name = file.name.replace(/\.\w+$/, "");
    const answer = await ask("upload", file, `Reading ${file.name}`);
    if (!answer) break;
    const { boards: found = [], messages: told = [] } = answer;
    const nameAt = (/** @type {number} */ i) => (found.length > 1 ? `${name}, puzzle ${i + 1}` : name);
    boards.push(...found.map((board, i) => ({ ...board, name: board.name || nameAt(i) })));
    messages.push(...told.map((message) => ({ ...message, text: `${file.name}: ${message.text}` })));
  }
  await receive({ boards, messages }, files.map((file) => file.name).join(", "));
}

/** @param {string} puzzle */
export async function openText(puzzle) {
  await receive(await ask("open", { puzzle }, "Reading"), "Typed puzzle");
}

function openEmptyGrid() {
  const [height, width] = [field("height").valueAsNumber, field("width").valueAsNumber];
  const draft = begin({ rows: resized([], height, width), starters: "", lang: "", doubts: [] });
  go(works.create({ name: `Codeword, ${height} by ${width}`, draft, status: "being entered" }).id);
}

async function makeNew() {
  const [sort, grade, lang] = ["sort", "wanted-grade", "wanted-language"].map((id) => field(id).value);
  const wanted = grade.includes("-") ? { grades: grade } : { grade: Number(grade) };
  const request = { sort, ...wanted, lang, count: field("wanted-count").valueAsNumber };
  await receive(await ask("make", request, "Making"), `New ${sort}, grade ${grade}`);
}

/** @param {Start} start */
export function setUp(start) {
  byId("choose").onclick = () => field("file").click();
  byId("photograph").onclick = () => field("camera").click();
  for (const input of [field("file"), field("camera")]) {
    input.onchange = () => {
      openFiles([...(input.files ?? [])]);
      input.value = "";
    };
  }
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    const text = event.dataTransfer?.getData("text/plain");
    if (!files.length && isTyping(event)) return;
    event.preventDefault();
    if (files.length) openFiles(files);
    else if (text && !byId("home").hidden) openText(text);
  };
  field("text").value = storage.read(TYPED) ?? "";
  byId("text").oninput = () => storage.write(TYPED, field("text").value);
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
  const choices = { en: "English", "en-GB": "British English", "en-US": "American English", ...start.languages };
  const languages = Object.entries(choices).map(([value, name]) => make("option", { value }, name));
  byId("wanted-language").replaceChildren(...languages);
  const examples = Object.entries(start.examples).map(([file, name]) =>
    button(name, async () => {
      const answer = await ask(`example/${file}`, {}, "Reading");
      const boards = answer?.boards ?? [];
      await receive(boards.length === 1 ? { boards: [{ ...boards[0], name }] } : answer, name);
    }),
  );
  byId("examples").replaceChildren(...examples);
}
