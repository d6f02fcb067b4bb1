"""Drop the blocks that a page names or heads as other pages, reviews or visitors' comments."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import islice, pairwise

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom, teasers
from web_to_skill.convert.html.region import Region

_RELATED = dom.word_set(
    "related upsell upsells crosssell recommendations recommended recommend similar trending"
)
_RELATED_HEADING = re.compile(
    r"\W*(you (may|might) (also )?(like|love|enjoy|be interested|need)"
    r"|(people|customers) (who|also)|.{0,30}\balso (bought|viewed|purchased)"
    r"|((explore )?related|similar|recommended|suggested"
    r"|(?P<also_of_lists>popular|recent|latest|more|other|trending))( \w+)? "
    r"(posts?|articles?|products?|items?|stories|news|threads|topics|discussions|reading|reads"
    r"|content|blogs?)"
    r"|(related|similar) \w+$|\w+ related to this|recommended for you|recently viewed"
    r"|(read( this)?|up) next|keep reading|more (from|like)|frequently bought"
    r"|(相关|热门|最新|推荐)(文章|产品|商品|推荐|阅读|新闻|资讯)|猜你喜欢|为[你您]推荐)",
    re.I,
)
_COMMENTS = dom.word_set("comments commentlist disqus respond")
_REVIEWS = dom.word_set("review reviews")
_REVIEWS_HEADING = re.compile(r"(\w+ )?reviews\W*\d*\W*|(用户|客户|商品)评[价论]", re.I)
_VERIFIED = re.compile(r"verified (buyer|purchase|customer|owner)", re.I)
_REVIEWED = re.compile(
    rf"(customer|user|verified|google|\d) reviews|(write|add|leave) (a|your) review"
    rf"|{_VERIFIED.pattern}|[用客][户戶]评[价论]|[条條][评評]",
    re.I,
)
_BIOGRAPHIES = dom.word_set("author authors bio")
_OWN_CHARS = 300  # A page with less text of its own may be nothing but its teasers or comments.
_LONG_CHARS = 1500
_TEASER_CHARS = 400
_LABEL_CHARS = 40
_BLOCK_LEVELS = 10
_MANY_REVIEWS = 3


def drop_side_content(region: Region, *, is_post: bool) -> None:
    """Remove them. `is_post` says that the page declares itself an article or a product."""
    is_list = teasers.is_list_of_pages(region.root)
    for node in region.named(_RELATED):
        if _is_beside_content(node, region) and _is_teaser_list(node):
            region.drop(node)
    for heading in dom.select(region.root, dom.HEADINGS):
        if found := _RELATED_HEADING.match(dom.text_of(heading)):
            # "Latest posts" may as well head what the page is for.
            is_after_subject = not is_list and (is_post or _follows_long_text(heading, region))
            if is_after_subject or not found["also_of_lists"]:
                _drop_headed_block(heading, region, _is_teaser_list)
        elif _REVIEWS_HEADING.fullmatch(dom.text_of(heading)):
            _drop_headed_block(heading, region, _is_review_list)
    for node in region.named(_REVIEWS):
        if _is_beside_content(node, region) and _is_review_list(node):
            region.drop(node)
    _drop_verified_reviews(region)
    if is_post:
        for node in region.named(_COMMENTS):
            if _is_beside_content(node, region):
                region.drop(node)
        for node in region.named(_BIOGRAPHIES):
            if dom.size(node) > _TEASER_CHARS / 2 and region.is_minor(node, 0.15):
                region.drop(node)
    if not is_list:
        teasers.drop_teaser_rows(region, is_post=is_post)
        teasers.drop_boxes_after_text(region, is_post=is_post)


def drop_empty_related_headings(region: Region) -> None:
    """Remove a heading such as "You may also like" that no longer has anything under it."""
    for heading in reversed(list(dom.select(region.root, "h2,h3,h4,h5,h6"))):
        is_related = dom.size(heading) < _LABEL_CHARS and _RELATED_HEADING.match(
            dom.text_of(heading)
        )
        if is_related and _heads_nothing(heading, region.root):
            region.drop(heading)


def _heads_nothing(heading: LexborNode, root: LexborNode) -> bool:
    """Return whether the page ends after it, or a heading of the same or a higher rank follows."""
    text = dom.text_after(heading, root)
    return text is None or dom.is_inside(text, dom.HEADING_TAGS[: int((heading.tag or "")[1])])


def _is_beside_content(node: LexborNode, region: Region) -> bool:
    """Return whether the page has said something of its own before this element."""
    if not region.is_minor(node, 1):
        return False
    return region.text_beside(node, after=False, enough=_OWN_CHARS) >= _OWN_CHARS or (
        region.is_minor(node, 0.3)
    )


def _follows_long_text(node: LexborNode, region: Region) -> bool:
    return region.text_beside(node, after=False, enough=_LONG_CHARS) >= _LONG_CHARS


def _is_teaser_list(node: LexborNode) -> bool:
    """Return whether the element links to other pages, and says only a little about each."""
    targets = set(map(dom.linked_page, node.css("a[href]"))) - {""}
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


def _drop_verified_reviews(region: Region) -> None:
    """Remove the items of a list in which each has a label such as "Verified purchase"."""
    if "verified" not in region.root.text().lower():
        return
    labels = [text for text in dom.texts(region.root) if _VERIFIED.fullmatch(dom.text_of(text))]
    lists: defaultdict[tuple[int, str], dict[int, LexborNode]] = defaultdict(dict)
    for label in labels:
        for item, holder in pairwise(islice(dom.ancestors(label), _BLOCK_LEVELS)):
            if item.tag != "section" and dom.has_at_most(item, _LONG_CHARS):
                lists[holder.mem_id, dom.attribute(item, "class")][item.mem_id] = item
    for items in lists.values():
        for review in items.values() if len(items) >= _MANY_REVIEWS else ():
            if review.parent is not None and _is_beside_content(review, region):
                region.drop(review)


def _drop_headed_block(
    heading: LexborNode, region: Region, is_noise: Callable[[LexborNode], bool]
) -> None:
    """Drop the smallest block that begins with this heading and passes the test."""
    for block in islice(dom.ancestors(heading), _BLOCK_LEVELS):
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
