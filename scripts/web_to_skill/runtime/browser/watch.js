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
  let skipped = 0; // How far the page's timers have been moved forward.
  let stopped = false;

  // A timer that comes round again and again is polling, and is waited for only so long.
  for (const name of ["setTimeout", "setInterval"]) {
    const start = window[name];
    window[name] = (callback, delay, ...rest) => {
      const run = typeof callback === "function" ? callback : () => (0, eval)(callback);
      const ms = Number(delay) || 0;
      const key = `${ms} ${Function.prototype.toString.call(run).slice(0, 200)}`;
      const fresh = name === "setTimeout" && !waited.has(key);
      const timer = { ms, key, fresh, since: now(), due: now() + skipped + ms };
      timer.fire = () => {
        if (name === "setTimeout") window.clearTimeout(id);
        if (!waited.has(key)) waited.set(key, timer.since);
        Object.assign(timer, { since: now(), due: now() + skipped + ms });
        if (!stopped) run.apply(window, rest);
      };
      const id = start(timer.fire, delay);
      timers.set(id, timer);
      return id;
    };
  }
  window.clearTimeout = window.clearInterval = (id) => {
    timers.delete(id);
    cancel(id);
  };
  const pending = (longest) =>
    [...timers.values()].filter(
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

  // The fields of `ScriptErrors`. An observer hears of a script's changes only when that script
  // has ended, so the changes that come with an error were made by the script that had it.
  const errors = {};
  let failing = null;
  let hadLinks = false;
  const hasText = (node) => !/^(script|style)$/i.test(node.nodeName) && node.textContent?.trim();
  const changesText = (record) => [...record.removedNodes, ...record.addedNodes].some(hasText);
  function noteChanges(records) {
    if (records.length) changed = now();
    if (failing && records.some(changesText)) errors[failing] = true;
    hadLinks ||= !!document.links[0];
  }
  function noteError(kind) {
    errors.any = true;
    failing = kind;
    noteChanges(observer.takeRecords());
    queueMicrotask(() => {
      noteChanges(observer.takeRecords());
      failing = null;
    });
  }
  const noteThrown = () => noteError("thrown_while_drawing");
  window.addEventListener("error", noteThrown);
  window.addEventListener("unhandledrejection", noteThrown);
  // React, Vue and Angular catch a component's error, and only log it.
  const logError = console.error;
  console.error = (...args) => {
    if (args.some((value) => value instanceof Error)) noteError("caught_while_drawing");
    logError(...args);
  };
  const scriptErrors = () => ({ ...errors, lost_all_links: hadLinks && !document.links[0] });

  const observer = new MutationObserver(noteChanges);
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

  // What a worker is busy with cannot be seen from here.
  let hasWorkers = false;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      hasWorkers = true;
    }
  };

  // The real window is tiny, which a page might take for a phone.
  Object.assign(window, { outerWidth: screen.width, outerHeight: screen.height });
  window.open = window.print = () => null;
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) {
    delete window[name];
  }

  // Nobody looks at the pixels, and a transparent page is laid out but not drawn.
  const shortcuts = new CSSStyleSheet();
  shortcuts.replaceSync("html { opacity: 0 }");
  document.adoptedStyleSheets = [shortcuts];
  // Laying out all of a very long page takes longer than everything else together.
  const layOutLazily = () =>
    shortcuts.insertRule(
      ":is(section, dl, pre, table):not(nav *, aside *) " +
        "{ content-visibility: auto; contain-intrinsic-size: auto 500px }",
    );

  const looksUnfinished = () => {
    const text = document.body?.innerText ?? "";
    return text.trim().length < 40 || LOADING.test(text);
  };
  const loading = () => document.readyState !== "complete" || requests > 0;
  const nextTimer = () => {
    const next = pending(PATIENT_TIMER_MS).sort((a, b) => a.due - b.due)[0];
    return next && (pending(SHORT_TIMER_MS).length || looksUnfinished()) ? next : null;
  };

  // With `early`, it returns true as soon as nothing but the clock stands before the next timer.
  async function settle(most, early = false) {
    const end = now() + most;
    let lastBusy = now();
    if (!document.scripts.length && !loading() && !nextTimer()) return false;
    await Promise.race([new Promise((done) => onFrame(done)), pause(100)]);
    while (now() < end) {
      await pause(10);
      const quiet = now() - changed >= QUIET_MS;
      const timer = !loading() && nextTimer();
      if (early && quiet && timer?.fresh && !hasWorkers) return true;
      if (loading() || timer) lastBusy = now();
      else if (quiet || now() - lastBusy > RESTLESS_MS) break;
    }
    return false;
  }

  // Runs the next timer without waiting for it. Only the caller can know that the network is idle.
  function skip() {
    const timer = !loading() && nextTimer();
    if (!timer?.fresh) return;
    skipped = Math.max(skipped, timer.due - now());
    try {
      timer.fire();
    } catch {
      noteThrown(); // The page's own error, which it would have had anyway.
    }
  }

  const CHROME = "nav, aside, header, footer, form, [role=navigation], [role=dialog], pre";
  const inArticle = (element) => !element.closest(CHROME);
  const stay = (event) => event.preventDefault();
  let forbidden = null;
  const neverPress = (pattern) => (forbidden = new RegExp(`^(?:${pattern})$`, "i"));
  const mayPress = (control) =>
    ![control.textContent, control.title, control.ariaLabel].some(
      (label) => label?.trim().length < 60 && forbidden?.test(label.trim()),
    );
  async function press(control, end) {
    window.navigation?.addEventListener("navigate", stay);
    for (const element of [control].flat().filter(mayPress)) {
      for (const type of ["mousedown", "mouseup", "click"]) {
        element.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true }));
      }
    }
    await settle(Math.min(3000, end - now()));
    window.navigation?.removeEventListener("navigate", stay);
  }

  let scrollListeners = 0;
  for (const target of [window, document]) {
    const listen = target.addEventListener;
    target.addEventListener = function (type, ...rest) {
      scrollListeners += type === "scroll";
      return listen.call(this ?? target, type, ...rest);
    };
  }
  const hearsScrolling = () => scrollListeners > 0 || !!window.onscroll || awaitingView.size > 0;

  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  const ownCookies = new Set();
  Object.defineProperty(Document.prototype, "cookie", {
    ...cookie,
    set(line) {
      ownCookies.add(line);
      cookie.set.call(this, line);
    },
  });
  // Stops the page's timers, and forgets what its scripts have stored. Else a choice such as a
  // language, which one of our clicks may have made, would change the next page in this tab.
  function stop() {
    stopped = true;
    try {
      for (const line of ownCookies) cookie.set.call(document, `${line}; max-age=0`);
      localStorage.clear();
      sessionStorage.clear();
    } catch {} // A sandboxed page has no storage.
  }
  const pressing = { press, mayPress, neverPress, inArticle };
  const scrolling = { hearsScrolling, awaitingView };
  const value = { settle, skip, stop, scriptErrors, layOutLazily, ...scrolling, ...pressing };
  Object.defineProperty(window, "__webToSkill", { value });
})();
