/**
 * Whether an item's price has dropped. A drop is claimed only on evidence from the page's structure.
 * What the words around an amount mean is never guessed: "Now $20" and "Save $20" look the same.
 */

import { amountsIn, isSamePrice, wordingOf, wordsAround } from "../lib/price.js";

/** @import {Price} from "../lib/price.js" */
/** @import {Doubt, PriceText} from "../lib/types.js" */
/** @typedef {(before: PriceText, now: PriceText) => [Price, Price][]} Evidence */

/** As many as in "Was … now" or "Sale price". */
const MOST_SALE_WORDS = 2;

/** @param {PriceText} value */
const offeredPrice = ({ current, offer }) =>
  amountsIn(current).find(({ amount }) => amount === offer);

/** Return the amounts that may be the price. @param {PriceText} value */
function possiblePrices(value) {
  const offered = offeredPrice(value);
  return offered ? [offered] : amountsIn(value.current);
}

/** Return whether a text is one amount, with no words. @param {PriceText} value */
const isBare = ({ current }) => amountsIn(current).length === 1 && !wordsAround(current).length;

/**
 * Return the words on a price's line, outside its element. Numbers after the price are left out,
 * since they mostly count sales or reviews, and change from day to day.
 * @type {(beside: string[]) => string[]}
 */
function wordsBeside([lead, trail]) {
  // Each side is read with an amount in the price's place, so that a sign just before it counts.
  const after = wordsAround(`$1 | ${trail}`).flatMap((word) => word.match(/\p{L}+/gu) ?? []);
  return [...wordsAround(`${lead} $1`), ...after];
}

/** Return the words that have appeared beside a price. An older version's values show none. @type {(before?: string[], now?: string[]) => string[]} */
function newWordsBeside(before, now) {
  if (!before || !now) return [];
  const known = wordsBeside(before);
  return wordsBeside(now).filter((word) => !known.includes(word));
}

/**
 * Return the labels above and below a price that have new words. Their numbers mostly count sales
 * or reviews, and are not compared. An older version's values show no labels.
 * @type {(before?: string[], now?: string[]) => string[]}
 */
function newLabels(before = [], now = []) {
  const wordsIn = (/** @type {string} */ text) => text.toLowerCase().match(/\p{L}+/gu) ?? [];
  /** @type {string[]} */
  const known = wordsIn(before.join(" "));
  const labels = before.length > 2 ? now.slice(2) : [];
  return labels.filter((label) => wordsIn(label).some((word) => !known.includes(word)));
}

/** Return whether words have appeared on a price's line, or in a label next to it. @type {(before?: string[], now?: string[]) => boolean} */
const hasNewWords = (before, now) =>
  newWordsBeside(before, now).length + newLabels(before, now).length > 0;

/** The page's offer data has changed with the screen. Unchanged data may be out of date. @type {Evidence} */
function byOffer(before, now) {
  const [old, offered] = [offeredPrice(before), offeredPrice(now)];
  return old && offered && !isSamePrice(old, offered) ? [[old, offered]] : [];
}

/** The words are the same, so each amount means what it meant before. @type {Evidence} */
function byWording(before, now) {
  const [olds, amounts] = [amountsIn(before.current), amountsIn(now.current)];
  const isSame = wordingOf(before.current).join("") === wordingOf(now.current).join("");
  return isSame && olds.length === amounts.length ? olds.map((old, i) => [old, amounts[i]]) : [];
}

/** One amount is left, with no words. @type {Evidence} */
function byOnlyAmount(before, now) {
  return isBare(now) ? possiblePrices(before).map((old) => [old, amountsIn(now.current)[0]]) : [];
}

/** One amount is left, beside the old price that is now struck out. @type {Evidence} */
function byStruckPrice(before, now) {
  const [olds, amounts] = [possiblePrices(before), amountsIn(now.current)];
  const struck = amountsIn(now.struckText ?? "");
  const words = [...wordsAround(now.current), ...newWordsBeside(before.beside, now.beside)];
  // A number among the words may count instalments, as in "3 x $20".
  const isSale =
    olds.some((old) => struck.some((each) => isSamePrice(each, old))) &&
    words.length <= MOST_SALE_WORDS &&
    ![...words, ...newLabels(before.beside, now.beside)].some((text) => /\d/.test(text));
  return isSale && amounts.length === 1 ? olds.map((old) => [old, amounts[0]]) : [];
}

/** The part that held the price alone holds another, and the old one is gone. @type {Evidence} */
function byPart(before, now) {
  const [old, rival] = possiblePrices(before);
  if (!old || rival || amountsIn(now.current).some((each) => isSamePrice(each, old))) return [];
  const held = before.parts?.find(({ text }) => isSamePrice(amountsIn(text)[0], old));
  const [part, twin] = now.parts?.filter(({ name }) => name === held?.name) ?? [];
  return part && !twin ? [[old, amountsIn(part.text)[0]]] : [];
}

/** @param {PriceText} value */
const digitsOf = ({ current }) => current.replace(/\D/g, "");

/** @type {(before: PriceText, now: PriceText, evidences: Evidence[]) => "drop" | "noDrop" | "unsure"} */
function verdictOn(before, now, evidences) {
  const pairs = evidences.map((evidence) => evidence(before, now)).find(({ length }) => length);
  if (!pairs || pairs.some(([old, price]) => old.currency !== price.currency)) return "unsure";
  // "$1999" and "$19.99" may be one price, whose cents were once not seen to be small.
  const isUnchanged = pairs.every(([old, price]) => isSamePrice(old, price));
  if (!isUnchanged && digitsOf(before) === digitsOf(now)) return "unsure";
  // If every amount fell, then the price did, whichever of them it is.
  if (pairs.every(([old, price]) => price.amount < old.amount)) return "drop";
  return pairs.length === 1 || isUnchanged ? "noDrop" : "unsure";
}

/** @param {PriceText} value */
const wordingKey = ({ current }) => wordingOf(current).join(" ");

/** Return a text's amounts, or else its numbers, in a form that can be compared. @param {PriceText} value */
function numbersKey({ current }) {
  const amounts = amountsIn(current);
  return JSON.stringify(amounts.length ? amounts : current.match(/\d+/g));
}

/** Return the kinds of evidence that can be trusted for two texts. @type {(before: PriceText & Doubt, now: PriceText) => Evidence[]} */
function evidencesFor(before, now) {
  if (before.sureWording !== undefined) return [byOffer];
  // New words just outside the element may have made its amount an instalment or a saving.
  if (hasNewWords(before.beside, now.beside)) return [byOffer, byStruckPrice];
  return [byOffer, byWording, byOnlyAmount, byStruckPrice, byPart];
}

/** Return the doubt that a text is left in, when nothing shows that it is the price. @type {(before: PriceText & Doubt, now: PriceText) => Doubt} */
function doubtAfter(before, now) {
  const { sureWording = wordingKey(before), sureBeside = before.beside } = before;
  const isPlain = isBare(now) || wordingKey(now) === sureWording;
  if (isPlain && !hasNewWords(sureBeside, now.beside)) return {};
  return { sureWording, ...(sureBeside && { sureBeside }) };
}

/**
 * Compare two texts of one item that both hold a number. A text that may not show the price stays
 * in doubt, so that "$80", "Save $20" and "Save $10" in turn are never a drop. The doubt ends when
 * the text is one amount, or has the words again that it had before, with no new ones beside it.
 * @param {PriceText & Doubt} before
 * @param {PriceText} now
 * @returns {{event?: "drop" | "priceText"} & Doubt}
 */
export function judgePrice(before, now) {
  const isInDoubt = before.sureWording !== undefined;
  const verdict = verdictOn(before, now, evidencesFor(before, now));
  if (verdict !== "unsure") return verdict === "drop" ? { event: "drop" } : {};
  const doubt = doubtAfter(before, now);
  // Other words around the same amounts, such as a count of reviews, say nothing of the price.
  if (numbersKey(before) === numbersKey(now)) return isInDoubt ? doubt : {};
  return { event: "priceText", ...doubt };
}
