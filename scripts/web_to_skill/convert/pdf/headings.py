"""Headings: those of the outline, and the lines that are set like headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from web_to_skill.convert.pdf.characters import CJK, has_words
from web_to_skill.convert.pdf.code import is_code
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.lines import split_at_gaps
from web_to_skill.convert.pdf.markers import is_bullet, is_sure, marker_of, number_of
from web_to_skill.convert.pdf.outline import is_label
from web_to_skill.convert.pdf.records import SLANTED, Block, Line, Table
from web_to_skill.convert.pdf.structure import HEADING_ROLE
from web_to_skill.convert.pdf.wrapping import Spacing, continues, has_leader, is_full

_Style = tuple[float, bool]  # A size, and whether it is bold.

_LARGER = 1.13
_SHORT_PAGES = 3
_SENTENCE_SPACES = 7
_NO_HEADING_ROLES = ("Artifact", "Caption", "TD", "TH", SLANTED)
_MAX_LINES, _MAX_CHARS = 3, 160
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])((?:\.\d{1,2})+)\.? ?[^\d\s.]")
_CHINESE_NUMBER = re.compile("第 ?[\\d一二三四五六七八九十百]+ ?[章节] |[一二三四五六七八九十]+、")
_CAPTION = re.compile(r"(?i:table|figure|fig\.|listing|[图表]) ?(?:[A-Z]?[.-]?\d|[IVX]+\b|[:：])")
_PLAIN_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z]|[IVX]{1,4})[.)]? ")
_CALLOUT = re.compile(
    r"(note|tip|warning|caution|important|danger|注意|警告|提示|小心|重要)[:：!]?", re.I
)


def find_headings(
    lines: list[Line], outlined: list[Block], body_size: float, spacing: Spacing
) -> dict[Line, Block]:
    """Return each heading, by its first line."""
    taken = {line for block in outlined for line in block.lines}
    by_font = list(_by_font(lines, taken, body_size, spacing))
    if lines and lines[-1].page > _SHORT_PAGES:
        by_font = _without_bylines(by_font, outlined)
    by_font = _without_plain_text(_without_labels(by_font, lines), lines)
    _set_levels(by_font, outlined)
    headings = {block.lines[0]: block for block in (*outlined, *by_font)}
    _join_labels(lines, headings)
    return headings


def _style(block: Block) -> _Style:
    line = block.lines[-1]
    return round(line.size * 2) / 2, line.bold


def _without_bylines(by_font: list[Block], outlined: list[Block]) -> list[Block]:
    """Drop the authors and the date under a title: they are large, in styles of their own."""
    styles = {_style(block) for block in (*outlined, *by_font) if block.page > 1}
    if not styles:
        return by_font
    styles.add(max(map(_style, (*outlined, *by_font))))
    return [block for block in by_font if _style(block) in styles]


def _by_font(
    lines: list[Line], taken: set[Line], body_size: float, spacing: Spacing
) -> Iterator[Block]:
    end, taken = 0, set(taken)
    long = (line for line in lines if line.x1 - line.x0 > 0.7 * (line.right - line.left))
    text_fonts = {max(line.words, key=lambda word: len(word.text)).font for line in long}
    for start, line in enumerate(lines):
        if start < end or line in taken or not _stands_out(line, body_size, text_fonts):
            continue
        end = start + 1
        while (
            end < len(lines)
            and lines[end] not in taken
            and _wraps(lines[end - 1], lines[end], spacing)
        ):
            end += 1
        run = lines[start:end]
        text = " ".join(line.text for line in run)
        most_lines = _MAX_LINES + 2 if line.size > 2 * body_size else _MAX_LINES
        if len(run) > most_lines or len(text) > _MAX_CHARS or not _reads_as_title(text):
            continue
        before, after = (
            lines[start - 1] if start else None,
            lines[end] if end < len(lines) else None,
        )
        if _is_tagged(line):
            is_heading = True
        elif after and _runs_into(run, after, spacing):
            is_heading = False
        else:
            is_large = line.size >= _LARGER * body_size
            is_heading = is_large or _is_set_apart(before, run, after, taken, spacing)
        if is_heading:
            taken.update(run)
            yield Block("heading", run, line.page)


def _runs_into(run: list[Line], after: Line, spacing: Spacing) -> bool:
    """Return whether lines are the start of a paragraph, as a bold lead-in is."""
    is_text = not isinstance(after, Table) and abs(after.size - run[-1].size) < 0.1 * after.size
    return is_text and continues(run, after, spacing)


def _without_labels(by_font: list[Block], lines: list[Line]) -> list[Block]:
    """Return the headings without those that only label a page's title, from right above it."""
    following, firsts = dict(pairwise(lines)), {block.lines[0] for block in by_font}
    largest = {line.page: line.size for line in sorted(firsts, key=lambda line: line.size)}

    def labels_title(line: Line) -> bool:
        title = following.get(line)
        if title is None or title not in firsts or title.page != line.page:
            return False
        if _is_tagged(line) or is_label(line):  # A chapter's number is joined to its title.
            return False
        is_right_above = 0 < title.y - line.y < 3 * title.size
        return is_right_above and line.size < title.size == largest[title.page]

    return [block for block in by_font if not labels_title(block.lines[-1])]


def _without_plain_text(by_font: list[Block], lines: list[Line]) -> list[Block]:
    """Return the headings without the steps, descriptions and notes that are set like them."""
    following, starting = dict(pairwise(lines)), {block.lines[0]: block for block in by_font}
    plain: set[Block] = set()
    for block in by_font:
        after = starting.get(following.get(block.lines[-1], block.lines[-1]))
        if after is None or after is block:
            continue
        if _are_steps(block, after):
            plain.update((block, after))
        elif _describes(after.lines[0], block.lines[-1]):
            plain.add(after)
        elif _is_closing_note(block, after):
            plain.add(block)
    return [block for block in by_font if block not in plain or _is_tagged(block.lines[0])]


def _are_steps(block: Block, after: Block) -> bool:
    """Return whether two headings with no text between them are numbered one after the other."""
    number, next_number = (number_of(marker_of(each.lines[0])) for each in (block, after))
    return number is not None and next_number == number + 1 and _style(block) == _style(after)


def _describes(line: Line, heading: Line) -> bool:
    """Return whether a line goes on from the bold heading above it, in lighter type."""
    return heading.bold and not line.bold and line.text[0].islower() and not is_code(line)


def _is_closing_note(block: Block, after: Block) -> bool:
    """Return whether a heading is as long as a sentence, and a larger one follows it at once."""
    spaces = sum(line.text.count(" ") for line in block.lines)
    return spaces > _SENTENCE_SPACES and after.lines[0].size > block.lines[0].size


def _is_tagged(line: Line) -> bool:
    return bool(HEADING_ROLE.fullmatch(line.role))


def _stands_out(line: Line, body_size: float, text_fonts: set[Font]) -> bool:
    marker = marker_of(line)
    if isinstance(line, Table) or has_leader(line) or is_bullet(marker) or is_sure(marker):
        return False
    if _is_tagged(line):
        return True
    if line.role in _NO_HEADING_ROLES:
        return False
    if line.size >= _LARGER * body_size:
        return line.bold or not is_code(line) or line.size > 1.3 * body_size
    if line.size < 0.88 * body_size or is_code(line):
        return False
    section = _SECTION_NUMBER.match(line.text)
    numbered = _CHINESE_NUMBER.match(line.text) or (section and not section[0][-1].islower())
    if line.bold or (numbered and len(line.text) < 40):
        return True
    return len(line.text) < 60 and line.size > 0.97 * body_size and _has_own_face(line, text_fonts)


def _has_own_face(line: Line, text_fonts: set[Font]) -> bool:
    """Return whether a line is in a typeface that the text lacks, as Chinese headings often are."""
    fonts = {word.font for word in line.words if CJK.search(word.text)}
    if not fonts and line.text[0].isupper():
        fonts = {word.font for word in line.words}
        if len(fonts) > 1 or any(font.italic or font.monospaced for font in fonts):
            return False
    # Chromium embeds one typeface as many fonts with no name, so those cannot be compared.
    are_named = all(font.name for font in fonts)
    return bool(fonts and text_fonts) and are_named and fonts.isdisjoint(text_fonts)


def _wraps(line: Line, after: Line, spacing: Spacing) -> bool:
    if (
        isinstance(after, Table)
        or has_leader(after)
        or (after.size, after.bold) != (line.size, line.bold)
    ):
        return False
    if line.panel != after.panel or _is_tagged(line) != _is_tagged(after):
        return False
    if after.y <= line.y or _SECTION_NUMBER.match(after.text):
        return False
    if after.y - line.y >= 1.75 * line.size:
        return is_full(line, after) and continues([line], after, spacing)
    return is_full(line, after) or after.y - line.y < 1.5 * line.size


def _reads_as_title(text: str) -> bool:
    if (
        _CALLOUT.fullmatch(text)
        or _CAPTION.match(text)
        or text.endswith((",", ";", "。", "，", "；"))
    ):
        return False
    is_sentence = text.endswith(".") and text.count(" ") > _SENTENCE_SPACES
    return has_words(text) and not is_sentence


def _is_set_apart(
    before: Line | None, run: list[Line], after: Line | None, taken: set[Line], spacing: Spacing
) -> bool:
    """Return whether a line of ordinary size stands alone, above some text."""
    line = run[0]
    if (
        after is None
        or line.text.endswith(".")
        or (line.text.endswith((":", "：")) and not (line.bold and marker_of(after)))
    ):
        return False
    if _CHINESE_NUMBER.match(line.text) or (line.bold and _SECTION_NUMBER.match(line.text)):
        return True
    is_term = (
        line.indent > -1
        and after.x0 - line.x0 > 2.6 * line.size
        and spacing.step(line, after) < 1.1
    )
    number = _PLAIN_NUMBER.match(line.text)
    if (is_term and not number and not isinstance(after, Table)) or len(
        split_at_gaps(line, 2)
    ) > 1 + bool(number):
        return False
    centred = abs(line.x0 + line.x1 - line.left - line.right) < 2 * line.size
    starts_column = line.indent < (4 if number else 1) * line.size or (
        abs(after.x0 - line.x0) < 1 and after.x1 - after.x0 > 20 * after.size
    )
    if len(run) > 2 or not (starts_column or centred):
        return False
    return (
        before is None
        or before in taken
        or before.column != line.column
        or spacing.step(before, line) > 1.15
    )


def _set_levels(by_font: list[Block], outlined: list[Block]) -> None:
    """Give each style the outline's level for it, or else one below the next larger style."""
    votes: defaultdict[_Style, Counter[int]] = defaultdict(Counter)
    for block in outlined:
        votes[_style(block)][block.level] += 1
    levels, level = {}, 0
    for style in sorted({*votes, *map(_style, by_font)}, reverse=True):
        if style in votes:
            levels[style] = level = votes[style].most_common(1)[0][0]
        else:
            levels[style] = level = level + 1
    depths: defaultdict[_Style, set[int]] = defaultdict(set)
    for block in by_font:
        depths[_style(block)].add(_depth(block))
    for block in by_font:
        style = _style(block)
        least = min(depths[style] - {0}, default=0)
        deeper = max(_depth(block) - least, 0) if style not in votes else 0
        block.level = levels[style] + deeper


def _depth(block: Block) -> int:
    """Return the number of dots in a heading's section number."""
    found = _SECTION_NUMBER.match(block.lines[0].text)
    return found[1].count(".") if found else 0


def _join_labels(lines: list[Line], headings: dict[Line, Block]) -> None:
    """Join a title to its chapter's number, which often has a line or two above it."""
    for place, line in enumerate(lines):
        block = headings.get(line)
        if block is None:
            continue
        for start in (place - 1, place - 2):
            label = lines[max(start, 0) : place]
            if not label or label[0].page != line.page or isinstance(label[-1], Table):
                break
            text = " ".join(part.text for part in label)
            named = re.fullmatch(r"(?i)(chapter|appendix|part) [\w-]+", text)
            if named or (len(label) == 1 and label[0] in headings and is_label(label[0])):
                for part in label:
                    headings.pop(part, None)
                block.lines[:0] = label
                headings[label[0]] = headings.pop(line)
                break
