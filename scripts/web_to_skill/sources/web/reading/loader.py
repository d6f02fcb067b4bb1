"""Loading a response in two ways: as it was served, and as Chromium draws it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from web_to_skill.convert.html.styles import Styles
from web_to_skill.convert.parsed_page import ParsedPage, ParseOptions
from web_to_skill.net import urls
from web_to_skill.net.client import redirect_target
from web_to_skill.net.content import decode, page_type
from web_to_skill.runtime.browser.rendering import Rendering, RenderOptions
from web_to_skill.runtime.browser.resources import Resources
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import Response
from web_to_skill.runtime.redirects import Redirect, follow_redirects
from web_to_skill.sources.platforms.registry import by_name
from web_to_skill.sources.web.reading.crashes import has_crashed
from web_to_skill.sources.web.reading.engines import Engines
from web_to_skill.sources.web.reading.site_styles import SiteStyles

T = TypeVar("T")

THIN_CHARS = 200
_OPENING_BYTES = 100_000


@dataclass(frozen=True)
class PageView:
    """A page as served, or as rendered."""

    url: str
    response: Response
    document: ParsedPage
    rendering: Rendering | None = None
    drawn: str = ""  # Its markup, where that is not the response's own.
    styles: Styles = field(default_factory=dict)  # The rules that it was converted with.
    served: PageView | None = None  # For a rendered page, the served one with the same rules.
    crash: PageError | None = None  # Set on a served page that stands in for its rendering.

    @cached_property
    def html(self) -> str:
        return self.drawn or decode(self.response)

    @property
    def thin(self) -> bool:
        return len(self.document.article.markdown) < THIN_CHARS

    @property
    def fault(self) -> PageError | None:
        """Return why the page may lack something that its scripts would show."""
        return self.rendering.fault if self.rendering else self.crash

    @property
    def is_as_served(self) -> bool:
        """Tell whether the page was rendered without a fault, and gave the same article."""
        if not (self.served and self.rendering) or self.rendering.fault:
            return False
        return self.served.document.article.markdown == self.document.article.markdown


async def follow_page_redirects(
    response: Response,
    extract: Callable[[Response], Awaitable[T]],
    download: Callable[[str], Awaitable[Response]],
) -> T:
    """Call `extract` on a response, and on each that a meta element or a script redirects to."""
    in_hand = [response]

    async def step(url: str) -> T:
        return await extract(in_hand.pop() if in_hand else await download(url))

    return await follow_redirects(response.url, step)


class Loader:
    """Converts and renders one source's pages, and keeps what it learns of their styles."""

    def __init__(self, engines: Engines, links: bool) -> None:
        """Make a loader. With `links`, each document lists the pages that it links to."""
        self._engines, self._converters = engines, engines.converters
        self._links, self.styles = links, SiteStyles()
        self.work = self._converters.work
        self._started: set[asyncio.Future[Any]] = set()

    async def close(self) -> None:
        for task in self._started:
            task.cancel()
        await asyncio.gather(*self._started, return_exceptions=True)

    def start(self, work: Awaitable[T]) -> asyncio.Future[T]:
        """Run it in the background. Its error is dropped if the run ends before its turn."""
        self._started.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._started.discard)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task

    def start_browser(self) -> None:
        """Start the browser in the background, for a page that will need it."""
        self.start(self._engines.browser.start())

    async def convert_served(
        self, response: Response, after: asyncio.Event | None = None
    ) -> PageView:
        """Convert a response as it was served, with the style rules that are known of its site.

        With `after`, the conversion waits for that event, and uses the rules known by then.
        """
        used: Styles = {}

        def options() -> ParseOptions:
            nonlocal used
            used = self.styles.of(response.url)
            return ParseOptions(links=self._links, styles=used)

        page = await self._converters.plain(response, options, after)
        view = PageView(response.url, response, page, styles=used)
        if view.document.redirect and view.document.redirect != response.url:
            raise Redirect(redirect_target(response.url, view.document.redirect))
        return view

    async def convert_opening(self, response: Response) -> PageView:
        """Convert the start of a long page, as if it were a page of its own."""
        start = replace(response, body=response.body[:_OPENING_BYTES].rpartition(b"<")[0])
        options = ParseOptions(links=False, styles=self.styles.of(start.url))
        page = await self._converters.urgent(decode(start), start.url, options)
        return PageView(start.url, start, page, styles=options.styles)

    async def apply_new_styles(self, plain: PageView) -> PageView:
        """Return the served page, converted again if style rules learnt since then change it."""
        is_html = page_type(plain.response) == "text/html"
        if not (is_html and self.styles.is_outdated(plain.url, plain.document, plain.styles)):
            return plain
        options = ParseOptions(links=self._links, styles=self.styles.of(plain.url))
        page = await self._converters.urgent(plain.html, plain.url, options)
        return replace(plain, document=page, styles=options.styles)

    async def render_in_browser(
        self, plain: PageView, resources: Resources, options: RenderOptions, seconds: float
    ) -> Rendering:
        """Render a page in the browser."""
        platform = by_name(plain.document.platform)
        if platform and platform.scroll:
            options = replace(options, scroll=asdict(platform.scroll))
        response = plain.response
        if platform and platform.before_render:
            response = replace(response, body=platform.before_render(response.body))
        return await self._engines.browser.render(response, resources, options, seconds)

    async def convert_rendered(self, plain: PageView, rendering: Rendering) -> PageView:
        """Convert the browser's rendering of a page, and learn the site's style rules from it.

        If the page's scripts crashed, return the served page, with its `crash` set.
        """
        if rendering.redirect:
            raise Redirect(redirect_target(plain.url, rendering.url))
        url = _routed(plain.url, urls.page_url(rendering.url) or plain.url)
        own = SiteStyles()
        for styles in (own, self.styles):
            styles.learn(
                url, (((selector, kind), value) for selector, kind, value in rendering.styles)
            )
        plain = await self.apply_new_styles(plain)
        known = {rule: value for rule, value in own.of(url).items() if value}
        parsing = ParseOptions(links=self._links, traits=False, styles=known, served=plain.document)
        document = await self._converters.urgent(rendering.html, url, parsing)
        if has_crashed(plain.document, document, rendering.errors):
            crash = PageError("empty", "its scripts crashed in the browser", 200)
            return replace(plain, crash=rendering.fault or crash)
        return PageView(url, plain.response, document, rendering, rendering.html, served=plain)


def _routed(asked: str, shown: str) -> str:
    """Return the page's address once its router has run. A query that it adds is only state."""
    if shown.partition("?")[0] == asked.partition("?")[0] and "#" not in shown:
        return asked
    return redirect_target(asked, shown) if "#" in shown or "#" not in asked else shown
