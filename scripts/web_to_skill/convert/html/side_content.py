"""Drop what a page shows beside its subject: teasers of other pages, and what visitors wrote."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.contacts import has_contact
from web_to_skill.convert.html.dates import read_day
from web_to_skill.convert.html.money import has_price
from web_to_skill.convert.html.region import Region

_RELATED = dom.word_set(
    "related upsell upsells crosssell recommendations recommended recommend similar trending"
)
_RELATED_HEADING = re.compile(
    r"\W*(you (may|might) (also )?(like|love|enjoy|be interested|need)"
    r"|(people|customers) (who|also)"
    r"|(related|similar|recommended|(?P<also_of_lists>popular|recent|latest|more|other|trending))"
    r"( \w+)? "
    r"(posts?|articles?|products?|items?|stories|news|threads|topics|reading|reads|content|blogs?)"
    r"|(related|similar) \w+$|recommended for you|recently viewed"
    r"|(read|up) next|keep reading|more (from|like)"
    r"|frequently bought"
    r"|(相关|热门|最新|推荐)(文章|产品|商品|推荐|阅读|新闻|资讯)|猜你喜欢|为[你您]推荐)",
    re.I,
)
_COMMENTS = dom.word_set("comments commentlist disqus respond")
_REVIEWS = dom.word_set("review reviews")
_REVIEWS_HEADING = re.compile(r"(\w+ )?reviews\W*\d*\W*|(用户|客户|商品)评[价论]", re.I)
_REVIEWED = re.compile(
    r"(customer|user|verified|google|\d) reviews|(write|add|leave) (a|your) review|verified "
    r"(buyer|purchase)|[用客][户戶]评[价论]|[条條][评評]",
    re.I,
)
_BIOGRAPHIES = dom.word_set("author authors bio")
_AUTHOR_BOXES = dom.word_set("author bio signature user userinfo profile")
_LINKED_TITLES = ":is(h2,h3,h4,h5) a[href]:not([href^='#']),a[href] :is(h2,h3,h4,h5)"
_POST_CHARS = 1500
_OWN_CHARS = 300  # A page with less text of its own may be nothing but its teasers or comments.
_TEASER_CHARS = 400


def drop_side_content(region: Region, *, is_post: bool) -> None:
    """Remove it. `is_post` says that the page declares itself an article or a product."""
    for node in region.named(_RELATED):
        if _is_beside_content(node, region) and _is_teaser_list(node):
            region.drop(node)
    for heading in dom.select(region.root, dom.HEADINGS):
        found = _RELATED_HEADING.match(dom.text_of(heading))
        if found and (is_post or not found["also_of_lists"]):
            _drop_headed_block(heading, region, _is_teaser_list)
        elif _REVIEWS_HEADING.fullmatch(dom.text_of(heading)):
            _drop_headed_block(heading, region, _is_review_list)
    for node in region.named(_REVIEWS):
        if _is_beside_content(node, region) and _is_review_list(node):
            region.drop(node)
    if is_post:
        for node in region.named(_COMMENTS):
            if _is_beside_content(node, region):
                region.drop(node)
        for node in region.named(_BIOGRAPHIES):
            if dom.size(node) > _TEASER_CHARS / 2 and region.is_minor(node, 0.15):
                region.drop(node)
        if _paragraph_size(region.root) > _POST_CHARS:
            _drop_closing_teasers(region)
        _drop_after_post(region)
    _drop_dated_teasers(region)
    _drop_author_boxes(region)


def _is_beside_content(node: LexborNode, region: Region) -> bool:
    """Return whether the page has said something of its own before this element."""
    if not region.is_minor(node, 1):
        return False
    return region.text_beside(node, after=False, enough=_OWN_CHARS) >= _OWN_CHARS or (
        region.is_minor(node, 0.3)
    )


def _is_teaser_list(node: LexborNode) -> bool:
    """Return whether the element links to other pages, and says only a little about each."""
    targets = {dom.attribute(link, "href").partition("#")[0] for link in node.css("a[href]")} - {""}
    if len(targets) < 2 or node.css_first("th,code") is not None:
        return False
    # A plain list of links, with nothing about them, is the author's own "see also".
    has_cards = node.css_first("img,time") is not None or len(node.css(dom.HEADINGS)) > 2
    has_cards = has_cards or len(node.css("div")) > 2 * len(targets)
    return has_cards and dom.size(node) < _TEASER_CHARS * len(targets)


def _is_review_list(node: LexborNode) -> bool:
    """Return whether the element lists customers' reviews.

    A short block about reviews only gives the product's rating, which stays.
    """
    return dom.size(node) > _TEASER_CHARS and bool(_REVIEWED.search(node.text(separator=" ")))


def _drop_headed_block(
    heading: LexborNode, region: Region, is_noise: Callable[[LexborNode], bool]
) -> None:
    """Drop the smallest block that begins with this heading and passes the test."""
    for block in islice(dom.ancestors(heading), 6):
        if region.holds_title(block) or not _begins_with(block, heading):
            return
        if not _is_beside_content(block, region):
            return
        if is_noise(block):
            region.drop(block)
            return


def _begins_with(block: LexborNode, heading: LexborNode) -> bool:
    first = next(dom.texts(block), None)
    return first is not None and dom.contains(heading, first)


def _drop_closing_teasers(region: Region) -> None:
    """After a post, a row of alike cards that each lead to another page is a list of teasers."""
    pictures = dom.select(region.root, "a[href] img")
    rows = {up.mem_id: up for img in pictures for up in islice(dom.ancestors(img), 2, 8)}
    for row in rows.values():
        if row.parent is None or region.holds_title(row):
            continue
        cards = [card for card in row.iter() if card.is_element_node and dom.size(card)]
        if len(cards) < 3 or not all(map(_is_teaser, cards)) or not region.is_minor(row, 0.45):
            continue
        if region.text_beside(row, after=True, enough=_POST_CHARS) < _POST_CHARS / 2:
            region.drop(row)


def _drop_dated_teasers(region: Region) -> None:
    """After a long text, drop a row of cards that each have a date and a title that is a link."""
    titles = dom.select(region.root, _LINKED_TITLES)
    rows = {up.mem_id: up for title in titles for up in islice(dom.ancestors(title), 1, 7)}
    for row in rows.values():
        if row.parent is None or region.holds_title(row):
            continue
        cards = [card for card in dom.children(row) if not dom.has_at_most(card, 0)]
        if len(cards) < 3 or not all(map(_is_dated_teaser, cards)):
            continue
        is_after_text = region.text_beside(row, after=False, enough=_POST_CHARS) >= _POST_CHARS
        if is_after_text and region.is_minor(row, 0.4):
            region.drop(row)


def _is_dated_teaser(card: LexborNode) -> bool:
    if not dom.has_at_most(card, 2 * _TEASER_CHARS) or card.css_first(_LINKED_TITLES) is None:
        return False
    text = dom.spaced_text(card)
    return card.css_first("img") is not None and bool(read_day(text)) and not has_price(text)


def _drop_after_post(region: Region) -> None:
    """Go down to the block that holds a post's paragraphs, and drop the boxes that follow it."""
    parent = region.root
    total = _paragraph_size(parent)
    while total > _POST_CHARS:
        children = dom.children(parent)
        post = next((child for child in children if _paragraph_size(child) > 0.65 * total), None)
        if post is None:
            return
        later = [child.mem_id for child in children].index(post.mem_id) + 1
        for box in children[later:]:
            if (
                box.tag in ("div", "section", "aside")
                and _leads_elsewhere(box)
                and region.is_minor(box)
            ):
                region.drop(box)
        parent = post


def _paragraph_size(node: LexborNode) -> int:
    return sum(map(dom.size, node.css("p")))


def _leads_elsewhere(box: LexborNode) -> bool:
    if box.css_first("table,code,details") is not None or has_price(box.text()) or has_contact(box):
        return False
    return box.css_first("img") is not None and dom.link_size(box) > 0.15 * dom.size(box)


def _is_teaser(card: LexborNode) -> bool:
    is_linked = card.css_first("a[href]") is not None and card.css_first("img") is not None
    return is_linked and dom.size(card) < 2 * _TEASER_CHARS


def _drop_author_boxes(region: Region) -> None:
    """Reduce the box about each post's author in a discussion to the author's name."""
    boxes = dom.outermost(
        node
        for node in region.named(_AUTHOR_BOXES)
        if dom.size(node) < _TEASER_CHARS and region.is_minor(node, 0.1)
    )
    kinds = Counter(dom.attribute(box, "class") for box in boxes)
    for box in boxes:
        if kinds[dom.attribute(box, "class")] < 3 or box.css_first("code,th") is not None:
            continue
        if "signature" in dom.attribute(box, "class").lower():
            region.drop(box)
        elif box.css_first("img,[class*=avatar i]") is not None:
            names = (text for link in box.css("a") if len(text := dom.text_of(link)) > 1)
            if name := next(names, ""):
                dom.remove_children(box)
                box.insert_child(name)
