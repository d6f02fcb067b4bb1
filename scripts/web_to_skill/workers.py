"""Processes for pure work. Threads would share one core, and hold up the loop that downloads."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

COUNT = min(2, os.cpu_count() or 1)  # Enough to keep up with one download at a time.


def pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(COUNT, multiprocessing.get_context("spawn"), _follow_parent)


def mapped(job: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map` across the processes, taking few items ahead. One item alone stays here."""
    rest = iter(items)
    first = list(islice(rest, 2))
    if len(first) < 2 or COUNT < 2:
        yield from map(job, chain(first, rest))
        return
    with pool() as processes:
        running: deque[Future[R]] = deque()
        for item in chain(first, rest):
            running.append(processes.submit(job, item))
            if len(running) > 2 * COUNT:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
