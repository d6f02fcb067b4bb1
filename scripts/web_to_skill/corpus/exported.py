"""Reading a corpus back from its exported files."""

import json
import os
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from web_to_skill import files
from web_to_skill.corpus import run_log
from web_to_skill.corpus.verdict.judge import verdict
from web_to_skill.corpus.verdict.rerun import Invocation
from web_to_skill.corpus.verdict.steps import Steps
from web_to_skill.model.corpus import Row, TextRow
from web_to_skill.model.coverage import COUNTS, NOT_SAVED, Coverage, Verdict
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.archive import snapshot

if TYPE_CHECKING:
    from web_to_skill.skill.describing.topics import Topic

INDEX, TEXT, COVERAGE = "index.jsonl", "text.jsonl", "coverage.json"
_INVOCATION = ".invocation.json"
_SNAPSHOT = re.compile(r"html/[\w-]+\.html")
_AGAIN = "Run crawl_urls again."


def read_rows(index: Path) -> list[Row]:
    """Return the rows of an index.jsonl, or raise an error that names the faulty line."""
    if not index.is_file():
        raise Failure(
            f"{index} does not exist, so no crawl has finished there. Run crawl_urls; "
            "if one was interrupted, the same command goes on where it stopped."
        )
    rows = []
    for number, line in enumerate(index.read_bytes().splitlines(), 1):
        try:
            if line.strip():
                rows.append(json.loads(line))
                if not all(isinstance(rows[-1][key], str) for key in ("url", "title", "html_path")):
                    raise TypeError
        except (ValueError, KeyError, TypeError):
            raise Failure(f"{index}, line {number}: this is no row of a crawl. {_AGAIN}") from None
    if not rows:
        raise Failure(f"{index} holds no page. {_AGAIN}")
    return rows


class ExportedCorpus:
    """A `FinishedCorpus` on disk, checked against the final counts in its log."""

    def __init__(self, index: Path) -> None:
        self.folder = index.parent
        self.rows = read_rows(index)
        done = run_log.final_counts(self.folder)
        self.counts: dict[str, int] = {name: done.get(name, 0) for name in COUNTS}
        self.urls: list[str] = [row["url"] for row in self.rows]
        try:
            self.coverage = Coverage.from_json(json.loads((self.folder / COVERAGE).read_bytes()))
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            raise Failure(f"{self.folder / COVERAGE} is missing or damaged. {_AGAIN}") from None
        counts = self.counts
        accounted = len(self.rows) + sum(counts[name] for name in NOT_SAVED)
        if counts["succeeded"] != len(self.rows) or counts["requested"] != accounted:
            raise Failure(
                f"{index} has {len(self.rows)} rows, but its log counts {counts['succeeded']} "
                f"saved of {counts['requested']} requested. {_AGAIN}"
            )
        if broken := [row["html_path"] for row in self.rows if not self._holds(row["html_path"])]:
            raise Failure(
                f"Snapshots that are missing, empty or outside the crawl's folder: {len(broken)}, "
                f"such as {', '.join(broken[:5])}. {_AGAIN}"
            )

    @cached_property
    def verdict(self) -> Verdict:
        coverage = self.coverage
        return verdict(coverage.facts, coverage.named_problems, self.steps)

    @cached_property
    def topics(self) -> "Topic":
        """The tree of topics, from which both the draft and the guide are written."""
        from web_to_skill.skill.describing.topics import topic_tree  # Only packing needs it.

        return topic_tree(self.rows)

    @property
    def steps(self) -> Steps:
        """Return what writes the next steps, for the command that made this crawl."""
        run = Invocation()
        with suppress(OSError, ValueError, TypeError):
            run = Invocation(**json.loads((self.folder / _INVOCATION).read_bytes()))
        return Steps(self.coverage.recipe, run, self.urls)

    def note_invocation(self, run: Invocation) -> None:
        """Record how the crawl was started. Call this before asking for the verdict."""
        files.write_text(self.folder / _INVOCATION, files.json_text(vars(run)))

    def _holds(self, path: str) -> bool:
        if not _SNAPSHOT.fullmatch(path):
            return False
        try:
            file = os.lstat(f"{self.folder}/{path}")
        except OSError:
            return False
        return stat.S_ISREG(file.st_mode) and file.st_size > 0

    def texts(self) -> Iterator[TextRow]:
        """Yield each row's Markdown, marks and evidence."""
        try:
            with (self.folder / TEXT).open("rb") as lines:
                for row, line in zip(self.rows, lines, strict=True):
                    text = json.loads(line)
                    if text["url"] != row["url"]:
                        raise ValueError
                    yield text
        except (FileNotFoundError, ValueError, KeyError):
            raise Failure(f"{self.folder / TEXT} does not match the index. {_AGAIN}") from None

    def snapshot_bytes(self, row: Row) -> int:
        return os.path.getsize(self.folder / row["html_path"])

    def fragment(self, row: Row) -> str:
        file = self.folder / row["html_path"]
        if (found := snapshot.fragment(file.read_bytes().decode(errors="replace"))) is None:
            raise Failure(f"The snapshot {file} is damaged. {_AGAIN}")
        return found
