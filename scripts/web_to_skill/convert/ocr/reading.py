"""Read the characters of a line twice: all of it quickly, and then its doubtful words exactly.

The quick reading uses a quantised reader, and squeezes the line, since time grows with its width.
It reads nearly as well, but now and then loses a narrow letter, and the scores show where.

They do not show a lost repeat, as in 100 for 1000. The reader gives two equal characters only with
an empty slice between them, for which a squeezed line has no room. So no number is taken from the
quick reading.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from web_to_skill.convert.ocr.models import Character, read_line
from web_to_skill.convert.pdf.icon_shapes import Pixels

_WIDTH_PER_STROKE = 0.17  # What the reader needs, in heights of the line.
_MOST_SQUEEZE = 0.65
_STRETCH = 1.3  # In narrow type, a long run of one digit lacks room even at its full width.
_LONG_REPEAT = re.compile(r"(\d)\1\1")
_LIKELY_RIVAL = 0.1
_DRIFT = 0.3  # In heights of the line.
_LONGEST_WORD, _CONTEXT = 8, 2  # In characters, on each side of a doubtful one.


def read_characters(picture: Pixels, ink: Any) -> list[Character]:
    """Return the characters of a line. `ink` says which of its pixels are text."""
    height, width = picture.shape[:2]
    strokes = int((ink[:, 1:] > ink[:, :-1]).sum(axis=1).max(initial=0))
    squeeze = min(max(strokes * _WIDTH_PER_STROKE * height / width, _MOST_SQUEEZE), 1)
    if width < 3 * height or not (characters := read_line(picture, squeeze, is_quick=True)):
        characters = read_line(picture)
        return read_line(picture, _STRETCH) if _has_long_repeat(characters) else characters
    spans = list(_doubtful_spans(characters, width))
    if sum(end - start + height for start, end in spans) >= width:
        # The parts, with their margins, would take longer than the whole.
        return read_line(picture, _STRETCH if _has_long_repeat(characters) else 1)
    for start, end in spans:
        # The margin keeps the letters at both ends whole.
        left, right = max(round(start - height / 2), 0), round(end + height / 2)
        stretch = _STRETCH if _has_long_repeat([c for c in characters if start < c.x < end]) else 1
        again = [c._replace(x=c.x + left) for c in read_line(picture[:, left:right], stretch)]
        kept = [c for c in characters if not start < c.x < end]
        first = [c for c in characters if start < c.x < end]
        # Two readings see a digit at places a little apart, which may be on each side of an edge.
        # But if none is missing, a digit beyond the edge is a piece of a letter that was cut.
        within = [c for c in again if start < c.x < end]
        drift = _DRIFT * height if _count_digits(within) < _count_digits(first) else 0
        before = drift if first and first[0].text.isdigit() else 0
        after = drift if first and first[-1].text.isdigit() else 0
        second = [
            c._replace(x=min(max(c.x, start + 1), end - 1))
            for c in again
            if start < c.x < end or (c.text.isdigit() and start - before < c.x < end + after)
        ]
        characters = _in_order(kept + second)
    return characters


def _doubtful_spans(characters: list[Character], width: int) -> Iterator[tuple[float, float]]:
    """Yield where each run of doubtful words starts and ends in the picture."""
    span: tuple[float, float] | None = None
    for place, character in enumerate(characters):
        if character.rival < _LIKELY_RIVAL and not character.text.isdigit():
            continue
        start = _word_edge(characters[place::-1], 0)
        end = _word_edge(characters[place:], width)
        if span and start > span[1]:
            yield span
            span = None
        span = (span[0] if span else start), end
    if span:
        yield span


def _count_digits(characters: list[Character]) -> int:
    return sum(character.text.isdigit() for character in characters)


def _has_long_repeat(characters: list[Character]) -> bool:
    return bool(_LONG_REPEAT.search("".join(character.text for character in characters)))


def _word_edge(onward: list[Character], end_of_line: float) -> float:
    """Return where the first character's word ends. In Chinese that is a few characters on.

    It never ends within a number, where two readings could each leave a digit to the other.
    """
    while len(onward) > 1 and onward[1].text.isdigit():
        onward = onward[1:]
    for character in onward[1:_LONGEST_WORD]:
        if character.text == " ":
            return character.x
    if len(onward) <= _LONGEST_WORD:
        return end_of_line
    pairs = [pair for pair in pairwise(onward[_CONTEXT:]) if not _is_number(pair)]
    if not pairs:
        return end_of_line
    before, after = max(
        pairs[: _LONGEST_WORD - _CONTEXT], key=lambda pair: round(abs(pair[1].x - pair[0].x))
    )
    return (before.x + after.x) / 2


def _is_number(characters: tuple[Character, ...]) -> bool:
    return all(character.text.isdigit() for character in characters)


def _in_order(characters: list[Character]) -> list[Character]:
    return sorted(characters, key=lambda character: character.x)
