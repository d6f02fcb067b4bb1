"""Find listings by their font, and restore their text from positions."""

import re
from itertools import pairwise, zip_longest
from statistics import median

from web_to_skill.convert.pdf.characters import CJK
from web_to_skill.convert.pdf.records import Line, Word

_COMMENT = re.compile(r"#+|//|/\*|;+|%+|--")
# Sphinx and the listings package mark the places where they had to break a long line.
_BROKEN_END = re.compile(r" *(?:←[-↩֓]|↩)$")
_BROKEN_START = re.compile(r"^ *(?:[˓,]→|↪→?)")
_CONTINUED = re.compile(r"\(continue[sd] (on next|from previous) page\)")
_ASCII = str.maketrans("−∗ˆ˜∼’␣", "-*^~~' ")
_MAX_SPACES = 200


def is_code(line: Line) -> bool:
    """Return whether a line is monospaced, apart from a comment or Chinese characters."""
    seen = False
    words = _unnumbered(line)
    for word, after in zip_longest(words, words[1:]):
        if word.font.monospaced:
            # A line that reaches the right edge is prose which mentions the mark.
            if (
                after
                and after.spaced
                and line.x1 < line.right - 1
                and _COMMENT.fullmatch(word.text)
            ):
                return True
            seen = True
        elif re.search("[A-Za-z]{2}", word.text) or (not seen and CJK.search(word.text)):
            return False
    return seen


def is_commented(line: Line) -> bool:
    return any(word.font.monospaced and _COMMENT.match(word.text) for word in line.words)


def has_prose_font(line: Line) -> bool:
    """Return whether it has Chinese in a font for prose, and so may be a sentence."""
    return any(not word.font.monospaced and CJK.search(word.text) for word in line.words)


def is_continuation_note(line: Line) -> bool:
    """Return whether a line is the note that Sphinx prints where a listing crosses a page."""
    return bool(_CONTINUED.fullmatch(line.text))


def as_typed(code: str) -> str:
    """Undo the typographer's quotes and dashes, which no shell accepts.

    >>> as_typed("echo ”a” ’b’ ‘date‘ −n")
    'echo "a" \\'b\\' `date` -n'
    """
    if code.isascii():
        return code
    if "“" not in code:
        code = code.replace("”", '"')
    return re.sub("‘([^‘’]*)’", r"'\1'", code).replace("‘", "`").translate(_ASCII)


def listing(lines: list[Line]) -> str:
    """Return the text of a code block, with its indents and blank lines."""
    words = [word for line in lines for word in line.words if word.font.monospaced]
    widths = [(w.x1 - w.x0) / len(w.text) for w in words if w.text.isascii()]
    pitch = max(median(widths or [0.6 * lines[0].size]), 0.1)
    steps = [
        b.y - a.y for a, b in pairwise(lines) if a.column == b.column and b.y - a.y > 0.8 * a.size
    ]
    step = min([*steps, 1.7 * lines[0].size])
    left = min(_unnumbered(line)[0].x0 - line.left for line in lines)
    texts: list[str] = []
    for before, line in zip([lines[0], *lines], lines, strict=False):
        text = _spaced(_unnumbered(line), line.left + left, pitch)
        if texts and _BROKEN_START.match(text):
            texts[-1] += _BROKEN_START.sub("", text)
        elif texts and _BROKEN_END.search(texts[-1]):
            texts[-1] = _BROKEN_END.sub(" ", texts[-1]) + text.lstrip()
        else:
            blank = before.column == line.column and line.y - before.y > 1.4 * step
            texts += ["", text] if blank else [text]
    return "\n".join(map(as_typed, texts))


def _spaced(words: list[Word], x: float, pitch: float) -> str:
    text = ""
    for word in words:
        if word.spaced or not text:
            text += " " * min(max(round((word.x0 - x) / pitch), bool(text)), _MAX_SPACES)
        text, x = text + word.text, word.x1
    return text


def _unnumbered(line: Line) -> list[Word]:
    """Return the words of a line, without the small number that a listing has in its margin."""
    first, *rest = line.words
    numbered = (
        rest and first.text.isdecimal() and rest[0].spaced and first.size < 0.85 * rest[0].size
    )
    return rest if numbered else line.words
