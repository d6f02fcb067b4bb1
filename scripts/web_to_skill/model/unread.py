"""The parts of a document that its converter could not read."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

_PLACES_NAMED = 3
_PLACE_CHARS = 80

UnreadKind = Literal[
    "scanned_page",  # A page that is one picture, and whose text was not recognised.
    "damaged_page",
    "unmapped_font",  # Text in a font that does not say which characters it draws.
    "picture",
    "doubtful_text",  # Recognised in a picture, but not surely enough to keep.
    "embedded_part",  # A chart, a diagram or another file inside the document.
    "unresolved_reference",  # A `$ref`, an import or an include whose target was not read.
    "unknown_markup",  # A macro, key or element that the converter does not know.
    "hidden_part",  # A sheet, row, column or slide that its author hid.
    "code_mark",  # A block that keeps a mark such as `[!code ++]`, in place of its colour.
    "lost_text",  # Much less text came out than the file holds, and nothing else explains it.
]


@dataclass(frozen=True)
class UnreadPart:
    """Something in a document that is not in its article."""

    kind: UnreadKind
    count: int  # How many pages, pictures or parts. For "lost_text", how many characters.
    where: str = ""  # A few words that lead a person there, such as "pages 2-20".


def unread_mark(what: str) -> str:
    """Return the words that stand in an article where a part could not be read.

    The result is plain text, so escape it before putting it in HTML.

    >>> unread_mark("a chart")
    '[Not read: a chart]'
    """
    return f"[Not read: {what}]"


def without_picture_marks(text: str) -> str:
    """Return the text without the marks of those pictures that have no description."""
    return text.replace(unread_mark("a picture"), "")


class UnreadParts:
    """Collects what a converter could not read, and gives it the mark for each part.

    >>> unread = UnreadParts()
    >>> unread.mark("embedded_part", "a chart", "slide 2")
    '[Not read: a chart]'
    >>> unread.add("embedded_part", "slide 5", count=2)
    >>> unread.parts()
    (UnreadPart(kind='embedded_part', count=3, where='slide 2, slide 5'),)
    """

    def __init__(self) -> None:
        self._counts: Counter[UnreadKind] = Counter()
        self._places: defaultdict[UnreadKind, dict[str, None]] = defaultdict(dict)

    def add(self, kind: UnreadKind, where: str = "", count: int = 1) -> None:
        """Count parts that leave no mark, or that have left one already."""
        if count:
            self._counts[kind] += count
            if place := shorten(where):
                self._places[kind][place] = None

    def mark(self, kind: UnreadKind, what: str, where: str = "") -> str:
        """Count one part, and return its mark as plain text. `where` defaults to `what`."""
        self.add(kind, where or what)
        return unread_mark(what)

    def mark_picture(self, description: str, where: str = "") -> str:
        """Count one picture, and return its mark, with what its author says that it shows."""
        self.add("picture", where)
        words = " ".join(description.split())
        return unread_mark(f'a picture, described as "{words}"' if words else "a picture")

    def parts(self) -> tuple[UnreadPart, ...]:
        """Return one record for each kind, which names its first few places."""
        return tuple(
            UnreadPart(kind, count, _first_places(list(self._places[kind])))
            for kind, count in self._counts.items()
        )


def shorten(text: str, most_chars: int = _PLACE_CHARS) -> str:
    """Return a document's own words on one line that is short enough for a message."""
    line = " ".join(text.split())
    return line if len(line) <= most_chars else f"{line[: most_chars - 1]}…"


def _first_places(places: list[str]) -> str:
    others = len(places) - _PLACES_NAMED
    return ", ".join(places[:_PLACES_NAMED]) + (f" and {others} more" if others > 0 else "")
