// Making and finding elements. Text only ever goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} text @param {(event: MouseEvent) => unknown} action @param {Record<string, string>} attributes */
export function button(text, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, text);
  element.onclick = action;
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Whether the event is meant for a text field or a dialog, and not for the puzzle. @param {Event} event */
export const isTyping = (event) =>
  event.target instanceof Element && Boolean(event.target.closest("input, textarea, select, dialog"));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** It keeps the focus if it has it, which `disabled` would not. @param {string} id @param {unknown} isUseful */
export function enable(id, isUseful) {
  byId(id).ariaDisabled = String(!isUseful);
}

/** @param {string} id @param {() => unknown} action */
export function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/** A keypad is one stop for the Tab key, and the arrows move within it. @param {HTMLElement} keypad @param {HTMLElement[]} keys */
export function fillKeypad(keypad, keys) {
  keypad.replaceChildren(...keys);
  for (const [i, key] of keys.entries()) {
    key.tabIndex = i ? -1 : 0;
    key.onkeydown = (event) => {
      if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
      event.preventDefault();
      const next = keys[(i + (/Right|Down/.test(event.key) ? 1 : keys.length - 1)) % keys.length];
      key.tabIndex = -1;
      next.tabIndex = 0;
      next.focus();
    };
  }
  // A press leaves the focus in the grid.
  keypad.onmousedown = (event) => event.preventDefault();
}
