"""Tell bold, italic and monospaced fonts. Flags are often unset, so names and widths count."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from web_to_skill.convert.pdf.characters import CJK
from web_to_skill.convert.symbol_fonts import is_symbol_font

_FIXED_PITCH, _ITALIC, _FORCE_BOLD = 1, 1 << 6, 1 << 18
# The short names are those of TeX's fonts, and of the free clones of PostScript's.
_BOLD_NAME = re.compile(
    r"bold|black|heavy|demi|-medi(?!um)|^(cm|ec|sf)(ss)?(bx|b\d|sx)|(tb|xbtt)i?$"
)
_ITALIC_NAME = re.compile(r"ital|oblique|slant|-(bold)?it$|^(cm|ec|sf)(bx)?(ti|sl)|libertineti$")
_MONO_NAME = re.compile(r"mono(?!type)|courier|consol|menlo|monaco|typewriter|nimbusmon|tt\d+$|xtt")
_CJK_NAME = re.compile("sun|song|hei|kai|mincho|mingliu")
_MATHS_NAME = re.compile("math|cmmi|cmsy")
_NARROW, _WIDE = frozenset("fijlrtI"), frozenset("abdeghmnopquwABCDEGHMNOPRUW")
_SAMPLES = 40


def decode_name(name: bytes) -> str:
    """Return a font's name. Word on a Chinese Windows writes it in the system's own encoding.

    >>> decode_name("宋体".encode("gbk")), decode_name("宋体".encode())
    ('宋体', '宋体')
    """
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("gb18030", "replace")


@dataclass(eq=False)
class Font:
    """A typeface at any size. Ask about it only after every page has been measured."""

    name: str = ""
    flags: int = 0
    stroked: bool = False  # How a font with no bold face is made to look bold.
    widths: dict[str, float] = field(default_factory=dict)  # Of some characters, in ems.

    @property
    def wants_samples(self) -> bool:
        return len(self.widths) < _SAMPLES

    @cached_property
    def family(self) -> str:
        """Return the font's name, without the tag of a subset."""
        return re.sub(r"^[A-Z]{6}\+", "", self.name).lower()

    @cached_property
    def draws_symbols(self) -> bool:
        return is_symbol_font(self.name)

    @cached_property
    def bold(self) -> bool:
        return self.stroked or bool(self.flags & _FORCE_BOLD or _BOLD_NAME.search(self.family))

    @cached_property
    def italic(self) -> bool:
        if _MATHS_NAME.search(self.family):  # Its slant is no emphasis.
            return False
        return bool(self.flags & _ITALIC or _ITALIC_NAME.search(self.family))

    @cached_property
    def monospaced(self) -> bool:
        if self.draws_symbols:
            return False
        named = bool(_MONO_NAME.search(self.family))
        if CJK.search("".join(self.widths) + self.family) or _CJK_NAME.search(self.family):
            return named  # Such fonts have Latin letters of one width, and are used for prose.
        narrow = [width for char, width in self.widths.items() if char in _NARROW]
        wide = [width for char, width in self.widths.items() if char in _WIDE]
        if narrow and wide and min(narrow) < 0.75 * max(wide):
            return False
        measured = len(narrow) > 1 and len(wide) > 1 and min(narrow) > 0.93 * min(wide)
        return named or measured or bool(self.flags & _FIXED_PITCH)
