"""Choosing which page to render for an audit, so that one rendering answers for many pages.

A manual's first pages each bring one new trait, and a later page often has them all. So when a
page needs an audit, a page that is waiting for its turn may be rendered in its place.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import islice

from web_to_skill.convert.html.script_targets import inline_scripts
from web_to_skill.net.content import decode
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import Response
from web_to_skill.runtime.redirects import Redirect
from web_to_skill.sources.web.reading.converter_pool import LONG_PAGE_BYTES
from web_to_skill.sources.web.reading.loader import Loader, PageView
from web_to_skill.sources.web.reading.render_policy import RenderPolicy
from web_to_skill.sources.web.reading.templates import template_of

_TAG = re.compile(r"<(\w+)")
# With fewer, more audits are needed. With more, the audits are still going on after the last
# conversion, and the run ends on one core.
_AWAITED_PAGES = 100


class AuditSamples:
    """Knows the pages that wait for their turn. It renders only within a call."""

    def __init__(
        self,
        policy: RenderPolicy,
        loader: Loader,
        render: Callable[[PageView], Awaitable[PageView]],
    ) -> None:
        self._policy, self._loader, self._render = policy, loader, render
        self._waiting: dict[str, asyncio.Future[PageView]] = {}
        self._rendered: dict[str, PageView] = {}

    def offer(self, url: str, conversion: asyncio.Future[PageView]) -> None:
        """Note a page that has been downloaded ahead of its turn."""
        self._waiting[url] = conversion

    async def audit_for(self, page: PageView) -> PageView | None:
        """Render a sample that may spare this page the browser, if there is a better one than it.

        Return the page's own rendering if it was itself the sample for an earlier page.
        """
        self._waiting.pop(page.url, None)
        if page.url in self._rendered or not (untried := self._policy.untried_traits(page)):
            return self._rendered.pop(page.url, None)
        with suppress(PageError, Redirect):  # A page's failure is judged in its own turn.
            if not _is_long(page.response) and (sample := await self._best_sample(untried)):
                del self._waiting[sample.url]
                self._rendered[sample.url] = view = await self._render(sample)
                self._learn(view)
        return None

    async def _best_sample(self, needed: frozenset[str]) -> PageView | None:
        """Return the waiting page that has the needed traits, and most other untried ones."""
        # These pages must be converted anyway, and a wider choice spares renderings.
        if downloaded := list(islice(self._waiting.values(), _AWAITED_PAGES)):
            await asyncio.wait(downloaded)
        best, most = None, len(needed)
        for url, conversion in list(self._waiting.items()):
            if not conversion.done():
                continue
            if conversion.cancelled() or conversion.exception():
                del self._waiting[url]
                continue
            page = conversion.result()
            untried = self._policy.untried_traits(page)
            if not untried or _is_long(page.response):
                del self._waiting[url]
            elif needed <= untried and len(untried) > most:
                best, most = page, len(untried)
        return best

    async def audit_opening(self, page: Response) -> None:
        """If the page is long and its start has untried traits, render that start alone."""
        if not _is_long(page):
            return
        with suppress(PageError, Redirect):  # The whole page's failure is judged afterwards.
            opening = await self._loader.convert_opening(page)
            if self._policy.untried_traits(opening):
                view = await self._render(opening)
                known = self._policy.templates.loads(template_of(opening))
                scripts = {script.url for script in known}
                if view.rendering and not _may_reach_further(view, scripts, page):
                    self._learn(view)

    def _learn(self, view: PageView) -> None:
        # A difference is judged in the page's own turn, when more traits are known.
        if view.served and view.is_as_served:
            self._policy.learn(view.served, view, is_early=True)


def _is_long(page: Response) -> bool:
    return len(page.body) > LONG_PAGE_BYTES


def _may_reach_further(opening: PageView, known_scripts: set[str], whole: Response) -> bool:
    """Return whether a new script names a tag that comes only after the opening."""
    assert opening.rendering
    start, scripts = decode(opening.response), opening.rendering.scripts
    own = (decode(script) for script in scripts if script.url not in known_scripts)
    words = set(re.findall(r"\w+", " ".join((inline_scripts(start), *own))))
    later_tags = set(_TAG.findall(decode(whole))).difference(_TAG.findall(start))
    return not words.isdisjoint(later_tags)
