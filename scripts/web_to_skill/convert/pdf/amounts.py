"""Tell the prices and numbers of a price list from its names."""

import re

CURRENCY_SIGN = "[$€£¥￥₹₩₽]"

_CURRENCY = rf"(?:[A-Z]{{1,2}}\$|{CURRENCY_SIGN}|USD|EUR|GBP|CNY|RMB|INR|CHF|HKD|RM|Rs\.?)"
_NUMBER = r"\d[\d.,]{0,20}"
_PRICE = (
    rf"(?:{_CURRENCY} ?{_NUMBER}(?:/?-)?|{_NUMBER}(?:/-|(?<=[.,])-)(?: ?{_CURRENCY})?"
    rf"|{_NUMBER} ?(?:{_CURRENCY}|[万萬]?[元円]))(?: ?/ ?\w{{1,8}})?\*?"
)
_WHOLE_PRICE = re.compile(f"(?:[Ff]rom )?{_PRICE}(?: ?[-–~/] ?{_PRICE})?")
_FINAL_PRICE = re.compile(f"{_PRICE}$")
_NUMBER_OR_TICK = re.compile(
    rf"[-+−–(<>~± ]*(?:{_CURRENCY}|R)? ?\.?{_NUMBER} ?[%€£元KMk]?[)*]*|[✓✔✗✘√×]"
)


def is_price(text: str) -> bool:
    """Return whether a text is one number with a currency and perhaps a unit, or a range of them.

    >>> [is_price(text) for text in ("$5/month", "3,80 €", "350/-", "60元/次", "12", "$5 off")]
    [True, True, True, True, False, False]
    """
    return bool(_WHOLE_PRICE.fullmatch(text))


def ends_with_price(text: str) -> bool:
    return bool(_FINAL_PRICE.search(text[-40:]))


def is_amount(text: str) -> bool:
    """Return whether a text is one price, number or tick, such as a table's cell holds.

    >>> [is_amount(text) for text in ("$1,200.50", "12 %", "✓", "¥ 30元", "Step 2", "-")]
    [True, True, True, True, False, False]
    """
    return bool(_NUMBER_OR_TICK.fullmatch(text)) or is_price(text)
