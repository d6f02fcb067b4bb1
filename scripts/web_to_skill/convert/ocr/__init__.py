"""Text recognition (OCR) for scans and pictures. It needs the extra `ocr`.

`pictures` and `scans` have the entry points. `models` runs the two neural networks. `straighten`,
`rules`, `words`, `upright`, `last_character` and `strikes` find what a picture shows, and `page`
makes of that a page for `convert.pdf`.
"""

import re
from functools import cache
from importlib.util import find_spec

from web_to_skill.model.document import Document

_LOGO_ICON_OR_DRAWING = re.compile(
    r"(?<![a-z])(?:logo|icon|favicon|avatar|badge|emoji)s?(?![a-z])|\.(?:svg|ico)$", re.I
)


@cache
def is_installed() -> bool:
    """Return whether the extra `ocr` is installed. This imports none of it."""
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def recognition(read_images: bool) -> int:
    """Return how much is recognised: 0 for nothing, 1 for scans, 2 for all pictures too."""
    return 0 if not is_installed() else 2 if read_images else 1


def would_read_more(old: Document, read_images: bool) -> bool:
    """Return whether recognition could now read a part of a file that its old copy lacks."""
    now = recognition(read_images)
    if not old.is_file or old.evidence.recognition >= now:
        return False
    kinds = {"scanned_page", "unmapped_font"} | ({"picture"} if read_images else set())
    return any(part.kind in kinds for part in old.article.unread)


def may_hold_text(file_name: str) -> bool:
    """Return whether a picture is worth recognising, as far as its name tells.

    >>> [may_hold_text(name) for name in ("prices.png", "640", "logo@2x.png", "chart.svg")]
    [True, True, False, False]
    """
    return not _LOGO_ICON_OR_DRAWING.search(file_name)
