// Editing a sum, as text.

import { byId, field, onSubmit } from "./dom.js";
import { receive } from "./home.js";
import { ask } from "./server.js";
import * as works from "./works.js";

/** Another sum joins the list, and starts with the digits of this one. @param {import("./types.js").Work} work @param {() => void} reopen */
export function rewrite(work, reopen) {
  const text = field("rewritten");
  text.value = work.rewriting ?? "";
  text.oninput = () => works.keep(Object.assign(work, { rewriting: text.value }));
  const leave = () => {
    works.keep(Object.assign(work, { rewriting: undefined }));
    reopen();
  };
  byId("leave").onclick = leave;
  onSubmit("rewriter", async () => {
    if (text.value === work.board?.file) return leave();
    const answer = await ask("open", { puzzle: text.value }, "Reading");
    if (answer?.boards?.length) leave();
    receive(answer, work.name, { letters: work.letters, crossed: work.crossed });
  });
  return text;
}
