"""Tie the owner's corrections to a skill's pages, and say when a tie needs the owner's eye."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from web_to_skill.model.unread import shorten
from web_to_skill.runtime.search.index import Correction, Index
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.checking.expected import PageFinder, page_of
from web_to_skill.skill.corrections_file import parse, parse_file

Records = Mapping[str, Mapping[str, Any]]
"""What the record of a crawl says of each page, by its URL, in the order of the index."""


class _LinkedPages:
    """Finds the pages that a link names, also by an address from which they have moved."""

    def __init__(self, records: Records) -> None:
        self._numbers = {
            alias: number
            for number, record in enumerate(records.values())
            for alias in record.get("aliases", ())
        }
        self._numbers |= {url: number for number, url in enumerate(records)}
        self._find = PageFinder(self._numbers)

    def __call__(self, link: str) -> list[int]:
        urls = self._find(re.sub(r"^(\.\./)+", "", link)) or self._find(link.partition("?")[0])
        return sorted({self._numbers[url] for url in urls})


def for_index(file_text: str, records: Records) -> Iterator[Correction]:
    """Yield the corrections as the index stores them. `records` is not read before the first."""
    if not (written := parse(file_text)):
        return
    linked, urls = _LinkedPages(records), list(records)
    for number, each in enumerate(written, 1):
        pages = [(n, urls[n], _anchor(link)) for link in each.links for n in linked(link)]
        yield Correction(f"correction:{number}", each.title, each.text, pages)


def _anchor(link: str) -> str:
    return unquote(re.sub("^(#|[?&]id=)", "", link.removeprefix(page_of(link))))


def warnings(new: SkillZip, old: SkillZip | None = None) -> list[str]:
    """Return a sentence for each corrected page that changed or went, and for each stray link.

    A new introduction gets one too, since its owner may have meant it as a correction.
    `old` is the skill before an update. It must have been loaded before its file was replaced.
    """
    introduction, written = parse_file(new.recipe.corrections)
    if not written:
        return []
    linked, urls = _LinkedPages(new.record["pages"]), list(new.record["pages"])
    was_linked = _LinkedPages(old.record["pages"] if old else {})
    old_urls = list(old.record["pages"]) if old else []
    # A correction that is new in this update was written for the page as it is now.
    old_introduction, earlier = parse_file(old.recipe.corrections if old else "")
    hosts = set(map(_host, urls))
    found = []
    if introduction not in ("", old_introduction):
        found.append(
            f'The corrections file starts with "{shorten(introduction)}". That is taken as an '
            "introduction, which no agent sees. If it is a correction, put a ## heading above it."
        )
    for each in written:
        name = f'The correction "{each.title}"'
        has_page = any(map(linked, each.links))
        for link in each.links:
            now = [urls[number] for number in linked(link)]
            before = [old_urls[number] for number in was_linked(link)]
            if not now and before:
                found.append(f"{name} is for {before[0]}, which has gone. Change or remove it.")
            elif not now and _may_mean_a_page(link, hosts, has_page):
                found.append(
                    f"{name} links to {link}, which is no page of this skill. "
                    "If it is meant to correct a page, check that the address still exists."
                )
            elif old and before and each in earlier:
                found += [
                    f"{name} is for {url}, which has changed. Check that it is still needed."
                    for url in now
                    if _text(new.index, url)
                    != _text(old.index, url if url in before else before[0])
                ]
    return list(dict.fromkeys(found))


def _may_mean_a_page(link: str, hosts: set[str], has_page: bool) -> bool:
    """Return whether a link that names no page may be a mistake, and not a link to elsewhere."""
    if link.startswith(("mailto:", "tel:", "#")):
        return False
    return not has_page or not _host(link) or _host(link) in hosts


def _host(url: str) -> str:
    return url.partition("://")[2].partition("/")[0].lower()


def _text(index: Index, url: str) -> str:
    page = index.page(url)
    return page.markdown if page else ""
