"""Turn pages of lines and rules into an article, whether a PDF or text recognition gave them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from web_to_skill.convert.converted import Converted
from web_to_skill.convert.pdf.amount_columns import with_amounts_by_names
from web_to_skill.convert.pdf.amount_headers import with_headers_joined
from web_to_skill.convert.pdf.blocks import group_lines
from web_to_skill.convert.pdf.code import is_continuation_note
from web_to_skill.convert.pdf.column_titles import with_titles_apart
from web_to_skill.convert.pdf.contents import without_contents
from web_to_skill.convert.pdf.footnotes import take_footnotes, with_footnotes
from web_to_skill.convert.pdf.headings import find_headings
from web_to_skill.convert.pdf.lines import mended
from web_to_skill.convert.pdf.machine_read import DOUBTFUL_MARK
from web_to_skill.convert.pdf.margins import (
    drop_running_lines,
    drop_slanted_repeats,
    drop_spilled_lines,
    drop_watermarks,
    without_chapter_word,
)
from web_to_skill.convert.pdf.order import reading_order, set_columns
from web_to_skill.convert.pdf.outline import Entry, outline_headings
from web_to_skill.convert.pdf.panels import with_panels
from web_to_skill.convert.pdf.prose import Prose
from web_to_skill.convert.pdf.records import Page, Table, characters_in
from web_to_skill.convert.pdf.tables.bands import with_bands_alike
from web_to_skill.convert.pdf.tables.broken_words import mark_broken_words
from web_to_skill.convert.pdf.tables.continued import with_tables_continued
from web_to_skill.convert.pdf.tables.find import with_tables
from web_to_skill.convert.pdf.tables.rows_below import with_rows_below
from web_to_skill.convert.pdf.tables.sections import with_titles_alike
from web_to_skill.convert.pdf.tables.unruled import with_unruled_tables
from web_to_skill.convert.pdf.title import find_title
from web_to_skill.convert.pdf.unread import unread_parts, with_unread_marks
from web_to_skill.convert.pdf.wrapping import Spacing
from web_to_skill.convert.pdf.write import to_html


def lay_out(
    pages: list[Page],
    *,
    outline: Sequence[Entry] = (),
    stated_title: str = "",
    attachments: Sequence[str] = (),
) -> Converted:
    """Return the article that the pages make."""
    body_size = _body_size(pages)
    _arrange_pages(pages, body_size)
    notes = [take_footnotes(page, body_size) for page in pages]
    lines = [line for page in pages for line in page.lines]
    spacing = Spacing([line for line in lines if not isinstance(line, Table)])
    mark_broken_words([line for line in lines if isinstance(line, Table)])
    headings = find_headings(lines, list(outline_headings(outline, pages)), body_size, spacing)
    kept = without_contents(lines, headings)
    blocks = with_tables_continued(group_lines(kept, headings, spacing))
    blocks = with_footnotes(
        with_bands_alike(with_titles_alike(blocks)),
        [block for page_notes in notes for block in group_lines(page_notes, {}, spacing)],
    )
    prose = Prose(lines)
    return Converted(
        title=find_title(stated_title, pages, list(headings.values()), body_size, prose),
        html=to_html(with_unread_marks(blocks, pages, attachments), prose),
        unread=unread_parts(pages, attachments),
        source_characters=sum(page.source_characters for page in pages)
        - (characters_in(lines) - characters_in(kept)),
    )


def lay_out_picture(page: Page) -> str:
    """Return the HTML of a recognised picture, to stand within an article's own sections."""
    if not page.lines:
        return f"<p>{DOUBTFUL_MARK}</p>" if page.unread_within else ""
    html = lay_out([replace(page, number=1, is_recognised=False)]).html
    html = re.sub("<h[1-6][^>]*>", "<p><strong>", html.replace('<hr id="page=1">', ""))
    return re.sub("</h[1-6]>", "</strong></p>", html)


def _body_size(pages: list[Page]) -> float:
    """Return the size of most of the prose. Listings may well have more characters."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        sizes[line.size] += len(line.text) * (1 if line.words[0].font.monospaced else 20)
    return max(sizes, key=sizes.__getitem__, default=10)


def _arrange_pages(pages: list[Page], body_size: float) -> None:
    """Find each page's tables, drop its margins, and put its lines in reading order."""
    drop_watermarks(pages, body_size)
    drop_spilled_lines(pages)
    for page in pages:
        page.lines = with_rows_below(with_tables(mended(page.lines), page))
    drop_running_lines(pages, body_size)
    drop_slanted_repeats(pages)
    for page in pages:
        lines = [line for line in page.lines if not is_continuation_note(line)]
        lines = with_amounts_by_names(with_panels(with_titles_apart(lines, body_size), page.shapes))
        lines = reading_order([*with_headers_joined(lines), *page.slanted_lines])
        page.lines = with_unruled_tables(without_chapter_word(lines))
    set_columns(pages)
