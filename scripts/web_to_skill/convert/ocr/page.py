"""Recognise a picture as a page, with the lines and rules that a PDF would have."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from statistics import median

import cv2

from web_to_skill.convert.ocr.models import THREADS, LineArea
from web_to_skill.convert.ocr.order import in_painted_order
from web_to_skill.convert.ocr.rules import find_icons, find_rules
from web_to_skill.convert.ocr.straighten import straightened
from web_to_skill.convert.ocr.styles import choose_fonts, unify_sizes
from web_to_skill.convert.ocr.words import ReadLine, read_words
from web_to_skill.convert.pdf.characters import TICK
from web_to_skill.convert.pdf.icon_shapes import Pixels
from web_to_skill.convert.pdf.icons import with_signs
from web_to_skill.convert.pdf.machine_read import DOUBTFUL_MARK
from web_to_skill.convert.pdf.records import Box, Icon, Line, Page
from web_to_skill.processes.isolation import keep_alive

_BODY_POINTS = 10  # A picture has no size on paper, so its usual text is given this one.

cv2.setNumThreads(1)  # The lines are shared among threads already.


def recognise_page(pixels: Pixels, number: int) -> Page:
    """Return the text of a picture as a page. It has no lines if the picture has no sure text."""
    pixels, areas = straightened(pixels)
    whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
    if not areas:
        return Page(number=number, box=whole)
    usual_height = median(area.height for area in areas)
    rules = find_rules(pixels, list(map(_box_of, areas)), 0.7 * usual_height)
    upright = [rule for rule in rules if rule.height]
    areas = [part for area in areas for part in _cut_at_rules(area, upright)]
    read = []
    with ThreadPoolExecutor(THREADS) as threads:
        for lines in threads.map(partial(_read_area, pixels, usual_height), areas):
            read += lines
            keep_alive()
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
    texts = [Box.around([Line(line.words)]) for line in read]
    icons = find_icons(pixels, texts, rules, body_size)
    scale = _BODY_POINTS / body_size
    for word in words:
        word.x0, word.x1, word.y = word.x0 * scale, word.x1 * scale, word.y * scale
        word.size = round(word.size * scale, 1)
    page.box, page.rules = _scaled(whole, scale), [_scaled(rule, scale) for rule in rules]
    page.icons = [Icon(_scaled(icon.box, scale), icon.text) for icon in icons]
    page.lines = with_signs(in_painted_order([Line(line.words) for line in read]), page.icons)
    return page


def _read_area(pixels: Pixels, usual_height: float, area: LineArea) -> list[ReadLine]:
    """Return the line in an area, or two if the finder took close lines in a cell for one."""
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


def _cut_at_rules(area: LineArea, upright: list[Box]) -> Iterator[LineArea]:
    """Yield the parts of a line that runs through several cells. A rule would be read as "1"."""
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
