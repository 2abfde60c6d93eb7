// Undo and redo. A state is a value, a move gives a new one, and a history is a list of them.

/** @import {History} from "./types.js" */

// A history is stored with each move, so it cannot grow for ever.
const MOST_UNDONE = 200;

/** @template State @param {State} now @returns {History<State>} */
export const begin = (now) => ({ past: [], now, future: [] });

/** A move that changes nothing is none. @template State @param {History<State>} history @param {Partial<State>} changes */
export function move(history, changes) {
  const now = { ...history.now, ...changes };
  if (JSON.stringify(now) === JSON.stringify(history.now)) return history;
  return { past: [...history.past, history.now].slice(-MOST_UNDONE), now, future: [] };
}

/** @template State @param {History<State>} history */
export function undo(history) {
  const { past, now, future } = history;
  return past.length ? { past: past.slice(0, -1), now: past[past.length - 1], future: [now, ...future] } : history;
}

/** @template State @param {History<State>} history */
export function redo(history) {
  const { past, now, future } = history;
  return future.length ? { past: [...past, now], now: future[0], future: future.slice(1) } : history;
}

/** The one of them that a key asks for, if any. @param {KeyboardEvent} event */
export function askedBy(event) {
  // Ctrl with Alt is how some keyboards type a letter.
  if (!event.metaKey && (!event.ctrlKey || event.altKey)) return null;
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? redo : undo;
  return key === "y" ? redo : null;
}
