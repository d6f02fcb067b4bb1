/** Finding a rule's elements in the page, and reading them. */

/** @import {Match, Reading, Rule} from "../lib/types.js" */

/** Words do not run on across these. `web-to-skill fetch` reads text the same way. */
const BLOCKS = `blockquote, br, caption, dd, details, div, dl, dt, figcaption, figure, h1, h2, h3,
  h4, h5, h6, hr, li, ol, option, p, pre, section, summary, table, tbody, td, tfoot,
  th, thead, tr, ul`;

/** @param {string} selector */
export const isXPath = (selector) => /^[/(]/.test(selector);

/** @type {(selector: string) => Element[]} */
export function find(selector) {
  if (!isXPath(selector)) return [...document.querySelectorAll(selector)];
  const found = document.evaluate(selector, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const item = (/** @type {number} */ i) => /** @type {Element} */ (found.snapshotItem(i));
  return Array.from({ length: found.snapshotLength }, (_, i) => item(i));
}

/** An element's place among siblings of its tag, from 1. @param {Element} element */
export function position(element) {
  let place = 1;
  for (let other = element.previousElementSibling; other; other = other.previousElementSibling) {
    if (other.localName === element.localName) place++;
  }
  return place;
}

/** XPath finds an SVG element, or a tag such as Word's `o:p`, only by `name()`. @param {Element} element */
export const xpathTag = (element) =>
  element instanceof HTMLElement && !element.localName.includes(":")
    ? element.localName
    : `*[name()=${literal(element.localName)}]`;

/** An XPath string, which has no escapes. @param {string} text */
export const literal = (text) =>
  text.includes('"') ? `concat("${text.replaceAll('"', `", '"', "`)}")` : `"${text}"`;

/** @type {(element: Element | null) => string} */
const xpath = (element) =>
  element ? `${xpath(element.parentElement)}/${xpathTag(element)}[${position(element)}]` : "";

/**
 * An element's text. As a price, it leaves out what is struck through, and "19<sup>99</sup>" is 19.99.
 * @type {(element: Element, asPrice?: boolean) => string}
 */
function textOf(element, asPrice = false) {
  /** @type {(node: Node) => string} */
  function walk(node) {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
    if (node.matches("script, style, noscript, iframe")) return "";
    const gap = node.matches(BLOCKS) ? " " : "";
    const text = gap + [...node.childNodes].map(walk).join("") + gap;
    if (!asPrice) return text;
    if (getComputedStyle(node).textDecorationLine.includes("line-through")) return " ";
    return node.matches("sup") && /^\d\d$/.test(text) ? `.${text}` : text;
  }
  return walk(element).replace(/\s+/g, " ").trim();
}

/** The addresses in an element, its own first. @type {(element: Element, name: string, tag?: string) => string[]} */
const addresses = (element, name, tag = "") =>
  [element, ...element.querySelectorAll(`${tag}[${name}]`)]
    .filter((node) => node.matches(`${tag}[${name}]`) && node.getAttribute(name)?.trim())
    .map((node) => URL.parse(node.getAttribute(name) ?? "", document.baseURI)?.href ?? "")
    .filter((url) => url && !/^(javascript|data|blob|about):/.test(url));

/**
 * What a list entry is called, apart from the match in it: its heading, or else its longest words.
 * Its link would not do, as shops add a new tracking code on each visit.
 * @type {(entry: Element, match: Element) => string}
 */
function titleOf(entry, match) {
  const parts = [...entry.querySelectorAll("*")].filter(
    (part) => !part.contains(match) && !match.contains(part),
  );
  const heading = parts.find((part) => part.matches("h1, h2, h3, h4, h5, h6, th"));
  const texts = (heading ? [heading] : parts.filter((part) => !part.firstElementChild)).map(
    (part) => textOf(part),
  );
  const letters = (/** @type {string} */ text) => text.match(/\p{L}/gu)?.length ?? 0;
  const [title = textOf(entry).replace(textOf(match), "")] = texts
    .filter(letters)
    .sort((a, b) => letters(b) - letters(a));
  return title.trim().slice(0, 80);
}

/** @type {(elements: Element[]) => Match[]} */
export function describe(elements) {
  const held = new Map();
  for (const element of elements) {
    for (let up = element.parentElement; up; up = up.parentElement)
      held.set(up, (held.get(up) ?? 0) + 1);
  }
  return elements.map((element) => {
    // The list entry around a match is the largest element that holds no other match.
    let entry = element;
    while (elements.length > 1 && held.get(entry.parentElement) === 1)
      entry = entry.parentElement ?? entry;
    return {
      text: textOf(element),
      html: element.innerHTML.trim(),
      href: addresses(element, "href")[0] ?? "",
      src: addresses(element, "src")[0] ?? "",
      xpath: xpath(element),
      links: addresses(element, "href", "a"),
      current: textOf(element, true),
      item: titleOf(entry, element),
    };
  });
}

/**
 * Read with the first selector that fits. One that was picked for a single element does not fit
 * when it matches several, as there is no telling which was meant.
 * @type {(rule: Pick<Rule, "selectors" | "many">) => Reading}
 */
export function read({ selectors, many }) {
  const url = location.href;
  for (const [used, selector] of selectors.entries()) {
    const found = find(selector);
    if (many ? found.length : found.length === 1) return { url, used, matches: describe(found) };
  }
  return { url, used: -1, matches: [] };
}
