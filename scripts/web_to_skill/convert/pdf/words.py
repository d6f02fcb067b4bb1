"""Gather a page's characters into words, in the order in which they are painted."""

import ctypes
import math
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from web_to_skill.convert.pdf.characters import (
    CJK,
    RIGHT_TO_LEFT,
    accented,
    are_same,
    is_garbage,
    typed,
)
from web_to_skill.convert.pdf.fonts import Font, decode_name
from web_to_skill.convert.pdf.records import Box, Link, Tag, Word, turned
from web_to_skill.convert.pdf.slanted import SlantedTexts
from web_to_skill.convert.pdf.spaced_letters import LONGEST_PIECE, close_up_labels, close_up_letters
from web_to_skill.convert.pdf.strikes import Strikes
from web_to_skill.convert.pdf.structure import PageStructure
from web_to_skill.convert.symbol_fonts import from_symbol_font
from web_to_skill.model.unread import unread_mark

Fonts = dict[tuple[str, bool], Font]

_SPACES = frozenset(" \t\xa0\u2002\u2003\u2009\u202f\u3000")
_WORD_GAP = 0.19  # In ems.
_NAME_BYTES = 128
_CHARACTERS_TO_JUDGE = 12
_DRAWING_FONTS = ("lcircle", "line10", "linew10")  # TeX draws corners and arrows with these.
_BITMAP_SIZE = 10.0  # A bitmap font states the size of a pixel, not of its letters.


@dataclass
class PageWords:
    """A page's words by their direction, each placed as a reader of that direction sees it."""

    slanted: SlantedTexts
    by_turn: defaultdict[int, list[Word]] = field(default_factory=lambda: defaultdict(list))
    garbage: bool = False  # Whether most of the page is in fonts that cannot be read.
    has_unreadable_font: bool = False
    objects: set[int] = field(default_factory=set)  # The addresses of those that gave a character.


class _Run(NamedTuple):
    """What the characters of one text object share."""

    font: Font
    size: float  # 0 for what is no text.
    y: float
    turn: int | None  # None for slanted text.
    unmapped: bool
    tag: Tag


def read_words(
    text: Any, links: list[Link], strikes: Strikes, structure: PageStructure, fonts: Fonts
) -> PageWords:
    """Return the words of a page. `text` is PDFium's handle."""
    runs, found = _Runs(text, structure, fonts), PageWords(SlantedTexts(text))
    unmapped: set[Word] = set()
    after_typed_space: set[Word] = set()  # Only those that follow a very short word.
    rect = pdfium.FS_RECTF()
    word: Word | None = None
    run, address, space, last_x0 = _Run(Font(), 0, 0, None, False, Tag()), None, -1, 0.0
    near: list[tuple[Box, str]] = []
    through: list[Box] = []
    word_strike: Box | None = None
    for index in range(pdfium.FPDFText_CountChars(text)):
        char = chr(min(pdfium.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if char in _SPACES:
            space = index
            continue
        handle = pdfium.FPDFText_GetTextObject(text, index)
        if not handle:  # A line break that PDFium made up.
            continue
        if starts_object := (current := ctypes.addressof(handle.contents)) != address:
            address, before, run = current, run, runs.describe(handle, index)
            found.objects.add(current)
            font, size, y, turn, _, tag = run
            areas = ((link.areas[turn or 0], link.url) for link in links)
            near = [(box, url) for box, url in areas if box.top <= y - 0.3 * size <= box.bottom]
            through = strikes.through(y, size, turn)
            if turn != before.turn:
                word = None
        if turn is None:
            if size and not run.unmapped and tag.role != "Artifact":
                found.slanted.add(index, char, font, size, spaced=space >= 0)
            space = -1
            continue
        pdfium.FPDFText_GetLooseCharBox(text, index, rect)
        x0, x1 = rect.left, rect.right
        if turn:
            x0, _top, x1, _bottom = turned(x0, rect.bottom, x1, rect.top, turn)
        # Chromium paints an outlined letter twice, and macOS gives some Chinese glyphs two codes.
        may_repeat = abs(x0 - last_x0) < 0.2 * (x1 - x0) and (starts_object or CJK.match(char))
        if may_repeat and word and are_same(word.text[-1], char) and _is_level(text, index, rect):
            word.text = word.text[:-1] + char
            continue
        link = next((url for b, url in near if b.x0 <= (x0 + x1) / 2 <= b.x1), "") if near else ""
        strike = (
            next((r for r in through if r.x0 < (x0 + x1) / 2 < r.x1), None) if through else None
        )
        if font.wants_samples and x0 != last_x0:
            font.widths.setdefault(char, (x1 - x0) / size)
        spaced, last_x0 = space >= 0, x0
        if word is not None:
            gap = max(x0 - word.x1, word.x0 - x1)
            if char > "\u2e7f" and CJK.match(char) and CJK.match(word.text[-1]):
                # Justified Chinese has gaps between its characters, which PDFium takes for spaces.
                spaced = gap > 0.7 * size or (
                    spaced and not pdfium.FPDFText_IsGenerated(text, space)
                )
            elif gap > _WORD_GAP * size:
                spaced = True
            elif x0 < word.x1 - 0.2 * size and (letter := accented(word.text[-1], char)):
                word.text, word.x1, space = word.text[:-1] + letter, max(x1, word.x1), -1
                continue
            alike = word.font is font and word.size == size and word.link == link
            if word.tag is not tag and word.tag.content_id != tag.content_id:
                # A text that is too long for its cell touches that of the next.
                alike = alike and word.tag.paragraph == tag.paragraph >= 0
            if alike and strike is word_strike and not spaced and abs(word.y - y) < 0.3 * size:
                word.text += char
                word.x1, space = max(x1, word.x1), -1
                if x0 < word.x0 and RIGHT_TO_LEFT.match(char):
                    word.x0 = x0
                continue
        follows_letter = word is not None and len(word.text) <= LONGEST_PIECE and space >= 0
        word = Word(char, x0, x1, y, size, font, spaced, link, tag=tag)
        if follows_letter and not pdfium.FPDFText_IsGenerated(text, space):
            after_typed_space.add(word)
        space = -1
        found.by_turn[turn].append(word)
        if word_strike := strike:
            strikes.note(strike, word)
        if run.unmapped:
            unmapped.add(word)
    strikes.mark_words()
    for words in found.by_turn.values():
        close_up_letters(words, after_typed_space)
        close_up_labels(words)
    return _spelled(found, unmapped)


def _is_level(text: Any, index: int, rect: Any) -> bool:
    """Return whether the character before one has about the same height on the page as `rect`."""
    before = pdfium.FS_RECTF()
    index -= 1 + (index > 1 and pdfium.FPDFText_IsGenerated(text, index - 1) == 1)
    pdfium.FPDFText_GetLooseCharBox(text, index, before)
    shift = before.top + before.bottom - rect.top - rect.bottom
    return bool(abs(shift) < 0.6 * (rect.top - rect.bottom))


def _spelled(found: PageWords, unmapped: set[Word]) -> PageWords:
    """Give words the characters that a reader would type, and mark those that cannot be read."""
    all_words = [word for words in found.by_turn.values() for word in words]
    found.garbage = _is_garbage(all_words, unmapped)
    unreadable = _unreadable_fonts(all_words, unmapped)
    found.has_unreadable_font = bool(unreadable)
    for words in found.by_turn.values():
        for is_unreadable, group in groupby(words, key=lambda word: word.font in unreadable):
            for place, word in enumerate(group):
                if is_unreadable:
                    word.text = "" if place else unread_mark("text in a font with no Unicode map")
                else:
                    word.text = typed(_drawn_text(word), unmapped=word in unmapped)
        words[:] = [word for word in words if word.text]
    return found


def _drawn_text(word: Word) -> str:
    if not word.font.draws_symbols:
        return word.text
    # PDFium knows the encoding of Symbol, so any ordinary character that it gives is right.
    is_decoded = "symbol" in word.font.family
    return "".join(
        char if is_decoded and char < "\uf000" else from_symbol_font(char, word.font.name)
        for char in word.text
    )


def _is_garbage(words: list[Word], unmapped: set[Word]) -> bool:
    words = [word for word in words if not word.font.draws_symbols]
    return is_garbage(
        [word.text for word in words if word not in unmapped],
        [word.text for word in words if word in unmapped],
    )


def _unreadable_fonts(words: list[Word], unmapped: set[Word]) -> set[Font]:
    """Return the fonts whose words are glyph numbers. Single symbols are too short to judge."""
    by_font: defaultdict[Font, list[Word]] = defaultdict(list)
    for word in words:
        if len(word.text) > 2:
            by_font[word.font].append(word)
    return {
        font
        for font, own in by_font.items()
        if sum(len(word.text) for word in own) >= _CHARACTERS_TO_JUDGE
        and _is_garbage(own, unmapped)
    }


class _Runs:
    """Asks PDFium about the text objects of one page."""

    def __init__(self, text: Any, structure: PageStructure, fonts: Fonts) -> None:
        self._text, self._structure, self._fonts = text, structure, fonts
        self._seen: dict[tuple[int, bool], Font] = {}
        self._matrix, self._x, self._y = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()

    def describe(self, handle: Any, index: int) -> _Run:
        text, matrix, font = self._text, self._matrix, self._font(handle)
        pdfium.FPDFText_GetMatrix(text, index, matrix)
        pdfium.FPDFText_GetCharOrigin(text, index, self._x, self._y)
        x, y, scale = self._x.value, self._y.value, pdfium.FPDFText_GetFontSize(text, index)
        across = math.hypot(matrix.a, matrix.b) or 1
        size = abs(scale * (matrix.a * matrix.d - matrix.b * matrix.c)) / across
        if not math.isfinite(size + x + y) or font.family.startswith(_DRAWING_FONTS):
            return _Run(font, 0, 0, None, False, Tag())
        if size < 2 and not font.name:
            size = _BITMAP_SIZE
        quarters = math.atan2(matrix.b * scale, matrix.a * scale) / (math.pi / 2)
        turn = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else None
        unmapped = pdfium.FPDFText_HasUnicodeMapError(text, index) == 1
        baseline, tag = turned(x, y, x, y, turn or 0).top, self._structure.tag_of(handle)
        return _Run(font, max(round(size, 1), 0.1), baseline, turn, unmapped, tag)

    def _font(self, text_object: Any) -> Font:
        handle = pdfium.FPDFTextObj_GetFont(text_object)
        mode = pdfium.FPDFTextObj_GetTextRenderMode(text_object)
        stroked = mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        key = (ctypes.addressof(handle.contents) if handle else 0, stroked)
        if key not in self._seen:
            buffer = ctypes.create_string_buffer(_NAME_BYTES)
            pdfium.FPDFFont_GetBaseFontName(handle, buffer, _NAME_BYTES)
            name = decode_name(buffer.value)
            font = Font(name, max(pdfium.FPDFFont_GetFlags(handle), 0), stroked)
            self._seen[key] = self._fonts.setdefault((name, stroked), font) if name else font
        return self._seen[key]
