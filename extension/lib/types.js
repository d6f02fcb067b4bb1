/**
 * @typedef {object} Match What is read from one element.
 * @property {string} text
 * @property {string} html
 * @property {string} href
 * @property {string} src
 * @property {string} xpath
 * @property {string[]} links The address of every link in it.
 * @property {string} current Its text without struck-out parts, where a price is looked for.
 * @property {string} item Which entry of a list it belongs to, however the list is sorted.
 *
 * @typedef {object} Reading What a rule finds on a page.
 * @property {string} url
 * @property {number} used Index of the selector that matched; -1 if none did.
 * @property {Match[]} matches
 *
 * @typedef {Pick<Match, "text" | "current" | "item">} Value What a watch remembers of a match.
 * @typedef {"ok" | "fallback" | "missing" | "noPrice" | "unreachable" | "denied"} State
 *
 * @typedef {object} Watch
 * @property {number} minutes
 * @property {"change" | "drop"} trigger
 * @property {string} webhook A secret; empty for none.
 * @property {number} due
 * @property {number} [checked]
 * @property {State} [state]
 * @property {Value[]} [values] The last that were found.
 *
 * @typedef {object} Rule
 * @property {string} id
 * @property {string} name
 * @property {string} url The page it was picked on, which a watch opens.
 * @property {string[]} selectors The chosen one, then its fallbacks; each CSS or XPath.
 * @property {boolean} many
 * @property {Watch} [watch]
 *
 * @typedef {Omit<Match, "current" | "item"> & {
 *   id: number, rule: string, key: string, url: string, time: string}} Row
 *
 * @typedef {object} Alert
 * @property {Watch["trigger"] | Exclude<State, "ok">} event
 * @property {{before: string, after: string, item?: string}[]} changes
 *
 * @typedef {object} Push An alert that its webhook has not yet accepted.
 * @property {number} id
 * @property {string} rule
 * @property {Alert & {rule: string, url: string, time: string, message: string}} body
 * @property {number} tries
 * @property {number} due
 * @property {string} error
 */
export {};
