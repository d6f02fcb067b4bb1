"""Text to index terms: the one tokenizer for pages and for queries.

Changing what it returns changes the index format.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import chain
from operator import add

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # Gives the table from traditional to simplified Chinese, which most text never needs.
    Folding = Callable[[], dict[int, str]]

LONGEST_TERM = 64
NAME_WORDS = 4

# Thai, Lao, kana, Han and Hangul. As UTF-8, since the same ranges take milliseconds to compile.
_UNSPACED = (
    rb"((?:[\xe4-\xec]..|\xe3(?!\x83\xbb)[\x81-\xbf].|\xe3\x80\x85"
    rb"|\xed[\x80-\x9e].|\xe0[\xb8-\xbb].|\xf0[\xa0-\xb2]..)+)"
)
_HUMPS = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
_PARTS = re.compile(r"[^._+#-]+(?:(?<=[A-Za-z])(?:\+\+|#)(?![^._-]))?")
_SEPARATORS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "._-+#" else 32 for byte in range(256)
)
_BACKSLASH = ord("\\")
OPERATOR = r"[-!#$%&*+/:<=>?@^~]{1,4}"
_OPERATOR_IN_CODE = re.compile(f"`({OPERATOR})`".encode())
_LINK_TARGET = re.compile(rb"\]\((?:<?https?:|<?mailto:|#)[^\s()]*(?:\([^\s()]*\)[^\s()]*)*\)")

# Endings in the order they come off: each has its replacement and the least that must remain.
_ENDINGS = (
    (("sses", "ss", 2), ("ies", "y", 2), ("ss", "ss", 0), ("us", "us", 0), ("s", "", 3)),
    (("ied", "y", 2), ("eed", "eed", 0), ("ed", "", 2), ("ing", "", 2), ("ly", "", 5)),
    (
        ("ification", "ify", 3),
        ("ization", "ize", 3),
        ("isation", "ize", 3),
        ("scription", "scribe", 2),
        ("ability", "", 4),
        ("ation", "ate", 3),
        ("ssion", "ss", 2),
        ("tion", "t", 4),
        ("ment", "", 6),
        ("able", "", 5),
        ("ical", "ic", 4),
        ("ity", "", 5),
        ("ence", "ent", 4),
        ("ency", "ent", 4),
        ("ise", "ize", 5),
        ("er", "", 6),
    ),
    (("e", "", 3), ("y", "i", 2)),
    (("at", "", 5),),
    (("ll", "l", 4),),
)
_STEPS = [(tuple(rule[0] for rule in step), step) for step in _ENDINGS]
_ANY_ENDING = tuple(chain.from_iterable(endings for endings, _ in _STEPS))
_LAST_LETTERS = {ending[-1] for ending in _ANY_ENDING}
_CONSONANTS = "bcdfghjklmnpqrstvwxz"
_IRREGULAR = {
    "aliases": "alia",
    "built": "build",
    "children": "child",
    "forgot": "forget",
    "forgotten": "forget",
    "ids": "id",
    "indices": "index",
    "ips": "ip",
    "news": "news",
    "paid": "pai",
    "payment": "pai",
    "payments": "pai",
    "sent": "send",
    "written": "write",
}


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Return what the forms of a lower-case English word share.

    >>> {stem(word) for word in ("configure", "configured", "configuring", "configurations")}
    {'configur'}
    """
    if word in _IRREGULAR or word[-1:] not in _LAST_LETTERS or not word.endswith(_ANY_ENDING):
        return _IRREGULAR.get(word, word)
    for endings, step in _STEPS:
        if not word.endswith(endings):
            continue
        for ending, replacement, least in step:  # noqa: B007 (the first that fits is used below)
            if word.endswith(ending):
                break
        rest = word[: -len(ending)]
        if len(rest) < least or (ending == "e" and _is_short(rest)):  # "note" is not "not".
            continue
        if ending in ("ed", "ing"):
            if not rest.strip(_CONSONANTS):  # "string" is no form of "str".
                continue
            if _is_short(rest):
                rest += "e"
            elif len(rest) > 3 and rest[-1] == rest[-2] and rest[-1] not in "flsz":
                rest = rest[:-1]
        word = rest + replacement
    return word


def _is_short(word: str) -> bool:
    """Return whether it is one syllable that ends in one vowel and one consonant."""
    rhyme = word.lstrip(_CONSONANTS)
    return len(rhyme) == 2 and rhyme[1] not in "aeiouwxy"


def definition_term(name: str) -> str:
    """Return the term that only the passage defining `name` has. No text gives one with a colon."""
    return "def:" + name.strip(".").casefold()


def heading_terms(heading: str) -> set[str]:
    """Return the term of a heading that may be a name of several words, such as "Acme Business".

    Only the passage that begins its section has that term.
    """
    words = re.findall(r"\w+", heading)
    return {definition_term(" ".join(words))} if 2 <= len(words) <= NAME_WORDS else set()


def neighbours(terms: list[str], gap: int = 1) -> list[tuple[str, str]]:
    """Return each term with the one `gap` places after it."""
    return list(zip(terms, terms[gap:]))  # noqa: B905 (a skill may run on Python 3.9)


def is_unspaced(term: str) -> bool:
    """Return whether a term comes from a script that is indexed by characters and pairs of them."""
    return term >= "\u3005" or "\u0e00" <= term < "\u0f00"


def visible(markdown: bytes) -> bytes:
    """Markdown without its links' addresses."""
    return _LINK_TARGET.sub(b"]", markdown)


def link_share(markdown: bytes, text: bytes) -> float:
    """Return how much of some Markdown's visible `text` is the text of links."""
    if len(markdown) == len(text):
        return 0
    linked = sum(map(len, re.findall(rb"\[([^\[\]\n]*)\]\(", markdown)))
    return linked / len(text.translate(None, b" \n-*[]|") or b" ")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def decode(text: bytes) -> str:
    return text.decode("utf-8", "surrogatepass")


def _identifier(text: str) -> list[str]:
    """Return the terms of a word with joints: its parts, then the whole, however it was joined."""
    parts = _PARTS.findall(text)
    terms = []
    for part in parts:
        if part.isdigit():
            terms.append(part)
            continue
        lower = part.casefold()
        if part.isascii() and part.isalnum() and (part[1:] != lower[1:] or part[0].isdigit()):
            humps = _HUMPS.findall(part)
            if len(humps) > 1:
                terms += [stem(hump.lower()) for hump in humps if len(hump) > 1 or hump.isdigit()]
        terms.append(stem(lower))
    if len(parts) > 1:
        # Numbers keep their joints, or 1.2 would be 12.
        joint = "." if parts[-1][0].isdigit() and parts[-2][-1].isdigit() else ""
        terms.append(stem(joint.join(parts).casefold()))
    elif parts and text.startswith(("-", "__")) and text[-1] != "-":
        terms.append(text.rstrip(".").casefold())  # -f, --force, -1, __init__
    return [term for term in terms if len(term) <= LONGEST_TERM]


def _beyond_ascii(text: str, folding: Folding) -> list[str]:
    from unicodedata import category, normalize

    terms: list[str] = []
    for number, raw in enumerate(re.split(_UNSPACED, encode(normalize("NFKC", text)))):
        run = decode(raw)
        if number % 2:
            run = run.translate(folding())
            grams = [""] * (2 * len(run) - 1)
            grams[::2], grams[1::2] = run, map(add, run, run[1:])
            terms += grams
        elif len(run) < 2 and not run.isalnum():
            continue
        else:
            # Latin accents and invisible characters go; the marks of other scripts are letters.
            plain = "".join(
                letter if letter in "._-+#" or category(letter)[0] in "LNM" else " "
                for letter in normalize("NFD", run)
                if not "\u0300" <= letter <= "\u036f" and letter not in "\xad\u200b\u2060\ufe0f"
            )
            for word in plain.split():
                terms += _identifier(word)
    return terms


def words_in(text: bytes) -> list[bytes]:
    # A backslash is a Markdown escape; an apostrophe is often left untyped.
    if _BACKSLASH in text:
        text = text.replace(b"\\_", b"_").replace(b"\\+", b"+")
    if not text.isascii():
        text = text.replace(b"\xe2\x80\x99", b"'")
    return text.replace(b"n't", b"nt").translate(_SEPARATORS).split()


def operators_in(text: bytes) -> list[str]:
    """Return the terms that are no part of any word: `->` and `??`, where they are set as code."""
    return list(map(bytes.decode, _OPERATOR_IN_CODE.findall(text)))


def terms_of(word: bytes, folding: Folding) -> list[str]:
    text = decode(word).rstrip(".")
    if not text.isascii():
        return _beyond_ascii(text, folding)
    if text.isalpha() and text[1:].islower() and len(text) <= LONGEST_TERM:
        return [stem(text.lower())]
    return _identifier(text)


def may_recur(word: bytes) -> bool:
    """Return whether a word is worth remembering. A script without spaces gives whole clauses."""
    return len(word) <= 24 or word.isascii()


class Tokenizer(dict[bytes, "list[str]"]):
    """Call it with UTF-8 text for its terms, in order. It remembers the words it has analysed.

    >>> Tokenizer()("Running os.path 数据库".encode())
    ['run', 'os', 'path', 'ospath', '数', '数据', '据', '据库', '库']
    """

    def __init__(self, folding: Folding = dict) -> None:
        self._folding = folding

    def __call__(self, text: bytes) -> list[str]:
        return [*chain.from_iterable(map(self.__getitem__, words_in(text))), *operators_in(text)]

    def __missing__(self, word: bytes) -> list[str]:
        terms = terms_of(word, self._folding)
        return self.setdefault(word, terms) if may_recur(word) else terms
