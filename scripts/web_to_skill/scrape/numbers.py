"""A number, out of the words and signs that a page sets around it."""

import re
from decimal import Decimal

_SCALES = {"百": 2, "千": 3, "万": 4, "萬": 4, "w": 4, "亿": 8, "億": 8, "k": 3, "K": 3}
_SCALES |= {"M": 6, "B": 9, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SCALES |= {"bn": 9, "mio": 6, "mrd": 9}
_NUMBER = re.compile(
    r"(?P<minus>(?<![A-Za-z0-9])(?:[-−–]|负)(?:[A-Z]{0,3}[$¥￥€£₹₩] ?)?)?"
    r"(?P<digits>\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)"
    r"(?:[eE](?P<power>[-+]?\d{1,2})(?!\d))?"
    # 千克 and 千米 are units, as kg and km are.
    r"(?P<scale> ?[百千]?[万萬亿億]+| ?千(?![克米瓦卡焦赫字])|百(?![分帕])|[wkKMB](?![A-Za-z])"
    r"| (?i:thousand|[mb]illion|trillion|mio|mrd)\b| ?bn\b)?"
)
_UNCLEAR_SCALE = re.compile(r"[$¥€£₹] ?[\d.,]*\d(?:[mb]| [kKmMB])\b")  # $5m may be a month's.
_LONGEST = 40


def read_number(text: str, decimal: str | None) -> int | float:
    """Read the one number in `text`. Raises ValueError, saying why, rather than guess.

    `decimal` is the decimal mark, if it is known; only a form such as 1,234 needs it.

    >>> read_number("¥1,299.50", None), read_number("1.2万 次", None), read_number("1.299", ",")
    (1299.5, 12000, 1299)
    """
    found = list(_NUMBER.finditer(text))
    if not found:
        raise ValueError("holds no number")
    if len(found) > 1:
        raise ValueError("holds several numbers; pick one with `regex`")
    number = found[0]
    if len(number["digits"]) > _LONGEST:
        raise ValueError("has too many digits; read it as a string")
    scale = (number["scale"] or "").strip()
    if scale == "w" and "." not in number["digits"] and "w+" not in text:
        raise ValueError("may count watts or 万; pick the digits with `regex`")
    if not scale and _UNCLEAR_SCALE.search(text):
        raise ValueError("may count thousands or millions; pick the digits with `regex`")
    words = [scale.lower()] if scale.isascii() and len(scale) > 1 else scale[:3]
    power = int(number["power"] or 0) + sum(_SCALES[word] for word in words)
    sign = "-" if number["minus"] else ""
    value = Decimal(f"{sign}{_plain(number['digits'], decimal)}E{power}")
    return int(value) if value == value.to_integral_value() else float(value)


def _plain(digits: str, decimal: str | None) -> str:
    """Return the digits without grouping, and with a point as the decimal mark."""
    readings = {}
    for mark, group in (".,", ",."):
        whole, _, fraction = digits.partition(mark)
        grouped = rf"\d*|[1-9]\d{{0,2}}(?:(?:,\d\d)*[{group} '’]\d{{3}})+"
        if re.fullmatch(grouped, whole) and re.fullmatch(r"\d*", fraction):
            readings[mark] = re.sub(r"\D", "", whole) + f".{fraction}"
    if not readings:
        raise ValueError("is not a number")
    if len(set(readings.values())) == 1:
        return readings.popitem()[1]
    if decimal:
        return readings[decimal]
    raise ValueError('is ambiguous; set `decimal` to "." or ","')
