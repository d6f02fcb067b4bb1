"""Accounting for what the saved pages link to, and the skill does not hold."""

import html
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from web_to_skill.model.coverage import Problem
from web_to_skill.model.discovery import Discovery, Skip
from web_to_skill.model.document import Document
from web_to_skill.model.file_types import FILE_TYPES, HTML, SPEC, type_of
from web_to_skill.model.recipe import Source
from web_to_skill.net import actions, links, urls

_MOST_PAGES_OF_A_FOLDER = 5  # If more are linked, the folder is named in their place.
_DOCUMENT_SUFFIXES = [
    suffix
    for file_type in FILE_TYPES
    if file_type.is_download and file_type.group in ("read", "unread_document")
    for suffix in file_type.suffixes
]
_DOCUMENT_SUFFIX = re.compile("|".join(map(re.escape, _DOCUMENT_SUFFIXES)))
_NO_DOCUMENT_MEDIA = re.compile(r"\b(audio|video|font)/|xml\)|json|javascript|css|gzip|x-tar", re.I)


def reason_for_download(url: str, detail: str = "") -> Skip:
    """Return why an address that is a download is not read. `detail` may name its media type."""
    file_type = type_of(links.path_of(url))
    if file_type.group == "unread_document":
        return Skip.UNREAD_TYPE
    if file_type.group == "picture" or "(image/" in detail:
        return Skip.PICTURE
    is_known = file_type.group == "no_document" or file_type in (HTML, SPEC)
    is_download = detail.startswith("it is a download") and not _NO_DOCUMENT_MEDIA.search(detail)
    return Skip.UNKNOWN_TYPE if is_download and not is_known else Skip.NOT_PAGE


class ArticleLinks:
    """Collects the links of one source's pages as they are exported."""

    def __init__(self, source: Source, notes: Discovery, dead_links: Iterable[str]) -> None:
        self._source = source
        self._scope = [] if source.folder else notes.folders
        left_out = notes.skipped(Skip.OUTSIDE, Skip.TRANSLATION)
        self._named_folders = [url for url in left_out if url.endswith("/")]
        self._action_links: set[str] = set()
        self._list_folders = [] if source.entries else _common_folders(source.listed)
        self._hrefs: dict[str, str] = {}  # Each with a page that has it.
        self._dead = set(dead_links)
        self.pages_with_dead_link: defaultdict[str, list[str]] = defaultdict(list)

    def look_at(self, page: Document, earlier_links: Collection[str]) -> None:
        """Note a page's links. `earlier_links` are the dead ones that it had in the old skill."""
        self._hrefs |= dict.fromkeys(links.in_article(page.article.html), page.url)
        if self._scope and self._source.has_log_in:
            in_article = actions.action_links(page.article.html, page.url)
            self._action_links.update(page.action_links, in_article)
        # A page that was confirmed has not been parsed, so its links are as they were.
        for url in self._dead.intersection(page.links or earlier_links):
            self.pages_with_dead_link[url].append(page.url)

    def problems(self, known: Iterable[str]) -> Iterator[Problem]:
        """Yield the linked files, and the pages beyond the scope or list, that are not `known`."""
        # Parsing every link to the rest of the web would take longer than all else here.
        hosts = {urls.host(url) for url in self._source.addresses}
        seen, found = set(map(links.loose_key, known)), {}
        for href in (href for href in self._hrefs if _may_matter(href.lower(), hosts)):
            url, page = urls.page_url(html.unescape(href)), self._hrefs[href]
            if url and links.loose_key(url) not in seen and (reason := self._reason(url, page)):
                found[url] = Problem(url, "skipped", reason, "", page)
        return self._with_folders_for_pages(found[url] for url in sorted(found))

    def _with_folders_for_pages(self, problems: Iterable[Problem]) -> Iterator[Problem]:
        """Yield the problems, but only one for an outside folder that has many linked pages."""
        by_folder: defaultdict[str, dict[str, Problem]] = defaultdict(dict)
        for problem in problems:
            if problem.reason == "outside_page":
                pages = by_folder[self._outside_folder(problem.url)]
                pages.setdefault(links.loose_key(problem.url), problem)
            else:
                yield problem
        for folder, pages in by_folder.items():
            if folder and len(pages) > _MOST_PAGES_OF_A_FOLDER:
                first = next(iter(pages.values()))
                yield replace(first, url=folder, reason=Skip.OUTSIDE.value, target=first.url)
            else:
                yield from pages.values()

    def _outside_folder(self, url: str) -> str:
        """Return the widest folder that holds the page and none of the scope, or "" if none."""
        folder = f"{urls.origin(url)}/"
        for name in links.path_of(url).split("/")[1:-1]:
            if not self._holds_scope(folder := f"{folder}{name}/"):
                return folder
        return ""

    def _holds_scope(self, folder: str) -> bool:
        return any(own.startswith(folder) for own in self._scope)

    def _is_outside_page(self, url: str, page: str) -> bool:
        """Return whether it is a page of the same site beyond the scope, and not yet named."""
        if not (self._scope and urls.origin(url) == urls.origin(page) and links.may_be_page(url)):
            return False
        # A link up to the site's front page, or to the folder above, only shows the way back.
        leads_up = self._holds_scope(links.location(url).rstrip("/") + "/")
        is_named = links.under(url, [*self._scope, *self._named_folders])
        return not (leads_up or is_named or links.has_file_suffix(url))

    def _reason(self, url: str, page: str) -> str:
        """Return why a link's target is not in the skill, or "" if nobody would expect it there."""
        path = links.path_of(url)
        if links.under(url, self._list_folders) and links.may_be_page(url):
            reason = "unlisted"
        elif self._is_outside_page(url, page):
            reason = Skip.ACTION.value if url in self._action_links else "outside_page"
        elif not (reason := links.document_kind(url)):
            is_own = self._source.addresses and urls.origin(url) == urls.origin(page)
            if not (is_own and links.has_file_suffix(url)) or links.is_never_page(url):
                return ""
            may_hold_text = type_of(path).group in ("read", "unknown")
            reason = "other_file" if may_hold_text else reason_for_download(url).value
        return Skip.EXCLUDED.value if links.excluded(url, self._source.exclude) else reason


def _may_matter(href: str, own_hosts: Collection[str]) -> bool:
    """Return whether a link in lower case may lead to a document, or to one of the own hosts."""
    is_plain = href.isascii() and href.isprintable() and "%" not in href  # Or it may hide either.
    is_own = any(host in href for host in own_hosts)
    return not is_plain or is_own or bool(_DOCUMENT_SUFFIX.search(href))


def _common_folders(listed: list[str]) -> list[str]:
    """Return, for each site in a list, the deepest folder that holds all of its pages."""
    folders: dict[str, str] = {}
    for url in listed:
        folder = folders.get(urls.origin(url), links.location(url).rpartition("/")[0] + "/")
        while not links.under(url, [folder]):
            folder = folder[: folder.rindex("/", 0, -1) + 1]
        folders[urls.origin(url)] = folder
    return list(folders.values())
