"""Markdown and MDX as HTML. One reader takes both, since a file named `.md` may be either."""

import re
from dataclasses import replace
from html import escape

from web_to_skill.convert.converted import Converted
from web_to_skill.convert.front_matter import split_front_matter, text_field
from web_to_skill.convert.html import dom
from web_to_skill.convert.html.nesting import parse
from web_to_skill.convert.html.page import from_fragment
from web_to_skill.convert.markdown_syntax.placeholders import without_placeholders
from web_to_skill.convert.markup import heading
from web_to_skill.convert.plain_text import html_page
from web_to_skill.model.unread import UnreadParts

_EMBEDDED_PICTURE = re.compile(r'<img [^<>]*?src="data:[^<>]*>')
_CODE_BLOCK = re.compile(r"<pre><code[^<>]*>([^<]*)")
_AFTER_INDENT = re.compile(r"\S.*")
_STAND_IN = "\ufdd0"  # Unicode reserves it for a program's own use.


def read_markdown(text: str, runs_vue: bool = False) -> Converted:
    """Convert a file. Its title is empty if neither its front matter nor a heading gives one."""
    unread = UnreadParts()
    page = _render(text, unread, runs_vue)
    html = _clean_around_code(
        _EMBEDDED_PICTURE.sub(lambda found: _mark_picture(found[0], unread), page.html)
    )
    html = without_placeholders(html, unread)
    tree = parse(html)
    title = page.title or dom.text_of(tree.css_first("h1") or tree.css_first(dom.HEADINGS))
    unread.add("picture", count=len(tree.css("img")))  # The link to each is its mark.
    return replace(page, title=title, html=html, unread=unread.parts())


def markdown_page(text: str) -> str:
    """Return a whole HTML page, to be cleaned and searched for links as any page of a site is."""
    page = _render(text)
    return html_page(page.title, page.description, page.html)


def clean_html(html: str) -> str:
    """Rendered Markdown, with the raw HTML in it closed and cleaned as a page's is."""
    # The wrapper matters: `from_fragment` shows even a hidden element if it is an outermost one.
    return from_fragment(f"<section>{html}</section>", "").html


def _clean_around_code(html: str) -> str:
    """Clean the HTML, but keep the no-break spaces in code, unless they indent a line.

    In a web page they are an editor's layout. In Markdown they are the author's own characters.
    """
    if "\xa0" not in html or _STAND_IN in html:
        return clean_html(html)

    def hidden(block: re.Match[str]) -> str:
        code = _AFTER_INDENT.sub(lambda line: line[0].replace("\xa0", _STAND_IN), block[1])
        return block[0].removesuffix(block[1]) + code

    return clean_html(_CODE_BLOCK.sub(hidden, html)).replace(_STAND_IN, "\xa0")


def _mark_picture(tag: str, unread: UnreadParts) -> str:
    """Return the mark for a picture whose data is in the text, so that it has no address."""
    description = dom.attribute(parse(tag).css_first("img"), "alt")
    return escape(unread.mark_picture(description))


def _render(text: str, unread: UnreadParts | None = None, runs_vue: bool = False) -> Converted:
    from web_to_skill.convert.markdown_syntax.amount import shown_characters
    from web_to_skill.convert.markdown_syntax.comments import without_comments
    from web_to_skill.convert.markdown_syntax.parser import render

    fields, body = split_front_matter(text)
    body = without_comments(body)
    title, description = text_field(fields, "title"), text_field(fields, "description")
    html = render(body, fields, unread, runs_vue)
    if not html.strip() and description:  # The generator fills the rest of such a page.
        html = f"{heading(1, escape(title))}<p>{escape(description)}</p>"
    return Converted(
        title=title,
        html=html,
        description=description,
        lang=text_field(fields, "lang")[:35],
        source_characters=shown_characters(body) if unread else 0,
    )
