"""Turn chosen blocks into the results that are printed."""

from __future__ import annotations

import json
import re

from web_to_skill.runtime.errors import printable
from web_to_skill.runtime.search.machine_read import is_machine_read
from web_to_skill.runtime.search.terms import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from web_to_skill.runtime.search.blocks import Block
    from web_to_skill.runtime.search.hit import Hit

GAP = "[…]"
_ROW_GAP = f"| {GAP} |\n"
_RESULT_CHARS = 90  # Of a result's keys and its anchor.
_LONGEST_ADDRESS = 100
_TABLE_BYTES_READ = 50_000  # To read all of a huge sheet would slow the search down.
_LINK_OR_CODE = r"(?s)(`+).*?\1|(?<!\\)(!?)\[((?:[^\[\]\\\n]|\\.)*)\]\(([^\s()]+)\)"


def to_json(found: dict[str, Any]) -> str:
    """Return an answer as it is printed. `max_chars` bounds this form."""
    return printable(json.dumps(found, ensure_ascii=False, separators=(",", ":")))


def overhead(hit: Hit) -> int:
    """Return about how many characters a result needs beside its passage."""
    entry = hit.entry
    fields = (entry.url, entry.title, *entry.place, *(mark[2] for mark in hit.trail))
    return _RESULT_CHARS + sum(map(len, fields))


def result(blocks: list[Block], cited: Hit | None = None) -> dict[str, Any]:
    """Return one result for blocks of one page, in their order.

    It has the address of the section of `cited`, if that is among them, or else of the first.
    In a PDF, where a section may cover many pages, it has that of the likeliest block's page.
    """
    section = cited and (cited.page, cited.mark)
    named = next((b for b in blocks if (b.hit.page, b.hit.mark) == section), blocks[0])
    entry = named.hit.entry
    headings = " > ".join(mark[2] for mark in named.hit.trail if mark[2] != entry.title)
    linked = max(blocks, key=lambda block: block.chance) if entry.pdf_pages else named
    found = {
        "url": linked.url(),
        "source": entry.source,
        "title": entry.title,
        "place": " > ".join(entry.place),
        "section": headings,
        **entry.notes,
        "machine_read": any(map(is_machine_read, blocks)),
        "passage": without_addresses(_passage(blocks, named), entry.url),
    }
    optional = ("source", "place", "machine_read")
    return {key: value for key, value in found.items() if value or key not in optional}


def _passage(blocks: list[Block], named: Block) -> str:
    """Join blocks. A sign stands wherever text of their sections is left out.

    The first heading is left out if the result's fields give it, as they do that of `named`.
    """
    first, last = blocks[0], blocks[-1]
    text = _opening(first, with_heading=first is not named)
    text += decode(first.source[first.heading_size() if first is named else 0 :])
    for at, block in enumerate(blocks[1:]):
        before = blocks[at]
        if before.end != block.start:
            if _is_row(block) and _is_one_table(before, block):
                text = text.rstrip("\n") + "\n" + _ROW_GAP
            elif before.hit.mark != block.hit.mark:
                text = f"{_closed(text, before)}\n\n{_opening(block, with_heading=True)}"
            elif block.table_header or block.hit.lead or text.endswith("\n"):
                text = f"{_closed(text, before).removesuffix(GAP).rstrip()}\n\n{_opening(block)}"
            else:
                text = f"{text.rstrip()} {GAP} "
        text += decode(block.source)
    return _closed(text, last)


def _is_row(block: Block) -> bool:
    """Return whether a block is a row without its table's header."""
    return bool(block.table_header) and block.table_header.rstrip() not in decode(block.source)


def _is_one_table(before: Block, row: Block) -> bool:
    """Return whether two rows are in one table. Two tables may have the same header."""
    if row.table_header != before.table_header or row.hit.mark != before.hit.mark:
        return False
    end = min(row.start, before.end + _TABLE_BYTES_READ)
    return b"\n\n" not in row.hit.page_text(before.end - 2, end)


def _opening(block: Block, with_heading: bool = False) -> str:
    """Return what must come before a block if the text before it is not shown."""
    hit = block.hit
    if block.opens_section():
        return ""
    heading = ""
    if with_heading and hit.trail:
        heading = f"{'#' * min(hit.trail[-1][1], 6)} {hit.trail[-1][2]}\n\n"
    if _is_row(block):
        return heading + block.table_header + _ROW_GAP
    fence = hit.lead if block.start == hit.start and hit.opens_in_code() else ""
    return f"{heading}{GAP}\n\n{fence}"


def _closed(text: str, last: Block) -> str:
    """Return the text with its code block closed, and with a sign if its section goes on."""
    hit, text = last.hit, text.rstrip("\n")
    if last.end == hit.end and hit.tail:
        text = f"{text}\n{hit.tail}"
    if last.end == hit.end and hit.ends_section():
        return text.rstrip()
    return f"{text.rstrip()}\n\n{GAP}"


def shortened(result: dict[str, Any], room: int) -> dict[str, Any] | None:
    """Return the result with as much of its passage as fits, or None if none does."""
    text = result["passage"]
    while text and (over := len(to_json(result)) - room) > 0:
        text = text[: -max(1, over // 2)]
        kept = text[: text.rfind("\n")] if "\n" in text[len(text) // 2 :] else text
        fences = re.findall(r"(?m)^(?:[ >]|[-*+] |\d+[.)] )*`{3,}", kept)
        closing = [re.sub("[^>`]", " ", fence) for fence in fences[-1:] * (len(fences) % 2)]
        result["passage"] = "\n".join([kept, *closing, GAP])
    return result if text else None


def without_addresses(markdown: str, url: str) -> str:
    """Remove the addresses of pictures, of the site's own pages, and very long ones.

    `url` is that of the page which has the Markdown. `--read` gives every address.
    """
    # A link that leaves the page's top folder may be the answer: a console, a form.
    site = "/".join(url.partition("#")[0].split("/")[:-1][:4]) + "/"

    def shorten(found: re.Match[str]) -> str:
        is_code, is_picture, text, address = found.groups()
        if is_code:
            return found[0]
        if is_picture:
            return f"![{text}]"
        target = address.partition("#")[0]
        ending = target.removeprefix(site).rpartition("/")[2].partition("?")[0].rpartition(".")
        is_page = not ending[1] or ending[2] in ("html", "htm", "md", "php")
        is_own_page = is_page and (target.startswith(site) or ":" not in target)
        is_own_page |= ending[2] == "html" and target.split("/")[:3] == site.split("/")[:3]
        return (
            str(text)
            if is_own_page or len(address) > _LONGEST_ADDRESS or text == address
            else found[0]
        )

    return re.sub(_LINK_OR_CODE, shorten, markdown) if "](" in markdown else markdown
