/**
 * Telling whether what a selector matches today is what it matched when the rule last worked. After
 * a redesign, `.price` may be left only on an add-on, or on the products under "You may also like".
 */

import { pairItems } from "../lib/items.js";
import { amountsIn, isSamePrice } from "../lib/price.js";
import { describe } from "./describe.js";
import { entriesOf, haveSameLink } from "./entries.js";
import { find, siblingsOf, upFrom } from "./find.js";
import { isOldPrice, kindOf, wrappers } from "./price-box.js";
import { areAlike } from "./structure.js";
import { placeOf } from "./surroundings.js";
import { isOnScreen, shownTextOf, textOf } from "./text.js";

/** @import {Match, Sample} from "../lib/types.js" */

/** @param {{xpath: string}} match */
const tagPath = ({ xpath }) => xpath.replace(/\[\d+\]/g, "");

/** Where on its site an entry leads, such as `/product/`. @param {string} link */
const sectionOf = (link) => link && new URL(link).pathname.replace(/^(\/[^/]+\/(?=.))?.*/, "$1/");

/** Return whether most matches are the same sort of text as a sample, in the same sort of entry. @type {(matches: Match[], samples: Sample[]) => boolean} */
export function areSameSort(matches, samples) {
  const kinds = new Set(samples.map(({ text }) => kindOf(text)));
  const sections = new Set(samples.map(({ link }) => link && sectionOf(link)));
  const alike = matches.filter(
    ({ text, link }) =>
      kinds.has(kindOf(text)) && (sections.has(undefined) || sections.has(sectionOf(link))),
  );
  return alike.length * 2 > matches.length;
}

/** Return whether the page itself ties a price to the last one, wherever it now stands. @type {(element: Element, match: Match, sample: Sample) => boolean} */
function continuesPrice(element, match, sample) {
  const [old] = amountsIn(sample.text);
  const isOld = (/** @type {Element} */ part) =>
    isOldPrice(part) && amountsIn(textOf(part)).some((each) => isSamePrice(each, old));
  const box = wrappers(element).slice(0, 3).at(-1) ?? element;
  const isOffered = sample.offer !== undefined && match.signs.offer !== undefined;
  return match.text === sample.text || isOffered || [...box.querySelectorAll("*")].some(isOld);
}

/** Return whether another element still shows the last value, just where it was. @type {(element: Element, sample: Sample) => boolean} */
function isStillElsewhere(element, { xpath, text }) {
  const [other] = find(xpath);
  if (!other || other.contains(element) || element.contains(other)) return false;
  return isOnScreen(other) && !isOldPrice(other) && shownTextOf(other) === text;
}

/**
 * Return whether a card is a sample's. Where other cards had almost the same link, such as `?c=3`
 * and `?c=5`, the link must be exactly the same, or else the card's name must have been its own.
 * @type {(card: {item: string, link: string}, sample: Sample) => boolean}
 */
export function isSameCard(card, sample) {
  const lookalikes = sample.surroundings?.lookalikes ?? [];
  if (card.link === sample.link || !lookalikes.length) return haveSameLink(card, sample);
  return haveSameLink(card, sample) && card.item === sample.item && !lookalikes.includes(card.item);
}

/** Return whether an element is the one that a rule for a single element last read. @type {(element: Element, sample: Sample) => boolean} */
export function isSameLone(element, sample) {
  const [match] = describe([element], { many: false });
  const [now, before] = [match.surroundings, sample.surroundings];
  // Any other value, such as the newest headline, may well be in another card each time.
  const isPrice = kindOf(sample.text) === "price";
  if (isPrice && sample.link) return isSameCard(match, sample);
  if (isPrice && match.link && before) return false;
  if (isPrice && before?.isInCard) return now.slot === before.slot || now.label === before.label;
  if (isPrice && continuesPrice(element, match, sample)) return true;
  if (isPrice && isStillElsewhere(element, sample)) return false;
  // Samples from before version 0.3 have no surroundings.
  if (!before) return tagPath(match) === tagPath(sample);
  const signs = /** @type {const} */ (["place", "heading", "label", "slot"]);
  // One sign may change by itself: a banner moves the value, or a badge stands beside it.
  const allowed = before.isInCard ? 2 : 1;
  return match.text === sample.text || signs.filter((s) => now[s] !== before[s]).length <= allowed;
}

/** Return whether a price and all on its line are just as in a sample. @type {(element: Element, sample: Sample) => boolean} */
export function isUnchanged(element, sample) {
  const [{ text, signs }] = describe([element], { many: false });
  const [was, is] = [sample, signs].map(({ beside }) => beside?.slice(0, 2).join("|"));
  return text === sample.text && was !== undefined && was === is;
}

/** Return a test for whether a match is under the same heading as the samples. @type {(samples: Sample[], isOwnPage: boolean) => (match: Match) => boolean} */
function headingTest(samples, isOwnPage) {
  const headings = new Set(samples.map(({ surroundings }) => surroundings?.heading));
  // Another page has other words in its headings, and a list of several sections may gain one.
  const byTag = !isOwnPage || headings.size > 1;
  const key = (/** @type {string} */ heading) => (byTag ? heading.split(" ")[0] : heading);
  const keys = new Set([...headings].map((heading) => key(heading ?? "")));
  return ({ surroundings }) => headings.has(undefined) || keys.has(key(surroundings.heading));
}

/**
 * Return those of some elements that belong to the list that a rule last read. They are in its
 * place and under its heading, or in a list that holds its items, as after a redesign.
 * @type {(elements: Element[], samples: Sample[], isOwnPage: boolean) => Element[]}
 */
export function inSameList(elements, samples, isOwnPage) {
  const [matches, entries] = [describe(elements), entriesOf(elements)];
  const all = elements.map((element, i) => ({ ...matches[i], element, entry: entries[i] }));
  const isUnderHeading = headingTest(samples, isOwnPage);
  const places = new Set(samples.map((sample) => sample.surroundings?.place ?? tagPath(sample)));
  const inPlace = all.filter(
    (match) =>
      isUnderHeading(match) &&
      (places.has(tagPath(match)) || upFrom(match.entry).some((up) => places.has(placeOf(up)))),
  );
  // A site may build the same list differently on another of its pages.
  const kept = new Set(inPlace.length || isOwnPage ? inPlace : all.filter(isUnderHeading));

  const found = new Set(pairItems(samples, [...kept]).values());
  const lost = samples.filter((sample) => (sample.item || sample.link) && !found.has(sample));
  const lists = Map.groupBy(
    all.filter((match) => !kept.has(match)),
    ({ surroundings }) => JSON.stringify(surroundings),
  );
  for (const list of lists.values()) {
    const known = pairItems(lost, list).size;
    const isMoved = known * 2 > (isUnderHeading(list[0]) ? list.length : samples.length);
    if (isMoved || known * 2 > samples.length) for (const match of list) kept.add(match);
  }

  // A new card may have a class that none had before.
  const keptEntries = new Set([...kept].map(({ entry }) => entry));
  const isBesideKept = (/** @type {Element} */ entry) =>
    siblingsOf(entry).some((other) => keptEntries.has(other) && areAlike(other, entry));
  return all
    .filter((match) => kept.has(match) || (isUnderHeading(match) && isBesideKept(match.entry)))
    .map(({ element }) => element);
}
