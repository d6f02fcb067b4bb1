"""Knowing an advertisement."""

import re
from collections.abc import Callable

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex

CERTAIN = (
    "ins.adsbygoogle,[data-ad-slot],[data-ad-client],[data-ea-publisher],#carbonads,.carbon-ads,"
    "[id^=google_ads],[id^=div-gpt-ad],.wwads-cn,amp-ad"
)
NAMES = dom.word_set("ad ads advert adverts advertisement advertising adsense sponsored")
_LABEL = re.compile(r"advertisement\W.{0,30}|(advertisement|sponsored|ads?|广告|推广)\W*", re.I)


def has_ads(elements: ElementIndex) -> bool:
    """Return whether the article is an advertisement or holds one."""
    return bool(elements.search(f"{CERTAIN},.ad,.ads,.advert,.advertisement"))


def is_ad(node: LexborNode, holds_most: Callable[[LexborNode], bool]) -> bool:
    """Return whether an element that has one of `NAMES` really is an advertisement."""
    if node.css_first(f"pre,table,{dom.HEADINGS}") is not None or dom.in_sentence(node):
        return False
    if node.css_first(f"{CERTAIN},iframe,[rel~=sponsored]") is not None:
        return True
    if _LABEL.fullmatch(dom.text_of(node)):
        return True
    named = {"advert", "advertisement", "adsense", "sponsored"} & set(dom.classes(node))
    fills_page = {"ad", "ads"} & set(dom.classes(node)) and holds_most(node)
    advertises = named or fills_page or node.css_first("a[href^=http],a[href^='//']") is not None
    return bool(advertises) and dom.size(node) < 200
