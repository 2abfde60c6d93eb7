// The shapes of what the server sends (see ../records.py), and of what the page keeps.

/** @typedef {[number, number]} Place A row and a column, from 1. */
/** @typedef {Record<string, string>} Key Symbols with their values. */

/** @typedef {{role: string, text: string, symbol: string, bar_right: boolean, bar_below: boolean}} Cell */
/** @typedef {{rows: Cell[][], is_grid: boolean, is_list: boolean}} Panel */
/** @typedef {{title: string, panels: Panel[], keys: Cell[][], comparison: string[], rules: string[]}} View */
/** @typedef {{place: string, where: string, cells: Place[]}} Entry */

/** @typedef {{cells: Place[], symbols: string[]}} Subject What something is about. */
/** @typedef {Subject & {text: string, tone: string, change: object | null, button: string}} Message */
/** @typedef {Subject & {heading: string, text: string, finds: Record<string, string | number> | null, parts: Outline[]}} Outline */
/** @typedef {{entry: string, where: string, word: string}} Question */

/**
 * @typedef {object} Board
 * @property {string} name
 * @property {string} kind
 * @property {string} file
 * @property {View} view
 * @property {string} values
 * @property {Key} givens
 * @property {Key} so_far
 * @property {string[]} symbols
 * @property {string[]} distinct
 * @property {Entry[]} entries
 * @property {string} lang
 * @property {Message[]} messages
 * @property {{doubtful: Place[], mended: Place[]} | null} reading
 * @property {string | null} photo
 */

/**
 * @typedef {object} Answer
 * @property {Board[]} [boards]
 * @property {Message[]} [messages]
 * @property {Outline[]} [steps]
 * @property {string[]} [wrong]
 * @property {boolean} [judged] Whether it says that the user's letters are right or wrong.
 * @property {boolean | null} [passed]
 * @property {View | null} [view]
 * @property {Question[]} [questions]
 * @property {string[]} [words]
 * @property {number} [count]
 * @property {{name: string, base64: string}} [download]
 */

/**
 * @typedef {object} Start
 * @property {Board[]} boards
 * @property {Message[]} messages
 * @property {string} run Another each time that the server starts.
 * @property {string[]} examples
 * @property {Record<string, string>} languages
 * @property {number | null} seconds
 */

/** @typedef {{letters: Key, crossed: string[], board?: Board}} Earlier What an undo goes back to. */
/** @typedef {{rows: string[][], starters: string, lang: string, doubts: Place[], cursor?: Place}} Draft A grid that is being typed. */

/**
 * @typedef {object} Work One puzzle, and all that its user has done with it.
 * @property {string} id
 * @property {string} name
 * @property {number} touched
 * @property {string} origin Its file when it was opened.
 * @property {Board | null} board
 * @property {string | null} photo
 * @property {Draft | null} draft
 * @property {string} [rewriting] A sum's text, while it is being edited.
 * @property {Key} letters
 * @property {string[]} crossed Such as "s=3", for a digit that is crossed off.
 * @property {Earlier[]} earlier
 */

export {};
