"""Run many searches, on several cores when that saves time."""

import io
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from itertools import chain
from typing import Any

from web_to_skill.processes import workers
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.search.answer import answer
from web_to_skill.runtime.search.index import Index

Search = tuple[str, str]  # A query, and the label of the source to search, if any.
Results = list[dict[str, Any]]

_LEAST_FOR_A_PROCESS = 20  # Fewer searches are done sooner than a process starts.
_MOST_PROCESSES = 4  # Each holds a copy of the index.


def search_all(index: Index, searches: Sequence[Search]) -> list[Results]:
    """Return the results of each search, in their order."""
    count = min(len(searches) // _LEAST_FOR_A_PROCESS, workers.CORES, _MOST_PROCESSES)
    if count < 2:
        return _search_each(index, searches)
    size = -(-len(searches) // count)
    own, *others = (searches[start : start + size] for start in range(0, len(searches), size))
    with workers.pool(len(others)) as pool:
        content = index.file_content()
        running = [pool.submit(_search_copy, content, part) for part in others]
        try:
            return list(chain(_search_each(index, own), *(each.result() for each in running)))
        except BrokenExecutor:
            raise Failure(workers.STOPPED) from None


def _search_copy(index_file: bytes, searches: Sequence[Search]) -> list[Results]:
    return _search_each(Index(io.BytesIO(index_file)), searches)


def _search_each(index: Index, searches: Sequence[Search]) -> list[Results]:
    # A source that has lost all its pages fails its questions, and stops no others.
    labels = ("", *map(str.lower, index.sources.labels))
    return [
        answer(index, query, source=source)["results"] if source.lower() in labels else []
        for query, source in searches
    ]
