// Completes lists that grow on a click or a scroll, or that hold only the rows in view.
// Returns whether it did anything, and whether its time ran out before the end.
async (most) => {
  const { settle, press, inArticle } = window.__webToSkill;
  const end = performance.now() + most;
  const late = () => performance.now() > end;
  const rest = () => settle(Math.min(3000, end - performance.now()));
  const size = () => document.body.textContent.length;
  const MORE =
    /^\W*((load|show|see|view|read) (\d+ )?(more|all|older)|more (articles|results|posts)|(加载|查看|显示|展开)(更多|全部))/i;
  const CONTROLS = "button, [role=button], a:not([href]), a[href='#'], a[href^=javascript]";
  const asksForMore = (control) =>
    (MORE.test(control.textContent.trim()) || /(load|show)[-_]?more/i.test(control.className + control.id)) &&
    control.textContent.length < 60 &&
    !control.matches(":disabled, [aria-expanded=true], [aria-haspopup]") &&
    inArticle(control) &&
    control.checkVisibility();
  let acted = false;

  const spent = new Set();
  for (let count = 0; count < 1000 && !late(); count += 1) {
    const control = [...document.querySelectorAll(CONTROLS)].find((c) => !spent.has(c) && asksForMore(c));
    if (!control) break;
    const before = size();
    acted = true;
    await press(control, end);
    if (size() <= before + 2) spent.add(control);
  }

  // A list that recycles its rows gives itself, or a spacer, the height that all rows would have.
  const isTall = ({ style }) =>
    [style.height, style.minHeight, style.paddingBottom].some((x) => x.endsWith("px") && parseFloat(x) > 700);
  const scrolls = (element) =>
    /auto|scroll/.test(getComputedStyle(element).overflowY) && element.scrollHeight > element.clientHeight;
  const scrollerOf = (element) =>
    !element ? document.scrollingElement : scrolls(element) ? element : scrollerOf(element.parentElement);
  const tall = [...document.querySelectorAll("[style*=height], [style*=padding]")].filter(
    (element) => isTall(element) && inArticle(element) && !element.matches("img, iframe, svg, canvas, video, body, html"),
  );
  for (const sizer of tall.slice(0, 10)) {
    const frame = sizer.textContent.trim() ? sizer : sizer.parentElement;
    if (!frame?.isConnected) continue;
    const scroller = scrollerOf(frame);
    const holder = () =>
      [frame, ...frame.querySelectorAll("div, ul, ol, tbody")].reduce((a, b) =>
        b.childElementCount > a.childElementCount ? b : a,
      );
    const shown = [...holder().children].filter((row) => row.textContent.trim());
    const drawn = shown.reduce((sum, row) => sum + row.offsetHeight, 0);
    if (shown.length < 3 || drawn > 0.7 * frame.scrollHeight) continue;
    const rows = new Map();
    const origin = () => (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top);
    for (let before = -1; scroller.scrollTop !== before && !late(); await rest()) {
      for (const row of holder().children) {
        const top = Math.round(row.getBoundingClientRect().top - origin() + scroller.scrollTop);
        const key = `${Math.round(top / 8)} ${row.textContent}`;
        if (row.textContent.trim()) rows.set(key, [top, row.cloneNode(true)]);
      }
      before = scroller.scrollTop;
      scroller.scrollBy({ top: scroller.clientHeight * 0.9, behavior: "instant" });
    }
    const sorted = [...rows.values()].sort(([a], [b]) => a - b);
    const once = sorted.filter(([top, row], at) => {
      const [above, last] = sorted[at - 1] ?? [];
      return !last || top - above > 8 || last.textContent !== row.textContent;
    });
    if (once.length <= shown.length) continue;
    // A copy, which the page's script no longer draws into.
    const copy = holder().cloneNode(false);
    copy.append(...once.map(([, row]) => row));
    holder().replaceWith(copy);
    acted = true;
  }

  // A page of links may add more of them at its end, with no button.
  const main = document.querySelector("main, [role=main], article") ?? document.body;
  const linked = [...main.querySelectorAll("a[href]")].reduce((n, a) => n + a.textContent.length, 0);
  const isIndex = main.textContent.length < 50000 && linked > 0.3 * main.textContent.trim().length;
  for (let before = 0; isIndex && window.__webToSkill.hearsScrolling() && size() > before && !late(); ) {
    acted ||= before > 0;
    before = size();
    scrollTo({ top: document.scrollingElement.scrollHeight, behavior: "instant" });
    await rest();
  }
  return { acted, cut: acted && late() };
}
