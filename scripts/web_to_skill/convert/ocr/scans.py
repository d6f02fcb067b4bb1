"""Convert a PDF, and recognise its scanned pages if the extra `ocr` is installed."""

from contextlib import closing
from functools import partial
from typing import Any

from web_to_skill.convert.converted import Converted
from web_to_skill.convert.lost_text import count_characters
from web_to_skill.convert.ocr import is_installed
from web_to_skill.convert.ocr.pictures import MAX_PIXELS
from web_to_skill.convert.pdf.layout import lay_out_picture
from web_to_skill.convert.pdf.machine_read import DOUBTFUL_MARK, between_marks
from web_to_skill.convert.pdf.pictures import is_large
from web_to_skill.convert.pdf.read import read_pdf
from web_to_skill.convert.pdf.records import Box, Page, characters_in
from web_to_skill.convert.pdf.render import render
from web_to_skill.processes.isolation import report_progress

_PIXELS_PER_POINT = 200 / 72
_LEAST_WIDTH, _MOST_WIDTH = 1200, 2600  # In pixels. Some scanners state a page of any size.
_MOST_OF_THE_PAGE = 0.5
_CLEARLY_MORE = 1.1  # Exact text is given up only for recognised text that says more.
_PAPER, _MOST_DIRT = 200, 0.0005  # A grey level, and the share of a blank sheet that is darker.


def read_pdf_with_scans(data: bytes, read_images: bool = False) -> Converted:
    """Convert a PDF. With `read_images`, the pictures between its text are recognised too."""
    return read_pdf(data, partial(_recognise, read_images) if is_installed() else None)


def _recognise(read_images: bool, document: Any, pages: list[Page]) -> None:
    """Replace the pages that have no usable text, and give pictures their text."""
    jobs: list[tuple[Page, Box | None]] = []
    for page in pages:
        is_scan = page.unread in ("scanned_page", "unmapped_font") and page.box.area > 1
        if is_scan or page.has_outlined_text:
            jobs.append((page, None))
            continue
        for picture in page.pictures:
            if read_images or not page.lines or picture.area > _MOST_OF_THE_PAGE * page.box.area:
                jobs.append((page, picture))
    if not jobs:
        return
    # Most PDFs need none of its libraries.
    from web_to_skill.convert.ocr.page import recognise_page

    for done, (page, area) in enumerate(jobs):
        report_progress(done, len(jobs))
        pixels = _render_area(document, page, area or page.box)
        if area:
            outlined = [box for other, box in jobs if other is page and box and not is_large(box)]
            _cover(pixels, area, [*_word_boxes(page), *(box for box in outlined if box != area)])
        found = recognise_page(pixels, page.number, may_be_photo=bool(area))
        if area:
            page.pictures.remove(area)
            if html := lay_out_picture(found):
                page.picture_texts.append((area, between_marks(html)))
                page.unread_within += found.unread_within
        elif _sure_characters(found) > _CLEARLY_MORE * characters_in(page.lines):
            pages[page.number - 1] = found
        elif page.has_outlined_text:  # The shapes were no letters, unless some looked like it.
            page.unread_within["scanned_page"] = min(found.unread_within["doubtful_text"], 1)
            page.unread_within = +page.unread_within
        elif (pixels < _PAPER).mean() < _MOST_DIRT:  # The blank back of a sheet.
            page.unread = None


def _word_boxes(page: Page) -> list[Box]:
    return [Box(w.x0, line.top, w.x1, line.bottom) for line in page.lines for w in line.words]


def _cover(pixels: Any, area: Box, texts: list[Box]) -> None:
    """Paint over the page's own text where it reaches into a picture, or it would be read twice."""
    from web_to_skill.convert.pdf.icon_shapes import background_of

    scale = pixels.shape[1] / area.width
    for box in texts:
        left, right = (max(round((x - area.x0) * scale), 0) for x in (box.x0, box.x1))
        top, bottom = (max(round((y - area.top) * scale), 0) for y in (box.top, box.bottom))
        if (covered := pixels[top:bottom, left:right]).size:
            covered[:] = background_of(covered)


def _sure_characters(page: Page) -> int:
    return count_characters("".join(line.text for line in page.lines).replace(DOUBTFUL_MARK, ""))


def _render_area(document: Any, page: Page, area: Box) -> Any:
    side = min(area.width, area.height)
    scale = _PIXELS_PER_POINT
    if area == page.box:
        scale = min(max(scale, _LEAST_WIDTH / side), _MOST_WIDTH / side)
    scale = min(scale, (MAX_PIXELS / area.area) ** 0.5)
    with closing(document[page.number - 1]) as pdf_page:
        return render(pdf_page, page.turn, area, scale)
