/** Reading a rule's page in a background tab, where its scripts run as they do for the user. */

import { readTab } from "../lib/tabs.js";

/** @import {Reading, Rule} from "../lib/types.js" */

const POLL_MS = 250;
const LOAD_MS = 30_000;
/** After the page has loaded, how long its scripts get to show a value. */
const RENDER_MS = 10_000;
/** How long a value must stand, so that one about to be replaced is not reported. */
const STEADY_MS = 2_000;

/** @type {(url: string) => Promise<number | undefined>} */
async function openTab(url) {
  // On macOS the browser runs on with no window.
  if ((await chrome.windows.getAll()).length)
    return (await chrome.tabs.create({ url, active: false })).id;
  return (await chrome.windows.create({ url, state: "minimized" }))?.tabs?.[0].id;
}

/** Whether the tab shows a page, and no error or other site. @param {number} tabId */
async function isShown(tabId) {
  const [{ result }] = await chrome.scripting.executeScript({
    target: { tabId },
    injectImmediately: true,
    func: () =>
      /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0])
        .responseStatus,
  });
  return (result ?? 0) < 400;
}

/**
 * Polling from here outlasts redirects, keeps the worker awake, and is not slowed as a hidden
 * tab's timers are.
 * @param {Rule} rule
 * @param {(reading: Reading) => boolean} isReady
 * @returns {Promise<Reading | undefined>} Nothing if the page could not be read.
 */
export async function visit(rule, isReady) {
  const tabId = await openTab(rule.url);
  if (tabId === undefined) return;
  const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const look = async () => ((await isShown(tabId)) ? readTab(tabId, rule) : undefined);
  let deadline = Date.now() + LOAD_MS;
  let [reading, seen, since] = [/** @type {Reading | undefined} */ (undefined), "", Date.now()];
  try {
    await chrome.tabs.update(tabId, { muted: true });
    while (Date.now() < deadline) {
      await pause(POLL_MS);
      const loaded = (await chrome.tabs.get(tabId)).status === "complete";
      if (loaded) deadline = Math.min(deadline, Date.now() + RENDER_MS);
      // A page that hangs never answers, and must not hold up the other watches.
      reading = await Promise.race([
        look().catch(() => undefined),
        pause(RENDER_MS).then(() => undefined),
      ]);
      const now = JSON.stringify([loaded, reading?.matches.map(({ text }) => text)]);
      if (now !== seen) [seen, since] = [now, Date.now()];
      if (loaded && reading && isReady(reading) && Date.now() - since >= STEADY_MS) break;
    }
    return reading;
  } finally {
    await chrome.tabs.remove(tabId);
  }
}
