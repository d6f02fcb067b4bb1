"""The lines in which two versions of a page differ, and the words in those lines."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from web_to_skill.runtime.search.index import IndexedPage, starts_section
from web_to_skill.skill.comparing.matching import common_places

_LINE = re.compile(r"^.*\S.*", re.MULTILINE)
# A number, a word of a script that has spaces, or any one character.
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W\u0e00-\u0eff\u2e80-\u9fff]+|.", re.DOTALL)
_CONTEXT_CHARS, _PAIRED_LINES = 120, 10
_LEAST_KEPT = 0.4  # With less of the shorter text kept, the words in common are so by chance.
_MOST_WORDS = 200_000

Span = tuple[int, int, int, int]
"""Where a change starts and ends in the old sequence, then in the new."""


@dataclass(frozen=True)
class Hunk:
    """A run of changed lines. Every second piece of `old` and of `new` is what changed in them."""

    section: str
    before: str  # The end of the line above.
    old: list[str]
    new: list[str]

    @property
    def size(self) -> int:
        """Return about how many characters it takes as JSON."""
        return 50 + sum(len(text) + 3 for text in (self.section, self.before, *self.old, *self.new))


def difference(old: IndexedPage, new: IndexedPage) -> list[Hunk]:
    """Return every change of a page, in order. Blank lines do not count."""
    found = list(_LINE.finditer(new.markdown))
    then, now = _LINE.findall(old.markdown), [line[0] for line in found]
    sections = [(0, ""), *((mark[0], mark[2]) for mark in filter(starts_section, new.marks))]
    starts = [start for start, _ in sections]
    hunks = [Hunk("Title", "", *marked(old.title, new.title))] if old.title != new.title else []
    for old_start, old_end, start, end in _paired(_changed_spans(then, now)):
        above = now[start - 1] if start else ""
        line = start if end > start else start - 1  # What was only removed stood under that line.
        section = sections[bisect_right(starts, found[line].start() if line >= 0 else 0) - 1][1]
        pieces = marked("\n".join(then[old_start:old_end]), "\n".join(now[start:end]))
        context = f"…{above[-_CONTEXT_CHARS:]}" if len(above) > _CONTEXT_CHARS else above
        hunks.append(Hunk(section, context, *pieces))
    return hunks


def _paired(spans: Iterable[Span]) -> Iterator[Span]:
    """Split a long change into short ones, so that a table's row is shown near what it was."""
    for old_start, old_end, start, end in spans:
        while old_end - old_start == end - start > _PAIRED_LINES:
            yield old_start, old_start + _PAIRED_LINES, start, start + _PAIRED_LINES
            old_start, start = old_start + _PAIRED_LINES, start + _PAIRED_LINES
        yield old_start, old_end, start, end


def marked(old: str, new: str) -> tuple[list[str], list[str]]:
    """Split both texts into pieces, of which every second has changed, if they are related."""
    then, now = _WORD.findall(old), _WORD.findall(new)
    if not (then and now) or len(then) + len(now) > _MOST_WORDS:
        return [old], [new]
    spans: list[Span] = []
    for span in _changed_spans(then, now):
        # A space that two changed words have between them is no likeness.
        if spans and "".join(then[spans[-1][1] : span[0]]).isspace():
            first = spans.pop()
            span = (first[0], span[1], first[2], span[3])
        spans.append(span)
    before = _cut(then, [at for span in spans for at in span[:2]])
    after = _cut(now, [at for span in spans for at in span[2:]])
    is_related = sum(map(len, before[::2])) >= _LEAST_KEPT * min(len(old), len(new))
    return (before, after) if is_related or len(spans) == 1 else ([old], [new])


def _cut(words: list[str], at: list[int]) -> list[str]:
    return ["".join(words[start:end]) for start, end in zip([0, *at], [*at, None], strict=True)]


def _changed_spans(old: list[str], new: list[str]) -> Iterator[Span]:
    """Find what lies between the parts that both have."""
    old_at = new_at = 0
    for was, now in (*common_places(old, new), (len(old), len(new))):
        if (old_at, new_at) != (was, now):
            yield old_at, was, new_at, now
        old_at, new_at = was + 1, now + 1
