"""The queue of one entry's pages: which are known, unread or left out."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable

from web_to_skill.corpus.article_links import reason_for_download
from web_to_skill.model.discovery import Discovery, Scope, Skip
from web_to_skill.model.document import Document
from web_to_skill.net import links, urls
from web_to_skill.runtime import limits
from web_to_skill.sources.recipes.addresses import too_many_urls
from web_to_skill.sources.web.discovery.lookalikes import Lookalikes
from web_to_skill.sources.web.discovery.mirrors import Mirrors, switched_folder
from web_to_skill.sources.web.discovery.scope import on_site

_MARKDOWN = re.compile(r"\.mdx?$")


class Frontier:
    """Filters links into the queue, and notes who linked to each and why any was left out."""

    def __init__(
        self,
        scope: Scope,
        notes: Discovery,
        exclude: Collection[str],
        is_listed: Callable[[str], bool],
    ) -> None:
        """Start an empty queue. `is_listed` tells whether the site itself lists an address."""
        self._is_listed = is_listed
        self.entry, self.scope, self.lookalikes = scope.entry, scope, Lookalikes()
        self.mirrors = Mirrors(scope.entry, scope.lang, scope.folder)
        self.mirrors.verdicts = scope.mirrors
        self.pages = {urls.page_key(self.entry): self.entry}  # By key, in the order found.
        self.unread: deque[str] = deque()
        self.suspects: defaultdict[str, list[str]] = defaultdict(list)  # By doubtful folder.
        self._notes, self._exclude = notes, exclude
        self._heard = {self.entry}
        self._spellings: defaultdict[str, list[str]] = defaultdict(list)
        self._markdown: list[str] = []
        self._markdown_twins: set[str] = set()  # Files that some page names as its own Markdown.

    def restore(self, listed: Collection[str]) -> None:
        """Go on from a finished discovery."""
        self.pages |= {urls.page_key(url): url for url in listed}
        self._heard.update(listed, self._notes.skipped())

    def covers(self, url: str) -> bool:
        return links.under(url, self.scope.folders)

    def wants(self, url: str) -> bool:
        """Return whether an address is in scope, and not excluded."""
        return self.covers(url) and not links.excluded(url, self._exclude)

    def new(self, found: Iterable[str], linked_from: str) -> list[str]:
        """Return the links that are in scope and that have not been seen before."""
        fresh = [url for url in found if url not in self._heard]
        self._heard.update(fresh)
        in_scope = []
        for url in (on_site(url, self.entry) for url in fresh):
            is_file = links.is_own_file(url, self.entry)
            if not self.covers(url) and (folder := switched_folder(self.entry, url)):
                self._notes.skip(folder, Skip.TRANSLATION, linked_from)
                self._notes.note_target(folder, url)
            elif not (is_file or self.covers(url)):
                continue
            elif is_file or not (
                links.is_never_page(url) or links.loose_key(url) == f"{self.scope.folder}404"
            ):
                self._notes.note_link(url, linked_from)
                in_scope.append(url)
        return in_scope

    def add(self, found: Iterable[str], vouched: bool = False) -> list[str]:
        """Queue new links, and return those that were queued.

        A link into a folder that may be a translation waits until that folder is judged. So does
        one that looks like a download, unless a menu or a list has `vouched` for it.
        """
        joined = []
        for url in found:
            key = urls.page_key(url)
            if key in self.pages:
                self._spellings[key].append(url)
            elif links.excluded(url, self._exclude):
                self._notes.skip(url, Skip.EXCLUDED)
            elif self.mirrors.by_name(url, self.pages):
                self._notes.skip(url, Skip.TRANSLATION)
            elif folder := self.mirrors.suspect(url):
                if folder not in self.mirrors.verdicts:
                    self.suspects[folder].append(url)
            elif not vouched and links.is_zip(url) and self.lookalikes.holds(url):
                continue  # Most are programs, so a few are asked for first.
            elif links.is_readable_file(url):
                self.pages[key] = url  # It has no links to follow, so only the crawl reads it.
            elif not vouched and links.is_media(url):
                self._notes.skip(url, reason_for_download(url))
            elif not vouched and self.lookalikes.holds(url):
                continue
            elif _MARKDOWN.search(url) and "#" not in url:
                self._markdown.append(url)
            else:
                joined.append(self._join(url))
        return joined

    def skip_downloads(self) -> None:
        """Record the addresses that were held back, in groups whose samples were no pages."""
        for url in self.lookalikes.held():
            self._notes.skip(url, reason_for_download(url))

    def _join(self, url: str) -> str:
        if len(self.pages) >= limits.URL_COUNT:
            raise too_many_urls()
        self._notes.unskip([url])
        self.pages[urls.page_key(url)] = url
        self.unread.append(url)
        return url

    def add_markdown(self) -> None:
        """Take in the Markdown files that are not some known page's twin."""
        known = {links.loose_key(url) for url in self.pages.values()} if self._markdown else set()
        for url in self._markdown:
            if links.loose_key(url) in known or url in self._markdown_twins:
                self._notes.skip(url, Skip.ALIAS)
            else:
                known.add(links.loose_key(url))
                self._join(url)
        self._markdown.clear()

    def note(self, page: Document) -> None:
        """Take in what a page says of its links: which are no pages of this manual."""
        self._markdown_twins.add(page.markdown_twin)
        actions = [url for url in page.action_links if not self._is_listed(url)]
        for url in actions:
            if url not in self._heard and self.covers(url):
                self._notes.skip(url, Skip.ACTION, page.url)
        self._heard.update(actions)
        for url in page.translations:
            if not self.covers(url):
                self.new([url], page.url)
            elif folder := self.mirrors.suspect(url):
                self.mirrors.verdicts[folder] = True
                self.suspects.pop(folder, None)
                self._notes.skip(folder, Skip.TRANSLATION, page.url)
                self._notes.note_target(folder, url)

    def drop(self, url: str, why: Skip) -> None:
        """Leave a page out. Where it was not found, another spelling of it gets its turn."""
        key = urls.page_key(url)
        self.pages.pop(key, None)
        self._notes.skip(url, why, linked_from="")
        if why == Skip.NOT_FOUND and self._spellings[key]:
            self._join(self._spellings[key].pop(0))

    def arrived(self, url: str, final: str) -> None:
        """Record that `url` is the first address to have led to the page at `final`."""
        if urls.page_key(final) != urls.page_key(url):
            self.drop(url, Skip.ALIAS)
        self.pages[urls.page_key(final)] = final
        self._notes.note_link(final, self._notes.linked_from(url, ""))
        self._heard.add(final)

    def move(self, moves: dict[str, str]) -> None:
        """Give some pages a better address. Each keeps its place in the order."""
        if not moves:
            return
        found = [moves.get(url, url) for url in self.pages.values()]
        self.pages.clear()
        self.pages.update((urls.page_key(url), url) for url in found)
        for old, new in moves.items():
            self._notes.skip(old, Skip.ALIAS)
            self._notes.unskip([new])
            self._notes.note_link(new, self._notes.linked_from(old, ""))
            self._heard.add(new)
