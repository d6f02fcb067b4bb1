// Scrolls a page until two scrolls add nothing. With a platform's `Scroll`, it goes a screen at a
// time, and leaves the body whole even where the page removes what has left the view.
async ([platform, most]) => {
  const { settle } = window.__webToSkill;
  const MOST_SCROLLS = platform ? 2000 : 100;
  const end = performance.now() + most;
  const rest = () => settle(Math.min(5000, end - performance.now()));
  const body = () => (platform ? document.querySelector(platform.body) : document.body);
  if (!body()) return;

  const scrolls = (element) =>
    element.scrollHeight > element.clientHeight + 4 &&
    /auto|scroll/.test(getComputedStyle(element).overflowY);
  const scrollers = () => {
    const named = platform?.scroller && document.querySelector(platform.scroller);
    if (named) return [named];
    const inner = platform ? [] : [...document.body.querySelectorAll("*")].filter(scrolls);
    return [document.scrollingElement, ...inner];
  };

  const key = platform?.block_key;
  const blocks = new Map();
  let longest = null;
  const collect = () => {
    const now = body();
    if (!platform || !now) return;
    if (!longest || now.textContent.length >= longest.textContent.length) {
      longest = now.cloneNode(true);
    }
    for (const block of key ? now.querySelectorAll(`[${key}]`) : []) {
      const outer = block.parentElement.closest(`[${key}]`);
      if (outer && outer !== now && now.contains(outer)) continue;
      const known = blocks.get(block.getAttribute(key));
      if (!known || block.textContent.length > known.textContent.length) {
        blocks.set(block.getAttribute(key), block.cloneNode(true));
      }
    }
  };

  const state = () => `${scrollers().map((s) => s.scrollTop)} ${body()?.textContent.length}`;
  for (let idle = 0, count = 0; idle < 2 && count < MOST_SCROLLS; count += 1) {
    if (performance.now() > end) break;
    collect();
    const before = state();
    for (const scroller of scrollers()) {
      const top = platform ? scroller.clientHeight * 0.8 : scroller.scrollHeight;
      scroller.scrollBy({ top, behavior: "instant" });
    }
    await rest();
    idle = state() === before ? idle + 1 : 0;
  }
  collect();
  if (!longest) return;
  if (blocks.size) longest.replaceChildren(...blocks.values());
  if (body()) body().replaceWith(longest);
  else document.body.append(longest);
}
