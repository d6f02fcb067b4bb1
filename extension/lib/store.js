/** IndexedDB: all that outlives the worker. Web pages and content scripts cannot open it. */

import { pageOf } from "./urls.js";

/** @import {Push, Reading, Row, Rule} from "./types.js" */
/** @typedef {{rules: Rule, rows: Row, pushes: Push, sends: {time: number}}} Stores */

/** Tells open views that something was written. */
const changes = new BroadcastChannel("store");
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open("web-to-skill");
  request.onupgradeneeded = () => {
    for (const name of ["rules", "rows", "pushes", "sends"]) {
      const store = request.result.createObjectStore(name, { keyPath: "id", autoIncrement: true });
      if (name === "rows" || name === "pushes") store.createIndex("rule", "rule");
      if (name === "rows") store.createIndex("key", "key", { unique: true });
    }
  };
  return result(request);
}

/**
 * Every record of a store, or those of one rule.
 * @template {keyof Stores} Name
 * @param {Name} name
 * @param {string} [rule]
 * @returns {Promise<Stores[Name][]>}
 */
export async function all(name, rule) {
  database ??= open();
  const store = (await database).transaction(name).objectStore(name);
  return result(rule ? store.index("rule").getAll(rule) : store.getAll());
}

/**
 * Do some work in one transaction: all of it is kept, or none.
 * @template T
 * @param {(store: (name: keyof Stores) => IDBObjectStore) => T} work
 * @returns {Promise<Awaited<T>>}
 */
export async function write(work) {
  database ??= open();
  const db = await database;
  const transaction = db.transaction([...db.objectStoreNames], "readwrite");
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [value] = await Promise.all([work((name) => transaction.objectStore(name)), done]);
  changes.postMessage(null);
  return value;
}

/**
 * Edit a record as it is now, unless it has been deleted meanwhile.
 * @template {keyof Stores} Name
 * @param {Name} name
 * @param {IDBValidKey} id
 * @param {(record: Stores[Name], store: (name: keyof Stores) => IDBObjectStore) => void} change
 */
export const update = (name, id, change) =>
  write(async (store) => {
    const record = await result(store(name).get(id));
    if (!record) return;
    change(record, store);
    store(name).put(record);
  });

/** Delete a rule's records from some stores. @type {(rule: string, ...names: (keyof Stores)[]) => Promise<void>} */
export const forget = (rule, ...names) =>
  write(async (store) => {
    for (const name of names) {
      const ids =
        name === "rules" ? [rule] : await result(store(name).index("rule").getAllKeys(rule));
      for (const id of ids) store(name).delete(id);
    }
  });

/** Keep the matches that are new, and count them. @type {(rule: string, reading: Reading) => Promise<number>} */
export function addRows(rule, { url, matches }) {
  const time = new Date().toISOString();
  const page = pageOf(url);
  const seen = new Map();
  return write(async (store) => {
    let added = 0;
    for (const { current, item, ...match } of matches) {
      // A link is the same wherever it is met. Bare text is not: two products can cost the same.
      const address = match.href || match.src;
      const same = JSON.stringify([
        rule,
        match.text,
        match.href,
        match.src,
        address ? "" : page + item,
      ]);
      seen.set(same, (seen.get(same) ?? 0) + 1);
      const key = address ? same : same + seen.get(same);
      if (await result(store("rows").index("key").count(key))) continue;
      store("rows").add({ ...match, rule, key, url, time });
      added++;
    }
    return added;
  });
}
