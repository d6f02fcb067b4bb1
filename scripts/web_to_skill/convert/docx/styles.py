"""A file's styles, each with what it inherits."""

import re
from collections.abc import Iterator

from web_to_skill.convert.docx.xml import Element, W, find, is_on, number, value

_MOST_ANCESTORS = 20
_HEADING = re.compile(r"(?:heading|标题|標題)\s*([1-9])|([一二三四五六])[级級][标標][题題]")
_MONOSPACE = re.compile(r"courier|consolas|\bmono\b|menlo|monaco|lucida console|\bcode\b", re.I)


class Styles:
    """Answers for a paragraph, run or table by its own properties, and then by its style's."""

    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall(W + "style")
        self._by_id = {value(style, attribute="styleId"): style for style in styles}
        self._chains: dict[str, list[Element]] = {}

    def chain(self, style_id: str) -> list[Element]:
        """Return the style, and then those that it is based on."""
        if style_id not in self._chains:
            chain = self._chains[style_id] = []
            parent = style_id
            while parent and parent in self._by_id and len(chain) < _MOST_ANCESTORS:
                chain.append(self._by_id[parent])
                parent = value(chain[-1], "basedOn")
        return self._chains[style_id]

    def names(self, style_id: str) -> list[str]:
        return [value(style, "name").lower() for style in self.chain(style_id)] or [
            style_id.lower()
        ]

    def of_paragraph(self, paragraph: Element, *path: str) -> Element | None:
        holders = (paragraph, *self.chain(value(paragraph, "pPr", "pStyle")))
        return next(_properties(holders, "pPr", *path), None)

    def of_run(self, run: Element, paragraph: Element | None, name: str) -> Iterator[Element]:
        """Return each setting of a run's property. The one that wins comes first."""
        own, outer = value(run, "rPr", "rStyle"), value(paragraph, "pPr", "pStyle")
        # The default style's font is the whole document's, which marks nothing as code.
        styles = (
            style
            for style in (*self.chain(own), *self.chain(outer))
            if name != "rFonts" or not value(style, attribute="default")
        )
        return _properties((run, *styles), "rPr", name)

    def run_is(self, run: Element, paragraph: Element | None, name: str) -> bool:
        return is_on(next(self.of_run(run, paragraph, name), None))

    def font(self, run: Element, paragraph: Element | None) -> str:
        """Return the name of the run's font for Latin letters, unless it is the default one."""
        names = (
            value(fonts, attribute="ascii") or value(fonts, attribute="hAnsi")
            for fonts in self.of_run(run, paragraph, "rFonts")
        )
        return next(filter(None, names), "")

    def is_monospace(self, run: Element, paragraph: Element) -> bool:
        return bool(_MONOSPACE.search(self.font(run, paragraph)))

    def heading_level(self, paragraph: Element) -> int:
        """Return a heading's level from 1, by its name or its outline level, or 0 for text."""
        if (own := find(paragraph, "pPr", "outlineLvl")) is not None:
            return (min(number(own), 9) + 1) % 10
        style_id = value(paragraph, "pPr", "pStyle")
        for name, style in zip(self.names(style_id), [*self.chain(style_id), None], strict=False):
            if named := _HEADING.fullmatch(name):
                return int(named[1]) if named[1] else "一二三四五六".index(named[2]) + 1
            if (level := find(style, "pPr", "outlineLvl")) is not None:
                return (min(number(level), 9) + 1) % 10
        return 0


def _properties(holders: tuple[Element, ...], *path: str) -> Iterator[Element]:
    return (found for holder in holders if (found := find(holder, *path)) is not None)
