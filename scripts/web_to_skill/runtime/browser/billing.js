// Tries both sides of a switch between monthly and yearly prices, and leaves both in the page.
// What only one side shows gets `data-billing`, with that side's label.
async (most) => {
  const MONTHLY = /^(((pay|bill|billed) )?monthly( \w+)?|按月.{0,2}|月[付度缴].{0,2}|包月)$/i;
  const YEARLY = /^(((pay|bill|billed) )?(yearly|annual(ly)?)\b.{0,25}|(按年|年[付度缴]|包年).{0,12})$/i;
  const PRICE = /[$€£¥￥₹₩]\s*\d|\d\s*[€元円]/;
  const PART_OF_PRICE = /\d|^\s*([/／每]|per )\s*(mo|y(ea)?r|annum|[月年])/i;
  const TOGGLE = "input[type=checkbox], [role=switch], button, [class*=toggle i], [class*=switch i]";
  const LINE_CHARS = 60;
  const { body } = document;
  const whole = body?.textContent ?? "";
  if (!/early|nnual|年/.test(whole) || !PRICE.test(whole)) return;
  const end = performance.now() + most;
  const press = (control) => window.__webToSkill.press(control, end);

  const labels = (pattern) => {
    const found = [];
    const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const [text, element] = [node.data.trim(), node.parentElement];
      const leaves = element.closest("nav, footer, [role=tab], a[href]:not([href^='#'])");
      if (pattern.test(text) && !leaves && element.checkVisibility()) found.push({ text, node, element });
    }
    return found.slice(0, 10);
  };
  // The switch is the smallest element with both labels. It holds no price, unlike a plan's card.
  const findSwitch = () => {
    const monthlyLabels = labels(MONTHLY);
    for (const yearly of labels(YEARLY)) {
      let box = yearly.element;
      while (box && box.textContent.trim().length < 200 && !PRICE.test(box.textContent)) {
        const monthly = monthlyLabels.find(({ element }) => box.contains(element));
        if (monthly) return { box, monthly, yearly };
        box = box.parentElement;
      }
    }
  };
  const found = findSwitch();
  if (!found) return;
  const { box, monthly, yearly } = found;
  // A button in a form may place an order.
  if ([...box.querySelectorAll("button")].some((button) => button.form && button.type === "submit")) return;

  const look = () => ({
    copy: body.cloneNode(true),
    words: body.innerText.replace(box.innerText, ""),
    shown: new Set([...body.querySelectorAll("*")].filter((e) => e.checkVisibility({ visibilityProperty: true }))),
  });
  const yearWords = (state) => state.words.match(/annual|year|\byr\b|年/gi)?.length ?? 0;

  // Each of these returns the state that it began with and the one that it ends in, by their labels.
  const tryLabels = async () => {
    await press(monthly.element);
    const before = look();
    await press(monthly.element);
    if (look().words !== before.words) return; // The label flips the switch, whichever side is on.
    await press(yearly.element);
    const after = look();
    if (after.words !== before.words) return [{ ...before, ...monthly }, { ...after, ...yearly }];
  };
  const tryToggle = async () => {
    const toggles = [...box.querySelectorAll(TOGGLE)];
    const toggle = toggles.find((e) => e.matches("input, [role=switch]")) ?? toggles.at(-1);
    if (!toggle) return;
    const wasOn = toggle.checked ?? { true: true, false: false }[toggle.ariaChecked];
    const before = look();
    await press(toggle);
    const after = look();
    if (after.words === before.words) return;
    // The side that speaks more of years is the yearly one. Failing that, "on" is the later label.
    const yearlyIsLater = monthly.node.compareDocumentPosition(yearly.node) & Node.DOCUMENT_POSITION_FOLLOWING;
    const gain = yearWords(after) - yearWords(before);
    if (!gain && wasOn === undefined) return press(toggle);
    const endsYearly = gain ? gain > 0 : wasOn !== !!yearlyIsLater;
    const [first, second] = endsYearly ? [monthly, yearly] : [yearly, monthly];
    return [{ ...before, ...first }, { ...after, ...second }];
  };
  const states = (await tryLabels()) ?? (await tryToggle());
  if (!states) return;
  const [before, after] = states;

  // A script may have written other text: keep the old copy of each smallest part that differs.
  const keepBoth = (old, now) => {
    if (now.matches("td, th")) {
      const sides = [old, now].map((cell) => {
        const side = document.createElement("div");
        side.append(...cell.childNodes);
        return side;
      });
      now.append(sides[1]);
      [old, now] = sides;
    } else if (now.matches("tr, tbody, thead")) {
      [old, now] = [old.closest("table"), now.closest("table")];
      if (!old || now.dataset.billing) return;
    }
    const copy = old.cloneNode(true);
    copy.dataset.billing = before.text;
    now.dataset.billing = after.text;
    now.before(copy);
  };
  const ownText = (element) => [...element.childNodes].map((node) => node.data ?? "").join("");
  const compare = (old, now) => {
    if (old.textContent === now.textContent || box.contains(now) || now.matches("script, style")) return;
    const isLarge = now.textContent.trim().length > LINE_CHARS || now.matches("tr, :has(h1, h2, h3, h4, ul)");
    const isAlike = old.children.length === now.children.length && ownText(old) === ownText(now);
    if (isAlike && (isLarge || now.contains(box))) {
      const parts = [...now.children];
      [...old.children].forEach((part, number) => compare(part, parts[number]));
    } else if (now !== body && /\d/.test(old.textContent + now.textContent)) keepBoth(old, now);
  };
  compare(before.copy, body);

  // Or it has only shown some elements and hidden others.
  for (const [state, other] of [states, [after, before]]) {
    for (const element of state.shown) {
      const isOwn = element.isConnected && !other.shown.has(element) && PART_OF_PRICE.test(element.textContent);
      if (isOwn && !box.contains(element) && !element.closest("[data-billing]")) {
        element.dataset.billing = state.text;
      }
    }
  }
}
