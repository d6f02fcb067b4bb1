// The document as a reader sees it: shadow roots flattened, and frames replaced by their bodies.
({ framed, markShadow }) => {
  // A frame that failed shows the server's error page, which is no part of the article.
  if (framed && performance.getEntriesByType("navigation")[0]?.responseStatus >= 400) return "";
  // MathJax 3 keeps a formula's TeX only in its own memory.
  for (const item of window.MathJax?.startup?.document?.math ?? []) {
    if (item.inputJax?.name === "TeX") item.typesetRoot?.setAttribute("data-tex", item.math);
  }
  for (const box of document.querySelectorAll("input[type=checkbox], input[type=radio]")) {
    box.toggleAttribute("checked", box.checked);
  }
  const all = [...document.querySelectorAll("*")];
  const hidesContent = (element) => element.shadowRoot || element.__body !== undefined;
  if (!framed && !all.some(hidesContent)) {
    return `<!doctype html>${document.documentElement.outerHTML}`.toWellFormed();
  }

  // A document without a window loads nothing and runs no custom element.
  const inert = document.implementation.createHTMLDocument("");
  const childrenOf = (node) => {
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    return assigned.length ? assigned : (node.shadowRoot ?? node).childNodes;
  };
  const copy = (node) => {
    if (node.__body !== undefined && node.matches("iframe, frame")) {
      const frame = inert.createElement("div");
      frame.dataset.frame = "";
      frame.innerHTML = node.__body;
      return frame;
    }
    const isSlot = node instanceof HTMLSlotElement;
    const twin = isSlot ? inert.createDocumentFragment() : inert.importNode(node, false);
    if (markShadow && node.shadowRoot) twin.setAttribute("data-shadow-host", "");
    if (markShadow && node.assignedSlot) twin.setAttribute?.("data-slotted", "");
    for (const name of framed ? ["href", "src"] : []) {
      if (typeof node[name] === "string" && node[name]) twin.setAttribute?.(name, node[name]);
    }
    for (const child of childrenOf(node)) twin.appendChild(copy(child));
    return twin;
  };
  const html = framed
    ? copy(document.body ?? document.documentElement).innerHTML
    : `<!doctype html>${copy(document.documentElement).outerHTML}`;
  return html.toWellFormed();
}
