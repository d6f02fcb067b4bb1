"""Write "No" before a feature that a plan's card lists, but whose class shows that it lacks."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.ticks import is_named_as_lacking

_HAS_FEATURE = dom.word_set("active included checked enabled available on yes")
_GREYED = re.compile(r"muted|faded|\bdim|opacity(-[1-6]0|: ?0?\.[1-6])|gr[ae]y-[34]00")


def label_lacking_features(cards: list[LexborNode]) -> None:
    """Label the items of the cards in one row of plans.

    A class such as `muted` may be only a style. It counts if the card's other items lack it, and
    so does the same feature in another plan.
    """
    lists = [card.css("li") for card in cards]
    looks: dict[str, set[int]] = {}
    for items in lists:
        for item in items:
            looks.setdefault(dom.text_of(item), set()).add(_brightness(item))
    for items in lists:
        brightest = max(map(_brightness, items), default=0)
        for item in items:
            text = dom.text_of(item)
            is_dimmer = _brightness(item) < min(brightest, max(looks.get(text, {-1})))
            if (is_dimmer or is_named_as_lacking(item)) and "No: " not in text:
                _say_no(item)


def _brightness(item: LexborNode) -> int:
    """Return 1 if a class marks the item as included, -1 if it is greyed out, and else 0."""
    names = dom.attribute(item, "class")
    if _GREYED.search(f"{names} {dom.attribute(item, 'style')}"):
        return -1
    return int(not _HAS_FEATURE.isdisjoint(dom.name_words(names)))


def _say_no(item: LexborNode) -> None:
    """Begin the item with "No:". A tick that is greyed out has given it a "Yes:" before."""
    first = next(dom.texts(item), None)
    if first is not None and first.text() == "Yes: ":
        first.decompose()
    dom.prepend(item, "No: ")
