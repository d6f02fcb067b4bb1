"""Processes for pure work. Threads would share one core, and hold up the loop that downloads."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain, islice
from multiprocessing import get_context, parent_process
from typing import Any, TypeVar

from web_to_skill.runtime.errors import Failure

Job = TypeVar("Job")
Result = TypeVar("Result")

CORES = os.cpu_count() or 1
STOPPED = "A worker process was stopped, perhaps because memory ran out. Run the command again."
_FEW_JOBS = 3  # Fewer are done sooner than a process starts.
_MOST_WAITING = 12


@contextmanager
def feed_worker(
    function: Callable[[Iterable[Job]], Iterator[Result]], jobs: Iterable[Job]
) -> Iterator[Iterator[Result]]:
    """Give the results of `function(jobs)`, which another process runs while this one makes jobs.

    The function must read all its jobs before it yields. Neither a job nor a result may be None.
    """
    jobs = iter(jobs)
    first = list(islice(jobs, _FEW_JOBS))
    if len(first) < _FEW_JOBS or CORES == 1:
        yield function(chain(first, jobs))
        return
    context = get_context("spawn")
    pipe, theirs = context.Pipe()
    worker = context.Process(target=_serve, args=(function, theirs, gc.get_threshold()))
    worker.start()
    theirs.close()
    # A thread sends the jobs, since a pipe holds less than one and the worker may be busy.
    with pipe, ThreadPoolExecutor(1) as sender:
        try:
            unsent: deque[Future[bool]] = deque()
            for job in chain(first, jobs, [None]):
                unsent.append(sender.submit(_send, pipe, job))
                if len(unsent) > _MOST_WAITING and not unsent.popleft().result():
                    break  # The worker has ended, and reading its results tells why.
            yield _results(pipe)
        finally:
            worker.kill()


def _send(pipe: Any, message: object) -> bool:
    """Send a message, and return whether the other process was still there to take it."""
    with suppress(OSError):
        pipe.send(message)
        return True
    return False


def _results(pipe: Any) -> Iterator[Any]:
    try:
        for result in iter(pipe.recv, None):
            if isinstance(result, Exception):
                raise result
            yield result
    except (EOFError, OSError, MemoryError):
        raise Failure(STOPPED) from None


def _serve(
    function: Callable[[Iterable[Any]], Iterator[Any]],
    pipe: Any,
    gc_threshold: tuple[int, int, int],
) -> None:
    """Run the function on the jobs from the pipe, and send back its results or its error."""
    _follow_parent(0, gc_threshold)
    try:
        for result in chain(function(iter(pipe.recv, None)), [None]):
            pipe.send(result)
    except Exception as error:
        _send(pipe, error)


def pool(count: int, niceness: int = 0) -> Executor:
    """Return a pool of at most `count` processes, which end when this one does."""
    from concurrent.futures import ProcessPoolExecutor

    settings = niceness, gc.get_threshold()
    return ProcessPoolExecutor(min(count, CORES), get_context("spawn"), _follow_parent, settings)


def _follow_parent(niceness: int, gc_threshold: tuple[int, int, int]) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*gc_threshold)
    if hasattr(os, "nice"):
        os.nice(niceness)

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
