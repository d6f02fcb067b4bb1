"""Give each paragraph and run one of a few styles of our own, which STYLE_MAP turns into HTML."""

import re
from collections import Counter

from web_to_skill.convert.docx.numbering import LEVELS, Item, Numbering
from web_to_skill.convert.docx.styles import Styles
from web_to_skill.convert.docx.xml import (
    Element,
    W,
    element,
    find,
    is_on,
    number,
    remove,
    text_of,
    text_run,
    value,
)

COUNT_MARK = "list-count-"  # A bookmark that carries an item's number past mammoth.

STYLE_MAP = "\n".join(
    [
        *(f"p.h{level} => h{level}:fresh" for level in range(1, 7)),
        *(
            f"p.{kind}{level} => {'ul|ol > li > ' * level}{kind} > li:fresh"
            for level in range(LEVELS)
            for kind in ("ul", "ol")
        ),
        "p.pre => pre:separator('\\n')",
        "p.quote => blockquote > p:fresh",
        "r.code => code",
    ]
)

_TITLE = ("title", "标题", "標題")
_CODE = re.compile(
    r"\bcode\b|codeblock|preformatted|verbatim|source text|macro text|代码|代碼|程式碼|预设格式",
    re.I,
)
_QUOTE = re.compile(r"quot(e|ations?)\b|block text|引用")
_KEPT_OF_A_RUN = ("b", "i", "strike", "dstrike", "vertAlign")
_SAME_AS = {"dstrike": "strike"}  # mammoth does not know the double line.
_LONGEST_HEADING = 80


class Restyler:
    """Restyles the paragraphs of one document, in their order."""

    def __init__(self, styles: Styles, numbering: Numbering, body: Element) -> None:
        self._styles, self._numbering = styles, numbering
        self.title = ""
        paragraphs = [p for p in body.iter(W + "p") if text_of(p).strip()]
        # A document that is typed in a fixed-width font all through is not code.
        self._trusts_fonts = len(paragraphs) < 5 or not all(map(self._is_monospace, paragraphs))
        has_headings = any(map(styles.heading_level, paragraphs))
        self._typed_headings = {} if has_headings else self._find_typed_headings(paragraphs)

    def restyle(self, root: Element) -> None:
        for paragraph in list(root.iter(W + "p")):
            mark = find(paragraph, "pPr", "rPr")
            if find(mark, "del") is not None or find(mark, "moveFrom") is not None:
                style, item = "", None  # mammoth joins what is left of it to the next.
                ending = [element("rPr")]
                ending[0].append(element("del"))
            else:
                item, ending = self._numbering.next_item(paragraph), []
                style = self._style(paragraph, item)
            for run in _own_runs(paragraph):
                self._restyle_run(run, paragraph, style)
            remove(find(paragraph, "pPr"))
            if not style and not ending and not len(paragraph):
                continue
            if style == "pre":
                paragraph.append(text_run(" "))  # mammoth would drop an empty line.
            elif item and style.startswith("ol"):
                paragraph.insert(0, element("bookmarkStart", name=f"{COUNT_MARK}{item.count}"))
            elif item and item.label and text_of(paragraph).strip():
                paragraph.insert(0, text_run(f"{item.label} "))
            paragraph.insert(0, properties := element("pPr"))
            properties.extend([element("pStyle", val=style)] if style else ending)

    def _style(self, paragraph: Element, item: Item | None) -> str:
        names = self._styles.names(value(paragraph, "pPr", "pStyle"))
        text = text_of(paragraph).strip()
        in_table = next(paragraph.iterancestors(W + "tc"), None) is not None
        if any(map(_CODE.search, names)):
            return "pre"
        if names[0] in _TITLE and text:
            self.title = self.title or text
            return "h1"
        level = self._styles.heading_level(paragraph) or self._typed_headings.get(paragraph)
        if level and text and not in_table:
            return f"h{min(level, 6)}"
        if item:
            return f"{'ol' if item.is_plain_number else 'ul'}{item.level}"
        if self._trusts_fonts and not in_table and self._is_monospace(paragraph):
            return "pre"
        return "quote" if _QUOTE.search(names[0]) else ""

    def _restyle_run(self, run: Element, paragraph: Element, style: str) -> None:
        """Keep only the properties that are written out, which also spares mammoth's memory."""
        kept = []
        if style != "pre":
            own = value(run, "rPr", "rStyle")
            is_code = any(map(_CODE.search, self._styles.names(own)))
            if is_code or (self._trusts_fonts and self._styles.is_monospace(run, paragraph)):
                kept.append(element("rStyle", val="code"))
            for name in _KEPT_OF_A_RUN:
                setting = next(self._styles.of_run(run, None, name), None)
                if is_on(setting):
                    kept.append(element(_SAME_AS.get(name, name), val=value(setting) or "1"))
        remove(find(run, "rPr"))
        if kept:
            run.insert(0, properties := element("rPr"))
            properties.extend(kept)

    def _is_monospace(self, paragraph: Element) -> bool:
        runs = _worded_runs(paragraph)
        if not runs:  # An empty line has only its end's font.
            mark = find(paragraph, "pPr")
            return mark is not None and self._styles.is_monospace(mark, paragraph)
        return all(self._styles.is_monospace(run, paragraph) for run in runs)

    def _find_typed_headings(self, paragraphs: list[Element]) -> dict[Element, int]:
        """Take short lines in larger type for the headings, where no heading has a style."""
        sizes: dict[Element, int] = {}
        written: Counter[int] = Counter()
        for paragraph in paragraphs:
            runs = _worded_runs(paragraph)
            size = min(
                (
                    number(next(self._styles.of_run(r, paragraph, "sz"), None), default=22)
                    for r in runs
                ),
                default=0,
            )
            written[size] += len(text := text_of(paragraph).strip())
            if len(text) < _LONGEST_HEADING and not text.endswith((*".。:：,，;；",)):
                is_bold = all(self._styles.run_is(run, paragraph, "b") for run in runs)
                sizes[paragraph] = size + is_bold
        usual = max(written, key=written.__getitem__, default=0)
        # Sizes are in half points, and bold has added one.
        ranks = sorted({size for size in sizes.values() if size > usual + 2}, reverse=True)
        return {node: ranks.index(size) + 1 for node, size in sizes.items() if size in ranks}


def _own_runs(paragraph: Element) -> list[Element]:
    """Return a paragraph's runs, without those of a text box in it."""
    return [run for run in paragraph.iter(W + "r") if next(run.iterancestors(W + "p")) is paragraph]


def _worded_runs(paragraph: Element) -> list[Element]:
    return [run for run in _own_runs(paragraph) if text_of(run).strip()]
