"""Tell the pictures that may hold information from logos, icons and backgrounds."""

from collections import Counter

from web_to_skill.convert.pdf.records import Box, Page

_LEAST_SIDE = 36  # Half an inch.
_LEAST_AREA = 90 * 90
_MOST_PICTURES = 500  # More than this on one page are the tiles of one picture.
_BACKGROUND_LINES = 2


def whole_pictures(pictures: list[Box], paper: Box) -> list[Box]:
    """Return what shows of each picture. Printer drivers cut a large one into strips."""
    pictures = [
        Box(*map(max, box[:2], paper[:2]), *map(min, box[2:], paper[2:]))
        for box in pictures
        if box.overlaps(paper)
    ]
    if len(pictures) > _MOST_PICTURES:
        return [Box.around(pictures)]
    joined: list[Box] = []
    for box in pictures:
        last = joined[-1] if joined else None
        if (
            last
            and max(abs(last.x0 - box.x0), abs(last.x1 - box.x1)) < 1
            and box.top < last.bottom + 1
            and last.top < box.bottom + 1
        ):
            joined[-1] = Box.around([last, box])
        else:
            joined.append(box)
    return joined


def is_large(picture: Box) -> bool:
    """Return whether a picture is larger than a logo or an icon."""
    return min(picture.width, picture.height) >= _LEAST_SIDE and picture.area >= _LEAST_AREA


def drop_decorations(pages: list[Page]) -> None:
    """Remove the pictures that are behind text, or at one place on most pages."""
    places = Counter(_place(box) for page in pages for box in set(page.pictures))
    for page in pages:
        page.pictures = [
            box
            for box in page.pictures
            if not _is_background(box, page)
            # A slide deck may have a large screenshot at the same place on every page.
            and (places[_place(box)] <= max(2, len(pages) / 2) or box.area > 0.15 * page.box.area)
        ]


def _place(box: Box) -> tuple[int, ...]:
    return tuple(map(round, box))


def _is_background(picture: Box, page: Page) -> bool:
    lines_on_it = sum(picture.holds(*line.words[0].middle) for line in page.lines)
    return lines_on_it >= _BACKGROUND_LINES
