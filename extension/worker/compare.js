/** What a reading means for a watch. */

import { parsePrice } from "../lib/price.js";

/** @import {Alert, Reading, State, Value, Watch} from "../lib/types.js" */

/** @type {(reading: Reading, watch: Watch) => State} */
export function stateOf({ used, matches }, { trigger }) {
  if (used < 0) return "missing";
  if (trigger === "drop" && !matches.some(({ current }) => parsePrice(current))) return "noPrice";
  return used ? "fallback" : "ok";
}

/** Prices are compared item by item, so a list that is merely reordered has no drop. @type {(before: Value[], after: Value[]) => Alert["changes"]} */
function drops(before, after) {
  const earlier = Map.groupBy(before, ({ item }) => item);
  return [...Map.groupBy(after, ({ item }) => item)].flatMap(([item, values]) => {
    // Of items that nothing tells apart, the cheapest stands for all.
    const [old, now] = [earlier.get(item) ?? [], values].map((group) => {
      const priced = group.map(({ current }) => ({ current, price: parsePrice(current) }));
      return priced
        .filter(({ price }) => price)
        .sort((a, b) => Number(a.price?.amount) - Number(b.price?.amount))[0];
    });
    if (!old?.price || !now?.price || old.price.currency !== now.price.currency) return [];
    const change = { before: old.current, after: now.current, ...(item && { item }) };
    return now.price.amount < old.price.amount ? [change] : [];
  });
}

/** What went and what came, side by side. @type {(before: Value[], after: Value[]) => Alert["changes"]} */
function differences(before, after) {
  /** @type {(values: Value[], others: Value[]) => string[]} */
  function only(values, others) {
    const left = Map.groupBy(others, ({ text }) => text);
    return values.filter(({ text }) => !left.get(text)?.pop()).map(({ text }) => text);
  }
  const [went, came] = [only(before, after), only(after, before)];
  const length = Math.max(went.length, came.length);
  return Array.from({ length }, (_, i) => ({ before: went[i] ?? "", after: came[i] ?? "" }));
}

/**
 * Trouble is told once, when it begins. A fallback may have found another element, so the first
 * value from one is told as such, and never as a price drop.
 * @type {(watch: Watch, state: State, values: Value[] | undefined) => Alert | undefined}
 */
export function alertFor(watch, state, values) {
  const [before, after] = watch.values && values ? [watch.values, values] : [[], []];
  if (state !== "ok" && state !== watch.state)
    return { event: state, changes: differences(before, after) };
  const switched = state === "ok" && watch.state === "fallback";
  const changes =
    watch.trigger === "change" ? differences(before, after) : switched ? [] : drops(before, after);
  return changes.length ? { event: watch.trigger, changes } : undefined;
}
