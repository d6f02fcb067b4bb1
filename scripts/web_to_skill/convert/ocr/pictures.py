"""Read a picture file, or a picture within an article. The libraries load with the first one."""

import warnings
from dataclasses import replace
from io import BytesIO
from typing import Any

from web_to_skill.convert.converted import Converted
from web_to_skill.convert.ocr import is_installed
from web_to_skill.convert.ocr.crop import UNCROPPED, Crop
from web_to_skill.convert.pdf.layout import lay_out, lay_out_picture
from web_to_skill.convert.pdf.records import Box, Page
from web_to_skill.processes.isolation import report_progress
from web_to_skill.runtime.errors import PageError

MAX_PIXELS = 50_000_000
MAX_FRAMES = 5_000

# Pillow has other formats, for some of which it would start another program.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_ICON_SIDE, _LEAST_SIDE = 200, 24  # In pixels.


def read_picture(data: bytes) -> Converted:
    """Convert a picture file. Each frame of a TIFF file, as scanners write them, is a page."""
    if not is_installed():
        raise PageError("scanned", "it is a picture, and text recognition is not installed")
    image = _open(data)
    if _is_icon(image):
        raise PageError("no_text", "it is as small as an icon")
    count = image.n_frames if image.format == "TIFF" else 1
    if count > MAX_FRAMES:
        raise PageError("too_large", f"it has {count:,} pages, and the limit is {MAX_FRAMES:,}")
    pages = []
    for index in range(count):
        report_progress(index, count)
        image.seek(index)
        pages.append(_recognise(image, index + 1))
    if not any(page.lines for page in pages):
        is_unclear = any(page.unread_within for page in pages)
        why = "its text is too unclear to be read" if is_unclear else "the picture shows no text"
        raise PageError("no_text", why)
    converted = lay_out(pages)
    if count > 1:
        return converted
    return replace(converted, html=converted.html.replace(' id="page=1"', "").replace("<hr>", ""))


def picture_html(data: bytes, crop: Crop = UNCROPPED) -> str:
    """Return the text of a picture within an article as HTML, or "" for an icon or a photograph.

    Raises `PageError` if the picture is damaged, too large, or in a format that is not read.
    """
    image = _open(data)
    return "" if _is_icon(image) else lay_out_picture(_recognise(image, 1, crop, may_be_photo=True))


def _open(data: bytes) -> Any:
    """Return a picture whose pixels are not decoded yet."""
    from PIL import Image

    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Our own limit of pixels is lower than Pillow's.
            return Image.open(BytesIO(data), formats=formats)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError):
        why = f"it is damaged, or no picture in one of these formats: {', '.join(formats)}"
        raise PageError("damaged", why) from None


def _is_icon(image: Any) -> bool:
    return bool(max(image.size) <= _ICON_SIDE or min(image.size) < _LEAST_SIDE)


def _too_many_pixels() -> PageError:
    return PageError("too_large", f"it has over {MAX_PIXELS:,} pixels, the limit for a picture")


def _recognise(image: Any, number: int, crop: Crop = UNCROPPED, may_be_photo: bool = False) -> Page:
    from web_to_skill.convert.ocr.page import recognise_page

    if image.width * image.height > MAX_PIXELS:
        raise _too_many_pixels()
    try:
        pixels = crop.apply(_as_shown(image))
    except (OSError, SyntaxError, ValueError):  # Pillow raises each of these for broken data.
        raise PageError("damaged", "the picture is cut short or corrupt") from None
    if not pixels.size:
        return Page(number=number, box=Box(0, 0, 0, 0))
    return recognise_page(pixels, number, may_be_photo=may_be_photo)


def _as_shown(image: Any) -> Any:
    """Return the pixels in RGB, turned as the camera noted, with a background where it has none."""
    import numpy as np
    from PIL import Image, ImageOps, ImageStat

    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return np.asarray(image.convert("RGB"))
    image = image.convert("RGBA")
    opacity = image.getchannel("A")
    # Light text with no background of its own is meant for a dark page.
    shown = ImageStat.Stat(image.convert("L"), opacity)
    is_light = 0 < shown.count[0] < 0.5 * image.width * image.height and shown.mean[0] > 200
    background = Image.new("RGB", image.size, "black" if is_light else "white")
    background.paste(image, mask=opacity)
    return np.asarray(background)
