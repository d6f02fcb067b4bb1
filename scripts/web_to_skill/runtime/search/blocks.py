"""Split a passage into blocks: the smallest parts that make sense when they are shown alone.

A block is a paragraph, a sentence of a long paragraph, a list item, a table row or a piece of code.
A line that only introduces a block, such as a heading or "Run this:", is part of that block.
"""

from __future__ import annotations

import re

from web_to_skill.runtime.search.hit import Hit, sentences
from web_to_skill.runtime.search.terms import decode, encode, visible

_LONG_PARAGRAPH = 300  # In bytes, as are the other sizes here.
_LONGEST_LABEL = 40
_LONGEST_INTRODUCTION = 600
TABLE_RULE = re.compile(rb"[ >]*\|(?: *:?-+:? *\|)+\s*$")
COLONS = (b":", encode("："))
_SENTENCE_ENDS = (b".", b"?", b"!", encode("。"))


class Block:
    """A part of a passage. `start` and `end` count bytes of the page's Markdown."""

    def __init__(self, hit: Hit, start: int, source: bytes, table_header: str) -> None:
        self.hit, self.source, self.text = hit, source, visible(source)
        self.start, self.end = start, start + len(source)
        self.table_header = table_header  # Empty unless the block is a row of a table.
        self.chance = 0.0  # That it is part of the answer.
        self.procedure = -1  # Where the list begins with which it must stay, if there is one.

    def heading_size(self) -> int:
        """Return how many bytes at its start are headings, which a result gives as its section."""
        size, level = 0, b""
        is_cut_from_code = self.start == self.hit.start and self.hit.lead
        for line in [] if is_cut_from_code else self.source.split(b"\n"):
            if heading := re.match(b"#{1,6}(?= )", line):
                # Headings of one level in a row are content: some pages write their steps so.
                if heading[0] <= level:
                    break
                level = heading[0]
            elif line:
                return size
            size += len(line) + 1
        return 0

    def opens_section(self) -> bool:
        return self.start == self.hit.start and self.hit.starts_section()

    def url(self) -> str:
        """Return the address of its section. In a PDF, that of the page on which it begins."""
        return self.hit.url_at(self.start + self.heading_size())


class Blocks(dict[tuple[int, int], "list[Block]"]):
    """Gives the blocks of a passage, and the same objects each time."""

    def of(self, hit: Hit) -> list[Block]:
        key = hit.page, hit.number
        if key not in self:
            self[key] = _split(hit)
        return self[key]


def size_of(blocks: list[Block]) -> int:
    """Return how many characters some blocks have, without their links' addresses."""
    return sum(len(decode(block.text)) for block in blocks)


def fence_after(line: bytes, fence: int) -> int:
    """Return the length of the code fence that is open after a line, given that before it."""
    bare = line.lstrip(b" >-*.0123456789")
    ticks = len(bare) - len(bare.lstrip(b"`"))
    if ticks < max(fence, 3) or b"`" in bare[ticks:]:
        return fence
    return 0 if fence else ticks


def _split(hit: Hit) -> list[Block]:
    blocks: list[Block] = []
    start, waiting = hit.start, b""
    header = "" if hit.opens_in_code() else hit.lead
    parts = _parts(hit)
    for number, part in enumerate(parts):
        if TABLE_RULE.match(part) and number:
            header = decode(parts[number - 1] + part).rstrip("\n") + "\n"
        elif not _is_row(part):
            header = ""
        waiting += part
        following = parts[number + 1] if number + 1 < len(parts) else b""
        is_header = TABLE_RULE.match(part) or TABLE_RULE.match(following)
        introduces = _introduces(part) and len(waiting) < _LONGEST_INTRODUCTION
        if not following or not (is_header or introduces):
            blocks.append(Block(hit, start, waiting, header))
            start, waiting = start + len(waiting), b""
        if part.endswith(b"\n\n"):
            header = ""
    return blocks


def _parts(hit: Hit) -> list[bytes]:
    """Return a passage's lines, each with the blank lines after it. A code block is one part."""
    parts: list[bytes] = []
    fence = hit.lead.count("`") if hit.opens_in_code() else 0
    for line in hit.source.splitlines(keepends=True):
        before, fence = fence, fence_after(line, fence)
        if parts and (before or not line.strip(b" >\r\n")):
            parts[-1] += line
        elif before or fence or len(visible(line)) <= _LONG_PARAGRAPH:
            parts.append(line)
        else:
            parts += sentences(line)
    return parts


def _is_row(part: bytes) -> bool:
    return part.lstrip(b" >").startswith(b"|")


def _introduces(part: bytes) -> bool:
    """Return whether a line is a heading, a label such as "Note", or ends in a colon."""
    line = visible(part).strip(b" >\r\n")
    if b"```" in line or _is_row(line):
        return False
    if line.startswith(b"#") or line.endswith(COLONS):
        return True
    is_item = re.match(rb"[-*] |\d+[.)] ", line)
    return len(line) < _LONGEST_LABEL and not is_item and not line.endswith(_SENTENCE_ENDS)
