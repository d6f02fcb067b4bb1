"""Recognise a price, and the period that it is charged for, in a page's text."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom

# The codes of ISO 4217, less those that are also a word or a term, such as ALL, TRY and PHP.
_CODES = (
    "AED|ARS|AUD|BDT|BGN|BRL|BYN|CAD|CHF|CLP|CNY|CZK|DKK|EGP|EUR|GBP|GHS|HKD|HUF|IDR|ILS|INR|ISK"
    "|JPY|KES|KRW|KWD|KZT|LKR|MDL|MXN|MYR|NGN|NOK|NZD|PKR|PLN|QAR|RON|RSD|RUB|SAR|SEK|SGD|THB|TWD"
    "|UAH|USD|VND|ZAR"
)
_SIGN = rf"[$€£¥￥₹₩₽₺₫฿₱₦₴₪]|\b(?=[A-Z])(?:{_CODES}|RMB|Rs\.?|RM)(?![A-Za-z])"
_UNIT = r"[元円]|[美港欧日]元|(?:kr|zł|Kč|dollars?|euros?)\b"
PRICE = re.compile(rf"(?:{_SIGN})\s*\d|\d\s*(?:{_SIGN}|{_UNIT})")
CURRENCY_SIGN = re.compile(f"{_SIGN}|{_UNIT}")
_AMOUNT = r"\d[\d.,]{0,14}"
_PRICED = re.compile(rf"(?:{_SIGN})\s*({_AMOUNT})|({_AMOUNT})\s*(?:{_SIGN}|{_UNIT})(?!\s*\d)")
PERIOD = re.compile(
    r"(?:/|\bper|\ba)\s*(?:mo|month|yr|year|annum|user|seat|week|day)\b|\bbilled\b"
    r"|[/／每]\s*(?:[月年季人席]|用[户戶]|坐席|[账帐帳][号號])",
    re.I,
)
_NEAR_CHARS = 80


def has_price(text: str) -> bool:
    """Return whether the text has a number with a currency.

    >>> has_price("from 9,50 €"), has_price("每月 99 元"), has_price("$HOME has 9 files")
    (True, True, False)
    """
    return PRICE.search(text) is not None


def has_recurring_price(text: str) -> bool:
    """Return whether a price has a period close to it, as a plan's has.

    >>> has_recurring_price("$9 per user"), has_recurring_price(f"$1 is{' long' * 40} a day")
    (True, False)
    """
    return any(
        PERIOD.search(text, max(0, price.start() - _NEAR_CHARS), price.end() + _NEAR_CHARS)
        for price in PRICE.finditer(text)
    )


def texts_with_currency(root: LexborNode) -> list[LexborNode]:
    """Return the text nodes that hold a currency's sign or name."""
    return [node for node in dom.texts(root) if CURRENCY_SIGN.search(node.text_content or "")]


def amounts_in(text: str) -> set[float]:
    """Return the amounts of the prices in the text.

    >>> sorted(amounts_in("$1,299.50, or 9,50 € a month for 12 months"))
    [9.5, 1299.5]
    """
    amounts = set()
    for after_sign, before_sign in _PRICED.findall(text):
        number = (after_sign or before_sign).rstrip(".,")
        cents = re.search(r"[.,](\d\d?)$", number)
        units = re.sub(r"[.,]", "", number[: cents.start()] if cents else number)
        amounts.add(float(f"{units}.{cents[1] if cents else 0}"))
    return amounts
