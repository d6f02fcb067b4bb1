// The page's style rules that decide what its text says, as [selector, kind, value]. The value is
// what the cascade made of the elements that match: "" if they differ, and null if there are none.
// A rule of the kind "opens" selects elements that a reader may be able to show.
(texts) => {
  const STATE = /:(hover|focus|active|checked|target|visited|placeholder|selection|-webkit|-moz)/;
  const PSEUDO = /::?(before|after)$/;
  // As characters, and as the icons of Font Awesome.
  const [TICK, CROSS, DASH] = [/^"[✓✔✅☑√\uf00c\uf058]/, /^"[✗✘✕✖❌×\uf00d\uf057]/, /^"[-–—−\uf068] ?"/];
  // What a selector asks of an element that has been opened, beyond what it asks of a closed one.
  const OPENED = new RegExp(
    String.raw`:(checked|target|hover|focus[\w-]*)|\[(open|aria-|data-(state|open|active))[^\]]*\]` +
      String.raw`|\.([\w-]+[-_])?(active|open|opened|show|shown|visible|selected|expanded|current|on|in)(?![\w-])`,
    "g",
  );
  const rules = new Map();
  const opens = new Set();
  const hovered = [];
  const note = (selector, style) => {
    const add = (kind) => rules.set(`${kind} ${selector}`, [selector, kind]);
    const { display, visibility, opacity } = style;
    if (/:(hover|focus)/.test(selector) && (display || visibility || opacity)) {
      hovered.push(selector.replace(/:(hover|focus(-within|-visible)?)/g, ""));
    }
    if (((display && display !== "none") || visibility === "visible") && !selector.includes("::")) {
      const closed = selector.replace(OPENED, ":is(*)");
      // A bare `.active` would match every element once its state is taken away.
      if (closed !== selector && /[.#[]/.test(closed)) opens.add(closed);
    }
    if (STATE.test(selector)) return;
    if (style.cursor === "pointer" && /^[^:]*[.#][^:]*$/.test(selector)) {
      opens.add(`${selector}:not(a, :has(a[href])) + *`);
    }
    if (/[.#[]/.test(selector) && !PSEUDO.test(selector) && !selector.includes("::")) {
      if (display === "none" || visibility === "hidden" || opacity === "0") add("hidden");
    }
    if (/line-through/.test(style.textDecorationLine || style.textDecoration) && !selector.includes("::")) {
      add("struck");
    }
    if (!selector.includes(".")) return;
    const isHalfWay = /^[3-6]\d(\.\d+)?%$/.test(style.top || style.bottom);
    if (PSEUDO.test(selector) && isHalfWay) add("struck");
    if (/:before$/.test(selector) && (CROSS.test(style.content) || DASH.test(style.content))) add("cross");
    if (PSEUDO.test(selector)) return /^["']/.test(style.content) && add("text");
    if (selector.includes("::")) return;
    if (/^(pre|break)/.test(style.whiteSpace)) add("pre");
    if (style.gridTemplateColumns || display === "table") add("grid");
    if (/flex|grid/.test(display)) add("row");
    const spaced = [style.marginLeft, style.marginRight, style.marginInlineStart].some(parseFloat);
    if (/block|flex|grid|list-item/.test(display) || spaced || /left|right/.test(style.cssFloat)) {
      add("apart");
    }
  };
  const readSheet = (sheet) => {
    if (!sheet || sheet.disabled || !matchMedia(sheet.media.mediaText).matches) return;
    try {
      read(sheet.cssRules);
    } catch {
      // Another origin's sheet cannot be read through the page, so its text is handed in.
      const copy = new CSSStyleSheet();
      copy.replaceSync(texts[sheet.href] ?? "");
      read(copy.cssRules);
    }
  };
  const read = (list, outer = "") => {
    for (const rule of list) {
      if (rule instanceof CSSImportRule) readSheet(rule.styleSheet);
      else if (rule instanceof CSSStyleRule) {
        const whole = rule.selectorText.replaceAll("&", /[, ]/.test(outer) ? `:is(${outer})` : outer);
        for (const selector of whole.split(/,(?![^(]*\))/)) note(selector.trim(), rule.style);
        read(rule.cssRules ?? [], whole);
      } else if (rule.cssRules && (!rule.media || matchMedia(rule.media.mediaText).matches)) {
        read(rule.cssRules, outer);
      }
    }
  };
  for (const sheet of document.styleSheets) readSheet(sheet);

  const attempt = (job) => {
    try {
      return job();
    } catch {} // A selector that was split in the wrong place.
  };
  const columns = (style) => {
    const tracks = style.gridTemplateColumns.replace(/\[.*?\]/g, "");
    const repeated = tracks.match(/^repeat\((\d+)/)?.[1];
    const count = repeated ?? tracks.replace(/\(.*?\)+/g, "").trim().split(/\s+/).length;
    return count > 1 ? `${count}` : "";
  };
  // A line behind other text is more likely to be a divider, as in "— or —".
  const isBarAcrossPrice = (bar, element) =>
    bar.position === "absolute" &&
    bar.content === '""' &&
    parseFloat(bar.height) <= 6 &&
    Math.abs(parseFloat(bar.width) / element.offsetWidth - 1) < 0.4 &&
    /^.{0,8}(\p{Sc}\s*\d|\d\s*[\p{Sc}元]).{0,15}$/u.test(element.textContent.trim());
  // A dash is only a bullet, unless other items of its list have ticks.
  const isBesideTicks = (element) =>
    [...(element.closest("ul, ol")?.querySelectorAll("li, li > :first-child") ?? [])]
      .slice(0, 40)
      .some((other) => TICK.test(getComputedStyle(other, "::before").content));
  const VALUES = {
    cross: ({ content }, element) =>
      CROSS.test(content) || (DASH.test(content) && isBesideTicks(element)) ? "yes" : "",
    text: (style) => style.content.match(/^"(.*?)"/)?.[1].replace(/^$/, " ") ?? "",
    hidden: (style, element) => {
      if (style.display !== "none" && style.visibility !== "hidden" && style.opacity !== "0") return "";
      // A closed tab is content, and a hint that floats over the text on hover is not.
      const floats = /absolute|fixed/.test(style.position);
      if (floats && hovered.some((s) => attempt(() => element.matches(s)))) return "hint";
      const moves = style.transitionDuration !== "0s" || style.animationName !== "none";
      return style.display === "none" || (style.visibility === "hidden" && !moves) ? "gone" : "faded";
    },
    struck: (style, element, side) =>
      (side ? isBarAcrossPrice(style, element) : style.textDecorationLine.includes("line-through")) ? "yes" : "",
    pre: (style) =>
      /^(pre$|pre-wrap|break)/.test(style.whiteSpace) &&
      /mono|courier|consolas|menlo|monaco/i.test(style.fontFamily) &&
      !style.display.startsWith("inline")
        ? "yes"
        : "",
    grid: (style) =>
      style.display === "table" ? "table" : style.display.includes("grid") ? columns(style) : "",
    row: (style) => (/flex|grid/.test(style.display) ? "yes" : ""),
    apart: (style) => {
      if (/^(block|flex|grid|list-item)/.test(style.display) && style.cssFloat === "none") return "block";
      const margins = [style.marginLeft, style.marginRight].map(parseFloat);
      return style.cssFloat !== "none" || Math.max(...margins) >= 3 ? "yes" : "";
    },
  };
  // Asking for a margin lays the page out, which only an element of running text is worth.
  const INLINE = "span, a, small, b, strong, em, i, code, label, time, font";
  const classes = new Set();
  for (const element of document.querySelectorAll("[class]")) {
    for (const name of element.classList) classes.add(name);
  }
  const seen = [...rules.values()].slice(0, 5000).map(([selector, kind]) => {
    const [own, side] = [selector.replace(PSEUDO, ""), selector.match(PSEUDO)?.[1]];
    const needed = own.replace(/\(.*\)|\[.*\]/g, "").match(/(?<=\.)[\w-]+(?![\w\\-])/g) ?? [];
    const found = needed.every((name) => classes.has(name))
      ? [...(attempt(() => document.querySelectorAll(own)) ?? [])]
      : [];
    const sample = found.filter((e) => kind !== "apart" || e.matches(INLINE));
    const values = new Set(
      (sample.length > 40 ? [...sample.slice(0, 20), ...sample.slice(-20)] : sample).map((element) =>
        VALUES[kind](getComputedStyle(element, side && `::${side}`), element, side),
      ),
    );
    return [own, kind, values.size ? (values.size > 1 ? "" : [...values][0]) : null];
  });
  return [...seen, ...[...opens].slice(0, 2000).map((selector) => [selector, "opens", "yes"])];
}
