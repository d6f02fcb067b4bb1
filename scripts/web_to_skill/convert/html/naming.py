"""A page's title, its site's name and its description."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.head import Head
from web_to_skill.model.document import Mark

_SEPARATOR = re.compile(
    r"\s+[-–—|·•»:]{1,2}\s+|\s*[|｜]\s*|(?<=[\u4e00-\u9fff])[-_](?=[\u4e00-\u9fff])"
)
_DESCRIPTION_CHARS = 300
_TITLE_CHARS = _OPENING_CHARS = 300


def name_page(head: Head, marks: tuple[Mark, ...], markdown: str) -> tuple[str, str]:
    """Return the page's title and its site's name, given the article's sections."""
    title, site = head.title, head.site_name
    headings = [(level, text) for _, level, text, _ in marks[:3] if level < 7 and text != site]
    # The surest title is one that the tab and a heading agree on.
    for _, text in headings:
        if text and title.startswith(text) and (text != title or not _SEPARATOR.search(text)):
            first, *others = _SEPARATOR.split(re.sub("^: ", " : ", title[len(text) :]))
            if not first:
                return text[:_TITLE_CHARS], site or "".join(others[-1:])
    top = next((text for level, text in headings if level == 1), "")
    own, other = title, ""
    if (separators := list(_SEPARATOR.finditer(title))) and top != title:
        own, other = title[: separators[-1].start()], title[separators[-1].end() :]
        if title[: separators[0].start()] == site:
            own = title[separators[0].end() :]
        elif top == other:  # "Site | Page", or a heading that only names the site.
            return title[:_TITLE_CHARS], site
    # An h1 that is one of several, or that comes after the page's name, only heads a section.
    tops = [offset for offset, level, _, _ in marks if level == 1]
    if own and own != site and tops and top not in title and own not in top:
        is_named_above = own in markdown[: tops[0]].replace("\\", "").split("\n")
        top = "" if is_named_above or (len(tops) > 1 and tops[0] > _OPENING_CHARS) else top
    first = headings[0][1] if headings else ""
    # A site drawn by script often keeps one title for all its pages.
    named = top or (first if title.endswith(f": {first}") or own in ("", site) else "") or own
    return named[:_TITLE_CHARS], site or other


def describe(head: Head, body: LexborNode) -> str:
    text = head.description or _first_paragraph(body)
    if len(text) > _DESCRIPTION_CHARS:
        cut = text[: _DESCRIPTION_CHARS - 1]
        text = (cut.rpartition(" ")[0] if " " in cut[-30:] else cut) + "…"
    return text


def _first_paragraph(body: LexborNode) -> str:
    """Return the first paragraph that is as long as a sentence, and so no label or byline."""
    longest = ""
    for paragraph in islice((node for node in body.traverse() if node.tag == "p"), 8):
        if not _is_aside(paragraph):
            longest = max(longest, dom.text_of(paragraph), key=len)
            if len(longest.encode()) >= 40:
                break
    return longest


def _is_aside(paragraph: LexborNode) -> bool:
    linked = dom.link_size(paragraph) * 2 > dom.size(paragraph)
    return linked or any("data-edge" in up.attrs for up in dom.ancestors(paragraph))
