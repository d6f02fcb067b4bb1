"""Words to lines."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from web_to_skill.convert.pdf.characters import RIGHT_TO_LEFT
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.markers import is_marker
from web_to_skill.convert.pdf.records import Box, Line, Word

_MAX_MARKS = 30  # More drawn marks than this along one line are a picture.


def painted_lines(words: Iterable[Word]) -> list[Line]:
    """Return each stretch of words that are painted one after another along a baseline."""
    stretches: list[list[Word]] = []
    tallest = None
    for word in words:
        if tallest and _follows(stretches[-1][-1], tallest, word):
            stretches[-1].append(word)
            tallest = word if word.size > tallest.size else tallest
        else:
            stretches.append([word])
            tallest = word
    return list(map(Line, stretches))


def _follows(last: Word, tallest: Word, word: Word) -> bool:
    size = max(tallest.size, word.size)
    if abs(word.y - tallest.y) > 0.55 * min(size, 1.6 * min(tallest.size, word.size)):
        return False
    return word.x0 > last.x0 - size or bool(RIGHT_TO_LEFT.search(last.text + word.text))


def mended(lines: list[Line]) -> list[Line]:
    """Put back what was painted apart from its line, as browsers do with positioned text."""
    baselines: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not baselines or line.y - baselines[-1][0].y > 0.25 * line.size:
            baselines.append([])
        baselines[-1].append(line)
    groups: list[list[Line]] = []
    for parts in baselines:
        reach = float("-inf")
        for part in sorted(parts, key=lambda part: part.x0):
            if part.x0 > reach:
                groups.append([])
            groups[-1].append(part)
            reach = max(reach, part.x1 + (2.5 if is_marker(part.text) else 0.6) * part.size)
    # A mended line takes the place of its earliest part.
    painted = {line: place for place, line in enumerate(lines)}
    groups.sort(key=lambda group: min(map(painted.__getitem__, group)))
    return [merged(group) if len(group) > 1 else group[0] for group in groups]


def merged(parts: list[Line]) -> Line:
    """Return one line with the words of all the parts, from left to right."""
    part_of = {word: part for part in parts for word in part.words}
    words = sorted(part_of, key=lambda word: word.x0)
    for before, word in pairwise(words):
        if part_of[before] is not part_of[word]:
            word.spaced = word.x0 - before.x1 > 0.15 * word.size
    return Line(words)


def with_inserted(lines: list[Line], words: list[Word]) -> list[Line]:
    """Put each word into the nearest line of its row, or else on a line of its own."""
    lines = list(lines)
    for word in words:
        row = [
            place
            for place, line in enumerate(lines)
            if abs(line.y - 0.3 * line.size - word.middle[1]) < 0.6 * line.size
        ]
        if not row:
            lines.append(Line([word]))
            continue
        place = min(row, key=lambda n: max(lines[n].x0 - word.x1, word.x0 - lines[n].x1))
        word.y, word.size = lines[place].y, lines[place].size
        lines[place] = merged([lines[place], Line([word])])
        for after in lines[place].words[lines[place].words.index(word) :][:2]:
            after.spaced = True
        lines[place] = Line(lines[place].words)
    return lines


def with_drawn_characters(lines: list[Line], dots: list[Box], rules: list[Box]) -> list[Line]:
    """Add the bullets that browsers draw as shapes, and the underscores that TeX draws as rules."""
    dots = sorted(dots, key=lambda box: box.top)
    short = sorted((r for r in rules if 2 < r.width < 12), key=lambda box: box.top)
    if not dots and not short:
        return lines
    return [
        _with_bullet(
            _with_underscores(line, _between(short, line.y - 1, line.y + 1.5)),
            _between(dots, line.y - 0.75 * line.size, line.y - 0.2 * line.size),
        )
        for line in lines
    ]


def _between(boxes: list[Box], top: float, bottom: float) -> list[Box]:
    start = bisect_left(boxes, top, key=lambda box: box.top)
    return boxes[start : bisect_right(boxes, bottom, key=lambda box: box.top)][:_MAX_MARKS]


def _with_bullet(line: Line, dots: list[Box]) -> Line:
    for dot in dots:
        if 0.2 * line.size < line.x0 - dot.x1 < 1.6 * line.size and not is_marker(
            line.words[0].text
        ):
            line.words[0].spaced = True
            return Line([Word("•", dot.x0, dot.x1, line.y, line.size, Font()), *line.words])
    return line


def _with_underscores(line: Line, rules: list[Box]) -> Line:
    for rule in rules:
        middle = (rule.x0 + rule.x1) / 2
        beside = [w for w in line.words if w.x0 - 0.6 * w.size < middle < w.x1 + 0.6 * w.size]
        if beside and not any(word.x0 < middle < word.x1 for word in beside):
            drawn = replace(beside[0], text="_", x0=rule.x0, x1=rule.x1)
            line = merged([line, Line([drawn])])
    return line


def share_text_box(line: Line, after: Line) -> bool:
    """Return whether one tagged text runs on from a line to the next, as in a box from Canva."""
    first = next((word for word in after.words if word.tag.role), after.words[0])
    # Chromium numbers each translucent text anew, so the number alone is not enough.
    is_under = 0 < after.y - line.y < 2.5 * line.size and after.x0 < line.x1 and line.x0 < after.x1
    return is_under and 0 <= line.words[-1].tag.content_id == first.tag.content_id


def split_at_gaps(line: Line, ems: float) -> list[list[Word]]:
    """Return the words of a line, in groups that stand at least so far apart."""
    groups = [[line.words[0]]]
    for before, word in pairwise(line.words):
        if word.x0 - before.x1 >= ems * line.size:
            groups.append([])
        groups[-1].append(word)
    return groups
