// The shapes of what the server sends (see ../records.py), and of what the page keeps.

/** @typedef {[number, number]} Place A row and a column, from 1. */
/** @typedef {Record<string, string>} Key Symbols with their values. */

/** @typedef {{role: string, text: string, symbol: string, bar_right: boolean, bar_below: boolean}} Cell */
/** @typedef {{rows: Cell[][], is_grid: boolean, is_list: boolean}} Panel */
/** @typedef {{title: string, panels: Panel[], keys: Cell[][], comparison: string[], rules: string[]}} View */
/** @typedef {{place: string, where: string, cells: Place[]}} Entry */

/** @typedef {{cells: Place[], symbols: string[]}} Subject What something is about. */
/** @typedef {Subject & {text: string, tone: string, change: Record<string, any> | null, button: string}} Message */
/** @typedef {Subject & {heading: string, text: string, finds: Record<string, string | number> | null, parts: Outline[], so_far: Panel | null}} Outline */
/** @typedef {{entry: string, where: string, word: string}} Question */
/** @typedef {{option: string, value: string | boolean, text?: string}} Assumption */

/**
 * @typedef {object} Board
 * @property {string} name
 * @property {string} kind
 * @property {string} file Without its assumptions and its progress, which follow.
 * @property {Assumption[]} assumptions
 * @property {Key} so_far
 * @property {string[]} crossed_off
 * @property {View} view
 * @property {string} values
 * @property {Key} givens
 * @property {string[]} symbols
 * @property {string[]} distinct
 * @property {Entry[]} entries
 * @property {string} lang
 * @property {Message[]} messages
 * @property {{doubtful: Place[], mended: Place[]} | null} reading
 * @property {string | null} photo
 * @property {string | null} whole_photo
 */

/**
 * @typedef {object} Answer
 * @property {Board[]} [boards]
 * @property {Assumption[]} [assumptions]
 * @property {Message[]} [messages]
 * @property {Outline[]} [steps]
 * @property {string[]} [wrong]
 * @property {string} [verdict]
 * @property {boolean | null} [passed]
 * @property {View | null} [view]
 * @property {Question[]} [questions]
 * @property {string[]} [words]
 * @property {number | null} [count]
 * @property {string[]} [keys] Solutions, each with a value for every symbol.
 * @property {boolean} [more]
 * @property {{suffix: string, base64: string}} [download]
 */

/** @typedef {{examples: Record<string, string>, languages: Record<string, string>}} Start */

/**
 * @template State
 * @typedef {{past: State[], now: State, future: State[]}} History
 */

/** @typedef {{letters: Key, crossed: string[]}} Progress A crossed-off digit is like "s=3". */
/** @typedef {{rows: string[][], starters: string, lang: string, doubts: Place[]}} Draft A grid that is being typed. */

/**
 * One puzzle, and all that its user has done with it. No part of it is ever changed in place.
 * @typedef {object} Work
 * @property {string} id
 * @property {string} name
 * @property {string} puzzle Its file, which only the editor changes. Empty until a new grid is whole.
 * @property {Assumption[]} assumptions What answers to questions have added.
 * @property {History<Progress>} progress
 * @property {History<Draft> | null} draft A grid, while it is in the editor.
 * @property {string | null} text A sum, while it is in the editor.
 * @property {string | null} photo Its grid, straightened.
 * @property {string | null} whole_photo
 * @property {Message[]} notes What reading it turned up.
 * @property {string} origin A checksum of it as it was opened.
 * @property {string} status In words, for the list.
 * @property {number} touched
 * @property {string} [writer] The page that changed it last.
 * @property {boolean} is_begun
 * @property {boolean} is_removed
 */

/** @typedef {Pick<Work, "id" | "name" | "puzzle" | "status" | "touched" | "origin" | "is_begun" | "is_removed">} Summary */

export {};
