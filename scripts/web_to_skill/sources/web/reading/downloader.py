"""Downloading a page, or having the site confirm that the old copy is unchanged."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from web_to_skill.corpus.store import Store
from web_to_skill.model.document import Document, Evidence
from web_to_skill.net import urls
from web_to_skill.net.client import Client
from web_to_skill.runtime.browser.rendering import Rendering
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import ResourceVersion, Response
from web_to_skill.sources import reuse
from web_to_skill.sources.web.reading.confirm import Confirmer
from web_to_skill.sources.web.reading.loader import PageView
from web_to_skill.sources.web.reading.validators import Validators


@dataclass(frozen=True)
class Download:
    """A response that has not been converted yet."""

    response: Response
    retried: bool = False
    old: Evidence | None = None  # Of an earlier build, if all that it loaded is unchanged.
    plain: asyncio.Future[PageView] | None = None  # Its conversion, if that has begun.
    rendering: asyncio.Future[Rendering | None] | None = None  # Likewise.
    spare_time: bool = False  # The run is waiting for the network, so an audit is free.


class Downloader:
    """Requests pages, with conditions if there is an old copy."""

    def __init__(self, client: Client, store: Store) -> None:
        self._client, self._store, self.validators = client, store, Validators()
        self.confirmer = Confirmer(client, self.validators)
        self._turns = asyncio.Semaphore(client.policy.at_once)
        self._shell: Response | None = None
        # For the pages that a platform's API gives: how to ask for each.
        self.from_api: dict[str, Callable[[], Awaitable[Response]]] = {}

    async def download(
        self, url: str, old: Document | None = None, last_try: bool = False
    ) -> Download | Document:
        """Return the page's response, or the old copy if the site confirms it.

        A `last_try` is not retried.
        """
        if last_try:
            self._shell = None
        elif response := self._store.download(url):
            return Download(response)
        found = await self._download_unless_same(url, old, last_try)
        if isinstance(found, Download):
            self._store.put_download(url, found.response)
        return found

    async def _download_unless_same(
        self, url: str, old: Document | None, last_try: bool
    ) -> Download | Document:
        """Ask for the page with the old copy's ETag or date, and confirm all that it loaded."""
        known = old.evidence if old and reuse.is_comparable(old.evidence) else None
        if not (old and known) or self.confirmer.known_changed(known.loads):
            foreign = old.evidence if old and old.evidence.is_from_other_builder else None
            return replace(await self._download(url, {}, last_try), old=foreign)
        conditions = self.validators.conditions(known.source, "page")
        download = await self._download(url, conditions, last_try)
        if download.response.status != 304:
            self.validators.compare(known.source, ResourceVersion.of(download.response))
        same_bytes = reuse.has_same_bytes(known, download.response)
        try:
            same_loads = await self.confirmer.are_unchanged(known.loads)
        except PageError:
            if same_bytes:
                raise
            same_loads = False
        if same_bytes and same_loads:
            return old.confirmed()
        if download.response.status == 304:
            download = await self._download(url, {}, last_try)
        return replace(download, old=known if same_loads else None)

    async def _download(self, url: str, conditions: dict[str, str], last_try: bool) -> Download:
        """Request the page, and retry once unless this is the last try."""
        if last_try:
            return Download(await self.request(url, conditions), retried=True)
        tries = 0

        async def attempt() -> Response:
            nonlocal tries
            tries += 1
            return await self.request(url, conditions)

        return Download(await self._client.retrying(url, attempt), retried=tries > 1)

    async def request(self, url: str, conditions: dict[str, str] | None = None) -> Response:
        """Make one request for the page, unless an API or another hash route has given it."""
        if url in self.from_api:
            return await self.from_api[url]()
        # Every route of a hash-routed site is the same file.
        shell, address = self._shell, urls.without_fragment(url)
        if "#" in url and shell and urls.without_fragment(shell.url) == address:
            return replace(shell, url=url)
        async with self._turns:
            response = await self._client.page(url, conditions)
        if response.status == 304 and not conditions:
            raise PageError("http_error", "the server answered HTTP 304 unasked", 304)
        if response.status != 304 and ("#" in url or not shell):
            self._shell = response
        return response

    async def again(self, url: str) -> Response:
        """Request the page anew, even if another hash route has given its file."""
        self._shell = None
        return await self.request(url)
