"""Find the lists and procedures around a passage, so that an answer can show them whole."""

from __future__ import annotations

import re
from itertools import takewhile

from web_to_skill.runtime.search.blocks import Block, Blocks, fence_after
from web_to_skill.runtime.search.hit import Hit
from web_to_skill.runtime.search.index import PAGE_LEVEL, section_span, span_with_subsections
from web_to_skill.runtime.search.terms import encode

_ITEM = re.compile(rb"[-*] |(\d{1,9})[.)] ")
_STEP_HEADING = r"(?i)(?:step|步骤|步驟) ?[\d一二三四五六七八九十]|第.{1,3}步"


class _List:
    """A list, as far as it has been read."""

    def __init__(self, indent: int, start: int) -> None:
        self.indent, self.start, self.end = indent, start, start
        self.next_number: int | None = None  # None in a list with bullets.


def list_spans(markdown: bytes) -> list[tuple[int, int]]:
    """Return where each list starts and ends, nested ones too.

    Numbered steps are one list while their numbers go on, whatever stands between them.

    >>> list_spans(b"Do this:\\n\\n1. Open.\\n\\nA note.\\n\\n2. Close.\\n\\nDone.\\n")
    [(10, 39)]
    """
    found: list[_List] = []
    unclosed: list[_List] = []
    numbered: dict[int, _List] = {}  # The latest numbered list at each indent.
    end = fence = 0
    for line in markdown.splitlines(keepends=True):
        start, end = end, end + len(line)
        is_code, fence = fence, fence_after(line, fence)
        text = line.lstrip(b" >")
        if not text.strip():
            continue
        indent = len(line) - len(text)
        if not is_code:
            sibling = next((each for each in unclosed if each.indent == indent), None)
            unclosed = [each for each in unclosed if each.indent < indent]
            if item := _ITEM.match(text):
                number = int(item[1]) if item[1] else None
                if number is not None and not (sibling and sibling.next_number is not None):
                    sibling = numbered.get(indent)
                    sibling = sibling if sibling and sibling.next_number == number else None
                elif number is None and sibling and sibling.next_number is not None:
                    sibling = None
                if not sibling:
                    found.append(sibling := _List(indent, start))
                if number is not None:
                    sibling.next_number, numbered[indent] = number + 1, sibling
                unclosed.append(sibling)
        for each in unclosed:
            each.end = end
    return [(each.start, each.end) for each in found]


def is_numbered_item(block: Block) -> bool:
    """Return whether a block has an item of a numbered list."""
    return any(
        (item := _ITEM.match(line.lstrip(b" >"))) and item[1] for line in block.text.splitlines()
    )


class Lists:
    """Finds the lists that blocks belong to. It looks `reach` passages to either side."""

    def __init__(self, blocks: Blocks, reach: int) -> None:
        self._blocks, self._reach = blocks, reach
        self._spans: dict[Hit, list[tuple[int, int]]] = {}

    def around(self, block: Block) -> list[list[Block]]:
        """Return the blocks of each list that this block is part of, the longest list first."""
        hit = block.hit
        if hit not in self._spans:
            self._spans[hit] = self._list_spans(hit)
        spans = [(a, b) for a, b in self._spans[hit] if a < block.end and block.start < b]
        spans.sort(key=lambda span: span[0] - span[1])
        return [self.between(hit, start, end) for start, end in spans]

    def steps_under_headings(self, hit: Hit) -> list[Block]:
        """Return the sections "Step 1", "Step 2" and so on that a passage introduces or is in."""
        marks, passages = hit.entry.marks, hit.entry.passages
        numbers = [number for number, mark in enumerate(marks) if mark[1] != PAGE_LEVEL]
        following = [marks[number] for number in numbers if number > hit.mark][:1]
        step = next((m for m in hit.trail + following if re.match(_STEP_HEADING, m[2])), None)
        if not step:
            return []
        run: list[int] = []
        for number in numbers:
            _, level, title, _ = marks[number]
            if (level == step[1] and re.match(_STEP_HEADING, title)) or (run and level > step[1]):
                run.append(number)
            elif marks[number][0] > step[0]:
                break
            else:
                run = []
        inside = [passage for passage in passages if run[0] <= passage[2] <= run[-1]]
        return self.between(hit, inside[0][0], inside[-1][1]) if inside else []

    def section(self, hit: Hit) -> list[Block]:
        """Return the blocks of a passage's section, without its subsections."""
        return self.between(hit, *section_span(hit.entry, hit.mark))

    def subsections(self, hit: Hit) -> list[Block]:
        """Return the blocks of a passage and of all the sections below its own."""
        if hit.mark < 0:
            return self.section(hit)
        return self.between(hit, hit.start, span_with_subsections(hit.entry, hit.mark)[1])

    def table(self, row: Block) -> list[Block]:
        """Return the rows of the table that this row is in, from this one on."""
        section = self.section(row.hit)
        rest = section[section.index(row) :]
        return list(takewhile(lambda block: block.table_header == row.table_header, rest))

    def _near(self, hit: Hit) -> range:
        end = min(hit.number + self._reach + 1, len(hit.entry.passages))
        return range(max(0, hit.number - self._reach), end)

    def _list_spans(self, hit: Hit) -> list[tuple[int, int]]:
        passages = hit.entry.passages
        section = [
            passages[number] for number in self._near(hit) if passages[number][2] == hit.mark
        ]
        start, lead = section[0][0], encode(section[0][3])
        spans = list_spans(lead + hit.page_text(start, section[-1][1]))
        return [(a + start - len(lead), b + start - len(lead)) for a, b in spans]

    def between(self, hit: Hit, start: int, end: int) -> list[Block]:
        passages = hit.entry.passages
        return [
            block
            for number in self._near(hit)
            if passages[number][0] < end and start < passages[number][1]
            for block in self._blocks.of(hit.sibling(number))
            if block.start < end and start < block.end
        ]
