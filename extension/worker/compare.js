/** What a reading means for a watch. */

import { differs, pairItems, surePairTest } from "../lib/items.js";
import { amountsIn } from "../lib/price.js";
import { isSamePage } from "../lib/urls.js";
import { judgePrice } from "./price-change.js";

/** @import {Alert, Reading, Rule, State, Value, Watch} from "../lib/types.js" */

const MOST_ABSENT = 1000;

/** @param {{current: string}} value */
const hasPrice = ({ current }) => amountsIn(current).length > 0;

/** A number may be a price in a currency that we do not know. @param {{current: string}} value */
const mayHavePrice = ({ current }) => /[1-9１-９]/.test(current);

/** A picture has no text: its address is what changes. A lone value is named by its rule. @type {(reading: Reading, rule: Rule) => Value[]} */
export const valuesOf = ({ matches }, { many }) =>
  matches.map(({ text, src, current, signs, item, link }) => ({
    text: text || src,
    current,
    ...signs,
    ...(many ? { item, link } : { item: "" }),
  }));

/** Whether one name is the other reworded, as when a sale is announced in it. @type {(a: string, b: string) => boolean} */
function isReworded(a, b) {
  // Numbers are left out, since a page's title may hold the price.
  const words = /\p{Script=Han}|[^\P{L}\p{Script=Han}]+/gu;
  const [one, other] = [a, b].map((name) => new Set(name.toLowerCase().match(words)));
  const fewest = Math.min(one.size, other.size);
  return !fewest || one.intersection(other).size * 2 > fewest;
}

/** What a page is about. A list's first item says nothing of that. @type {(reading: Reading, rule: Rule) => NonNullable<Watch["subject"]>} */
export const subjectOf = ({ title, matches }, { many }) => ({
  title,
  item: many ? "" : (matches[0]?.item ?? ""),
});

/** A shop sends the visitors of a retired product to another, but also renames its addresses. @type {(reading: Reading, rule: Rule, watch: Watch) => boolean} */
function hasMoved(reading, rule, { subject: was, trigger }) {
  const now = subjectOf(reading, rule);
  if (!isSamePage(rule.url, reading.url))
    return !(was?.title && was.title === now.title && was.item === now.item);
  return trigger === "drop" && !isReworded(was?.item ?? "", now.item);
}

/** @type {(reading: Reading, rule: Rule, watch: Watch) => State} */
export function stateOf(reading, rule, watch) {
  const { used, matches } = reading;
  if (hasMoved(reading, rule, watch)) return "moved";
  if (used < 0) return "missing";
  if (watch.trigger === "drop" && !matches.some(hasPrice)) return "noPrice";
  return used ? "fallback" : "ok";
}

/** @type {(before: string, after: string, item: string) => Alert["changes"][number]} */
const change = (before, after, item) => ({
  before,
  after,
  ...(item && item !== before && item !== after && { item }),
});

/** Return a price with the words beside it, which the reader needs to judge it. @param {Value} value */
const lineOf = ({ current, beside: [lead, trail, above, below] = [] }) =>
  [above, lead, current, trail, below].filter(Boolean).join(" ");

/**
 * Compare each item's price with its last one. Return the alerts, and what the watch must keep:
 * the new values, and the prices of absent items, since an item may come back cheaper.
 * @type {(watch: Watch, values: Value[]) => {alerts: Alert[], values: Value[], absent: Value[]}}
 */
function comparePrices({ values: last = [], absent = [] }, values) {
  const [before, after] = [[...last, ...absent], values].map((all) => all.filter(mayHavePrice));
  const pairs = pairItems(before, after);
  const isSurePair = surePairTest(before, after);
  /** @type {Record<"drop" | "priceText", Map<string, Alert["changes"][number]>>} */
  const changes = { drop: new Map(), priceText: new Map() };
  const kept = values.map((now) => {
    const old = pairs.get(now);
    if (!old) return now;
    const { event, ...doubt } = judgePrice(old, now);
    const name = event === "drop" && !isSurePair(old, now) ? "priceText" : event;
    const [was, is] = [old, now].map((value) => (name === "drop" ? value.current : lineOf(value)));
    const told = change(was, is, now.item);
    // Keyed, so that the copies of one item are told once.
    if (name) changes[name].set(JSON.stringify([told, now.link]), told);
    return { ...now, ...doubt };
  });
  const paired = new Set(pairs.values());
  const gone = before.filter((old) => !paired.has(old) && (old.item || old.link));
  return {
    alerts: [
      { event: "drop", changes: [...changes.drop.values()] },
      { event: "priceText", changes: [...changes.priceText.values()] },
    ],
    values: kept,
    absent: gone.slice(0, MOST_ABSENT),
  };
}

/** The items whose text changed, then those that went, and those that came. @type {(before: Value[], after: Value[]) => Alert["changes"]} */
function differences(before, after) {
  const pairs = pairItems(before, after);
  const paired = new Set(pairs.values());
  const [went, came] = [before.filter((v) => !paired.has(v)), after.filter((v) => !pairs.has(v))];
  /** An item that was not recognised is still no news if it says the same. @type {(values: Value[], others: Value[]) => Value[]} */
  function only(values, others) {
    const left = Map.groupBy(others, ({ text }) => text);
    return values.filter(({ text }) => !left.get(text)?.pop());
  }
  return [
    ...[...pairs].map(([now, old]) => change(old.text, now.text, now.item)),
    ...only(went, came).map(({ text, item }) => change(text, "", item)),
    ...only(came, went).map(({ text, item }) => change("", text, item)),
  ].filter(({ before, after }) => differs(before, after));
}

/**
 * Return the alerts for a check, and what its watch must keep. `values` is missing if nothing was
 * found. Trouble is told once, when it begins. A fallback may have found another element, so the
 * first value from one is told as such, with what changed, and never as a price drop.
 * @param {Watch} watch
 * @param {State} state
 * @param {Value[]} [values]
 * @returns {{alerts: Alert[], kept: Pick<Watch, "values" | "absent">}}
 */
export function compare(watch, state, values) {
  const { alerts: priceAlerts, ...prices } = comparePrices(watch, values ?? []);
  const kept = values ? prices : {};
  const changes = watch.values && values ? differences(watch.values, values) : [];
  if (state !== "ok" && state !== watch.state) return { alerts: [{ event: state, changes }], kept };
  /** @type {Alert[]} */
  const alerts = watch.trigger === "drop" ? priceAlerts : [{ event: "change", changes }];
  return { alerts: alerts.filter((alert) => alert.changes.length), kept };
}
