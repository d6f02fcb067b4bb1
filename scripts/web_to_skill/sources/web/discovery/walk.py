"""Finding the pages of one entry URL."""

from __future__ import annotations

from collections import deque
from collections.abc import AsyncGenerator, Collection
from contextlib import aclosing

from web_to_skill.corpus.article_links import reason_for_download
from web_to_skill.corpus.notices import NoticeFinder, PageText
from web_to_skill.model.discovery import FROM_FOLDER, Discovery, Scope, Skip
from web_to_skill.model.document import Document, Outcome
from web_to_skill.model.recipe import Source
from web_to_skill.net import links
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.web.discovery.entry import Entry, Start
from web_to_skill.sources.web.discovery.frontier import Frontier
from web_to_skill.sources.web.discovery.lookalikes import is_source_listing
from web_to_skill.sources.web.discovery.page_filter import PageFilter
from web_to_skill.sources.web.discovery.places import Places
from web_to_skill.sources.web.discovery.plain_addresses import PlainAddresses
from web_to_skill.sources.web.discovery.rebuild import Rebuild
from web_to_skill.sources.web.discovery.scope import (
    is_section_beside,
    neighbours,
    own_folder,
    scope_of,
)
from web_to_skill.sources.web.discovery.traps import TrapDetector
from web_to_skill.sources.web.discovery.visitor import DiscoveryReader

_SAMPLED, _ALWAYS_READ = 10, 40
_MOST_NEIGHBOURS = 20
# Such a link is not asked for again. Any other fault stays in the list, for the crawl to report.
_NO_PAGE = frozenset({Skip.NOT_FOUND, Skip.ROBOTS, Skip.ADDRESS, Skip.ACTION})


def _is_search_index(listing: str) -> bool:
    return not (listing.endswith(("xml", "txt", "gz", FROM_FOLDER)) or "sitemap" in listing)


class SiteWalk:
    """Follows one entry's links. If it is stopped, `pages` has what it found until then."""

    frontier: Frontier  # Set once the entry has been read, unless its platform lists its pages.

    def __init__(self, visitor: DiscoveryReader, source: Source, notes: Discovery) -> None:
        self.places = Places()
        self._found: dict[str, str] = {}
        self._visitor, self._notes, self._exclude = visitor, notes, source.exclude
        self._base_url = source.base_url
        self._reads_folder = bool(source.folder)
        self._entry = Entry(visitor, source, notes, self.places)
        self._filter, self._traps = PageFilter(source.exclude, visitor.store.get), TrapDetector()
        self._notices = NoticeFinder()
        self._plain_addresses = PlainAddresses()
        self._visited: set[str] = set()
        self._failed: list[str] = []

    @property
    def pages(self) -> list[str]:
        """Addresses that all gave one notice are no aliases, so the crawl is to report each."""
        found = (*self._entry.pages, *self._found.values(), *sorted(self._notices.found()))
        return list(dict.fromkeys(found))

    def resume(self, scope: Scope, listed: Collection[str]) -> None:
        """Take up a finished discovery, to follow the links that only the crawl gets to see."""
        self._set_scope(scope)
        self.frontier.restore(listed)
        self._visited.update(listed)
        self.places.restore(self._notes, listed)

    def _set_scope(self, scope: Scope) -> None:
        self.frontier = Frontier(
            scope, self._notes, self._exclude, self._visitor.reader.client.is_listed
        )
        self._found, self._notices = self.frontier.pages, NoticeFinder([scope.entry])

    async def run(self, entry: str, rebuild: Rebuild) -> None:
        if start := await self._entry.open(entry):
            await self._follow(start, rebuild)

    async def _follow(self, start: Start, rebuild: Rebuild) -> None:
        """Work out the entry's scope, and then find the pages in it."""
        entry, platform = start.page, start.platform
        # A page keeps the spelling by which the site links to it, which may not be its file's.
        listed = {
            name: [rebuild.unchanged.get(links.loose_key(url), url) for url in found]
            for name, found in start.listed.items()
        }
        named = [url for found in listed.values() for url in found]
        self._visitor.reader.client.add_listed(named)
        menu = self.places.start(entry)
        base_url = self._base_url if links.under(entry.url, [self._base_url]) else ""
        folder = base_url or scope_of(entry.url, [*entry.links, *named], menu, entry.links)
        scope = Scope(entry.url, entry.article.lang, folder, {})
        self._notes.add_scope(scope)
        self._filter.part = entry.part
        if platform and platform.also_in_scope and entry.part:
            scope.also.extend(platform.also_in_scope(entry.url))
        elif not base_url:
            await self._look_beside(entry, scope)
        self._set_scope(scope)
        frontier = self.frontier
        self._visitor.log.add("scope.set", entry=entry.url, scope=folder)
        if any(links.under(url, [folder]) for url in entry.script_links):
            self._visitor.reader.render_policy.render_each_section(entry)
        frontier.note(entry)
        frontier.add(frontier.new(menu, entry.url), vouched=True)
        await self._visit(entry.url, entry)
        if links.excluded(entry.url, self._exclude):
            frontier.drop(entry.url, Skip.EXCLUDED)
        await self._read_listed(entry.url, listed, rebuild)

    async def _read_listed(
        self, entry: str, listed: dict[str, list[str]], rebuild: Rebuild
    ) -> None:
        """Read the pages found so far, except those of a trusted list, which the crawl reads."""
        # A search index is in no reading order and names no places, so links are followed first.
        indexes = {name: found for name, found in listed.items() if _is_search_index(name)}
        for_people = {name: found for name, found in listed.items() if name not in indexes}
        self._add_listed(for_people)
        for url in rebuild.long_indexes:
            self.frontier.drop(url, Skip.NOT_PAGE)
        keys = {links.loose_key(url) for found in for_people.values() for url in found}
        unread = {*rebuild.unchanged, *map(links.loose_key, rebuild.long_indexes)}
        left_to_crawl = keys if await self._trusts(keys) else unread
        await self.read_on(left_to_crawl)
        has_failed = self._notes.skipped(Skip.UNREAD_LISTING)
        self._add_listed(indexes | (await self._entry.listed(entry) if has_failed else {}))
        await self.read_on(left_to_crawl)

    def _add_listed(self, listed: dict[str, list[str]]) -> None:
        for listing, found in listed.items():
            self._visitor.reader.client.add_listed(found)
            self.frontier.add(self.frontier.new(found, listing), vouched=listing != FROM_FOLDER)
            if listing == FROM_FOLDER:
                self._notes.note_in_folder(found)
            else:
                self._notes.note_listed_by_site(filter(self.frontier.covers, found))

    async def _look_beside(self, entry: Document, scope: Scope) -> None:
        """Add to the scope the neighbouring folders that are sections of the same manual."""
        beside = neighbours(scope.folder, entry.links)
        if scope.folder != own_folder(entry.url):
            probes = {url: folder for folder, url in list(beside.items())[:_MOST_NEIGHBOURS]}
            async with self._read(deque(probes)) as outcomes:
                async for url, page in outcomes:
                    if isinstance(page, Document) and is_section_beside(entry, probes[url], page):
                        scope.also.append(probes[url])
        for folder in beside.keys() - scope.also:
            self._notes.skip(folder, Skip.OUTSIDE, entry.url)
            self._notes.note_target(folder, beside[folder])

    async def read_on(self, left_to_crawl: Collection[str] = ()) -> None:
        """Read until no link leads to a new page. What failed is asked for once more at the end."""
        frontier = self.frontier
        while True:
            unread = (url for url in frontier.unread if links.loose_key(url) not in left_to_crawl)
            frontier.unread = deque(unread)
            await self._visit_all(frontier.unread)
            if frontier.suspects:
                await self._judge_suspects()
                continue
            if probes := frontier.lookalikes.probes():
                async with self._read(deque(probes)) as outcomes:
                    async for url, outcome in outcomes:
                        frontier.add(frontier.lookalikes.judge(url, outcome), vouched=True)
                continue
            frontier.add_markdown()
            if not frontier.unread and self._failed:
                self._visited.difference_update(self._failed)
                await self._visit_all(deque(self._failed), again=True)
                self._failed.clear()
            elif not frontier.unread:
                frontier.skip_downloads()
                await self._use_plain_addresses()
                return

    async def _use_plain_addresses(self) -> None:
        """List a page without its query, where the plain address gives the same page."""
        frontier, moves = self.frontier, {}
        known = [*self._notes.skipped(Skip.ALIAS), *frontier.pages.values()]
        candidates = self._plain_addresses.to_compare(known)
        async with self._read(deque(filter(frontier.wants, candidates))) as outcomes:
            async for url, page in outcomes:
                if isinstance(page, PageError) or "?" in page.url or not frontier.wants(page.url):
                    continue
                if with_query := self._plain_addresses.same_as(page, candidates[url]):
                    moves[with_query] = page.url
                    self.places.moved(with_query, page.url)
                    self._visited.add(page.url)
        frontier.move(moves)

    def _read(
        self, queue: deque[str], again: bool = False
    ) -> aclosing[AsyncGenerator[tuple[str, Outcome], None]]:
        return aclosing(self._visitor.read(queue, lambda: len(self._found), again))

    async def _visit_all(self, queue: deque[str], again: bool = False) -> int:
        """Visit every queued page, and return how many failed."""
        failed = 0
        async with self._read(queue, again) as outcomes:
            async for url, outcome in outcomes:
                failed += isinstance(outcome, PageError)
                await self._visit(url, outcome)
        return failed

    async def _trusts(self, named: set[str]) -> bool:
        """Return whether a sample of the listed pages links to nothing that the list lacks."""
        frontier = self.frontier

        def complete() -> bool:
            others = (url for url in frontier.pages.values() if url not in self._visited)
            return all(
                links.loose_key(url) in named or links.is_readable_file(url) for url in others
            )

        unread = list(frontier.unread)
        if self._reads_folder or len(unread) < _ALWAYS_READ or not complete():
            return False
        sample = {unread[(len(unread) - 1) * n // (_SAMPLED - 1)]: None for n in range(_SAMPLED)}
        frontier.unread = deque(url for url in unread if url not in sample)
        trusted = await self._visit_all(deque(sample)) <= 1 and complete()
        self._visitor.log.add("listing.trusted" if trusted else "listing.incomplete")
        return trusted

    async def _judge_suspects(self) -> None:
        """Read one page of each folder that sounds like a language or version, and decide."""
        frontier = self.frontier
        suspects, ours = dict(frontier.suspects), set(frontier.pages)
        frontier.suspects.clear()
        probes = {found[0]: folder for folder, found in suspects.items()}
        async with self._read(deque(probes)) as outcomes:
            async for url, outcome in outcomes:
                folder, page = probes[url], outcome if isinstance(outcome, Document) else None
                heard = (*suspects[folder], *(page.links if page else ()))
                inside = [link for link in heard if links.under(link, [folder])]
                if frontier.mirrors.judge(folder, inside, page.article.lang if page else "", ours):
                    self._visitor.log.add("scope.mirror", folder=folder)
                    self._notes.skip(folder, Skip.TRANSLATION, self._notes.linked_from(url))
                    self._notes.note_target(folder, url)
                else:
                    frontier.add(suspects[folder])

    async def _visit(self, url: str, page: Outcome) -> None:
        """Keep or drop one page by its outcome, and follow its links."""
        frontier = self.frontier
        if url in self._visited:
            return
        self._visited.add(url)
        if isinstance(page, PageError):
            self._visitor.log.fault("page.unread", url, page)
            if page.reason == Skip.NOT_PAGE:
                frontier.drop(url, reason_for_download(url, page.detail))
            elif page.reason in _NO_PAGE:
                frontier.drop(url, Skip(page.reason))
                self._notes.note_target(url, page.target)
            elif page.may_recover:
                self._failed.append(url)
            return
        if not page.has_no_article:
            self._notices.add(url, PageText.of(page))
        if why := self._filter.why_left_out(url, page, frontier):
            frontier.drop(url, why)
            if why is Skip.ELSEWHERE:
                self._notes.note_target(url, page.url)
            if why == Skip.ELSEWHERE or is_source_listing(page):
                return
        else:
            frontier.arrived(url, page.url)
            self._visited.add(page.url)
            self.places.moved(url, page.url)
        joined = self.follow_links(url, page)
        if why:
            return
        if not page.has_no_article:
            if url != frontier.entry:  # The user's own address stays as it is.
                self._plain_addresses.note(page)
            if self.places.may_learn(page, joined, frontier.pages):
                await self.learn_places(page)
        elif joined or url == frontier.entry:
            # A blank page that leads nowhere new is no hub: its article did not come.
            frontier.drop(page.url, Skip.LINKS_ONLY)

    def follow_links(self, url: str, page: Document) -> list[str]:
        """Take in a page's links, and return those that are new pages."""
        frontier = self.frontier
        frontier.note(page)
        new = frontier.new(page.links, page.url)
        if url != frontier.entry and not set(new).isdisjoint(page.script_links):
            self._visitor.reader.render_policy.renders_all = True
        endless = self._traps.endless(url, page, new)
        for link in sorted(endless):
            self._notes.skip(link, Skip.ENDLESS)
        return frontier.add(link for link in new if link not in endless)

    async def learn_places(self, page: Document) -> None:
        await self._visitor.reader.loader.work(lambda: self.places.learn(page))
