"""Add a page's schema.org offers and answers to its article, where the visible page agrees.

Such data is often out of date, so it is used only for a price or a question that a reader sees.
"""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom, schema_org
from web_to_skill.convert.html.money import amounts_in
from web_to_skill.convert.html.nesting import parse
from web_to_skill.convert.html.sanitise import body_of
from web_to_skill.convert.html.schema_org import Thing, as_things, text_of

_AVAILABILITY = {"InStock": "in stock", "OutOfStock": "out of stock", "PreOrder": "pre-order"}
_SOLD_OUT = re.compile(r"sold out|out of stock|unavailable|售罄|缺货|无货", re.I)
_MOST_QUESTIONS = 200


def add_offers(root: LexborNode, things: list[Thing]) -> list[str]:
    """State the product's offer under the title. Return the end dates of the offers that agree."""
    offers = [(product, offer) for product in things for offer in _offers_of(product)]
    if not offers:
        return []
    text = _current_text(root)
    amounts, is_sold_out = amounts_in(text), bool(_SOLD_OUT.search(text))
    lines: dict[str, None] = {}
    ends = []
    for product, offer in offers:
        names = [text_of(thing, "name") for thing in (product, offer)]
        shown = [name for name in dict.fromkeys(names) if name and name.lower() in text.lower()]
        price = text_of(offer, "price")
        if not shown or not re.fullmatch(r"\d{1,9}(\.\d+)?", price) or float(price) not in amounts:
            continue
        ends.append(text_of(offer, "priceValidUntil") or text_of(offer, "validThrough"))
        stock = _AVAILABILITY.get(text_of(offer, "availability").rpartition("/")[2], "")
        facts = [f"{price} {text_of(offer, 'priceCurrency')}".strip()]
        if stock and (stock == "out of stock") == is_sold_out:
            facts.append(stock)
        lines[f"{', '.join(shown)}: {', '.join(facts)}"] = None
    # With several offers, a price on the page may agree with the wrong one.
    is_one_product = len(offers) == 1 and schema_org.is_a(offers[0][0], "Product")
    if is_one_product and lines and (title := dom.top_heading(root)) is not None:
        title.insert_after(dom.element(root, "p", "".join(lines)), move=True)
    return ends


def add_answers(root: LexborNode, things: list[Thing]) -> None:
    """Write the answer under each question that the page shows with no answer of its own."""
    answers = {
        text_of(question, "name"): text_of(answer, "text")
        for question in things[:_MOST_QUESTIONS]
        if schema_org.is_a(question, "Question")
        for answer in as_things(question.get("acceptedAnswer"))
    }
    if not answers:
        return
    nodes = root.traverse(include_text=True)
    texts = [node for node in nodes if any(map(str.isalnum, node.text_content or ""))]
    for index, node in enumerate(texts):
        if not (answer := answers.get(dom.text_of(node))):
            continue
        after = texts[index + 1] if index + 1 < len(texts) else None
        if after is None or dom.text_of(after) in answers or dom.is_inside(after, dom.HEADING_TAGS):
            words = dom.shown_text(body_of(parse(answer.replace("><", "> <"))))
            _line_of(node, root).insert_after(dom.element(root, "p", words), move=True)


def _offers_of(product: Thing) -> Iterator[Thing]:
    for offer in as_things(product.get("offers")):
        yield from as_things(offer.get("offers")) or [offer]


def _current_text(root: LexborNode) -> str:
    """Return the article's text without what is struck out."""
    struck = {
        part.mem_id for mark in root.css("del,s") for part in mark.traverse(include_text=True)
    }
    parts = (part for part in root.traverse(include_text=True) if part.mem_id not in struck)
    return " ".join(" ".join(part.text_content or "" for part in parts).split())


def _line_of(text: LexborNode, root: LexborNode) -> LexborNode:
    """Return the heading or other block that holds only this text, or else the text itself."""
    line = text
    for up in dom.ancestors(text):
        if up.mem_id == root.mem_id or up.tag in ("li", "td", "details"):
            break
        if dom.size(up) > dom.size(text) + 2:
            break
        line = up
    return line
