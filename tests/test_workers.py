"""A function that runs in another process gives what it would give here, or a clear error."""

import io
import os

import pytest

from web_to_skill.index import writer
from web_to_skill.processes import workers
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.search.index import IndexedPage

LARGE_JOBS = [bytes([number]) * 500_000 for number in range(30)]  # More than may wait unsent.


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(workers, "CORES", 2)


def _first_bytes(jobs):
    yield from [(job[0], os.getpid()) for job in jobs]


def _raise_at_the_end(jobs):
    yield sum(map(len, jobs))
    raise ValueError("a fault of the function")


def _die_at_once(jobs):
    os._exit(1)


@pytest.mark.parametrize(("count", "is_here"), [(0, True), (2, True), (30, False)])
def test_only_many_jobs_are_worth_a_process(count, is_here):
    with workers.feed_worker(_first_bytes, LARGE_JOBS[:count]) as results:
        found = [(number, process == os.getpid()) for number, process in results]
    assert found == [(number, is_here) for number in range(count)]


def test_the_functions_error_is_raised_here():
    with workers.feed_worker(_raise_at_the_end, LARGE_JOBS) as results:
        assert next(results) == 15_000_000
        with pytest.raises(ValueError, match="a fault of the function"):
            next(results)


def test_a_worker_that_dies_gives_a_clear_error():
    with (
        pytest.raises(Failure, match="A worker process was stopped"),
        workers.feed_worker(_die_at_once, LARGE_JOBS) as results,
    ):
        list(results)


def test_an_error_in_making_jobs_does_not_wait_for_the_worker():
    def jobs():
        yield from LARGE_JOBS[:5]
        raise Failure("a damaged page")

    with pytest.raises(Failure, match="a damaged page"), workers.feed_worker(_first_bytes, jobs()):
        pass


def test_an_index_has_the_same_bytes_with_a_worker_as_without(monkeypatch):
    monkeypatch.setattr(writer, "_PAGES_BYTES", 1)
    pages = [
        IndexedPage(f"u{n}", f"Page {n}", (), "", "", f"Refunds take {n} days. 資料庫 w{n}", ())
        for n in range(200)
    ]
    indexes = []
    for cores in (1, 2):
        monkeypatch.setattr(workers, "CORES", cores)
        writer.write_index(pages, [], out := io.BytesIO())
        indexes.append(out.getvalue())
    assert indexes[0] == indexes[1]
