"""Recognise the facts by which a company is reached: phone, e-mail, address and opening hours."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom

_PHONE = (
    r"\+\d[\d ().-]{7,18}\d|\(\d{2,5}\) ?\d{3,4}[ .-]?\d{3,4}"
    r"|(?<![\d.-])\d{3,5}[ .-]\d{3,4}[ .-]\d{3,4}(?![.-]?\d)|(?<![\d-])0\d{2,4}[ -]\d{6,8}(?!\d)"
    r"|(?:\b(?:tel|phone|call|fax)\b|电话|電話|热线|熱線|手机|传真)\D{0,12}\d[\d ().-]{3,18}\d"
)
_E_MAIL = r"\w@[\w-]+\.[a-z]{2}"
_ADDRESS = (
    r"\b\d{1,5}[a-z]?,? (?:[\w.'’]+ ){1,4}(?:street|st|road|rd|avenue|ave|lane|drive|way|blvd"
    r"|boulevard|square|place|quay|row)\b|(?:stra(?:ß|ss)e|straat|gatan|weg) \d"
    r"|(?-i:\b[A-Z]{2} \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b)"
    r"|(?:\baddress|地址) ?[:：]|[路街道巷] ?\d+ ?[号號]"
)
_HOURS = (
    r"\d(?:[:.]\d\d ?(?:[ap]\.?m\.?)?| ?[ap]\.?m\.?) ?(?:[-–—~～至]|to|until)"
    r" ?\d\d?(?:[:.]\d\d| ?[ap]\.?m)"
    r"|\b(?:opening|business|office) hours\b|(?:营业|營業|工作|服务)[时時][间間]"
)
_KINDS = {"phone number": _PHONE, "email": _E_MAIL, "address": _ADDRESS, "opening hours": _HOURS}
_CONTACT = re.compile("|".join(_KINDS.values()), re.I)
_CONTACT_MARKUP = (
    "address,[itemprop=streetAddress],[itemprop=telephone],[itemprop=openingHours],"
    "a[href^='tel:'],a[href^='mailto:']:not([href^='mailto:?']),"
    "a[href^=http]:is([href*='/maps/'],[href*='/maps?'],[href*='//maps.'],[href*='//map.'])"
)


def is_contact(text: str) -> bool:
    """Return whether the text has a phone number, an e-mail or postal address, or opening hours.

    >>> [is_contact(t) for t in ("020 7946 0123", "Mon-Fri 9am-5pm", "© 2001-2024", "v3.12.1")]
    [True, True, False, False]
    """
    return _CONTACT.search(text) is not None


def contact_kinds(text: str) -> list[str]:
    """Return the names of the kinds of contact that the text has.

    >>> contact_kinds("hello@lamps.example, 020 7946 0123")
    ['phone number', 'email']
    """
    return [kind for kind, pattern in _KINDS.items() if re.search(pattern, text, re.I)]


def has_contact(node: LexborNode) -> bool:
    """Return whether the element says how to reach someone, by its markup or by its words."""
    if node.css_first(_CONTACT_MARKUP) is not None:
        return True
    return is_contact(dom.spaced_text(node))
