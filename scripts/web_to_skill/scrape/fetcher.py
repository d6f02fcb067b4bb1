"""A job in, its result out: from the cache, or from the live page."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from web_to_skill.net.url_tokens import split_token
from web_to_skill.runtime.errors import Failure, PageError
from web_to_skill.scrape.cache import Cache
from web_to_skill.scrape.extract import read_page
from web_to_skill.scrape.job import Job
from web_to_skill.scrape.permissions import Permissions, checked_url
from web_to_skill.scrape.result import Extraction, Result, failure, result

if TYPE_CHECKING:
    from web_to_skill.scrape.live import LivePages, Read, Visit
    from web_to_skill.sources.web.reading.loader import PageView

Work = Callable[[Callable[[], Extraction], float], Awaitable[Extraction]]
"""Runs users' selectors and patterns, within some seconds if it can enforce that."""


async def _here(task: Callable[[], Extraction], seconds: float) -> Extraction:
    return task()


def _explain(error: PageError) -> str:
    return f"{error}. {error.advice}"


class Fetcher:
    """Answers jobs. The network code is loaded by the first that needs it."""

    def __init__(
        self,
        permissions: Permissions,
        work: Work = _here,
        explain: Callable[[PageError], str] = _explain,
    ) -> None:
        self._permissions, self._work, self._explain = permissions, work, explain
        self._cache = Cache(permissions)

    @cached_property
    def _live(self) -> LivePages:
        from web_to_skill.scrape.live import LivePages  # A cached result needs no network code.

        return LivePages(self._permissions)

    async def close(self) -> None:
        if "_live" in vars(self):
            await self._live.close()

    async def visit(self, job: Job, read: Read) -> Visit:
        """Load the live page, and pass it to `read`. Raises Failure."""
        job = replace(job, url=checked_url(job.url))
        try:
            return await self._live.visit(job, read)
        except PageError as error:
            raise Failure(f"Cannot fetch {job.url}: {self._explain(error)}") from None

    async def fetch(self, job: Job, *, fresh: bool = False) -> Result:
        self._cache.sweep()
        try:
            job = replace(job, url=checked_url(job.url))
            if not (fresh or self._is_private(job)) and (found := self._cache.get(job)):
                job.log(f"cached {job.url}")
                return found
            self._cache.forget(job)
            return self._keep(job, await self.visit(job, partial(self._read, job)))
        except Failure as error:
            return failure(job, str(error))

    def _is_private(self, job: Job) -> bool:
        """Return whether the page is read with a log-in. An MCP client's is in the address."""
        return self._permissions.is_private or bool(split_token(job.url)[1])

    async def _read(self, job: Job, view: PageView) -> Extraction:
        rendered = view.rendering is not None
        task = partial(read_page, job, view.html, view.url, view.document, rendered=rendered)
        return await (self._work if job.schema else _here)(task, job.left)

    def _keep(self, job: Job, visit: Visit) -> Result:
        view, reading = visit.view, visit.reading
        mode = "dynamic" if view.rendering else "static"
        made = result(job, reading, mode=mode, url=view.url, html=view.html, document=view.document)
        if self._is_private(job):  # A private page is not left on disk.
            return made
        try:
            made["metadata"]["snapshot_path"] = self._cache.snapshot(job, view.html)
            if visit.whole and reading.status != "failed":
                self._cache.put(job, made)
        except OSError as error:
            made["warnings"].append(
                f"Nothing was cached: {error}. Set WEB_TO_SKILL_CACHE to a writable folder."
            )
        return made
