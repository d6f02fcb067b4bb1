/** Finding a rule's elements in the page, and reading them. */

/** @import {Match, Reading, Rule} from "../lib/types.js" */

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
    if (node.matches("script, style, template, noscript")) return "";
    const text = [...node.childNodes].map(walk).join("");
    if (!asPrice) return text;
    if (getComputedStyle(node).textDecorationLine.includes("line-through")) return " ";
    return node.matches("sup") && /^\d\d$/.test(text) ? `.${text}` : text;
  }
  return walk(element).replace(/\s+/g, " ").trim();
}

/** The addresses in an element, its own first. @type {(element: Element, name: string, tag?: string) => string[]} */
const addresses = (element, name, tag = "") =>
  [element, ...element.querySelectorAll(`${tag}[${name}]`)]
    .filter((node) => node.matches(`${tag}[${name}]`))
    .map((node) => URL.parse(node.getAttribute(name) ?? "", document.baseURI)?.href ?? "");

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
    const text = textOf(element);
    const title = entry.querySelector("h1, h2, h3, h4, h5, th") ?? entry;
    const item = addresses(entry, "href", "a")[0] ?? textOf(title).replace(text, "");
    return {
      text,
      html: element.innerHTML.trim(),
      href: addresses(element, "href")[0] ?? "",
      src: addresses(element, "src")[0] ?? "",
      xpath: xpath(element),
      links: addresses(element, "href", "a"),
      current: textOf(element, true),
      item: elements.length > 1 ? item : "",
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
