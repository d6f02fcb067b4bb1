"""Name the further places that may answer, without their text."""

from __future__ import annotations

from web_to_skill.runtime.search.chances import is_sure, passage_chances
from web_to_skill.runtime.search.hit import Hit
from web_to_skill.runtime.search.query import Question
from web_to_skill.runtime.search.results import to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

_MOST_PLACES = 10  # Together with the pages that are shown.
_NAME_CHARS = 80
# A query with a guessed answer seldom ranks the right page low, so fewer pages are named for it.
_LEAST_PAGE_CHANCE, _LEAST_WITH_GUESS, _LEAST_WHEN_SURE = 0.002, 0.02, 0.05
_LEAST_SECTION_CHANCE = 0.08  # For one more section of a page that is shown or named already.


def also(
    question: Question, hits: list[Hit], shown: Collection[Hit], room: int
) -> list[dict[str, str]]:
    """Return the likeliest pages and sections that are not `shown`, in `room` characters."""
    chances = passage_chances(hits)
    of_page: dict[int, float] = {}
    for hit, chance in chances.items():
        of_page[hit.page] = of_page.get(hit.page, 0) + chance
    pages, urls = {hit.page for hit in shown}, {hit.url() for hit in shown}
    least = _LEAST_WITH_GUESS if question.has_guess else _LEAST_PAGE_CHANCE
    if hits and is_sure(question, hits):
        least = _LEAST_WHEN_SURE
    else:  # A reader who is in doubt always gets a second page to try.
        least = min([least, *sorted(of_page.values())[-2:]])
    most = _MOST_PLACES - len(pages)
    further_pages, further_sections = [], []
    for hit in hits:
        if hit.page not in pages and of_page[hit.page] >= least:
            further_pages.append(hit)
        elif hit.url() not in urls and chances[hit] >= _LEAST_SECTION_CHANCE:
            further_sections.append(hit)
        pages.add(hit.page)
        urls.add(hit.url())
    further_pages.sort(key=lambda hit: -of_page[hit.page])
    named, quoted = [], {hit.page for hit in shown}
    for hit in (further_pages + further_sections)[: max(most, 0)]:
        room -= len(to_json(_pointer(hit, quoted))) + 1
        if room < 0:
            break
        named.append(hit)
    return [_pointer(hit, quoted) for hit in hits if hit in named]


def _pointer(hit: Hit, quoted: set[int]) -> dict[str, str]:
    """Return a hit's address and name. The results give the titles of the `quoted` pages."""
    heading = [mark[2] for mark in hit.trail[-1:]]
    names = dict.fromkeys(
        heading if heading and hit.page in quoted else [hit.entry.title, *heading]
    )
    size = _NAME_CHARS // len(names)
    section = " > ".join(name if len(name) <= size else f"{name[: size - 1]}…" for name in names)
    pointer = {"url": hit.url(), "section": section}
    return pointer | ({"source": hit.entry.source} if hit.entry.source else {})
