"""Join lines into running text with its inline markup, and undo hyphenation."""

import re
from collections import Counter
from functools import cached_property
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple

from web_to_skill.convert.pdf.amounts import is_price
from web_to_skill.convert.pdf.characters import CJK, SOFT_HYPHEN, WIDE_PUNCTUATION
from web_to_skill.convert.pdf.code import as_typed
from web_to_skill.convert.pdf.footnotes import starts_note
from web_to_skill.convert.pdf.records import Line, Word

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]+)-$")
_LETTERS = re.compile(r"[^\W\d_]+")
_BEFORE_UNIT = re.compile(r"\d( ?)[\u3400-\u9fff]")
_OPTION_DASH = re.compile(r"(?<![\w)])(?:−+(?=[A-Za-z])|−{2})|(?<=[A-Za-z])−(?=[A-Za-z]{2})")


class _Piece(NamedTuple):
    """Some text, what comes between it and the piece before, and its markup."""

    gap: str
    text: str
    link: str
    tag: str


class Prose:
    """Joins lines into text. Only the document's own words tell "re-use" from "re-quire"."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._words: Counter[str] = Counter()
        breaks = []
        after_break = False
        for line, after in zip(lines, [*lines[1:], None], strict=False):
            found = _WORD.findall(line.text.lower())
            halves = _halves(line, after) if after else None
            for word in found[1 if after_break else 0 : -1 if halves else None]:
                self._words[word] += 1
                if "-" in word:
                    self._words.update(f"{a}-{b}" for a, b in pairwise(word.split("-")))
            after_break = halves is not None
            breaks += [halves] if halves else []
        self._prefixes = Counter(word.partition("-")[0] for word in self._words if "-" in word)
        joined = sum(head + tail in self._words for head, tail in breaks)
        self._hyphenates = joined > 0.15 * len(breaks)

    def html(self, lines: list[Line], *, emphasis: bool = True) -> str:
        html = ""
        for link, linked in groupby(self._pieces(lines, emphasis), key=lambda piece: piece.link):
            inner = ""
            for tag, group in groupby(linked, key=lambda piece: piece.tag):
                first, *rest = group
                text = first.text + "".join(piece.gap + piece.text for piece in rest)
                text = as_typed(text) if tag == "code" else _tidy(text)
                text = escape(text, quote=False)
                inner += first.gap + (f"<{tag}>{text}</{tag}>" if tag else text)
            gap = " " if inner.startswith(" ") else ""
            html += f'{gap}<a href="{escape(link)}">{inner.lstrip()}</a>' if link else inner
        return html

    def text(self, lines: list[Line]) -> str:
        return _tidy("".join(piece.gap + piece.text for piece in self._pieces(lines, False)))

    def _pieces(self, lines: list[Line], emphasis: bool) -> list[_Piece]:
        pieces: list[_Piece] = []
        for before, line in zip([None, *lines], lines, strict=False):
            for place, word in enumerate(line.words):
                gap: str | None = ""
                if place:
                    edges = {pieces[-1].text[-1], word.text[0]}
                    near = word.x0 - line.words[place - 1].x1 < 1.2 * word.size
                    spaced = word.spaced or (place == 1 and not before and starts_note(line))
                    gap = " " if spaced and not (near and edges & WIDE_PUNCTUATION) else ""
                elif before:
                    gap = self._line_break(before, line)
                    if gap is None:
                        pieces[-1] = pieces[-1]._replace(text=pieces[-1].text[:-1])
                pieces.append(_Piece(gap or "", word.text, word.link, _tag(word, line, emphasis)))
        return pieces

    def _line_break(self, line: Line, after: Line) -> str | None:
        """Return what stands for the end of a line. None takes its hyphen away too."""
        last, first = line.words[-1], after.words[0]
        end, start = line.text[-1], after.text[0]
        if end == SOFT_HYPHEN:
            return None
        if line.ends_within_word:
            return ""
        if last.link and last.link == first.link and len(last.text) > 2:
            if last.text[-8:] + first.text[:3] in last.link:
                return ""
            if end == "-" and last.text[-8:-1] + first.text[:3] in last.link:
                return None
        if halves := _halves(line, after):
            if first.text in ("and", "or", "und", "oder") and "".join(halves) not in self._words:
                return " "
            return None if self._is_one_word(*halves, last, first) else ""
        token = line.text.rpartition(" ")[2]
        if end in "-–—−" and len(token) > 1 and token.strip("-−") and not is_price(token):
            return ""
        is_address = "://" in token or (last.font.monospaced and first.font.monospaced)
        if is_address and (end in "/_" or (end == "." and start.islower() and len(token) > 3)):
            return ""
        if {end, start} & WIDE_PUNCTUATION or all(CJK.match(c) or c in "“”" for c in (end, start)):
            return ""
        is_unit = (end.isdigit() or end == "/") and CJK.match(start)
        return "" if is_unit and self._sets_units_close else " "

    @cached_property
    def _sets_units_close(self) -> bool:
        """Return whether the document mostly sets no space between a number and Chinese."""
        gaps = [gap for line in self._lines for gap in _BEFORE_UNIT.findall(line.text)]
        return 2 * gaps.count("") > len(gaps)

    def _is_one_word(self, head: str, tail: str, last: Word, first: Word) -> bool:
        joined, hyphenated = self._words[head + tail], self._words[f"{head}-{tail}"]
        if joined or hyphenated:
            return joined > hyphenated
        if not self._hyphenates or last.font.monospaced or min(len(head), len(tail)) < 2:
            return False
        if first.text[0].isupper() and not last.text.isupper():
            return False
        if self._prefixes[head] > 1 and len(head) > 2 and len(tail) > 4 and self._words[tail]:
            return False
        return not (self._words[head] and self._words[tail] and min(len(head), len(tail)) > 3)


def _halves(line: Line, after: Line) -> tuple[str, str] | None:
    """Return the letters on either side of a hyphen that ends a line."""
    head = _BROKEN.search(line.text[-40:]) if line.text.endswith("-") else None
    tail = _LETTERS.match(after.text) if head else None
    return (head[1].lower(), tail[0].lower()) if head and tail else None


def _tag(word: Word, line: Line, emphasis: bool) -> str:
    if word.is_struck:
        return "del"
    if word.size < 0.85 * line.size and word.y < line.y - 0.25 * line.size:
        return "sup"
    if word.font.monospaced:
        return "code"
    if not emphasis:
        return ""
    return "strong" if word.font.bold else "em" if word.font.italic else ""


def _tidy(text: str) -> str:
    if "−" in text:  # troff prints the dashes of an option as minus signs.
        text = _OPTION_DASH.sub(lambda found: "-" * len(found[0]), text)
    return re.sub(r"(?: ?[.·…]){5,} ?", " … ", text)
