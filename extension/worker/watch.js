/** One check of one watch. */

import { t } from "../lib/dom.js";
import { addRows, update } from "../lib/store.js";
import { permitted } from "../lib/urls.js";
import { alertFor, stateOf } from "./compare.js";
import { visit } from "./visit.js";

/** @import {Alert, Reading, Rule, Watch} from "../lib/types.js" */

const PLACEHOLDER = /^(loading|(正在)?(加载|载入)中?)?[\s.…\-–—]*$/i;

/** @type {(alert: Alert) => string} */
function wording({ event, changes }) {
  const short = (/** @type {string} */ text) => [...text].slice(0, 120).join("") || "∅";
  const lines = changes
    .slice(0, 10)
    .map(({ before, after, item }) => `${short(before)} → ${short(after)} ${item ?? ""}`.trim());
  return [t(event), ...lines, ...(changes.length > 10 ? ["…"] : [])].join("\n");
}

/** @type {(rule: Rule, watch: Watch) => Promise<void>} */
export async function check(rule, watch) {
  const isReady = (/** @type {Reading} */ reading) =>
    stateOf(reading, watch) === "ok" &&
    reading.matches.some(({ text, src }) => src || !PLACEHOLDER.test(text));
  const allowed = await permitted(rule.url);
  const reading = allowed ? await visit(rule, isReady).catch(() => undefined) : undefined;
  const state = reading ? stateOf(reading, watch) : allowed ? "unreachable" : "denied";
  const found = state === "ok" || state === "fallback" ? reading : undefined;
  // A picture has no text: its address is what changes.
  const values = found?.matches.map(({ text, src, current, item }) => ({
    text: text || src,
    current,
    item,
  }));
  // A laptop that has just woken up is offline, which is no news about the page.
  const offline = state === "unreachable" && !navigator.onLine;
  const alert = offline ? undefined : alertFor(watch, state, values);
  const now = Date.now();

  // The new value and its push are one write, so that neither is kept without the other.
  await update("rules", rule.id, (latest, store) => {
    if (!latest.watch) return;
    latest.watch.due = now + Math.min(latest.watch.minutes, offline ? 5 : Infinity) * 60_000;
    if (offline) return;
    Object.assign(latest.watch, { state, checked: now, values: values ?? watch.values });
    if (found) addRows(rule.id, found);
    if (!alert) return;
    const message = wording(alert);
    chrome.notifications.create(rule.id, {
      type: "basic",
      iconUrl: "/icon.png",
      title: rule.name,
      message,
    });
    const body = {
      ...alert,
      rule: rule.name,
      url: rule.url,
      time: new Date(now).toISOString(),
      message,
    };
    if (latest.watch.webhook)
      store("pushes").add({ rule: rule.id, body, tries: 0, due: now, error: "" });
  });
}
