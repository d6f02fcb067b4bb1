"""Where extraction runs: in a thread for a few pages, in processes once there are many."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from typing import TypeVar

from web_to_skill.convert.parsed_page import ParsedPage, ParseOptions
from web_to_skill.net.content import decode, page_type
from web_to_skill.processes import workers
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import Response
from web_to_skill.sources.parse import parse_page

T = TypeVar("T")

_THREAD_BYTES = 1_000_000  # About what starting the processes costs.
_PROCESSES = 2  # Enough to keep up with one download at a time.
_NICENESS = 10  # Low, so that downloads and the browser get the processor first.
_SUBMITTED = 4
LONG_PAGE_BYTES = 1_000_000


class ConverterPool:
    """Converts pages without holding up the loop that downloads."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._processes: Executor | None = None
        self._bytes_seen = self._busy = 0
        self._has_many_pages = False
        self._room = asyncio.Semaphore(_SUBMITTED)

    def close(self) -> None:
        for executor in filter(None, (self._thread, self._processes)):
            executor.shutdown(wait=False, cancel_futures=True)

    def _count_page(self, size: int) -> None:
        """Count a page to be converted, and start the processes if those before it were many."""
        self._has_many_pages = self._bytes_seen > _THREAD_BYTES
        self._bytes_seen += size
        self._start_processes_if_needed()

    def _start_processes_if_needed(self) -> None:
        if self._has_many_pages and not self._processes:
            self._processes = workers.pool(_PROCESSES, _NICENESS)
            for _ in range(_PROCESSES):
                self._processes.submit(_load_this_module)

    async def work(self, job: Callable[[], T]) -> T:
        """Run a small job while the loop goes on."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def plain(
        self, response: Response, options: Callable[[], ParseOptions], after: asyncio.Event | None
    ) -> ParsedPage:
        """Convert a page as it was served. With `after`, wait for that event first.

        The options are asked for at the last moment, when most is known about the site.
        """
        self._count_page(len(response.body))
        if after:
            await after.wait()
        # A long page starts at once, or the run might end with one core working on it alone.
        async with nullcontext() if len(response.body) > LONG_PAGE_BYTES else self._room:
            return await self._run(partial(_plain, response, options()))

    async def urgent(self, html: str, url: str, options: ParseOptions) -> ParsedPage:
        """Convert a page that the run is waiting for, without queueing for a process."""
        self._count_page(len(html))
        job = partial(parse_page, html, url, options=options)
        return await (self.work(job) if self._busy else self._run(job))

    async def _run(self, job: Callable[[], ParsedPage]) -> ParsedPage:
        """Run a conversion in the thread, or in a process once enough bytes have come."""
        self._start_processes_if_needed()  # Again, if one of them has died.
        self._busy += 1
        executor = self._processes or self._thread
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, job)
        except BrokenExecutor:
            if executor is self._processes:
                self._processes = None
            raise PageError("crashed", "the process that was cleaning it died") from None
        finally:
            self._busy -= 1


def _load_this_module() -> None:
    """Do nothing. To run this, a process must start and import the converters."""


def _plain(response: Response, options: ParseOptions) -> ParsedPage:
    return parse_page(decode(response), response.url, page_type(response), options)
