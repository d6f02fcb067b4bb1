"""Recognise a picture as a page, with the lines and rules that a PDF would have."""

import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from statistics import median

import cv2

from web_to_skill.convert.ocr.last_character import last_character
from web_to_skill.convert.ocr.models import THREADS, LineArea
from web_to_skill.convert.ocr.order import in_painted_order
from web_to_skill.convert.ocr.rules import find_icons, find_rules
from web_to_skill.convert.ocr.straighten import straightened
from web_to_skill.convert.ocr.styles import choose_fonts, unify_sizes
from web_to_skill.convert.ocr.upright import is_upright, read_upright
from web_to_skill.convert.ocr.words import ReadLine, read_words
from web_to_skill.convert.pdf.characters import TICK
from web_to_skill.convert.pdf.icon_shapes import Pixels
from web_to_skill.convert.pdf.icons import with_signs
from web_to_skill.convert.pdf.machine_read import DOUBTFUL_MARK
from web_to_skill.convert.pdf.records import Box, Icon, Line, Page
from web_to_skill.processes.isolation import keep_alive

_BODY_POINTS = 10  # A picture has no size on paper, so its usual text is given this one.
_SPARSE, _FEW_LINES = 0.02, 5
_WORD_OR_PRICE = re.compile(r"[^\W\d_]{4}|[$€£¥￥]\d|\d元")

cv2.setNumThreads(1)  # The lines are shared among threads already.


def recognise_page(pixels: Pixels, number: int, *, may_be_photo: bool = False) -> Page:
    """Return the text of a picture as a page. It has no lines if the picture has no sure text.

    With `may_be_photo`, a few stray characters, as on a machine or a sign, are not taken for text.
    """
    pixels, areas = straightened(pixels)
    whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
    if not areas:
        return Page(number=number, box=whole)
    usual_height = median(area.height for area in areas)
    rules = find_rules(pixels, list(map(_box_of, areas)), 0.7 * usual_height)
    upright = [rule for rule in rules if rule.height]
    areas = [part for area in _joined(areas) for part in _cut_at_rules(area, upright)]
    read = []
    with ThreadPoolExecutor(THREADS) as threads:
        for lines in threads.map(partial(_read_area, pixels, usual_height), areas):
            read += lines
            keep_alive()
    if may_be_photo and _is_photo(read, whole):
        return Page(number=number, box=whole)
    texts = [*(line.box for line in read), *(_box_of(area) for area in areas if is_upright(area))]
    for line in read:
        if alone := last_character(pixels, line, texts):
            line.words[-1].text += alone.text
            texts.append(Box.around([Line([alone])]))
    words = [word for line in read for word in line.words]
    doubtful = sum(word.text == DOUBTFUL_MARK for word in words)
    page = Page(number=number, box=whole, is_recognised=bool(words))
    page.unread_within += Counter({"doubtful_text": doubtful})
    if doubtful == len(words):
        return page
    body_size = unify_sizes(read)
    # A huge tick is a chance shape in a photograph.
    read = [line for line in read if line.text != TICK or line.size < 3 * body_size]
    choose_fonts(read, body_size)
    icons = find_icons(pixels, texts, rules, body_size)
    scale = _BODY_POINTS / body_size
    for word in words:
        word.x0, word.x1, word.y = word.x0 * scale, word.x1 * scale, word.y * scale
        word.size = round(word.size * scale, 1)
    page.box, page.rules = _scaled(whole, scale), [_scaled(rule, scale) for rule in rules]
    page.icons = [Icon(_scaled(icon.box, scale), icon.text) for icon in icons]
    page.lines = with_signs(in_painted_order([Line(line.words) for line in read]), page.icons)
    return page


def _is_photo(read: list[ReadLine], whole: Box) -> bool:
    """Return whether the lines fill very little of a picture, and hold no word and no price."""
    if len(read) <= _FEW_LINES:  # Then an unclear patch that is not long is only a pattern.
        read = [n for n in read if n.text != DOUBTFUL_MARK or n.box.width > 8 * n.box.height]
    is_sparse = sum(line.box.area for line in read) < _SPARSE * whole.area
    texts = (line.text.replace(DOUBTFUL_MARK, " ") for line in read)
    return is_sparse and not any(map(_WORD_OR_PRICE.search, texts))


def _read_area(pixels: Pixels, usual_height: float, area: LineArea) -> list[ReadLine]:
    """Return the line in an area, or two if the finder took close lines in a cell for one."""
    if is_upright(area):
        return [line] if (line := read_upright(pixels, area)) else []
    line = read_words(pixels, area)
    if (line is None or line.text == DOUBTFUL_MARK) and area.height > 1.5 * usual_height:
        halves = (
            area._replace(y=area.y + side * area.height / 4, height=area.height / 2)
            for side in (-1, 1)
        )
        both = [read_words(pixels, half) for half in halves]
        if all(half and len(half.text) > 1 and DOUBTFUL_MARK not in half.text for half in both):
            return [half for half in both if half]
    return [line] if line else []


def _box_of(area: LineArea) -> Box:
    across, down = area.width / 2, area.height / 2
    return Box(area.x - across, area.y - down, area.x + across, area.y + down)


def _scaled(box: Box, scale: float) -> Box:
    return Box._make(length * scale for length in box)


def _joined(areas: list[LineArea]) -> list[LineArea]:
    """Join the pieces of a line that overlap. Each would read the first letter of the other."""
    joined: list[LineArea] = []
    for area in sorted(areas, key=lambda area: area.x - area.width / 2):
        before = next((other for other in joined if _runs_into(other, area)), None)
        if before:
            joined.remove(before)
            box = Box.around([_box_of(before), _box_of(area)])
            area = LineArea(*box.middle, box.width, box.height, 0)
        joined.append(area)
    return joined


def _runs_into(left: LineArea, right: LineArea) -> bool:
    slack = 0.25 * left.height
    if abs(left.y - right.y) > slack or abs(left.height - right.height) > slack:
        return False
    is_level = max(abs(left.angle), abs(right.angle)) < 1 and not is_upright(left)
    return is_level and _box_of(left).x1 - _box_of(right).x0 > slack


def _cut_at_rules(area: LineArea, upright: list[Box]) -> Iterator[LineArea]:
    """Yield the parts of a line that runs through several cells. A rule would be read as "1"."""
    if is_upright(area):
        yield area
        return
    box, margin = _box_of(area), 0.08 * area.height
    cuts = sorted(
        rule.x0
        for rule in upright
        if box.x0 < rule.x0 < box.x1
        and rule.top <= box.top + margin < box.bottom - margin <= rule.bottom
    )
    for start, end in pairwise([box.x0 - margin, *cuts, box.x1 + margin]):
        if end - start > 0.6 * area.height:
            yield area._replace(x=(start + end) / 2, width=end - start - 2 * margin)
