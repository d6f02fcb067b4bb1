// Runs before a page's own scripts, and tells when they have finished drawing it.
(() => {
  const QUIET_MS = 40;
  const SHORT_TIMER_MS = 1500;
  const PATIENT_TIMER_MS = 6000; // While the page is blank or says that it is loading.
  const RESTLESS_MS = 2500; // A clock or a ticker never falls quiet.
  const LOADING = /^\s*(loading|please wait|加载中|正在加载|载入中|请稍[候等后]).{0,30}$/im;

  const { setTimeout: later, clearTimeout: cancel, requestAnimationFrame: onFrame } = window;
  const now = performance.now.bind(performance);
  const pause = (ms) => new Promise((done) => later(done, ms));
  const timers = new Map();
  const waited = new Map();
  const awaitingView = new Set();
  let requests = 0;
  let changed = 0;
  let stopped = false;

  // A timer that comes round again and again is polling, and is waited for only so long.
  for (const name of ["setTimeout", "setInterval"]) {
    const start = window[name];
    window[name] = (callback, delay, ...rest) => {
      const run = typeof callback === "function" ? callback : () => (0, eval)(callback);
      const timer = { ms: Number(delay) || 0 };
      timer.key = `${timer.ms} ${Function.prototype.toString.call(run).slice(0, 200)}`;
      timer.since = now();
      const id = start(() => {
        if (name === "setTimeout") timers.delete(id);
        if (!waited.has(timer.key)) waited.set(timer.key, timer.since);
        timer.since = now();
        if (!stopped) run.apply(window, rest);
      }, delay);
      timers.set(id, timer);
      return id;
    };
  }
  window.clearTimeout = window.clearInterval = (id) => {
    timers.delete(id);
    cancel(id);
  };
  const timerPending = (longest) =>
    [...timers.values()].some(
      ({ ms, key, since }) => ms <= longest && since + ms - (waited.get(key) ?? since) <= longest,
    );

  const finished = () => {
    requests -= 1;
    changed = now();
  };
  const fetch = window.fetch;
  window.fetch = (...args) => {
    requests += 1;
    return fetch(...args).finally(finished);
  };
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (body) {
    requests += 1;
    this.addEventListener("loadend", finished, { once: true });
    return send.call(this, body);
  };

  const observer = new MutationObserver(() => (changed = now()));
  const observe = (root) =>
    observer.observe(root, { childList: true, characterData: true, subtree: true });
  observe(document);
  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, { ...options, mode: "open" });
    observe(root);
    return root;
  };
  const observeView = IntersectionObserver.prototype.observe;
  IntersectionObserver.prototype.observe = function (target) {
    awaitingView.add(target);
    return observeView.call(this, target);
  };

  window.open = window.print = () => null;
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) {
    delete window[name];
  }

  // Laying out all of a very long page takes longer than everything else together.
  const lazyLayout = new CSSStyleSheet();
  lazyLayout.replaceSync(
    ":is(section, dl, pre, table):not(nav *, aside *) " +
      "{ content-visibility: auto; contain-intrinsic-size: auto 500px }",
  );
  const layOutLazily = () => (document.adoptedStyleSheets = [lazyLayout]);

  const looksUnfinished = () => {
    const text = document.body?.innerText ?? "";
    return text.trim().length < 40 || LOADING.test(text);
  };
  const busy = () =>
    document.readyState !== "complete" ||
    requests > 0 ||
    timerPending(SHORT_TIMER_MS) ||
    (timerPending(PATIENT_TIMER_MS) && looksUnfinished());

  async function settle(most) {
    const end = now() + most;
    let lastBusy = now();
    if (document.readyState === "complete" && !document.scripts.length && !busy()) return;
    await Promise.race([new Promise((done) => onFrame(done)), pause(100)]);
    while (now() < end) {
      await pause(10);
      if (busy()) lastBusy = now();
      else if (now() - changed >= QUIET_MS || now() - lastBusy > RESTLESS_MS) return;
    }
  }

  const stop = () => (stopped = true);
  const value = { settle, stop, awaitingView, layOutLazily };
  Object.defineProperty(window, "__webToSkill", { value });
})();
