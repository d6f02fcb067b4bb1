/** Sending alerts to webhooks. A push stays in the database until its webhook accepts it. */

import { t } from "../lib/dom.js";
import { all, update, write } from "../lib/store.js";
import { permitted } from "../lib/urls.js";

/** @import {Push} from "../lib/types.js" */

const MINUTE = 60_000;
/** A WeCom robot's limits. The rate is kept over all webhooks, since rules may share a robot. */
const MOST_A_MINUTE = 20;
const MOST_BYTES = 2048;

/** @type {(body: Push["body"]) => object} */
function forWeCom({ rule, message, url }) {
  // Even in plain text, WeCom makes a link of <a href> and a mention of <@name>.
  const text = `${rule}\n${url}\n${message}`.replaceAll("<", "＜");
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MOST_BYTES));
  return { msgtype: "text", text: { content: text.slice(0, read) } };
}

/**
 * Why the push failed, or nothing. The reason is never the server's or the browser's own wording,
 * which may repeat the address.
 * @type {(webhook: string, body: Push["body"]) => Promise<string>}
 */
export async function send(webhook, body) {
  if (!(await permitted(webhook))) return t("denied");
  const isWeCom = new URL(webhook).pathname === "/cgi-bin/webhook/send";
  const response = await fetch(webhook, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(isWeCom ? forWeCom(body) : body),
    credentials: "omit",
    redirect: "error",
    signal: AbortSignal.timeout(15_000),
  }).catch(() => undefined);
  if (!response) return t("noAnswer");
  if (!response.ok) return `HTTP ${response.status}`;
  // A robot refuses with HTTP 200.
  const code = (await response.json().catch(() => undefined))?.errcode;
  if (code === undefined) return isWeCom ? t("noAnswer") : "";
  return Number(code) === 0 ? "" : `errcode ${Number(code)}`;
}

/** Send the pushes that are due, oldest first. */
export async function deliver() {
  for (const push of await all("pushes")) {
    const now = Date.now();
    if (push.due > now) continue;
    const postpone = (/** @type {Partial<Push>} */ change) =>
      update("pushes", push.id, (latest) => Object.assign(latest, change));
    const recent = (await all("sends")).filter(({ time }) => time > now - MINUTE);
    if (recent.length >= MOST_A_MINUTE) {
      await postpone({ due: recent[0].time + MINUTE });
      continue;
    }
    const webhook = (await all("rules")).find(({ id }) => id === push.rule)?.watch?.webhook;
    const error = webhook ? await send(webhook, push.body) : "";
    await write((store) => {
      store("sends").clear();
      for (const { time } of [...recent, { time: Date.now() }]) store("sends").add({ time });
      if (!error) store("pushes").delete(push.id);
    });
    const due = now + Math.min(2 ** push.tries, 60) * MINUTE;
    if (error) await postpone({ error, due, tries: push.tries + 1 });
  }
}
