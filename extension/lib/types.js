/**
 * @typedef {object} Match What is read from one element.
 * @property {string} text
 * @property {string} html
 * @property {string} href
 * @property {string} src
 * @property {string} xpath
 * @property {string[]} links The address of every link in it.
 * @property {string} current Its text without struck-out parts, where a price is looked for.
 * @property {PriceSigns} signs
 * @property {Surroundings} surroundings
 * @property {string} item The name of the product, or other entry, that it belongs to.
 * @property {string} link That entry's own address; empty if it has none.
 *
 * @typedef {object} PriceSigns What the markup says about the amounts in a text.
 * @property {string} [struckText] The parts that are struck out, in it, on its line or on the next.
 * @property {{name: string, text: string}[]} [parts] The elements inside that hold one amount each.
 * @property {string[]} [beside] What its line says before it and after it, outside the element,
 *   and then the labels above and below that line.
 * @property {number} [offer] The amount that the page's structured data confirms.
 *
 * @typedef {{current: string} & PriceSigns} PriceText
 *
 * @typedef {object} Doubt What a value has while its text may not be the price.
 * @property {string} [sureWording] The wording of the last text that was the price.
 * @property {string[]} [sureBeside] What stood beside that text.
 *
 * @typedef {object} Surroundings Where a match is. A match in a list has only the first two.
 * @property {string} place The names of the elements around it.
 * @property {string} heading The heading that it is under.
 * @property {string} [label] The words beside it.
 * @property {string} [slot] Its position; in a card, the card's picture or text.
 * @property {boolean} [isInCard]
 * @property {string[]} [lookalikes] The names of the other cards that have its link, but for codes
 *   that may only track a visit.
 *
 * @typedef {object} Reading What a rule finds on a page.
 * @property {string} url
 * @property {string} title
 * @property {number} used Index of the selector that matched; -1 if none did.
 * @property {string} [selector] A selector that finds just these matches.
 * @property {Match[]} matches
 *
 * @typedef {Pick<Match, "text" | "item"> & PriceText & Doubt & {link?: string}} Value
 *   What a watch remembers of a match.
 * @typedef {Pick<Match, "text" | "item" | "xpath"> & {
 *   link?: string, surroundings?: Surroundings, offer?: number, beside?: string[]}} Sample
 *   What a rule remembers of a match.
 * @typedef {"ok" | "fallback" | "missing" | "noPrice" | "moved" | "unreachable" | "denied"} State
 *
 * @typedef {object} Watch
 * @property {number} minutes
 * @property {"change" | "drop"} trigger
 * @property {string} webhook A secret; empty for none.
 * @property {number} due
 * @property {number} [checked]
 * @property {State} [state]
 * @property {Value[]} [values] The last that were found.
 * @property {Value[]} [absent] The last prices of items that have left the list, or sold out.
 * @property {{title: string, item: string}} [subject] What the page was about at the last good check.
 * @property {string[]} [sources] The origins from which the page last took scripts and data.
 *
 * @typedef {object} Rule
 * @property {string} id
 * @property {string} name
 * @property {string} url The page it was picked on, which a watch opens.
 * @property {string[]} selectors The chosen one, then its fallbacks; each CSS or XPath.
 * @property {boolean} many
 * @property {boolean} [struck] It was picked on a struck-out price, which is therefore wanted.
 * @property {string} [omit] A selector for the parts of a match that are left out of its text.
 * @property {string} [working] A selector for the last good matches, for the fields file.
 * @property {Sample[]} [samples] The last good matches on its page. For a single element, its
 *   last good match in each of its surroundings, oldest first.
 * @property {Watch} [watch]
 *
 * @typedef {Omit<Match, "current" | "signs" | "surroundings"> & {
 *   id: number, rule: string, series: string, url: string, time: string}} Row
 *   The rows of one `series` are the history of one item.
 *
 * @typedef {object} Alert
 * @property {Watch["trigger"] | "priceText" | Exclude<State, "ok">} event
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
