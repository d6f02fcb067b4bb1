"""Write a sanitised tree as CommonMark with pipe tables, and say where its sections start."""

import re
from itertools import pairwise, repeat

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom, inline, tables
from web_to_skill.convert.html.cells import REPEATED_CHARS, CellTexts
from web_to_skill.model.document import Mark

_TERM_LEVEL, _PAGE_LEVEL = 7, 8
_MARK = "\0"  # Stands on a section's first line until the offsets are known.
_RULE = "***"
_STRUCTURE = f"pre,table,dt[id],{dom.HEADINGS}"
_BLOCKS_IN_INLINE = f"p,div,ul,ol,dl,{_STRUCTURE}"


def to_markdown(root: LexborNode) -> tuple[str, tuple[Mark, ...]]:
    writer = _Writer()
    text = "\n\n".join(_without_idle_rules(writer.blocks(root, 0)))
    # A page's mark is a block with no text, and belongs to the block after it.
    pieces = text.replace(f"{_MARK}\n\n", _MARK).removesuffix(f"\n\n{_MARK}").split(_MARK)
    marks: list[Mark] = []
    offset = 0
    for piece, section in zip(pieces[:-1], writer.sections, strict=False):
        line_start = offset + piece.rfind("\n") + 1 if "\n" in piece or not marks else marks[-1][0]
        marks.append((line_start, *section))
        offset += len(piece)
    markdown = "".join(pieces)
    return markdown + "\n" if markdown else "", tuple(marks)


class _Writer:
    """Writes blocks, and notes each section that it passes."""

    def __init__(self) -> None:
        self.sections: list[tuple[int, str, str]] = []
        self._list_depth = 0  # Of definition lists.
        self._open_terms: list[tuple[int, str]] = []  # The list depth and the id of each.

    def blocks(self, parent: LexborNode, depth: int) -> list[str]:
        """Write the children of `parent`, each run of inline content as a paragraph."""
        if depth > inline.MAX_DEPTH:
            return _paragraph([inline.draft_children(parent, depth)])
        blocks: list[str] = []
        run: list[str] = []
        node = parent.first_child
        while node is not None:
            if (text := node.text_content) is not None:
                if run or text != " ":
                    run.append(text)
            elif (tag := node.tag or "") in inline.BLOCK_TAGS or _wraps_blocks(node, tag):
                if run:
                    blocks += _paragraph(run)
                    run = []
                blocks += self._block(node, tag, depth + 1)
            elif not run and tag == "code" and _is_listing(node):
                blocks += _listing(node)
            else:
                run.append(inline.draft(node, tag, depth))
            node = node.next
        return blocks + _paragraph(run) if run else blocks

    def _block(self, node: LexborNode, tag: str, depth: int) -> list[str]:
        if tag in ("p", "div", "dd"):
            return self.blocks(node, depth)
        if tag == "dl":
            return self._definitions(node, depth)
        if tag == "pre":
            return _fenced(node, node.text())
        if tag in dom.HEADING_TAGS:
            return self._heading(node, int(tag[1]), depth)
        if tag in ("ul", "ol"):
            return self._list(node, depth)
        if tag == "table":
            return self._table(node, depth)
        if tag == "hr" and (node.id or "").startswith("page="):
            self.sections.append((_PAGE_LEVEL, "", node.id or ""))
            return [_MARK]
        if tag == "hr":
            return [_RULE]
        if tag == "dt" and node.id and (title := dom.text_of(node)):
            self.sections.append((self._level_of_term(node.id), title, node.id))
            first, *rest = self.blocks(node, depth) or [""]
            return [_MARK + first, *rest]
        blocks = self.blocks(node, depth)
        # Code and tables stay out of quotes, so that they can be copied as they stand.
        if tag == "blockquote" and blocks and node.css_first(_STRUCTURE) is None:
            lines = "\n\n".join(blocks).split("\n")
            return ["\n".join(f"> {line}" if line else ">" for line in lines)]
        if tag == "a" and (href := dom.attribute(node, "href")):
            return [*blocks, inline.bare_link(href)]
        return blocks

    def _definitions(self, node: LexborNode, depth: int) -> list[str]:
        self._list_depth += 1
        blocks = self.blocks(node, depth)
        self._list_depth -= 1
        self._open_terms = [term for term in self._open_terms if term[0] <= self._list_depth]
        return blocks

    def _level_of_term(self, anchor: str) -> int:
        """Return a term's level. One that stands in another term's definition is below that."""
        above = [term for term in self._open_terms if term[0] < self._list_depth]
        self._open_terms = [*above, (self._list_depth, anchor)]
        # A member such as `Box.open` is not put below its class. Its own name has the class,
        # and the class's long signature would be repeated in every result.
        is_member = any(anchor.startswith(f"{owner}.") for _, owner in above)
        # The level after _TERM_LEVEL marks a PDF's pages, so inner terms count on from that one.
        return _PAGE_LEVEL + len(above) if above and not is_member else _TERM_LEVEL

    def _heading(self, node: LexborNode, level: int, depth: int) -> list[str]:
        drafted = inline.without_emphasis(inline.draft_children(node, depth))
        text = inline.finish(drafted, " ", starts_line=False)
        if not text:
            return []
        if text.endswith("#"):
            text = re.sub(r"(^| )(#+)$", r"\1\\\2", text)
        for line_break in [part for part in node.traverse() if part.tag == "br"]:
            line_break.insert_after(" ")
        title = dom.text_of(node) or dom.attribute(node.css_first("img"), "alt")
        self.sections.append((level, title, node.id or ""))
        return [f"{_MARK}{'#' * level} {text}"]

    def _list(self, node: LexborNode, depth: int) -> list[str]:
        if node.tag == "ul" and node.css_first(dom.HEADINGS) is not None:
            return self.blocks(node, depth)  # Sections laid out as a list, as Javadoc's are.
        markers = map(_marker, inline.item_numbers(node)) if node.tag == "ol" else repeat("- ")
        items: list[tuple[str, list[str]]] = []
        for child in node.iter(include_text=True):
            if child.tag == "li":
                items.append((next(markers), self.blocks(child, depth + 1)))
            elif stray := self._stray(child, depth):  # Mostly a list set straight in a list.
                if not items:
                    items.append(("- ", []))
                items[-1][1].extend(stray)
        written = [_item(marker, blocks) for marker, blocks in items if blocks]
        loose = any("\n\n" in item for item in written)
        return [("\n\n" if loose else "\n").join(written)] if written else []

    def _stray(self, node: LexborNode, depth: int) -> list[str]:
        if (text := node.text_content) is not None:
            return [] if text == " " else _paragraph([text])
        if depth < inline.MAX_DEPTH and (tag := node.tag or "") in inline.BLOCK_TAGS:
            return self._block(node, tag, depth + 1)
        return _paragraph([inline.draft(node, node.tag or "", depth)])

    def _table(self, table: LexborNode, depth: int) -> list[str]:
        depth += 2
        captions = [part for part in table.iter() if part.tag == "caption"]
        blocks = [block for caption in captions for block in self.blocks(caption, depth)]
        grid = tables.lay_out(table)
        has_blocks = len(table.css("pre,table")) > 1
        is_layout = not grid.head and (
            grid.width == 1
            or table.css_first(dom.HEADINGS) is not None
            or (has_blocks and len(grid.body) == 1)
        )
        if is_layout or (has_blocks and grid.width == 1):
            return blocks + self._layout(grid, depth)
        texts = CellTexts(depth)
        headings = texts.headings(grid)
        if has_blocks:
            return blocks + self._records(grid, headings, texts, depth)
        rows = [row for cells in grid.body if any(row := texts.row(cells, grid.width))]
        if not rows and not any(headings):
            return blocks
        lines = [headings, ["---"] * grid.width, *rows]
        piped = ("| " + " | ".join(c.replace("|", "\\|") for c in line) + " |" for line in lines)
        return [*blocks, "\n".join(piped)]

    def _layout(self, grid: tables.Grid, depth: int) -> list[str]:
        """Write a table that only arranges the page cell by cell. A row of words is one line."""
        blocks: list[str] = []
        seen: set[int] = set()
        for row in grid.head + grid.body:
            cells = {c.mem_id: c for c in row if c is not None and c.mem_id not in seen}
            seen.update(cells)
            written = [block for cell in cells.values() for block in self.blocks(cell, depth)]
            is_line = not any(cell.css_first(_BLOCKS_IN_INLINE) for cell in cells.values())
            is_line = is_line and not any("\n" in block for block in written)
            blocks += [" ".join(written)] if is_line and written else written
        return blocks

    def _records(
        self, grid: tables.Grid, headings: list[str], texts: CellTexts, depth: int
    ) -> list[str]:
        """Write each row as a list item that names its cells.

        A pipe table cannot hold code blocks or tables.
        """
        items, seen = [], set()
        for row in grid.body:
            blocks: list[str] = []
            for heading, cell in zip(headings, row, strict=False):
                if cell is None:
                    continue
                if cell.mem_id in seen:
                    content = list(filter(None, [texts.repeated(cell)]))
                else:
                    content = self.blocks(cell, depth)
                seen.add(cell.mem_id)
                if heading and content:
                    name = f"{heading[:REPEATED_CHARS]}:"
                    is_line = "\n" not in content[0] and not content[0].startswith((_MARK, "- "))
                    content[:1] = [f"{name} {content[0]}"] if is_line else [name, content[0]]
                blocks += content
            if blocks:
                items.append(_item("- ", blocks))
        return items


def _wraps_blocks(node: LexborNode, tag: str) -> bool:
    """Return whether an inline element is set round blocks, as a card's link is."""
    child = node.first_child
    if child is None or (child.next is None and (child.is_text_node or child.tag == "code")):
        return False
    if all(part.tag not in inline.BLOCK_TAGS for part in node.traverse()):  # Quicker than a query.
        return False
    return node.css_first(f"li,{_STRUCTURE}" if tag == "a" else _BLOCKS_IN_INLINE) is not None


def _without_idle_rules(blocks: list[str]) -> list[str]:
    """Remove the rules that separate nothing: at either end, or before a heading or a rule."""
    kept: list[str] = []
    for block, following in pairwise([*blocks, _RULE]):
        if block != _RULE or (kept and following != _RULE and not following.startswith(_MARK)):
            kept.append(block)
    return kept


def _paragraph(run: list[str]) -> list[str]:
    text = inline.finish("".join(run))
    return [text] if text else []


def _is_listing(code: LexborNode) -> bool:
    """Older pages write a code block as a `code` of its own with a `br` after each line."""
    if dom.lone_text(code) is not None:
        return False
    return dom.neighbour(code, after=True) is None and code.css_first("br") is not None


def _listing(code: LexborNode) -> list[str]:
    for line_break in code.css("br"):
        line_break.replace_with("\n")
    lines = (line.strip(" ").replace("\xa0", " ") for line in code.text().split("\n"))
    return _fenced(code, "\n".join(lines).strip("\n"))


def _fenced(pre: LexborNode, text: str) -> list[str]:
    fence = inline.fence_for(text, 3)
    code = next((node for node in pre.traverse() if node.tag == "code"), None)
    language = dom.attribute(code, "class").removeprefix("language-")
    return [f"{fence}{language}\n{text}\n{fence}"] if text else []


def _marker(number: int) -> str:
    """Return an item's marker. Markdown's own numbers cannot be negative."""
    return f"{number}. " if number >= 0 else f"- {number}. "


def _item(marker: str, blocks: list[str]) -> str:
    text = blocks[0]
    for before, block in pairwise(blocks):
        tight = block.startswith(("- ", "1. ")) and "\n" not in before
        text += ("\n" if tight else "\n\n") + block
    if "\n" in text:
        first, *rest = text.split("\n")
        indent = " " * len(marker)
        text = "\n".join([first, *[line and indent + line for line in rest]])
    return marker + text
