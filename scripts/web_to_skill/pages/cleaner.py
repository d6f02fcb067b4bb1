"""Where extraction runs: in a thread for a few pages, in processes once there are many."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from typing import TypeVar

from web_to_skill import workers
from web_to_skill.errors import PageError
from web_to_skill.extract.document import extract
from web_to_skill.extract.records import Document
from web_to_skill.net.content import decode, page_type
from web_to_skill.net.messages import Response

T = TypeVar("T")

_THREAD_BYTES = 1_000_000  # About what starting the processes costs.
_PROCESSES = 2  # Enough to keep up with one download at a time.
_NICENESS = 10  # They read ahead, while every page waits on the downloads and the browser.
_SUBMITTED = 4


def is_huge(response: Response) -> bool:
    """Such a page is begun out of turn, or all else would be done and one core idle meanwhile."""
    return len(response.body) > 1_000_000


class Cleaner:
    def __init__(self, links: bool) -> None:
        self._links = links
        self._thread = ThreadPoolExecutor(1)
        self._processes: Executor | None = None
        self._cleaned = 0
        self._room = asyncio.Semaphore(_SUBMITTED)

    def close(self) -> None:
        for executor in filter(None, (self._thread, self._processes)):
            executor.shutdown(wait=False, cancel_futures=True)

    async def work(self, job: Callable[[], T]) -> T:
        """Run a small job while the loop goes on."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def plain(self, response: Response) -> Document:
        async with AsyncExitStack() if is_huge(response) else self._room:
            return await self._run(partial(_plain, response, self._links), len(response.body))

    async def rendered(self, html: str, url: str) -> Document:
        """It goes ahead of the pages that are only being read ahead."""
        return await self._run(partial(_rendered, html, url, self._links), len(html))

    async def _run(self, job: Callable[[], Document], size: int) -> Document:
        if self._cleaned > _THREAD_BYTES and not self._processes:
            self._processes = workers.pool(_PROCESSES, _NICENESS)
        self._cleaned += size
        executor = self._processes or self._thread
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, job)
        except BrokenExecutor:
            if executor is self._processes:
                self._processes = None
            raise PageError("crashed", "the process that was cleaning it died") from None


def _plain(response: Response, links: bool) -> Document:
    return extract(decode(response), response.url, page_type(response), links=links)


def _rendered(html: str, url: str, links: bool) -> Document:
    return extract(html, url, links=links, signs=False)
