/** The picker: highlights what the pointer is on, and shows a panel for what was clicked. */

import { box, button, download, h, preview, t } from "../lib/dom.js";
import { urlFile } from "../lib/exports.js";
import { proposeMany, proposeOne } from "./propose.js";
import { describe, find, read } from "./read.js";

const POINTER_EVENTS = ["pointerdown", "pointerup", "mousedown", "mouseup", "auxclick", "click"];
const MOST_MARKS = 300;

/** @type {AbortController | undefined} */
let session;

/** Someone who points at a link's words means the link. @param {Element} element */
function meant(element) {
  const link = element.closest("a[href]");
  const words = element.textContent.trim();
  return link && words && link.textContent.trim() === words ? link : element;
}

/** @type {(element: Element, className: string) => HTMLElement} */
function mark(element, className) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const frame = box(className);
  frame.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  return frame;
}

export async function start() {
  session?.abort();
  const current = new AbortController();
  session = current;
  const stop = () => current.abort();
  const sheet = new CSSStyleSheet();
  await sheet.replace(await (await fetch(chrome.runtime.getURL("ui/style.css"))).text());
  if (current.signal.aborted) return;

  /** @type {Element | undefined} */
  let hovered;
  /** @type {Element | undefined} */
  let picked;
  let rule = { selectors: /** @type {string[]} */ ([]), many: false };
  /** @type {Element[]} */
  let matched = [];
  /** @type {{selector: string, count: HTMLElement}[]} */
  let offered = [];

  const marks = box("marks");
  const choices = box("choices");
  const live = box("live");
  const name = h("input", { placeholder: t("ruleName"), ariaLabel: t("ruleName"), maxLength: 80 });
  const modes = [false, true].map((many) =>
    button(many ? "allLikeIt" : "thisOne", () => offer(many)),
  );
  const details = box(
    "stack",
    box(
      "row",
      box("tabs", ...modes),
      button("wider", () => pick(picked?.parentElement)),
    ),
    choices,
    live,
    box("row", name, button("save", save, "primary")),
    button("exportLinks", () => download("urls.txt", urlFile(describe(matched))), "quiet"),
  );
  details.hidden = true;
  const hint = h("strong", { role: "status" }, t("pickHint"));
  const move = button("move", () => panel.classList.toggle("left"), "quiet");
  const panel = box(
    "panel card stack",
    box("row", hint, move, button("close", stop, "quiet")),
    details,
  );
  // A popover is drawn above any z-index; only what is inside a modal dialog can be clicked.
  const layer = h("div", { className: "layer", popover: "manual", lang: t("lang") }, marks, panel);
  const host = document.createElement("web-to-skill-picker");
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(layer);
  (document.querySelector("dialog:modal") ?? document.documentElement).append(host);
  layer.showPopover();

  function draw() {
    const frames = matched.slice(0, MOST_MARKS).map((element) => mark(element, "mark"));
    marks.replaceChildren(...frames, ...(hovered ? [mark(hovered, "mark hover")] : []));
  }

  function refresh() {
    if (!picked) return;
    for (const { selector, count } of offered)
      count.textContent = t("matches", find(selector).length);
    matched = rule.selectors.map(find).find((found) => found.length) ?? [];
    live.replaceChildren(preview(describe(matched.slice(0, 3))));
    draw();
  }

  /** The others are its fallbacks, if they match just the same elements. @param {string} chosen */
  function choose(chosen) {
    const wanted = new Set(find(chosen));
    const others = offered
      .map(({ selector }) => selector)
      .filter((selector) => {
        return selector !== chosen && !wanted.symmetricDifference(new Set(find(selector))).size;
      });
    rule = { ...rule, selectors: [chosen, ...others] };
    refresh();
  }

  /** @param {boolean} many */
  function offer(many) {
    // A page that redraws itself replaces the element that was clicked.
    if (!picked?.isConnected) picked = matched[0];
    if (!picked) return;
    const alike = many ? proposeMany(picked) : [];
    const proposals = alike.length ? alike : proposeOne(picked);
    rule = { many: alike.length > 0, selectors: [] };
    hint.textContent = t(many && !rule.many ? "noneAlike" : "picked");
    for (const [i, mode] of modes.entries()) mode.ariaPressed = String(i === Number(rule.many));
    offered = proposals.map(({ selector }) => ({ selector, count: h("small") }));
    const rows = proposals.map(({ selector, score }, i) => {
      const radio = h("input", {
        type: "radio",
        name: "choice",
        checked: !i,
        onchange: () => choose(selector),
      });
      const badge = h(
        "span",
        { className: `badge ${score < 50 ? "bad" : score < 75 ? "fair" : ""}` },
        t("stability", score),
      );
      return h(
        "label",
        {},
        radio,
        h("code", { title: selector }, selector),
        offered[i].count,
        badge,
      );
    });
    choices.replaceChildren(...rows);
    choose(proposals[0].selector);
  }

  /** @param {Element | null | undefined} element */
  function pick(element) {
    if (!element || element === document.documentElement) return;
    picked = element;
    details.hidden = false;
    offer(rule.many);
  }

  async function save() {
    details.hidden = true;
    const title = name.value.trim() || document.title || location.host;
    const answer = await chrome.runtime.sendMessage({
      type: "save",
      rule: { ...rule, name: title },
      reading: read(rule),
    });
    hint.textContent = answer.error ?? t("saved", answer.value);

    [picked, matched, name.value] = [undefined, [], ""];
    draw();
  }

  /** @type {(type: string, handle: (event: Event) => void) => void} */
  const on = (type, handle) =>
    addEventListener(type, handle, { capture: true, signal: current.signal });
  /** @param {Event} event */
  const target = ({ target }) =>
    target instanceof Element && target !== host ? meant(target) : undefined;
  on("pointerover", (event) => {
    hovered = target(event);
    draw();
  });
  for (const type of POINTER_EVENTS) {
    on(type, (event) => {
      if (!event.isTrusted || !target(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      // A disabled control gets no click, but it does get this.
      if (type === "pointerup") pick(target(event));
    });
  }
  on("keydown", (event) => {
    const { key, isComposing } = /** @type {KeyboardEvent} */ (event);
    const cancel = key === "Escape" && !isComposing;
    // Typing a name must not set off the page's shortcuts.
    if (cancel || event.target === host) event.stopImmediatePropagation();
    if (cancel) {
      event.preventDefault();
      stop();
    }
  });
  on("scroll", draw);
  on("resize", draw);

  let timer = 0;
  const observer = new MutationObserver(() => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      refresh();
    }, 200);
  });
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
  current.signal.onabort = () => {
    observer.disconnect();
    host.remove();
  };
}
