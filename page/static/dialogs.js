// Questions that must be answered before anything else is done. Esc, or a touch outside, answers none.

import { button, make } from "./dom.js";

/**
 * @param {string} heading
 * @param {Node[]} content
 * @param {string[]} choices The first is what Enter chooses.
 * @returns {Promise<string>} The choice, or nothing.
 */
export function choose(heading, content, choices, look = "") {
  const buttons = choices.map((choice, i) => make("button", { value: choice, class: i || look ? "" : "main" }, choice));
  const leave = button(choices.length && !look ? "Cancel" : "Close", () => dialog.close());
  const form = make("form", { method: "dialog" }, make("h2", {}, heading), ...content);
  form.append(make("div", { class: "buttons" }, ...buttons, leave));
  const dialog = make("dialog", { class: look, "aria-label": heading }, form);
  // The second half of a double click is not an answer.
  dialog.addEventListener(
    "click",
    (event) => {
      if (event.detail > 1 && !(event.target instanceof HTMLInputElement)) {
        event.preventDefault();
        event.stopPropagation();
      } else if (event.target === dialog) dialog.close();
    },
    { capture: true },
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/** @param {string} heading @param {string} text @param {string} yes */
export const confirmed = async (heading, text, yes) => Boolean(await choose(heading, [make("p", {}, text)], [yes]));

/** Empty if none was given. @param {string} heading @param {string} value @param {string} yes */
export async function askText(heading, value, yes) {
  const input = make("input", { value, required: "", "aria-label": heading, autocomplete: "off", maxlength: "200" });
  const answer = choose(heading, [input], [yes]);
  input.select();
  return (await answer) ? input.value.trim() : "";
}
