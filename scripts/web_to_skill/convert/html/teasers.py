"""Drop the teasers of other pages that follow a page's own text, where nothing names them so."""

import re
from collections import Counter
from itertools import takewhile

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.contacts import has_contact
from web_to_skill.convert.html.dates import read_day
from web_to_skill.convert.html.hidden import PROSE_TAGS
from web_to_skill.convert.html.money import PERIOD, has_price
from web_to_skill.convert.html.region import Region

_CARD_TAGS = dom.word_set("a article div figure li section")
_CARD_LEVELS = 7
_CARD_CHARS = 600
_TITLE_BYTES = 20  # A Chinese character says as much as three letters.
_DATE_CHARS = 35
_MANY_TITLES = 6
_OWN_CHARS = 1000
_POST_CHARS = 1500
_SENTENCE_CHARS = 100
_AGE = re.compile(
    r"\d[/.]\d\d?[/.]20\d\d|\d/\d\d?/\d\d|\d \w+ ago\b|\d min(ute)?s? read|(天|小时)前|分钟阅读"
)
_FILES = "a:is([download],[href*='.pdf' i],[href$='.zip' i],[href$='.docx' i],[href$='.xlsx' i])"
_SOURCES = "cite,ol>li a[href^=http]:not(:has(img))"
_PRODUCT_NUMBERS = ".sku,[itemprop=sku],[itemprop=mpn],[itemprop^=gtin]"


def is_list_of_pages(root: LexborNode) -> bool:
    """Return whether the teasers are the page's content, as on a blog's front page."""
    headings = root.css(dom.HEADINGS)
    linked = sum(dom.link_size(node) > 0 or dom.is_inside(node, ("a",)) for node in headings)
    if linked < _MANY_TITLES or linked < 0.6 * len(headings):
        return False
    sizes: Counter[int] = Counter()
    for paragraph in root.css("p"):
        if paragraph.parent is not None:
            sizes[paragraph.parent.mem_id] += dom.unlinked_size(paragraph)
    return max(sizes.values(), default=0) < _OWN_CHARS


def drop_teaser_rows(region: Region, *, is_post: bool) -> None:
    """Remove rows of cards that each lead to another page.

    Such cards may also be what the company offers. So they must have dates, as posts do, or else
    stand beside a post or a product.
    """
    links = dom.select(region.root, "a[href]")
    rows = dom.outermost(
        row
        for row in dom.nearest_ancestors(links, _CARD_LEVELS)
        if not region.holds_title(row)
        and (cards := _cards(row))
        and (_are_dated(cards) or (is_post and _are_beside_post(cards, row, region)))
        and not (_has_plans(row) if is_post else _states_facts(row))
    )
    is_list_of_posts = not is_post and sum(map(dom.size, rows)) > 0.4 * region.size
    for row in () if is_list_of_posts else rows:
        is_after_text = region.text_beside(row, after=False, enough=_OWN_CHARS) >= _OWN_CHARS
        if is_after_text and region.is_minor(row, 0.45):
            region.drop(row)


def _cards(row: LexborNode) -> list[LexborNode]:
    """Return the element's cards, if it holds several and at most a heading beside them."""
    children = [child for child in dom.children(row) if not dom.has_at_most(child, 0)]
    if len(children) < 2 or row.tag == "p":
        return []
    cards = list({target: card for card in children if (target := _target(card))}.values())
    is_row = len(cards) >= max(2, len(children) - 1)
    return cards if is_row and sum(map(dom.size, cards)) > 0.8 * dom.size(row) else []


def _target(card: LexborNode) -> str:
    """Return the page that a small block with a title leads to, or an empty string."""
    if card.tag not in _CARD_TAGS or not dom.has_at_most(card, _CARD_CHARS):
        return ""
    # An item with nothing but text belongs to the author's own list of sources.
    if card.css_first(f"img,div,figure,{dom.HEADINGS}") is None or card.css_first("table,code"):
        return ""
    links = [link for link in card.css("a[href]") if not dom.in_sentence(link)]
    # A reply in a forum has links too, but they give only its author and its date.
    titles = map(dom.text_of, (*links, *card.css(dom.HEADINGS)))
    if not any(len(title.encode()) >= _TITLE_BYTES and not _is_date(title) for title in titles):
        return ""
    return dom.linked_page(max(links, key=dom.size, default=None))


def _is_date(text: str) -> bool:
    return len(text) < _DATE_CHARS and _has_date(text)


def _has_date(text: str) -> bool:
    return bool(read_day(text) or _AGE.search(text))


def _are_dated(cards: list[LexborNode]) -> bool:
    dated = [card for card in cards if card.css_first("time") or _has_date(dom.spaced_text(card))]
    return len(dated) * 2 > len(cards)


def _are_beside_post(cards: list[LexborNode], row: LexborNode, region: Region) -> bool:
    """Return whether the cards are little more than links, or are pictures that close the page."""
    if len(cards) < 3:
        return False
    if dom.link_size(row) * 2 > dom.size(row):
        return True
    is_last = region.text_beside(row, after=True, enough=_POST_CHARS) < _POST_CHARS / 2
    return is_last and all(card.css_first("a[href] img") for card in cards)


def drop_boxes_after_text(region: Region, *, is_post: bool) -> None:
    """Go down to the block that holds a long text, and drop the boxes of links that follow it."""
    parent = region.root
    total = _paragraph_size(parent)
    while total > _POST_CHARS:
        children = dom.children(parent)
        text = next((child for child in children if _paragraph_size(child) > 0.65 * total), None)
        if text is None:
            return
        for box in list(dom.siblings(text, after=True)):
            share = 0.15 if is_post and box.css_first("img") else 0.3
            if _is_box_of_links(box, text, share) and region.is_minor(box):
                region.drop(box)
        parent = text


def drop_closing_links(region: Region) -> None:
    """Drop the boxes of links that stand after the last sentence, and outside its block."""
    sentences = [t for t in dom.texts(region.root) if len(t.text().strip()) > _SENTENCE_CHARS]
    if not sentences:
        return
    around = takewhile(lambda up: up.mem_id != region.root.mem_id, dom.ancestors(sentences[-1]))
    boxes = [(box, up) for up in around for box in dom.siblings(up, after=True)]
    if sum(dom.size(box) for box, _ in boxes) > 0.3 * region.size:
        return
    for box, text in boxes:
        is_brief = dom.unlinked_size(box) < 3 * _SENTENCE_CHARS
        if is_brief and _is_box_of_links(box, text, 0.3) and region.is_minor(box):
            region.drop(box)


def _paragraph_size(node: LexborNode) -> int:
    return sum(map(dom.size, node.css("p")))


def _is_box_of_links(box: LexborNode, text: LexborNode, share: float) -> bool:
    """Return whether more than this share of a block that follows `text` is links."""
    if box.tag not in ("div", "section", "aside", "footer") or _states_facts(box):
        return False
    # One more section of the same make, without pictures, is the author's own "See also".
    is_alike = box.tag == text.tag and dom.classes(box) == dom.classes(text)
    if (is_alike or text.tag in PROSE_TAGS) and box.css_first("img") is None:
        return False
    return dom.link_size(box) > share * dom.size(box)


def _has_plans(node: LexborNode) -> bool:
    text = dom.spaced_text(node)
    return has_price(text) and PERIOD.search(text) is not None


def _states_facts(node: LexborNode) -> bool:
    """Return whether the element has something that the pages it links to may well lack."""
    if node.css_first(f"table,code,details,{_FILES},{_SOURCES},{_PRODUCT_NUMBERS}") is not None:
        return True
    return has_price(node.text()) or has_contact(node)
