"""Whether a line goes on with the paragraph of the line before it."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from web_to_skill.convert.pdf.amounts import ends_with_price, is_amount, is_price
from web_to_skill.convert.pdf.characters import CJK
from web_to_skill.convert.pdf.lines import share_text_box, split_at_gaps
from web_to_skill.convert.pdf.records import Line

_SENTENCE_END = re.compile(r"[.!?:。！？：；][\"'”’)）\]]*$")
# Chinese has no capitals, but a sentence that has not ended shows by its commas.
_OPEN_SENTENCE = re.compile(r"(?:[,，、]|[，。；][^，。；]*[\u3400-\u9fff])$")
_PROSE_CHARACTERS = 25
_AMOUNT_GAP, _TAB = 1, 2.4  # In ems.
_LEADER = re.compile(r"(?:(?: ?[.·…]){3}|(?: \.){2}) ?[\divx][\divx, –-]*$")


def ends_sentence(line: Line) -> bool:
    return bool(_SENTENCE_END.search(line.text[-6:]))


def has_leader(line: Line) -> bool:
    """Return whether a row of dots leads to a number at its end."""
    return bool(_LEADER.search(line.text[-40:]))


def _has_tab(line: Line, last: Line) -> bool:
    """Return whether one space is far wider than the rest. Justifying a line widens them all."""
    gaps = sorted(b.x0 - a.x1 for a, b in pairwise(line.words) if b.spaced)
    if not gaps or gaps[-1] < _TAB * line.size or last.text.endswith("-"):
        return False
    if gaps[-1] > 8 * line.size and is_amount(line.words[-1].text):
        return True
    return gaps[-1] > 3 * gaps[0] or (len(gaps) == 1 and abs(line.right - line.x1) > 1)


def _has_amount_apart(line: Line) -> bool:
    """Return whether a line ends in an amount that stands further off than any word of a text."""
    if len(line.words) < 2 or not any(map(str.isdigit, line.text[-12:])):
        return False
    *rest, last = split_at_gaps(line, _AMOUNT_GAP)
    if not rest or not is_amount(text := Line(last).text):
        return False
    return is_price(text) or last[0].x0 - rest[-1][-1].x1 > _TAB * line.size


def _ends_item(line: Line, after: Line) -> bool:
    """Return whether a line ends an item of a price list, so that the next starts anew."""
    if ends_with_price(after.text) and ends_with_price(line.text):
        return True
    if after.text[0].islower() and not ends_with_price(line.text):
        return False  # The number may be the label of a chart beside the text.
    return _has_amount_apart(line) or (is_price(line.text) and not after.text[0].islower())


def _is_priced_end(last: Line, line: Line) -> bool:
    """Return whether a line holds the price of the item above it, and perhaps its last words."""
    if last.column != line.column or not 0 < line.y - last.y < 1.5 * line.size:
        return False
    if ends_sentence(last) or last.bold != line.bold or not ends_with_price(line.text):
        return False
    if is_price(line.text):  # The name has left no room for it.
        return last.x0 < line.x0 - _TAB * line.size and line.x0 < last.x1 + line.size
    runs_on = last.text.endswith(",") or (line.text[0].islower() and " " in last.text)
    return runs_on and abs(line.x0 - last.x0) < line.size and _has_amount_apart(line)


def is_full(line: Line, following: Line, right: float | None = None) -> bool:
    """Return whether the next line's first word would not have fitted on this one.

    `right` is the edge that lines wrap at, if that is not the edge of their column.
    """
    first = following.words[0]
    if CJK.match(first.text):
        width = 2 * first.size  # Punctuation may not start a line, and takes a character along.
    else:
        rest = (word for word, after in pairwise(following.words) if after.spaced)
        width = next(rest, following.words[-1]).x1 - first.x0
    return line.x1 + width + 0.6 * line.size > (line.right if right is None else right)


class Spacing:
    """How far apart a document sets the lines of a paragraph, at each size of type."""

    def __init__(self, lines: list[Line]) -> None:
        steps: defaultdict[tuple[int, bool], Counter[float]] = defaultdict(Counter)
        for line, after in pairwise(lines):
            step = (after.y - line.y) / line.size
            if 0.9 < step < 3 and is_full(line, after) and not ends_sentence(line):
                steps[_kind(line, after)][round(step, 2)] += 1
        overall = sum(steps.values(), Counter[float]())
        self._usual = overall.most_common(1)[0][0] if overall else 1.3
        self._steps = {kind: c.most_common(1)[0][0] for kind, c in steps.items() if c.total() > 2}

    def step(self, line: Line, after: Line) -> float:
        """Return the distance between two lines, where that within a paragraph is 1."""
        size = max(line.size, after.size)
        return (after.y - line.y) / (size * self._steps.get(_kind(line, after), self._usual))


def _kind(line: Line, after: Line) -> tuple[int, bool]:
    """Return the size and script of two lines. Chinese is often set with more room."""
    return round(max(line.size, after.size)), bool(CJK.search(line.text))


def continues(paragraph: list[Line], line: Line, spacing: Spacing) -> bool:
    """Return whether a line is the next line of a paragraph."""
    last = paragraph[-1]
    if line.page > last.page + 1 or line.panel != last.panel or not _same_size(last, line):
        return False
    if has_leader(last) or _ends_item(last, line):
        return False
    if _is_priced_end(last, line):
        return True
    if _has_tab(line, last):
        return False
    unfinished = not ends_sentence(last)
    runs_on = unfinished and (line.text[0].islower() or bool(_OPEN_SENTENCE.search(last.text)))
    if _are_tagged_as_one(last, line):
        if _wraps_within(paragraph, line):
            return True
    elif last.paragraph and line.paragraph and last.page == line.page and not runs_on:
        return False
    if last.column != line.column:
        if len(last.text) < _PROSE_CHARACTERS and not runs_on and not CJK.match(line.text):
            return False  # The end of a narrow list or box.
        # With no gap to go by, a finished sentence goes on only from a line that is justified.
        is_open = unfinished or last.right - last.x1 < 0.15 * last.size
        aligned = _is_aligned(paragraph, line.indent - last.indent, line, runs_on)
        return is_open and aligned and is_full(last, line) and (runs_on or last.bold == line.bold)
    # A formula may push lines apart, so the words decide how much room is too much.
    step = spacing.step(last, line)
    if not 0.4 < step < (1.45 if runs_on else 1.25 if unfinished else 1.12):
        return False
    if not _is_aligned(paragraph, line.x0 - last.x0, line, runs_on):
        return False
    if is_full(last, line):
        return runs_on or len(paragraph) > 1 or not last.bold or line.bold
    return step < 1.12 and _fills_own_width(last, [*paragraph[-3:-1], line], runs_on)


def _are_tagged_as_one(last: Line, line: Line) -> bool:
    """Return whether tags put two lines in one paragraph, or else in one text box."""
    if last.paragraph:
        return last.paragraph == line.paragraph
    return last.page == line.page and share_text_box(last, line)


def _wraps_within(paragraph: list[Line], line: Line) -> bool:
    """Return whether a line of a tagged paragraph was wrapped, and not broken by its author.

    The tag shows that the lines belong together, so their own width can stand for the column's.
    """
    last = paragraph[-1]
    if not 0 < line.y - last.y < 2.5 * last.size or _is_fixed(last):
        return False
    right = max(other.x1 for other in (*paragraph[-3:], line))
    return line.text[0].islower() or (
        last.x1 - last.x0 > 12 * last.size and is_full(last, line, right)
    )


def _fills_own_width(line: Line, neighbours: list[Line], runs_on: bool) -> bool:
    """Return whether a line is full in a quotation or note that is narrower than its column."""
    width = line.x1 - line.x0
    if width < 15 * line.size or _is_fixed(line):
        return False
    if any(abs(other.x1 - line.x1) < 0.3 for other in neighbours):
        return True
    end = line.text[-1]
    runs_on = runs_on or (width > 25 * line.size and end.isalpha() and bool(CJK.match(end)))
    return runs_on and width > 0.75 * max(other.x1 - other.x0 for other in neighbours)


def _is_fixed(line: Line) -> bool:
    return line.words[0].font.monospaced and line.words[-1].font.monospaced


def _same_size(one: Line, other: Line) -> bool:
    """Return whether two lines have one size, apart from smaller code and raised marks."""
    if abs(one.size - other.size) < 0.06 * one.size:
        return True
    if {word.size for word in one.words} & {word.size for word in other.words}:
        return True
    smaller = min(one, other, key=lambda line: line.size)
    return _is_fixed(smaller) and smaller.size > 0.75 * max(one.size, other.size)


def _is_aligned(paragraph: list[Line], shift: float, line: Line, runs_on: bool) -> bool:
    """Return whether a line starts where this paragraph's next line would."""
    last = paragraph[-1]
    if abs(shift) < 0.7 * line.size:
        return True
    if line.column == last.column and abs(line.x0 + line.x1 - last.x0 - last.x1) < 1 and runs_on:
        return True  # Centred.
    if len(paragraph) > 1:
        return runs_on and abs(shift) < 4 * line.size and last.right - last.x1 < 1
    if shift < 0:  # The first line was indented.
        is_term = ends_sentence(last) and (line.words[0].font.bold or _is_fixed(line))
        return shift > -4.5 * line.size and not is_term
    hangs = any(abs(word.x0 - last.x0 - shift) < 0.5 for word in last.words)
    return hangs or (not ends_sentence(last) and shift < 8 * line.size)
