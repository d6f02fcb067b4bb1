/** One alarm for everything. What is due is in the database, so a restart loses nothing. */

import { all } from "../lib/store.js";
import { deliver } from "./push.js";
import { check } from "./watch.js";

/** @type {(when: number) => Promise<unknown>} */
const wakeAt = (when) => chrome.alarms.create("due", { when, periodInMinutes: 1 });

export function runDue() {
  navigator.locks.request("due", async () => {
    // If the worker is stopped half-way, this starts it again.
    await wakeAt(Date.now() + 60_000);

    await deliver();
    for (const { id } of await all("rules")) {
      // Read afresh: the checks before this one took a while.
      const rule = (await all("rules")).find((rule) => rule.id === id);
      if (!rule?.watch || rule.watch.due > Date.now()) continue;
      await check(rule, rule.watch);
      await deliver();
    }
    const waiting = [
      ...(await all("rules")).flatMap((rule) => rule.watch ?? []),
      ...(await all("pushes")),
    ];
    if (waiting.length) await wakeAt(Math.min(...waiting.map(({ due }) => due)));
    else await chrome.alarms.clearAll();
  });
}
