"""Make each plan's card one section under the plan's name, with its price and its features."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.lacking_features import label_lacking_features
from web_to_skill.convert.html.money import CURRENCY_SIGN, PERIOD, has_price, texts_with_currency
from web_to_skill.convert.html.tabs import PANEL_LABEL

_PLAN_NAMES = dom.word_set("pricing plan plans tier package")
NAMED_PRICES = ".price,[class$=-price],[class$=_price]"  # These may say "Free" or "Ask us".
_MAYBE_CENTS = (
    "sup,sub,[class*=cents i],[class*=fraction i],[class*=decimal i],[style*=vertical-align]"
)
_BADGES = dom.word_set("badge ribbon absolute")
_NO_NAME = re.compile(
    r"\W*((most )?popular|recommended|best (value|seller|deal|choice)|new|save\b.*|.*\d ?%.*|from"
    r"|start(s|ing) (at|from)|only|.*[:：]|最?(受欢迎|热门|推荐|划算|超值)|)\W*",
    re.I,
)
_LINE_BREAKS = f"div,p,ul,br,table,{dom.HEADINGS}"
_MOST_CARDS = 12
_CARD_CHARS = 4000
_NAME_CHARS = 40
_PRICE_CHARS = 30
_CARD_LEVELS = 14


def title_plan_cards(root: LexborNode) -> None:
    """Find the rows of plan cards, innermost first, and give each card a heading."""
    depths: dict[int, tuple[int, LexborNode]] = {}
    for price in (*texts_with_currency(root), *dom.select(root, NAMED_PRICES)):
        above = list(dom.ancestors(price))
        for level, up in enumerate(above[:_CARD_LEVELS]):
            depths[up.mem_id] = len(above) - level, up
            if up.mem_id == root.mem_id:
                break
    taken: set[int] = set()
    for _, row in sorted(depths.values(), key=lambda entry: -entry[0]):
        if row.mem_id in taken or row.parent is None or not (cards := _named_cards(row)):
            continue
        taken.update(up.mem_id for up in dom.ancestors(row))
        holder = _holder(cards[0][1])
        tag = holder.tag if holder.tag in dom.HEADING_TAGS[1:] else "h3"
        for card, name in cards:
            _make_section(card, name, tag or "h3")
        label_lacking_features([card for card, _ in cards])


def join_price_parts(root: LexborNode) -> None:
    """Write a price whose sign, cents or period is in an element of its own as one run of text."""
    for sign in texts_with_currency(root):
        box = None
        for up in islice(dom.ancestors(sign), 4):
            is_small = (
                dom.has_at_most(up, _PRICE_CHARS) and len(CURRENCY_SIGN.findall(up.text())) == 1
            )
            if not is_small or up.css_first("td,th,li,code,pre") or up.mem_id == root.mem_id:
                break
            box = up
            if has_price(up.text()) and PERIOD.search(up.text()):
                break
        if box is not None and has_price(box.text()):
            _join_parts(box)


def _join_parts(box: LexborNode) -> None:
    for part in dom.select(box, _MAYBE_CENTS):
        text, before = dom.text_of(part), dom.neighbour(part, after=False)
        if (
            re.fullmatch(r"\d\d", text)
            and before is not None
            and dom.text_of(before)[-1:].isdigit()
        ):
            dom.replace(part, f".{text}")
        elif part.tag in ("sup", "sub") and not re.fullmatch(r"[\d*†,]*", text):
            part.unwrap()
    for block in dom.select(box, "div,p"):
        text = dom.text_of(block)
        if CURRENCY_SIGN.fullmatch(text) or PERIOD.match(text) or re.fullmatch(r"[\d.,]+", text):
            before = dom.neighbour(block, after=False)
            if before is not None and before.tag in ("div", "p") and has_price(before.text()):
                dom.rename(before, "span")
            dom.replace(block, f" {text}" if text[0].isalpha() else text)


def _named_cards(row: LexborNode) -> list[tuple[LexborNode, LexborNode]]:
    """Return the row's plan cards, if it has any, each with the text that names its plan."""
    children = [
        child
        for child in dom.children(row)
        if child.tag in ("div", "li", "article", "section", "a")
    ]
    if not 2 <= len(children) <= _MOST_CARDS:
        return []
    model = next((child for child in children if _has_price_line(child)), None)
    if model is None:
        return []
    cards = [
        child for child in children if _is_alike(child, model) and len(list(dom.texts(child))) > 2
    ]
    if len(cards) < 2 or any(dom.size(c) > _CARD_CHARS or c.css_first("h1,pre") for c in cards):
        return []
    if all(card.tag == "li" and card.css_first(_LINE_BREAKS) is None for card in cards):
        return []  # These are sentences that name an amount.
    priced = sum(map(_has_price_line, cards))
    if priced * 3 < len(cards) or not _offers_plans(row, model):
        return []
    named = [(card, name) for card in cards if (name := _name(card)) is not None]
    # With one price, these may be the head and the feature list of a single card.
    if priced == 1 and len({_shape(card, name) for card, name in named}) > 1:
        return []
    titles = {_title(card, name) for card, name in named}
    return named if len(titles) == len(cards) else []


def _shape(card: LexborNode, name: LexborNode) -> tuple[int, bool]:
    """Return what the cards of one row have in common: the name's depth, and a list or none."""
    depth = sum(up.tag == "div" for up in dom.ancestors(name))
    return depth, card.css_first("li") is not None


def _offers_plans(row: LexborNode, card: LexborNode) -> bool:
    """Products in a shop have prices too, but no period and no list of features."""
    names = dom.name_words(f"{dom.attribute(row, 'class')} {dom.attribute(card, 'class')}")
    has_features = len(card.css("li")) > 1 and dom.link_size(card) * 3 < dom.size(card)
    return bool(names & _PLAN_NAMES or PERIOD.search(row.text(separator=" ")) or has_features)


def _is_price(text: LexborNode) -> bool:
    """Return whether the text is a part of a price that stands by itself, outside any sentence."""
    if len(text.text().strip()) > 2 * _PRICE_CHARS:
        return False
    if not CURRENCY_SIGN.search(text.text()):
        holder = text.parent
        return holder is not None and not dom.children(holder) and holder.css_matches(NAMED_PRICES)
    return any(has_price(up.text()) for up in islice(dom.ancestors(text), 2))


def _has_price_line(card: LexborNode) -> bool:
    return dom.has_at_most(card, _CARD_CHARS) and any(map(_is_price, dom.texts(card)))


def _is_alike(card: LexborNode, model: LexborNode) -> bool:
    """Return whether an element is built like the model. A featured plan has other classes."""
    if card.tag != model.tag:
        return False
    own, wanted = set(dom.classes(card)), set(dom.classes(model))
    if len(own & wanted) * 2 >= min(len(own), len(wanted)):
        return True
    return all(c.css_first("li") is not None for c in (card, model)) and _has_price_line(card)


def _name(card: LexborNode) -> LexborNode | None:
    """Return the text that names the plan, preferring one above the price, and a heading."""
    texts = list(dom.texts(card))
    price_at = next((index for index, text in enumerate(texts) if _is_price(text)), 3)
    above = [text for text in texts[:price_at] if _may_be_name(text)]
    below = [text for text in texts[price_at : price_at + 6] if _may_be_name(text)]
    headings = [text for text in above or below if _holder(text).tag in dom.HEADING_TAGS]
    return next(iter(headings or above), None)


def _may_be_name(text: LexborNode) -> bool:
    words = dom.text_of(text)
    if len(words) > _NAME_CHARS or _NO_NAME.fullmatch(words) or PERIOD.match(words):
        return False
    around = [up for up in islice(dom.ancestors(text), 3) if dom.has_at_most(up, _NAME_CHARS)]
    names = dom.name_words(" ".join(dom.attribute(up, "class") for up in around))
    if _holder(text).is_text_node and not _BADGES.isdisjoint(names):
        return False
    is_label = text.parent is not None and words == _panel_label(text.parent)
    return not is_label and any(map(str.isalpha, words)) and not _is_price(text)


def _holder(name: LexborNode) -> LexborNode:
    """Return the heading that the text is in, or else the text itself."""
    above = islice(dom.ancestors(name), 3)
    return next((up for up in above if up.tag in dom.HEADING_TAGS), name)


def _panel_label(node: LexborNode) -> str:
    labels = (dom.attribute(up, PANEL_LABEL) for up in (node, *dom.ancestors(node)))
    return next(filter(None, labels), "")


def _title(card: LexborNode, name: LexborNode) -> str:
    """Return the plan's name, with the label of the tab or billing period that shows this card."""
    words = dom.spaced_text(_holder(name))
    return f"{words} ({label})" if (label := _panel_label(card)) else words


def _make_section(card: LexborNode, name: LexborNode, tag: str) -> None:
    holder = _holder(name)
    if holder.is_element_node and not _panel_label(card):
        heading = dom.rename(holder, tag)
    else:
        heading = dom.element(card, tag, _title(card, name))
        holder.decompose()
    # A search finds one section, so another heading would part the features from their price.
    for other in dom.select(card, dom.HEADINGS):
        if other.mem_id != heading.mem_id:
            dom.wrap(dom.rename(other, "strong"), dom.element(card, "p"))
    if card.first_child is None or card.first_child.mem_id != heading.mem_id:
        dom.prepend(card, heading)
