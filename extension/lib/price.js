const CURRENCY = /\p{Sc}|[元円]|\b(?:RMB|CNY|USD|EUR|GBP|JPY|HKD|CHF|kr|zł)(?![a-z])/u.source;
const NUMBER = /(\d+(?:[ '’]\d{3}(?!\d)|[.,]\d+)*)(?![\d.,]*\s?[%折])\s?([万亿])?/.source;
const BEFORE = new RegExp(`(${CURRENCY})\\s?${NUMBER}`, "gu");
const AFTER = new RegExp(`()${NUMBER}\\s?(${CURRENCY})(?!\\s?\\d)`, "gu");
const BARE = new RegExp(`()${NUMBER}`, "gu");
/** What stands before a number that is not what the buyer pays. */
const NOT_THE_PRICE = /(?:\b(?:was|save|rrp|msrp|list price)|原价|省|减|满|券|-)[\s:]*$/i;

/**
 * The price in a text: the first amount with a currency, or else its only number.
 * @param {string} text
 * @returns {{amount: number, currency: string} | undefined}
 */
export function parsePrice(text) {
  const plain = text.normalize("NFKC");
  const find = (/** @type {RegExp} */ pattern) =>
    [...plain.matchAll(pattern)].filter(({ index }) => !NOT_THE_PRICE.test(plain.slice(0, index)));
  const bare = find(BARE);
  const marked = [...find(BEFORE), ...find(AFTER)].sort((a, b) => a.index - b.index);
  const match = marked[0] ?? (bare.length === 1 ? bare[0] : undefined);
  if (!match) return;
  const [, before, digits, unit, after] = match;
  const currency = (before || after || "").replace(/元|RMB|CNY/, "¥");
  const [, whole, mark, last] = digits.match(/^(.*)([.,])(\d+)$/) ?? [];
  // Three last digits are thousands in "1,299" and "1.299 €", but not in "0.125" or "$1.299".
  const thousands =
    last?.length === 3 &&
    (whole.includes(mark) ||
      (/^[1-9]\d{0,2}$/.test(whole) && !(mark === "." && /(?<!R)\$|[¥£元万亿]|USD/.test(plain))));
  const decimals = last && !thousands ? last.length : 0;
  const scale = { 万: 4, 亿: 8 }[unit] ?? 0;
  const amount = Number(`${digits.replace(/\D/g, "")}e${scale - decimals}`);
  // Shops show zero until the real price has loaded.
  return amount ? { amount, currency } : undefined;
}
