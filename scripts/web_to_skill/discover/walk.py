"""Finding the pages of one entry URL."""

from __future__ import annotations

import asyncio
import re
from collections import deque
from collections.abc import AsyncGenerator, Collection
from contextlib import aclosing

from web_to_skill import limits
from web_to_skill.discover.contents import table_of_contents
from web_to_skill.discover.frontier import Frontier
from web_to_skill.discover.listings import Listings
from web_to_skill.discover.places import Places
from web_to_skill.discover.scope import scope_of
from web_to_skill.discover.traps import Traps
from web_to_skill.discover.visitor import Visitor
from web_to_skill.errors import Failure, PageError
from web_to_skill.formats.page import Outcome, Page
from web_to_skill.net import links, urls
from web_to_skill.net.folder import Folder
from web_to_skill.pages.twins import Twins

_SAMPLED, _ALWAYS_READ = 10, 40
# Such a link never led to a page. Any other fault stays in the list, for the crawl to report.
_NO_PAGE = frozenset({"not_found", "not_page", "robots", "address"})
_TOOL_PAGE = re.compile(r"/search(\.\w+|/)?$")
# Every heading or term of the site again, as one list of links.
_WHOLE_BOOK = re.compile(r"/(contents|bookindex|index-all|toc)(\.html|/)$")
_WHOLE_BOOK_CHARS = 200_000


class Walk:
    """What it has found so far stays in `pages`, whenever it is stopped."""

    def __init__(self, visitor: Visitor, exclude: Collection[str], folder: Folder | None) -> None:
        self.places = Places()
        self.frontier: Frontier | None = None
        self._contents: list[str] = []
        self._visitor, self._exclude, self._folder = visitor, exclude, folder
        self._twins, self._traps = Twins(same_bytes=True), Traps()
        self._visited: set[str] = set()

    @property
    def pages(self) -> list[str]:
        return list(self.frontier.pages.values()) if self.frontier else self._contents

    async def run(self, entry: str) -> None:
        try:
            plain = await self._visitor.open(entry)
            client, log = self._visitor.reader.client, self._visitor.log
            if places := await table_of_contents(plain, client, log):
                self.places.known |= {urls.page_key(url): place for url, place in places.items()}
                self._contents = [url for url in places if not links.excluded(url, self._exclude)]
                await self._visitor.finish(plain)
                return
            # The browser starts on the entry while the site is asked for its lists.
            listing = asyncio.create_task(self._listed(plain.url))
            try:
                page = await self._visitor.finish(plain)
                if isinstance(page, PageError):
                    raise page
                listed = await listing
            finally:
                listing.cancel()
        except PageError as error:
            raise Failure(f"{entry} cannot be read: {error}. {error.advice}") from None
        if urls.origin(page.url) != urls.origin(plain.url):
            listed = await self._listed(page.url)
        await self._follow(page, listed)

    async def _listed(self, entry: str) -> list[str]:
        if self._folder:
            return self._folder.pages()
        listings = Listings(self._visitor.reader.client, entry, self._visitor.log)
        try:
            await asyncio.wait_for(listings.gather(), limits.DISCOVERY_SECONDS / 3)
        except asyncio.TimeoutError:
            listings.faults += 1
        self._visitor.faults += listings.faults
        return list(listings.pages)

    async def _follow(self, entry: Page, listed: list[str]) -> None:
        menu = self.places.start(entry)
        scope = scope_of(entry.url, [*entry.links, *listed], menu, entry.links)
        scope = self._folder.base_url if self._folder else scope
        self.frontier = frontier = Frontier(entry, scope, self._exclude)
        self._visitor.log.add("scope.set", entry=entry.url, scope=scope)
        if any(links.under(url, [scope]) for url in entry.script_links):
            self._visitor.render_each_folder(entry.url)
        frontier.add(frontier.new(menu))
        await self._visit(entry.url, entry)
        frontier.add(frontier.new(listed))
        if links.excluded(entry.url, self._exclude):
            frontier.drop(entry.url, "excluded")
        named = set(map(links.loose_key, listed))
        trusted = await self._trusts(named)
        while True:
            if trusted:
                frontier.unread = deque(
                    u for u in frontier.unread if links.loose_key(u) not in named
                )
            async with aclosing(self._read(frontier.unread)) as outcomes:
                async for url, outcome in outcomes:
                    await self._visit(url, outcome)
            if frontier.suspects:
                await self._judge_suspects()
            else:
                frontier.add_markdown()
                if not frontier.unread:
                    return

    def _read(self, queue: deque[str]) -> AsyncGenerator[tuple[str, Outcome], None]:
        return self._visitor.read(queue, lambda: len(self.pages))

    async def _trusts(self, named: set[str]) -> bool:
        """Whether pages spread over the site's list link to nothing in scope that it lacks."""
        assert self.frontier
        frontier = self.frontier

        def complete() -> bool:
            others = (url for url in frontier.pages.values() if url not in self._visited)
            return all(links.loose_key(url) in named for url in others)

        unread = list(frontier.unread)
        if self._folder or len(unread) < _ALWAYS_READ or not complete():
            return False
        sample = {unread[(len(unread) - 1) * n // (_SAMPLED - 1)]: None for n in range(_SAMPLED)}
        frontier.unread = deque(url for url in unread if url not in sample)
        dead = 0
        async with aclosing(self._read(deque(sample))) as outcomes:
            async for url, outcome in outcomes:
                dead += isinstance(outcome, PageError)
                await self._visit(url, outcome)
        trusted = complete() and dead <= 1
        self._visitor.log.add("listing.trusted" if trusted else "listing.incomplete")
        return trusted

    async def _judge_suspects(self) -> None:
        """Read one page of each folder that sounds like a language or version, and decide."""
        assert self.frontier
        frontier = self.frontier
        suspects, ours = dict(frontier.suspects), set(frontier.pages)
        frontier.suspects.clear()
        probes = {found[0]: folder for folder, found in suspects.items()}
        async with aclosing(self._read(deque(probes))) as outcomes:
            async for url, outcome in outcomes:
                folder, page = probes[url], outcome if isinstance(outcome, Page) else None
                heard = (*suspects[folder], *(page.links if page else ()))
                inside = [link for link in heard if links.under(link, [folder])]
                if frontier.mirrors.judge(folder, inside, page.article.lang if page else "", ours):
                    self._visitor.log.add("scope.mirror", folder=folder)
                else:
                    frontier.add(suspects[folder])

    async def _visit(self, url: str, page: Outcome) -> None:
        assert self.frontier
        frontier = self.frontier
        if url in self._visited:
            return
        self._visited.add(url)
        if isinstance(page, PageError):
            self._visitor.log.fault("page.unread", url, page)
            self._visitor.faults += page.passing
            if page.reason in _NO_PAGE:
                frontier.drop(url, page.reason)
            return
        if why := self._no_page_of_ours(url, page):
            frontier.drop(url, why)
            if why == "elsewhere":
                return
        else:
            frontier.arrived(url, page.url)
            self._visited.add(page.url)
            self.places.moved(url, page.url)
        frontier.note_translations(page)
        new = frontier.new(page.links)
        if url != frontier.entry and not set(new).isdisjoint(page.script_links):
            self._visitor.render_all()
        joined = frontier.add(self._traps.worth_following(url, page, new))
        if not why and self.places.may_learn(page, joined, frontier.pages):
            await self._visitor.reader.loader.work(lambda: self.places.learn(page))

    def _no_page_of_ours(self, url: str, page: Page) -> str:
        assert self.frontier
        frontier = self.frontier
        if page.url != url:
            folder = frontier.mirrors.suspect(page.url)
            outside = not links.under(page.url, [frontier.scope]) or not links.may_be_page(page.url)
            if outside or (folder and frontier.mirrors.verdicts.get(folder)):
                return "elsewhere"
            if links.excluded(page.url, self._exclude):
                return "excluded"
        if page.hollow:
            return "empty"
        if self._twins.original(url, self._twins.signs(page)) != url:
            return "alias"
        is_tool = _TOOL_PAGE.search(url) and len(page.article.markdown) < 400
        is_rerun = _WHOLE_BOOK.search(url) and len(page.article.markdown) > _WHOLE_BOOK_CHARS
        if url != frontier.entry and (is_tool or is_rerun or url == f"{frontier.scope}print.html"):
            return "not_page"
        return ""
