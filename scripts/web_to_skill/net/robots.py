"""robots.txt, as RFC 9309 reads it."""

from __future__ import annotations

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable

from protego import Protego

from web_to_skill import limits
from web_to_skill.errors import PageError
from web_to_skill.net import urls
from web_to_skill.net.messages import ROBOTS_NAME, Response

OVERRIDE_HINT = "; with permission, --ignore-robots goes on without it"
_KEPT_SECONDS, _FAULT_KEPT_SECONDS = 3600.0, 20.0


class Robots:
    def __init__(self, download: Callable[[str], Awaitable[Response]]) -> None:
        self._download = download
        self._known: dict[str, tuple[float, Protego | PageError]] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def admit(self, url: str) -> float:
        """Raise unless `url` may be requested; return the site's Crawl-delay."""
        rules = await self._rules(urls.origin(url))
        if not rules.can_fetch(urls.without_fragment(url), ROBOTS_NAME):
            raise PageError("robots", "robots.txt forbids it")
        return min(rules.crawl_delay(ROBOTS_NAME) or 0.0, limits.CRAWL_DELAY_SECONDS)

    async def sitemaps(self, url: str) -> list[str]:
        return list((await self._rules(urls.origin(url))).sitemaps)

    async def _rules(self, origin: str) -> Protego:
        async with self._locks[origin]:
            if origin not in self._known or self._known[origin][0] < time.monotonic():
                found = await self._read(origin)
                kept = _FAULT_KEPT_SECONDS if isinstance(found, PageError) else _KEPT_SECONDS
                self._known[origin] = time.monotonic() + kept, found
        rules = self._known[origin][1]
        if isinstance(rules, PageError):
            raise PageError(rules.reason, rules.detail, rules.status, retried=True)
        return rules

    async def _read(self, origin: str) -> Protego | PageError:
        try:
            response = await self._download(f"{origin}/robots.txt")
        except PageError as error:
            if not error.passing:
                return Protego.parse("")
            # While its rules cannot be read, the whole site counts as forbidden.
            hint = OVERRIDE_HINT if error.status else ""
            return PageError(error.reason, f"{error} (for robots.txt{hint})", error.status)
        return Protego.parse(response.body.decode("utf-8-sig", errors="replace"))
