"""Results on stdout, and progress on stderr."""

import json
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from web_to_skill.runtime.errors import printable

_LINE_SECONDS, _REDRAW_SECONDS = 5.0, 0.1


def print_json(value: Any, indent: int | None = 1) -> None:
    print_text(json.dumps(value, ensure_ascii=False, indent=indent))


def print_text(text: str) -> None:
    print(printable(text))


def print_note(text: str) -> None:
    """Print a line on stderr, where it does not mix with a result that a program reads."""
    print(printable(text), file=sys.stderr, flush=True)


def padded(label: str, columns: int) -> str:
    """Return a label with spaces after it, to fill the columns. A Chinese character takes two."""
    wide = sum(unicodedata.east_asian_width(character) == "W" for character in label)
    return label.ljust(columns - wide)


class _Display:
    """A progress line. On a terminal it is redrawn; elsewhere it is repeated every few seconds."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._stage = ""
        self._since = self._shown_at = 0.0
        self._done_at_start = self._line_width = 0

    def step(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if stage != self._stage:
            self._stage, self._since, self._shown_at, self._done_at_start = stage, now, 0.0, done
        interval = _REDRAW_SECONDS if self._is_terminal else _LINE_SECONDS
        if self._shown_at and now - self._shown_at < interval:
            return
        self._shown_at = now
        line = f"{stage}: {done} of {total}, {total - done} left"
        if done > self._done_at_start and now - self._since > 1:
            seconds = round((now - self._since) / (done - self._done_at_start) * (total - done))
            line += f", about {seconds // 60}:{seconds % 60:02}"
        if self._is_terminal:
            self._draw(printable(line))
        else:
            self.note(line)

    def note(self, text: str) -> None:
        self.clear()
        print_note(text)

    def clear(self) -> None:
        if self._line_width:
            self._draw("")

    def _draw(self, line: str) -> None:
        # Spaces wipe the last line, since some Windows terminals know no escape codes.
        print(f"\r{line:{self._line_width}}\r", end="", file=sys.stderr, flush=True)
        self._line_width = len(line)


@contextmanager
def showing_progress() -> Iterator[_Display]:
    display = _Display()
    try:
        yield display
    finally:
        display.clear()
