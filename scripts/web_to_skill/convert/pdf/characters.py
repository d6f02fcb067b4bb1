"""From the characters that fonts report to the ones that a reader would type."""

import re
import unicodedata

from web_to_skill.model.unread import unread_mark

TICK, CROSS, CROSSED_BOX, EMPTY_BOX = "✓", "✗", "☒", "☐"

# Scripts that put no space between words. Korean does.
CJK = re.compile("[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]")
WIDE_PUNCTUATION = frozenset("，。、；：！？（）【】《》「」『』")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
SOFT_HYPHEN = "\xad"
UNREAD_MARK = re.compile(re.escape(unread_mark("WHAT")).replace("WHAT", r"[^\]]*"))

# A font draws a radical and its character with one glyph, and many writers report the radical.
# Unicode's normal forms cover the Kangxi radicals, but not these.
_RADICALS = zip(
    "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳⻑",
    "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀龟長",
    strict=True,
)
_COMPATIBLE = (*range(0x2F00, 0x2FD6), *range(0xFB00, 0xFB07), *range(0x1D400, 0x1D800))
_TYPED: dict[int, str | None] = {
    **dict.fromkeys((*range(0x20), *range(0x7F, 0xA0), 0xFEFF, 0xFFFE, 0xFFFF, 0x200B)),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in _COMPATIBLE},
    **{ord(radical): character for radical, character in _RADICALS},
    0x2: "-",  # PDFium's mark for a hyphen that ends a line.
    0x2010: "-",
    0x2011: "-",
}
# TeX's bitmap fonts have no Unicode map. They keep to ASCII, but for these places.
_TEX_CODES = str.maketrans(
    dict(
        zip(
            "\x0b\x0c\x0d\x0e\x0f\x1b\x1c\x1d\x1e\x1f",
            ["ff", "fi", "fl", "ffi", "ffl"] * 2,
            strict=True,
        )
    )
)
_ACCENTS = dict(
    zip("´`¨ˆ˜¸ˇ˚˘˙", "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u030a\u0306\u0307", strict=True)
)
_NOT_TEXT = re.compile("[\0\1\3-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_WORDLIKE = re.compile(r"\W?(?:[A-Za-z]?[a-z]*[aeiouy][a-z]*|\d+(?:[.,]\d+)*)\W{0,2}")


def typed(text: str, *, unmapped: bool) -> str:
    """Return a text with its ligatures spelled out, and without control characters.

    >>> typed("\ufb01le \u2f42\u2eda", unmapped=False)
    'file 文页'
    """
    if text.isascii() and text.isprintable():
        return text
    if unmapped and any(map(str.isalpha, text)):
        text = text.translate(_TEX_CODES)
    # Where a C wide character has 16 bits, one character may arrive as two.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_TYPED)


def are_same(first: str, second: str) -> bool:
    """Return whether two characters are the same to a reader.

    >>> are_same("\u2f29", "小"), are_same("f", "i")
    (True, False)
    """
    return len({unicodedata.normalize("NFC", c.translate(_TYPED)) for c in (first, second)}) == 1


def accented(first: str, second: str) -> str:
    """Return the letter that two characters make when one is printed over the other, if any.

    >>> accented("´", "e"), accented("c", "¸"), accented("f", "i")
    ('é', 'ç', '')
    """
    accent, letter = (first, second) if first in _ACCENTS else (second, first)
    if accent not in _ACCENTS or not letter.isalpha():
        return ""
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])


def is_garbage(mapped: list[str], unmapped: list[str]) -> bool:
    """Return whether words are largely glyph numbers, which in some fonts look like ASCII."""
    good, doubtful = sum(map(len, mapped)), sum(map(len, unmapped))
    bad = len(_NOT_TEXT.findall("".join(word for word in mapped if len(word) > 1)))
    if doubtful and sum(len(w) for w in unmapped if _WORDLIKE.fullmatch(w)) < 0.15 * doubtful:
        bad += doubtful
    return bad > 0.5 * (good + doubtful)


def has_words(text: str) -> bool:
    """Return whether a text has two letters in a row, outside the marks for what was not read.

    >>> has_words("Plans"), has_words("3 + x"), has_words(unread_mark("unclear text"))
    (True, False, False)
    """
    return bool(re.search(r"[^\W\d_]{2}", UNREAD_MARK.sub("", text)))
