/** What is read from the elements that a rule has matched. */

import { hasAmount, isOnlyAmount } from "../lib/price.js";
import { cardAround, entriesOf, identities, identityOfLone } from "./entries.js";
import { selfAndBelow, xpathOf } from "./find.js";
import { labelIn, linesAround, nodesBeside } from "./line.js";
import { lastingClasses } from "./names.js";
import { offeredAmount, pageOffers } from "./offers.js";
import { strikesOut } from "./on-screen.js";
import { shown } from "./price-box.js";
import { surroundingsOfEntry, surroundingsOfLone } from "./surroundings.js";
import { priceTextOf, shownTextOf, textOf, textOfNodes } from "./text.js";

/** @import {Match, PriceSigns} from "../lib/types.js" */

/** An element with more parts than this is more than a price box. */
const MOST_PRICE_PARTS = 60;
/** Words that are more characters away from a price than this are not about it. */
const LONGEST_BESIDE = 80;

/** The addresses in an element, its own first. @type {(element: Element, name: string, tag?: string) => string[]} */
const addresses = (element, name, tag = "") =>
  selfAndBelow(element, `${tag}[${name}]`)
    .map((node) => node.getAttribute(name)?.trim())
    .map((address) => (address && URL.parse(address, document.baseURI)?.href) || "")
    .filter((url) => url && !/^(javascript|data|blob|about):/.test(url));

/** Return what the markup says about the amounts in an element of an entry. @type {(element: Element, entry: Element) => PriceSigns} */
function signsIn(element, entry) {
  const inner = [...element.querySelectorAll("*")].slice(0, MOST_PRICE_PARTS);
  const parts = shown(inner.filter((part) => lastingClasses(part).length))
    .map((part) => ({
      name: String(lastingClasses(part).map(({ name }) => name)),
      text: priceTextOf(part),
    }))
    .filter(({ text }) => isOnlyAmount(text) && /[1-9]/.test(text));
  const sides = nodesBeside(element, entry);
  const lines = linesAround(element, entry);
  const outer = [...sides, ...lines]
    .flat()
    .flatMap((node) => (node instanceof Element ? selfAndBelow(node, "*") : []));
  const struck = [...inner, ...outer.slice(0, MOST_PRICE_PARTS)]
    .filter(strikesOut)
    .map((part) => textOf(part));
  const [lead, trail] = sides.map((nodes) =>
    nodes
      .map((node) => textOfNodes([node], { asPrice: true }))
      .join(" ")
      .trim(),
  );
  const beside = [
    lead.slice(-LONGEST_BESIDE),
    trail.slice(0, LONGEST_BESIDE),
    ...lines.map(labelIn),
  ];
  return { parts, struckText: struck.join(" "), beside };
}

/** @type {(elements: Element[], rule?: {many: boolean, omit?: string}) => Match[]} */
export function describe(elements, { many, omit } = { many: true }) {
  const entries = many ? entriesOf(elements) : [];
  const names = many ? identities(elements, entries) : elements.map(identityOfLone);
  const offers = elements.length ? pageOffers() : [];
  return elements.map((element, i) => {
    const current = priceTextOf(element, omit);
    const surroundings = many ? surroundingsOfEntry(entries[i]) : surroundingsOfLone(element);
    const entry = entries[i] ?? cardAround(element) ?? document.body;
    const isOfPage = !many && !names[i].link;
    const offer = offeredAmount(element, { current, ...names[i] }, offers, isOfPage);
    return {
      text: shownTextOf(element, omit),
      html: element.innerHTML.trim(),
      href: addresses(element, "href")[0] ?? "",
      src: addresses(element, "src")[0] ?? "",
      xpath: xpathOf(element),
      links: addresses(element, "href", "a"),
      current,
      signs: hasAmount(current) ? { ...signsIn(element, entry), offer } : {},
      surroundings,
      ...names[i],
    };
  });
}
