"""One slide as a section: its title, its boxes, its pictures' marks and its notes."""

from collections.abc import Iterable
from html import escape
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from web_to_skill.convert.docx.xml import Element, remove
from web_to_skill.convert.lost_text import count_characters
from web_to_skill.convert.markup import bullets, heading, label, without_tags
from web_to_skill.convert.ocr.embedded import EmbeddedPictures
from web_to_skill.convert.office_file import is_hidden, parse_part
from web_to_skill.convert.slides import text
from web_to_skill.convert.slides.charts import chart_table
from web_to_skill.convert.slides.order import Box, in_reading_order
from web_to_skill.convert.slides.text import A, R
from web_to_skill.model.unread import UnreadParts

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_MARGINS = (
    PP_PLACEHOLDER.DATE,
    PP_PLACEHOLDER.FOOTER,
    PP_PLACEHOLDER.HEADER,
    PP_PLACEHOLDER.SLIDE_NUMBER,
)
_LONGEST_TITLE = 100


class SlideWriter:
    """Writes one of python-pptx's slides."""

    def __init__(
        self,
        slide: Any,
        number: int,
        size: tuple[int, int],
        unread: UnreadParts,
        pictures: EmbeddedPictures,
    ) -> None:
        self._slide, self._number, self._size, self._unread = slide, number, size, unread
        self._where = f"slide {number}"
        self._links = _links_of(slide.part)
        self._pictures = pictures
        self._picture_marks: dict[str, None] = {}
        self.title = ""  # As HTML. This and `has_text` are set by `section`.
        self.has_text = False
        # For the safety net: those of the slide's XML, less those that are left out on purpose.
        self.source_characters = _characters_in(slide.element)

    def section(self) -> str:
        """Return the slide's section, or nothing if the slide is empty."""
        for handwriting in list(self._slide.element.iter("{*}contentPart")):
            self._mark_picture(handwriting)
            remove(handwriting)  # python-pptx fails on it.
        boxes = [box.html for box in self._boxes(self._slide.shapes, is_in_group=False)]
        if not (self.title or boxes):  # Some programs export a whole slide as its background.
            for background in self._slide.element.iterfind(f"*/{{*}}bg/*/{A}blipFill"):
                self._mark_picture(background)
        if not self.title and boxes and _is_one_short_line(boxes[0]):
            self.title = boxes.pop(0).removeprefix("<p>").removesuffix("</p>").replace("<br>", " ")
        title = heading(2, self.title or f"Slide {self._number}", f"slide={self._number}")
        marks = f"<p>{' '.join(self._picture_marks)}</p>"
        pictures = self._pictures.with_texts(marks)
        notes = self._notes()
        self.has_text = bool(self.title or boxes or notes or pictures != marks)
        is_empty = not (self.has_text or self._picture_marks)
        return "" if is_empty else title + "".join(boxes) + pictures + notes

    def _boxes(self, shapes: Iterable[Any], is_in_group: bool) -> list[Box]:
        boxes = []
        for shape in shapes:
            place = [size or 0 for size in (shape.left, shape.top, shape.width, shape.height)]
            role = _role_of(shape)
            # Within a group, places are counted in the group's own units.
            is_unseen = is_hidden(shape.element) or not (is_in_group or self._is_on_slide(*place))
            if role in _TITLES and not self.title and not is_hidden(shape.element):
                # Authors move a title off the slide when only screen readers are to give it.
                self.title = " ".join(text.lines_of(shape.element, {})).replace("<br>", " ")
            elif role in _MARGINS or is_unseen:
                characters = _characters_in(shape.element)
                self.source_characters -= characters
                if is_unseen and characters:
                    self._unread.add("hidden_part", f"a box of {self._where}")
            elif html := self._content(shape, has_bullets=role in _BULLETED):
                boxes.append(Box(html, *place))
        return in_reading_order(boxes)

    def _is_on_slide(self, left: int, top: int, width: int, height: int) -> bool:
        return -width <= left < self._size[0] and -height <= top < self._size[1]

    def _content(self, shape: Any, has_bullets: bool) -> str:
        node: Element = shape.element
        if isinstance(shape, GroupShape):
            return "".join(box.html for box in self._boxes(shape.shapes, is_in_group=True))
        if (graphic := node.find(f"{A}graphic/{A}graphicData")) is not None:
            return self._graphic(graphic)
        if node.tag.endswith("}pic") or node.find(f"*/{A}blipFill") is not None:
            self._mark_picture(node)
        is_list = has_bullets and len(text.lines_of(node, {})) > 1
        return text.paragraphs(node, self._links, is_list)

    def _mark_picture(self, picture: Element) -> None:
        about = picture.find("*/{*}cNvPr")
        description = "" if about is None else about.get("descr", "")
        related = {
            key: str(relationship.target_partname).lstrip("/")
            for key, relationship in self._slide.part.rels.items()
            if not relationship.is_external
        }
        words = self._pictures.words_for(picture, related, description, self._where)
        self._picture_marks[escape(words)] = None

    def _graphic(self, graphic: Element) -> str:
        """Return a table, a chart's values, a diagram's words, or else a mark."""
        html, what = "", "an embedded file"
        if (grid := graphic.find(A + "tbl")) is not None:
            return text.table(grid, self._links)
        if (chart := graphic.find("{*}chart")) is not None:
            html, what = chart_table(self._related(chart.get(R + "id", ""))), "a chart"
        elif (diagram := graphic.find("{*}relIds")) is not None:
            lines = text.lines_of(self._related(diagram.get(R + "dm", "")), {})
            html, what = bullets(lines), "a diagram"
        return html or f"<p>{escape(self._unread.mark('embedded_part', what, self._where))}</p>"

    def _related(self, relationship: str) -> Element:
        part = self._slide.part.related_part(relationship)
        return parse_part(part.partname, part.blob)

    def _notes(self) -> str:
        notes = self._slide.notes_slide if self._slide.has_notes_slide else None
        if notes is None:
            return ""
        html = "".join(
            text.paragraphs(shape.element, _links_of(notes.part))
            for shape in notes.shapes
            if not (_role_of(shape) in _MARGINS or is_hidden(shape.element))
        )
        return label("Notes") + html if html else ""


def _links_of(part: Any) -> text.Links:
    """Return the part's links to the web. A path on the author's machine is of no use."""
    return {
        key: relationship.target_ref
        for key, relationship in part.rels.items()
        if relationship.is_external
        and relationship.target_ref.lower().startswith(("http:", "https:", "mailto:"))
    }


def _role_of(shape: Any) -> PP_PLACEHOLDER | None:
    role: PP_PLACEHOLDER | None = shape.placeholder_format.type if shape.is_placeholder else None
    return role


def _characters_in(node: Element) -> int:
    return count_characters("".join(run.text or "" for run in node.iter(A + "t")))


def _is_one_short_line(html: str) -> bool:
    is_one_paragraph = html.startswith("<p>") and html.count("<p>") == 1 and html.endswith("</p>")
    return (
        is_one_paragraph and len(without_tags(html)) <= _LONGEST_TITLE and "[Not read" not in html
    )
