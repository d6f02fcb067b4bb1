/** What stands next to a price, outside its element: on its line, and just above and below. */

import { hasAmount } from "../lib/price.js";
import { selfAndBelow, upFrom } from "./find.js";
import { NAME } from "./price-box.js";
import { letterCount, textOfNodes } from "./text.js";

/** Fields that say nothing of what an amount is. */
const OTHER_FIELD = `${NAME}, button, select`;
/** A label is looked for beside this many of the boxes around a price. */
const LABEL_LEVELS = 4;
const MOST_LABEL_WORDS = 3;
const MOST_LABEL_LETTERS = 24;

/** Return whether an element is set beside its siblings, and not under them. @param {Element} element */
function isInLine(element) {
  const { display, cssFloat } = getComputedStyle(element);
  const outer = getComputedStyle(element.parentElement ?? element);
  const isInRow = outer.display.includes("flex") && outer.flexDirection.startsWith("row");
  return isInRow || cssFloat !== "none" || /^(inline|contents)/.test(display);
}

/** Return whether a node begins another line, or is another field, such as a title. @param {Node} node */
const endsLine = (node) =>
  node instanceof Element &&
  (!isInLine(node) || selfAndBelow(node, `${OTHER_FIELD}, br`).length > 0);

/** Return the texts and line breaks on one side of a part, nearest first. @type {(part: Element, side: "previousSibling" | "nextSibling") => Node[]} */
function textsBeside(part, side) {
  const nodes = [];
  for (let node = part[side]; node; node = node[side]) {
    if (node instanceof HTMLBRElement || textOfNodes([node])) nodes.push(node);
  }
  return nodes;
}

/**
 * Return the nodes on an element's line, inside `top`: those before it, and those after it. Styles
 * decide this, and not the places on screen, which depend on the window's width.
 * @type {(element: Element, top: Element) => Node[][]}
 */
export function nodesBeside(element, top) {
  /** @type {Node[][]} */
  const sides = [[], []];
  for (const part of upFrom(element)) {
    if (part === top || part.matches("li, td, th") || !part.parentElement) break;
    const rows = [textsBeside(part, "previousSibling"), textsBeside(part, "nextSibling")];
    const runs = rows.map((row) =>
      row.some(endsLine) ? row.slice(0, row.findIndex(endsLine)) : row,
    );
    for (const [i, run] of runs.entries()) sides[i].push(...run);
    const [all, onLine] = [rows, runs].map((each) => each.flat().length);
    if (all > onLine || (onLine && !isInLine(part.parentElement))) break;
  }
  return [sides[0].reverse(), sides[1]];
}

/**
 * Return the nodes of the nearest line above an element's own, and those of the nearest below,
 * inside `top`. In a table, they are the cells beside its own.
 * @type {(element: Element, top: Element) => Node[][]}
 */
export function linesAround(element, top) {
  const onLine = new Set(nodesBeside(element, top).flat());
  const boxes = upFrom(element).slice(0, LABEL_LEVELS);
  const end = boxes.findIndex((box) => box === top || box.matches("tr"));
  return /** @type {const} */ (["previousSibling", "nextSibling"]).map((side) => {
    for (const box of end < 0 ? boxes : boxes.slice(0, end)) {
      const nodes = textsBeside(box, side).filter((node) => !onLine.has(node));
      const first = nodes.findIndex((node) => !(node instanceof HTMLBRElement));
      if (first < 0) continue;
      const rest = nodes.slice(first);
      const line = rest.some(endsLine) ? rest.slice(0, rest.findIndex(endsLine) || 1) : rest;
      return side === "previousSibling" ? line.reverse() : line;
    }
    return [];
  });
}

/**
 * Return the text of a line if it may be the label of a price next to it, and else nothing. A
 * sentence is no label, and the words of a line with its own amount or percentage are about that.
 * @param {Node[]} line
 */
export function labelIn(line) {
  if (line.some((node) => node instanceof Element && selfAndBelow(node, OTHER_FIELD).length))
    return "";
  const text = textOfNodes(line);
  const words = text.match(/\p{L}+/gu)?.length ?? 0;
  const isShort = words <= MOST_LABEL_WORDS && letterCount(text) <= MOST_LABEL_LETTERS;
  const isLabel = isShort && !hasAmount(text) && !/[%折]|\p{L}{4}[.。]$/u.test(text);
  return isLabel ? text.slice(0, MOST_LABEL_LETTERS * 2) : "";
}
