"""Group the lines of a document into paragraphs, list items, listings, tables and headings."""

from web_to_skill.convert.pdf import code
from web_to_skill.convert.pdf.footnotes import starts_note
from web_to_skill.convert.pdf.markers import after_marker, is_sure, marker_of
from web_to_skill.convert.pdf.records import Block, Line, Table
from web_to_skill.convert.pdf.wrapping import Spacing, continues, ends_sentence, is_full

# A longer block ends with its page, so that a result cites a page near its words.
_LINES_OVER_PAGES = 80
_FLOATS = 6


def group_lines(lines: list[Line], headings: dict[Line, Block], spacing: Spacing) -> list[Block]:
    """Return the blocks that the lines make. `headings` has each heading by its first line."""
    blocks: list[Block] = []
    in_headings = {line for block in headings.values() for line in block.lines}
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        block = blocks[-1] if blocks else None
        if block and len(block.lines) > _LINES_OVER_PAGES and block.lines[-1].page != line.page:
            block = None
        if line in in_headings:
            blocks += [headings[line]] if line in headings else []
        elif isinstance(line, Table):
            blocks.append(Block("table", [line], line.page))
        elif block and _joins(block, line, spacing):
            block.lines.append(line)
        elif marker := marker_of(line):
            blocks.append(
                Block("item", [after_marker(line, marker)], line.page, text=marker, x=line.indent)
            )
        elif _starts_listing(line, None if after in in_headings else after, spacing):
            blocks.append(Block("code", [line], line.page))
        else:
            blocks.append(Block("paragraph", [line], line.page))
    return _rejoined(blocks)


def _joins(block: Block, line: Line, spacing: Spacing) -> bool:
    last = block.lines[-1]
    if block.kind == "code":
        return _extends_listing(block, line)
    if block.kind not in ("paragraph", "item") or starts_note(line):
        return False
    if marker := marker_of(line):
        outdented = block.kind == "item" and line.indent < block.lines[0].indent - 0.5 * line.size
        if is_sure(marker) or outdented or ends_sentence(last) or marker[0] == "[":
            return False
    if code.is_code(line) and not code.has_prose_font(line):
        # Only a name or an address that is too long for the line above belongs to its sentence.
        indented = line.indent - last.indent > 0.7 * line.size and len(block.lines) > 1
        if indented or not is_full(last, line):
            return False
        if last.column == line.column and spacing.step(last, line) > 1.1:
            return False
        if last.text.endswith((":", "：")) and (last.column != line.column or " " in line.text):
            return False
    return continues(block.lines, line, spacing)


def _extends_listing(block: Block, line: Line) -> bool:
    last = block.lines[-1]
    same_column = last.column == line.column
    if not code.is_code(line):
        # A line with words in another font still belongs, if it is set close and in line.
        close = same_column and 0 < line.y - last.y < 1.35 * last.size
        first = line.words[0]
        shift = line.x0 - block.lines[0].x0
        return close and first.font.monospaced and shift > -1 and line.x1 < line.right - 1
    if abs(line.size - last.size) > 0.15 * last.size and not code.has_prose_font(line):
        return same_column and 0 < line.y - last.y < 1.5 * max(line.size, last.size)
    if code.has_prose_font(line) and (not same_column or line.y - last.y > 1.5 * last.size):
        return code.is_commented(line)
    # Back at the margin after an indented listing, it is the next term of a list of options.
    is_outdented = line.indent < 1 < block.lines[0].indent - 2 * line.size
    if is_outdented and line.y - last.y > 1.4 * last.size:
        return False
    return not same_column or -1 < line.y - last.y < 4.5 * last.size


def _starts_listing(line: Line, after: Line | None, spacing: Spacing) -> bool:
    if not code.is_code(line):
        return False
    may_be_sentence = code.has_prose_font(line) and not code.is_commented(line)
    if after is None or isinstance(after, Table) or after.column != line.column:
        return not may_be_sentence
    if may_be_sentence:
        is_close = after.y - line.y < 1.35 * line.size
        return is_close and code.is_code(after) and not code.has_prose_font(after)
    if code.is_code(after) or spacing.step(line, after) > 1.1:
        return True
    # Close above prose, it starts a sentence, or is the term that the prose defines.
    return after.x0 < line.x0 + line.size and not continues([line], after, spacing)


def _rejoined(blocks: list[Block]) -> list[Block]:
    """Mend a sentence that a table or a figure at the top of the next column has cut in two."""
    absorbed: set[Block] = set()
    for place, block in enumerate(blocks):
        if block.kind != "paragraph" or len(block.lines) < 2 or block in absorbed:
            continue
        last = block.lines[-1]
        for other in blocks[place + 1 : place + _FLOATS]:
            first = other.lines[0]
            if other.kind in ("heading", "item", "code") or first.column == last.column:
                break
            if other.kind == "paragraph" and first.size == last.size and first.text[0].islower():
                is_cut = is_full(last, first) and not ends_sentence(last)
                if is_cut and abs(first.indent - last.indent) < 2:
                    block.lines += other.lines
                    absorbed.add(other)
                break
    return [block for block in blocks if block not in absorbed]
