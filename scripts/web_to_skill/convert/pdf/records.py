"""What the steps hand to each other. Lengths are in points, and `y` grows down the page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from web_to_skill.convert.lost_text import count_characters
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.model.unread import UnreadKind


class Box(NamedTuple):
    """An upright rectangle. A rule is one with no height or no width."""

    x0: float
    top: float
    x1: float
    bottom: float

    @staticmethod
    def around(parts: "Iterable[Box | Line]") -> "Box":
        """Return the smallest box that holds all the parts."""
        x0, top, x1, bottom = zip(*((p.x0, p.top, p.x1, p.bottom) for p in parts), strict=True)
        return Box(min(x0), min(top), max(x1), max(bottom))

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def middle(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.top + self.bottom) / 2

    def overlaps(self, other: "Box | Line") -> bool:
        beside = self.x1 <= other.x0 or other.x1 <= self.x0
        return not beside and self.top < other.bottom and other.top < self.bottom

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.top <= y <= self.bottom


def turned(x0: float, y0: float, x1: float, y1: float, turn: int) -> Box:
    """Return a rectangle as a reader sees it whose text is `turn` quarters anticlockwise."""
    if turn == 0:
        return Box(x0, -y1, x1, -y0)
    if turn == 1:
        return Box(y0, x0, y1, x1)
    return Box(-x1, y0, -x0, y1) if turn == 2 else Box(-y1, -x1, -y0, -x0)


class Link(NamedTuple):
    """An area that leads to a web address, as seen at each of the four turns."""

    areas: list[Box]
    url: str


class Tag(NamedTuple):
    """What a tagged PDF says of some text."""

    role: str = ""  # Such as "H2", "TD", or "Artifact" for a running header.
    content_id: int = -1  # The number by which the structure tree refers to it.
    paragraph: int = -1  # A number that the texts of one paragraph share, on one page.


_UNTAGGED = Tag()
SLANTED = "Slanted"  # The role that is given to text at a slant.


class TaggedCell(NamedTuple):
    """A table cell in the structure tree."""

    content_ids: list[int]
    columns: int = 1
    rows: int = 1
    is_header: bool = False


TaggedTable = list[list[TaggedCell]]


class Icon(NamedTuple):
    """A small drawing or picture, and the text that stands for it."""

    box: Box
    text: str


@dataclass(slots=True, eq=False)
class Word:
    """Characters in one font with no space between them. `y` is their baseline."""

    text: str
    x0: float
    x1: float
    y: float
    size: float
    font: Font
    spaced: bool = True  # Whether a space comes before it.
    link: str = ""
    is_struck: bool = False
    tag: Tag = _UNTAGGED

    @property
    def middle(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, self.y - 0.3 * self.size


class Line:
    """Words on one baseline. Its size is that of most of its characters."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.text = "".join(" " + w.text if w.spaced else w.text for w in words).lstrip()
        self.x0, self.x1 = min(w.x0 for w in words), max(w.x1 for w in words)
        lengths: Counter[float] = Counter()
        for word in words:
            lengths[word.size] += len(word.text)
        self.size = max(lengths, key=lengths.__getitem__)
        self.y = next(word.y for word in words if word.size == self.size)
        self.top, self.bottom = self.y - 0.8 * self.size, self.y + 0.2 * self.size
        self.ends_within_word = False  # Whether a narrow cell has broken its last word.
        self.starts_table_title = False  # Whether it was drawn as a row above a table's header.
        # The rest is set once the page is in reading order.
        self.page = 0
        self.column = 0  # Counts through the document.
        self.left, self.right = self.x0, self.x1  # The edges of its column.
        self.panel: Box | None = None  # The drawn box that it stands in, beside other boxes.

    @property
    def indent(self) -> float:
        return self.x0 - self.left

    @property
    def role(self) -> str:
        """Return the role that a tagged PDF gives to its longest word."""
        return max(self.words, key=lambda word: len(word.text)).tag.role

    @property
    def paragraph(self) -> tuple[int, int] | None:
        """Return the page and number of its paragraph, if the structure tree names one."""
        number = max(word.tag.paragraph for word in self.words)
        return (self.page, number) if number >= 0 else None

    @property
    def bold(self) -> bool:
        lettered = [word for word in self.words if any(map(str.isalnum, word.text))]
        prose = [word for word in lettered if not word.font.monospaced] or lettered
        return bool(prose) and all(word.font.bold for word in prose)


def characters_in(lines: Iterable[Line]) -> int:
    """Return the number of letters and digits in the lines."""
    return count_characters("".join(line.text for line in lines))


@dataclass(slots=True, eq=False)
class Cell:
    """One cell of a table, which may span others."""

    lines: list[Line]
    box: Box
    columns: int = 1
    rows: int = 1

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]


class Table(Line):
    """Rows of cells. In the flow of a page it stands as one tall line."""

    def __init__(self, words: list[Word], box: Box, rows: list[list[Cell]]) -> None:
        super().__init__(words)
        self.x0, self.top, self.x1, self.bottom = box
        self.y = box.top
        self.rows = rows
        self.caption: list[Line] = []
        self.has_head = True  # Whether the first row is written as the header.
        self.has_marked_head = False  # Whether a tag or a shade marks the first row as the header.


@dataclass(kw_only=True)
class Page:
    """One page, turned so that most of its text is upright."""

    number: int
    box: Box
    turn: int = 0
    lines: list[Line] = field(default_factory=list)
    slanted_lines: list[Line] = field(default_factory=list)  # They join the others late.
    rules: list[Box] = field(default_factory=list)
    shapes: list[Box] = field(default_factory=list)  # Filled or outlined areas.
    icons: list[Icon] = field(default_factory=list)
    tagged_tables: list[TaggedTable] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)  # Those that were not read.
    picture_texts: list[tuple[Box, str]] = field(default_factory=list)  # The others, as HTML.
    unread: UnreadKind | None = None  # Why the whole page could not be read.
    unread_within: Counter[UnreadKind] = field(default_factory=Counter)  # Marked in its lines.
    is_recognised: bool = False  # Whether its text was read from a picture.
    source_characters: int = 0  # Its letters and digits, less those that a rule has left out.

    @property
    def has_outlined_text(self) -> bool:
        """Return whether much of its text is drawn as shapes, beside the text that was read."""
        return self.unread_within["scanned_page"] > 0

    def leave_out(self, lines: Iterable[Line]) -> None:
        """Remove lines that are no part of the text, such as a running header."""
        gone = set(lines)
        self.source_characters -= characters_in(line for line in self.lines if line in gone)
        self.lines = [line for line in self.lines if line not in gone]


@dataclass(eq=False)
class Block:
    """Lines that belong together."""

    kind: Literal["paragraph", "item", "heading", "code", "table", "inset"]
    lines: list[Line]
    page: int
    level: int = 0  # Of a heading.
    text: str = ""  # An item's marker, or an inset's HTML: a mark, or the text of a picture.
    x: float = 0  # How far an item's marker is indented.
