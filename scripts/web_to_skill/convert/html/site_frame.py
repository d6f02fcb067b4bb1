"""Find a site's header, menus, sidebars and footer on a page that has no tags for them."""

import re
from collections import Counter

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.contacts import has_contact
from web_to_skill.convert.html.money import has_price
from web_to_skill.convert.html.region import Region

_HEADERS = dom.word_set("header masthead topbar navbar")
_NAMED_HEADERS = (
    "header,[role=banner],"
    ":is(div,section):is([class*=header i],[id*=header i],[class*=topbar i],[class*=top-bar i])"
)
_MOST_HEADERS = 3
_NAMED_FOOTERS = (
    ":is(div,section,table,td,ul)"
    ":is([class*=footer i],[id*=footer i],[class*=copyright i],#colophon)"
)
_SIDEBARS = dom.word_set("sidebar aside rail")
_COPYRIGHT = re.compile(
    r"©|\(c\) ?\d{4}|copyright ?\d{4}|all rights|版权所有|版權所有|ICP[备证]", re.I
)
_STRAY_CHARS = 250  # So much text may stand beyond a header or footer, such as a skip link.
_FOOTER_CHARS = 600
_MENU_LINKS = 3
_LABEL_CHARS = 30


def find_footers(page: Region) -> list[LexborNode]:
    """Return the blocks that close the page, known by their tag, their name or a copyright line."""
    tagged = dom.select(page.root, "footer,[role=contentinfo]")
    footers = [
        node for node in tagged if _is_outside_content(node, "section") and page.is_minor(node, 1)
    ]
    named = dom.outermost(
        node
        for node in dom.select(page.root, _NAMED_FOOTERS)
        if not dom.is_section(node) and page.is_minor(node, 0.8)
    )
    # The footer of a card or a post is one of several, and the site's is the only one.
    kinds = Counter(dom.attribute(node, "class") for node in named)
    single = [node for node in named if kinds[dom.attribute(node, "class")] == 1]
    footers += [node for node in single[-3:] if _closes_page(node, page)]
    if not footers and (closing := _copyright_block(page)) is not None:
        footers.append(closing)
    return dom.outermost(footers)


def find_headers(body: LexborNode, article: LexborNode) -> list[LexborNode]:
    """Return the bars at the top of the page, known by their tag or their name."""
    named = dom.select(body, _NAMED_HEADERS)
    return dom.outermost(
        node
        for node in named
        if not dom.contains(node, article)
        and (article.tag == "body" or not dom.contains(article, node))
        and _is_outside_content(node, "main", "dialog")
        and node.css_first("h1:not(a *,:has(a,img))") is None  # That is a post's own header.
    )[:_MOST_HEADERS]


def drop_site_frame(region: Region) -> None:
    """Remove the header, the menus and the sidebars that stand around the content."""
    for node in region.named(_HEADERS):
        if _is_site_header(node, region):
            region.drop(node)
    for node in dom.select(region.root, "[aria-label*=breadcrumb i]"):
        if region.is_minor(node, 0.2):
            region.drop(node)
    for node in (*region.named(_SIDEBARS), *dom.select(region.root, "aside")):
        if node.parent is not None and _is_sidebar(node, region):
            region.drop(node)
    if region.root.tag == "body":
        _drop_outer_menus(region)


def _is_outside_content(node: LexborNode, *other_tags: str) -> bool:
    tags = ("article", "blockquote", "figure", "li", *other_tags)
    return not dom.is_inside(node, tags)


def _closes_page(node: LexborNode, page: Region) -> bool:
    if not _is_outside_content(node):
        return False
    if _COPYRIGHT.search(node.text()):
        return True
    if has_price(node.text()) and len(node.css("a[href]")) < 2 * _MENU_LINKS:
        return False
    return page.text_beside(node, after=True, enough=_STRAY_CHARS) < _STRAY_CHARS


def _copyright_block(page: Region) -> LexborNode | None:
    """Return the last block of the page, if it is short and has a copyright line."""
    node = dom.last_with_text(page.root)
    while node is not None and node.is_element_node:
        is_short = dom.unlinked_size(node) < _FOOTER_CHARS
        if is_short and page.is_minor(node) and node.css_first("h1,h2") is None:
            return node if _COPYRIGHT.search(node.text()) else None
        node = dom.last_with_text(node)
    return None


def _is_site_header(node: LexborNode, region: Region) -> bool:
    if region.title is None or not region.is_minor(node) or region.has_twin(node):
        return False
    is_first = region.text_beside(node, after=False, enough=_STRAY_CHARS) < _STRAY_CHARS
    return is_first and dom.link_size(node) * 2 > dom.size(node)


def _is_sidebar(node: LexborNode, region: Region) -> bool:
    """Return whether the element is a sidebar.

    A sidebar is a column beside the content. A box among its paragraphs is a part of it.
    """
    if not region.is_minor(node, 0.45) or dom.is_in_flow(node) or node.css_first("table,details"):
        return False
    has_links = len(node.css("a[href]")) >= _MENU_LINKS
    return has_links and not has_price(node.text()) and not has_contact(node)


def _drop_outer_menus(region: Region) -> None:
    """Go down from the body to the content, and drop the menus that stand beside the way."""
    parent = region.root
    while True:
        children = dom.children(parent)
        content = max(children, key=dom.unlinked_size, default=None)
        if content is None or dom.unlinked_size(content) < 0.6 * dom.unlinked_size(parent):
            return
        if content.tag in ("p", "ul", "ol", "dl", "pre", *dom.HEADING_TAGS):
            return
        is_after_title = False
        for child in children:
            if region.holds_title(child):
                is_after_title = child.mem_id != content.mem_id
            elif child.mem_id == content.mem_id or is_after_title:
                continue
            elif _is_menu(child) and region.is_minor(child, 0.7):
                region.drop(child)
        if is_after_title:
            return
        parent = content


def _is_menu(node: LexborNode) -> bool:
    links, linked = len(node.css("a[href]")), dom.link_size(node)
    return links >= _MENU_LINKS and 0.7 * dom.size(node) < linked < links * _LABEL_CHARS
