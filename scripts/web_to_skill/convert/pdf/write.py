"""Blocks to HTML, with nested lists and a mark where each page begins."""

from dataclasses import dataclass
from html import escape

from web_to_skill.convert.pdf.code import listing
from web_to_skill.convert.pdf.markers import is_bullet, number_of
from web_to_skill.convert.pdf.prose import Prose
from web_to_skill.convert.pdf.records import Block, Table

_MAX_NESTING = 8
_MAX_INDENT = 90  # What stands further in than this is centred, not nested.


@dataclass
class _List:
    """A list that is still open, and its latest item."""

    tag: str
    item: Block


def to_html(blocks: list[Block], prose: Prose) -> str:
    writer = _Writer(prose)
    for block in blocks:
        writer.add(block)
    writer.close_lists(0)
    return "".join(writer.parts)


class _Writer:
    """Writes blocks in order."""

    def __init__(self, prose: Prose) -> None:
        self.parts: list[str] = []
        self._prose = prose
        self._lists: list[_List] = []
        self._page = 0

    def add(self, block: Block) -> None:
        if block.page > self._page:
            self.close_lists(0)  # A page's mark cannot stand inside a list.
            if block.kind != "heading":
                self.parts.append(f'<hr id="page={block.page}">')
            self._page = block.page
        if block.kind == "item":
            self._open_item(block)
        else:
            self.close_lists(self._depth_of(block))
        self.parts.append(self._html(block))

    def close_lists(self, depth: int) -> None:
        while len(self._lists) > depth:
            self.parts.append(f"</li></{self._lists.pop().tag}>")

    def _depth_of(self, block: Block) -> int:
        """Return how many of the open lists have an item that this block is indented under."""
        if block.kind == "inset":  # A picture between two steps does not end their list.
            return len(self._lists)
        if block.kind in ("heading", "table"):
            return 0
        indent = block.x if block.kind == "item" else min(line.indent for line in block.lines)
        slack = 0.5 * block.lines[0].size
        depth = 0
        for opened in self._lists[:_MAX_NESTING]:
            text = opened.item.lines[0].indent
            if block.kind == "item":  # Numbers are often aligned on their right.
                inside = indent > opened.item.x + slack and block.lines[0].indent > text + slack
            else:
                hangs = min(line.indent for line in opened.item.lines) > opened.item.x + 1
                inside = hangs and text - slack < indent < self._lists[-1].item.x + _MAX_INDENT
            if not inside:
                break
            depth += 1
        return depth

    def _open_item(self, item: Block) -> None:
        depth, number = self._depth_of(item), number_of(item.text)
        self.close_lists(depth + 1)
        if len(self._lists) > depth:
            before = number_of(self._lists[-1].item.text)
            if number == (None if before is None else before + 1):
                self._lists[-1].item = item
                self.parts.append("</li><li>")
                return
        self.close_lists(depth)
        self._lists.append(_List("ul" if number is None else "ol", item))
        self.parts.append("<ul><li>" if number is None else f'<ol start="{number}"><li>')

    def _html(self, block: Block) -> str:
        if block.kind == "inset":
            return block.text
        if block.kind == "heading":
            tag, text = f"h{min(block.level, 6)}", self._prose.html(block.lines, emphasis=False)
            return f'<{tag} id="page={block.page}">{text}</{tag}>'
        if block.kind == "code":
            return f"<pre><code>{escape(listing(block.lines), quote=False)}</code></pre>"
        if isinstance(table := block.lines[0], Table):
            return self._table_html(table)
        # Markdown has no lettered lists, and the text may refer to "(b)".
        is_label = block.text and not is_bullet(block.text) and number_of(block.text) is None
        label = f"{escape(block.text)} " if is_label else ""
        return f"<p>{label}{self._prose.html(block.lines)}</p>"

    def _table_html(self, table: Table) -> str:
        # Without a header of its own, a bold first row would be taken for one.
        width = sum(cell.columns for cell in table.rows[0])
        html = "" if table.has_head else f"<thead><tr>{'<th></th>' * width}</tr></thead>"
        for place, row in enumerate(table.rows):
            is_head = table.has_head and not place
            tag = "th" if is_head else "td"
            html += "<tr>"
            for cell in row:
                spans = {"colspan": cell.columns, "rowspan": cell.rows}
                attributes = "".join(f' {name}="{n}"' for name, n in spans.items() if n > 1)
                text = self._prose.html(cell.lines, emphasis=not is_head)
                html += f"<{tag}{attributes}>{text}</{tag}>"
            html += "</tr>"
        caption = f"<p>{self._prose.html(table.caption)}</p>" if table.caption else ""
        return f"{caption}<table>{html}</table>"
