"""Where extraction runs: in a thread for a few pages, in processes once there are many."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack
from typing import TypeVar

from web_to_skill.errors import PageError
from web_to_skill.extract.document import extract
from web_to_skill.extract.records import Document

T = TypeVar("T")

_THREAD_CHARS = 1_000_000  # About what starting the processes costs.
_SUBMITTED = 4


class Cleaner:
    def __init__(self) -> None:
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

    async def extract(self, text: str, url: str, media_type: str, urgent: bool) -> Document:
        """An `urgent` page goes ahead of those that are only being read ahead."""
        async with AsyncExitStack() if urgent else self._room:
            if self._cleaned > _THREAD_CHARS and not self._processes:
                from web_to_skill import workers

                self._processes = workers.pool()
            self._cleaned += len(text)
            executor, loop = self._processes or self._thread, asyncio.get_running_loop()
            try:
                return await loop.run_in_executor(executor, extract, text, url, media_type)
            except BrokenExecutor:
                if executor is self._processes:
                    self._processes = None
                raise PageError("crashed", "the process that was cleaning it died") from None
