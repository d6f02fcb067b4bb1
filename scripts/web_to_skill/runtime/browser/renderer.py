"""Rendering: a response in hand becomes the page that a reader sees."""

from __future__ import annotations

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from playwright.async_api import Browser as Chromium
from playwright.async_api import CDPSession, Error, Frame, Page, Playwright, async_playwright

from web_to_skill.runtime import limits
from web_to_skill.runtime.browser.chromium import launch
from web_to_skill.runtime.browser.rendering import Rendering, RenderOptions, ScriptErrors
from web_to_skill.runtime.browser.resources import Resources
from web_to_skill.runtime.browser.traffic import Traffic
from web_to_skill.runtime.errors import PageError, too_large
from web_to_skill.runtime.messages import ResourceVersion, Response

_PAGES_A_TAB = 100  # A renderer's memory only grows.
_CLOSE_SECONDS = 5.0
_LONG_PAGE_BYTES = 150_000


@cache
def _script(name: str) -> str:
    return (Path(__file__).parent / f"{name}.js").read_text(encoding="utf-8")


@dataclass
class _Tab:
    """A browser tab, kept for the next page of the same run."""

    page: Page
    session: CDPSession
    frame_id: str
    owner: Resources  # Its cookies and cached scripts serve nobody else.
    uses: int = 0


class Browser:
    """One Chromium, started on first need and again after a crash."""

    def __init__(self, may_download: bool = True, tabs: int = 1) -> None:
        """`tabs` is how many are kept open between pages."""
        self._may_download, self._most_spare = may_download, tabs
        self._playwright: Playwright | None = None
        self._chromium: Chromium | None = None
        self._starting = asyncio.Lock()
        self._spare: list[_Tab] = []

    async def close(self) -> None:
        async with self._starting:
            if self._playwright:
                # Stopping the driver ends the browser; after Ctrl-C both are gone already.
                with suppress(Exception):
                    await asyncio.wait_for(self._playwright.stop(), _CLOSE_SECONDS)
            self._playwright, self._chromium, self._spare = None, None, []

    async def render(
        self, document: Response, resources: Resources, options: RenderOptions, seconds: float
    ) -> Rendering:
        tab = traffic = None
        try:
            tab = await self._tab(resources, options.user_agent)
            traffic = Traffic(tab.session, tab.frame_id, document, resources)
            visit = _visit(tab.page, traffic, document, options, seconds)
            rendering = await asyncio.wait_for(visit, seconds)
            tab.uses += 1
            if tab.uses < _PAGES_A_TAB:
                self._spare.append(tab)
                tab = self._spare.pop(0) if len(self._spare) > self._most_spare else None
            return rendering
        except asyncio.TimeoutError:
            raise PageError("timeout", f"it did not finish loading in {seconds:.3g} s") from None
        except Error as error:
            cause = error.message.partition("\n")[0][:200]
            raise PageError("crashed", f"the browser failed: {cause}") from None
        finally:
            if traffic:
                traffic.close()
            if tab:
                await self._discard(tab)

    async def evaluate(self, function: str, argument: Any) -> Any:
        """Run a function of ours on a blank page, after `render` has started the browser."""
        assert self._chromium
        async with await self._chromium.new_page() as page:
            return await page.evaluate(function, argument)

    async def start(self) -> Chromium:
        async with self._starting:
            self._playwright = self._playwright or await async_playwright().start()
            if not (self._chromium and self._chromium.is_connected()):
                self._chromium, self._spare = None, []
                self._chromium = await launch(self._playwright, self._may_download)
            return self._chromium

    async def _tab(self, owner: Resources, user_agent: str) -> _Tab:
        chromium = await self.start()
        if tab := next((tab for tab in self._spare if tab.owner is owner), None):
            self._spare.remove(tab)
            return tab
        context = await chromium.new_context(
            user_agent=user_agent,
            viewport={"width": 1440, "height": 1000},
            service_workers="block",
            accept_downloads=False,
            reduced_motion="reduce",
        )
        context.set_default_timeout(0)
        await context.add_init_script(_script("watch"))
        page = await context.new_page()
        session = await context.new_cdp_session(page)
        await _shrink_window(session)
        tree = await session.send("Page.getFrameTree")
        await session.send("Network.enable", {"maxTotalBufferSize": 1, "maxResourceBufferSize": 1})
        await session.send("Fetch.enable")
        return _Tab(page, session, tree["frameTree"]["frame"]["id"], owner)

    async def _discard(self, tab: _Tab) -> None:
        try:
            await asyncio.wait_for(tab.page.context.close(), _CLOSE_SECONDS)
        except Error:
            pass
        except asyncio.TimeoutError:
            await self.close()


async def _shrink_window(session: CDPSession) -> None:
    """Make the window tiny, since even a headless Chromium draws its toolbar for each page.

    The viewport stays as it was set.
    """
    with suppress(Error):
        window = await session.send("Browser.getWindowForTarget")
        bounds = {"width": 1, "height": 300}  # With no room under the toolbar, frames would stop.
        await session.send(
            "Browser.setWindowBounds", {"windowId": window["windowId"], "bounds": bounds}
        )


async def _visit(
    page: Page, traffic: Traffic, document: Response, options: RenderOptions, seconds: float
) -> Rendering:
    # The page is taken as it is at this time, which leaves room to read it out.
    cap, url = time.monotonic() + seconds * 0.8, document.url
    try:
        # Else a second route of a hash-routed site would be a mere hash change.
        if "#" in url or page.url.partition("#")[0] == url:
            await page.goto("about:blank")
        await page.goto(url, wait_until="commit")
        if options.never_press:
            await page.evaluate(
                "labels => { __webToSkill.neverPress(labels); }", options.never_press
            )
        if len(document.body) > _LONG_PAGE_BYTES and not (options.scroll or options.to_end):
            await page.evaluate("__webToSkill.layOutLazily()")
        rendering = await _read(page, traffic, options, cap)
    except Error:
        if not traffic.redirect:
            raise
    if traffic.redirect and traffic.redirect.partition("#")[0] != url.partition("#")[0]:
        return Rendering(url=traffic.redirect, redirect=True)
    if options.explore is not None:
        traffic.reads_only = True
        with suppress(Error):
            found = await page.evaluate(_script("explore"), [options.explore, _millis(cap)])
            if found["labels"]:
                found["html"] = await _serialise(page.main_frame, options)
                rendering = replace(rendering, navigation=found)
    await page.evaluate("__webToSkill.stop()")
    return rendering


async def _read(page: Page, traffic: Traffic, options: RenderOptions, cap: float) -> Rendering:
    if options.scroll:
        await page.evaluate(_script("scroll"), [options.scroll, None])
    await _settle(page, traffic, cap)
    if traffic.redirect:
        traffic.reads_only = True
    cut = False
    if options.scroll or options.to_end:
        cut = await page.evaluate(_script("scroll"), [options.scroll, _millis(cap)])
    lists = await page.evaluate(_script("lists"), _millis(cap))
    cut = cut or lists["cut"]
    if await page.evaluate(_script("reveal"), _millis(cap)) or lists["acted"] or options.to_end:
        await _settle(page, traffic, cap)
    # On a signed-in page the switch may change a subscription, and `fetch` expects each field once.
    if not options.never_press and not options.marks:
        await page.evaluate(_script("billing"), _millis(cap))
    late = PageError("timeout", "it was still loading") if not traffic.idle.is_set() else None
    if cut:
        late = late or PageError("timeout", "scrolling stopped at its bound, before the end")
    html = await _serialise(page.main_frame, options)
    if len(html) > limits.PAGE_BYTES:
        raise too_large(limits.PAGE_BYTES)
    scripts = traffic.scripts()
    sheets = tuple(map(ResourceVersion.of, traffic.style_sheets()))
    loads = traffic.loads | {
        load.url: load for load in (*map(ResourceVersion.of, scripts), *sheets)
    }
    # One call gets both, since each call to the browser takes time.
    styles, errors = json.loads(
        await page.evaluate(
            f"texts => JSON.stringify([({_script('styles')})(texts), __webToSkill.scriptErrors()])",
            traffic.foreign_sheets(),
        )
    )
    return Rendering(
        url=page.url,
        html=html,
        loads=tuple(loads[url] for url in sorted(loads)),
        scripts=tuple(scripts),
        style_sheets=sheets,
        styles=styles,
        fault=traffic.fault or late,
        errors=ScriptErrors(**errors),
    )


def _millis(cap: float) -> float:
    return max(0.0, cap - time.monotonic()) * 1000


async def _settle(page: Page, traffic: Traffic, cap: float) -> None:
    """Wait until no request or short timer is pending and the DOM is quiet."""
    cap = min(cap, time.monotonic() + limits.SETTLE_SECONDS + 1)
    while time.monotonic() < cap:
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(traffic.idle.wait(), _millis(cap) / 1000)
        started = traffic.started
        if await page.evaluate("most => __webToSkill.settle(most, true)", _millis(cap)):
            if traffic.idle.is_set() and traffic.started == started:
                await page.evaluate("__webToSkill.skip()")
            continue
        for frame in _frames(page.main_frame):
            with suppress(Error):
                await frame.evaluate("most => __webToSkill.settle(most)", _millis(cap))
        if traffic.redirect or (traffic.idle.is_set() and traffic.started == started):
            return


def _frames(parent: Frame) -> list[Frame]:
    """Return the frames that loaded. Those of other sites are never requested."""
    return [frame for frame in parent.child_frames if frame.url.startswith(("http", "about:src"))]


async def _serialise(frame: Frame, options: RenderOptions) -> str:
    for child in _frames(frame):
        with suppress(Error):
            inner, element = await _serialise(child, options), await child.frame_element()
            await element.evaluate("(frame, html) => { frame.__body = html; }", inner)
    if options.marks:
        await frame.evaluate(_script("prices"))
    argument = {"framed": frame.parent_frame is not None, "markShadow": options.marks}
    return str(await frame.evaluate(_script("serialise"), argument))
