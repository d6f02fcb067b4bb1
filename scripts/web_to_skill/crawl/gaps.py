"""What the saved pages point to or show that the skill will not be able to answer from."""

from __future__ import annotations

import html
import re

from web_to_skill.formats.page import Page
from web_to_skill.formats.url_list import Discovery
from web_to_skill.net import links, urls

_HREF = re.compile(r' href="(http[^"#]*(?:#[/!][^"]*)?)')
_NOT_PROSE = re.compile(r"!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|^#+ .*|\W", re.MULTILINE)
_THIN_LETTERS, _CAPTION_LETTERS = 50, 20


class Gaps:
    def __init__(self, listed: list[str], discovery: Discovery) -> None:
        self._discovery = discovery
        self._known = {*listed, *discovery.passed_over}
        self._scopes = discovery.scopes or _common_folders(listed)
        self._hrefs: set[str] = set()
        self._thin: list[str] = []
        self._image_only: list[str] = []
        self._incomplete: list[str] = []

    def look_at(self, page: Page) -> None:
        self._known.add(page.url)
        self._hrefs.update(_HREF.findall(page.article.html))
        if page.evidence.incomplete:
            self._incomplete.append(page.url)
        markdown = page.article.markdown
        if len(markdown) < 1500 or markdown.startswith("![") or "\n![" in markdown[:500]:
            letters = len(_NOT_PROSE.sub("", markdown).encode())  # Chinese says more a character.
            if "<img" in page.article.html and letters < _CAPTION_LETTERS:
                self._image_only.append(page.url)
            elif letters < _THIN_LETTERS:
                self._thin.append(page.url)

    def found(self) -> dict[str, list[str]]:
        # Parsing every link to the rest of the web would take longer than all else here.
        hosts = {re.escape(urls.host(scope)) for scope in self._scopes}
        matters = re.compile("|".join(["pdf|%|[^ -~]", *hosts]), re.I)
        hrefs = map(html.unescape, filter(matters.search, self._hrefs))
        linked = sorted(set(filter(None, map(urls.page_url, hrefs))))
        known = set(map(links.loose_key, self._known))
        unlisted = [
            url
            for url in linked
            if links.under(url, self._scopes)
            and links.loose_key(url) not in known
            and links.may_be_page(url)
            and not links.under(url, self._discovery.mirrors)
            and not links.excluded(url, self._discovery.exclude)
        ]
        pdfs = list(filter(links.is_pdf, linked))
        return {
            "unlisted": unlisted,
            "thin": self._thin,
            "image_only": self._image_only,
            "incomplete": self._incomplete,
            "pdfs": pdfs,
        }


def _common_folders(listed: list[str]) -> list[str]:
    """For a list that nobody discovered: on each site, the deepest folder with all its pages."""
    folders: dict[str, str] = {}
    for url in listed:
        folder = folders.get(urls.origin(url), links.location(url).rpartition("/")[0] + "/")
        while not links.under(url, [folder]):
            folder = folder[: folder.rindex("/", 0, -1) + 1]
        folders[urls.origin(url)] = folder
    return list(folders.values())
