"""Getting pages and files from a platform's API.

Discovery only lists such pages, which is quick even for a large wiki. The crawl then asks for
each text that it needs, so it can show progress, go on after an interruption, and fail one page.
"""

import asyncio
import re
import time
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import Any

from web_to_skill.corpus.store import Store
from web_to_skill.model.discovery import ApiPage
from web_to_skill.model.file_types import MARKDOWN, TEXT, type_of
from web_to_skill.net import links
from web_to_skill.net.client import Client
from web_to_skill.net.content import API_ARTICLE
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import Failure, PageError
from web_to_skill.runtime.messages import Response, digest
from web_to_skill.sources.platforms.platform import TocEntry, TocSource
from web_to_skill.sources.platforms.registry import by_name
from web_to_skill.sources.web.discovery.contents import saved_entry, table_of_contents

_BATCHES_KEPT = 2
# An update asks for each changed page alone, until so many in a row have turned out to be needed.
_NEEDED_IN_A_ROW = 50


class ApiArticles:
    """Gives the crawl the pages and files that come from a platform's API."""

    def __init__(self, client: Client, from_discovery: Store | None, is_update: bool) -> None:
        self._client, self._from_discovery = client, from_discovery
        self._started = time.monotonic()
        self._tables: dict[str, dict[str, TocEntry] | PageError] = {}
        self._batches: dict[str, Any] = {}
        self._lock = asyncio.Lock()
        self._needed_in_a_row = 0 if is_update else _NEEDED_IN_A_ROW
        self._unlisted: dict[str, set[str]] = {}  # By entry: patterns for what failed lists hold.
        self._known_names: dict[str, str] = {}

    async def is_unchanged(self, url: str, platform: str, entry: str, old_etag: str) -> bool:
        """Return whether the API still lists the version that an old copy was made from."""
        async with self._lock:
            etag = _etag(await self._find_entry(url, platform, entry))
        if is_same := bool(etag) and etag == old_etag:
            self._needed_in_a_row = 0
        return is_same

    async def get(self, url: str, platform: str, entry: str) -> Response:
        """Return a page or a file, as if the site had answered at its own address."""
        async with self._lock:
            item = await self._find_entry(url, platform, entry)
        try:
            return await self._response(url, item, platform, entry)
        except PageError as error:
            if error.status not in (401, 404):
                raise
            # A log-in that has just expired gets these. The next listing shows if the page is gone.
            why = (
                f"the {platform.title()} API lists it, but answered HTTP {error.status} for it. "
                "The token may have expired just now, or lack a scope"
            )
            raise PageError("server_error", why, retried=True) from None

    async def _response(self, url: str, item: TocEntry, platform: str, entry: str) -> Response:
        if item.is_file:
            response = await self._client.call_api(item.api_url)
            named = ("content-type", "content-disposition")
            headers = {name: response.headers[name] for name in named if name in response.headers}
            if (file_type := type_of(links.path_of(url))) in (MARKDOWN, TEXT):
                headers = {"content-type": file_type.media_type}  # It is a page, and no download.
            return Response(url, 200, headers | {"etag": _etag(item)}, response.body)
        if not item.html:
            item = await self._with_text(item, platform, entry)
        title = escape(item.title)
        html = (
            f'<!doctype html><html lang="{escape(item.lang)}"><title>{title}</title>'
            f"<main><h1>{title}</h1>{item.html}</main>"
        )
        headers = {"content-type": f"{API_ARTICLE}; charset=utf-8", "etag": _etag(item)}
        return Response(url, 200, headers, html.encode(errors="replace"))

    async def _with_text(self, item: TocEntry, platform: str, entry: str) -> TocEntry:
        """Return the entry with its text, which the platform's `read_page` asks for."""
        known = by_name(platform)
        assert known and known.read_page
        self._needed_in_a_row += 1
        if self._needed_in_a_row <= _NEEDED_IN_A_ROW:
            item = replace(item, batch_url="")

        async def get_json(url: str) -> Any:
            return await (self._batch(url) if url == item.batch_url else self._client.json(url))

        source = TocSource(
            entry, "", get_json, self._client.is_signed_in, known_names=self._known_names
        )
        return await known.read_page(source, item)

    async def _batch(self, url: str) -> Any:
        """Return an answer that many pages share, or None if it fails. One bad page can do that."""
        async with self._lock:
            if url not in self._batches:
                if len(self._batches) >= _BATCHES_KEPT:
                    del self._batches[next(iter(self._batches))]
                try:
                    self._batches[url] = await self._client.json(url)
                except PageError as error:
                    if error.reason == "rate_limited":
                        raise
                    self._batches[url] = None
            return self._batches[url]

    async def _find_entry(self, url: str, platform: str, entry: str) -> TocEntry:
        """Return a page's entry: as discovery saved it, or from a new listing if that is old."""
        max_age = limits.RESPONSE_AGE_SECONDS + time.monotonic() - self._started
        if self._from_discovery and (kept := saved_entry(self._from_discovery, url, max_age)):
            return kept
        if entry not in self._tables:
            self._tables[entry] = await self._list_again(platform, entry)
        if isinstance(table := self._tables[entry], PageError):
            raise table
        if url not in table and any(re.search(held, url) for held in self._unlisted[entry]):
            why = f"the {platform.title()} API did not give the list that it is in"
            raise PageError("server_error", why, retried=True)
        if url not in table or not table[url].is_from_api:
            raise PageError("not_found", f"the {platform.title()} API no longer lists it")
        return table[url]

    async def _list_again(self, platform: str, entry: str) -> dict[str, TocEntry] | PageError:
        """List the site once more. Return the error in place of a list that failed."""
        source = TocSource(entry, "", self._client.json, self._client.is_signed_in)
        why = "it did not answer"
        try:
            if table := await table_of_contents(by_name(platform), source, self._client):
                self._unlisted[entry] = set(source.unread_lists.values())
                return table
        except Failure as error:
            why = str(error)
        return PageError(
            "server_error", f"the {platform.title()} API gave no list: {why}", retried=True
        )


class ApiFiles:
    """Downloads the pictures and files that articles link to, through an API if need be."""

    def __init__(self, client: Client, lists: Iterable[ApiPage]) -> None:
        self._client = client
        self._routes = [
            (where.entry, *platform.file_by_api)
            for where in sorted(lists)
            if (platform := by_name(where.platform)) and platform.file_by_api
        ]

    def needs_api(self, url: str) -> bool:
        return any(pattern.search(url) for _, pattern, _ in self._routes)

    async def download(self, url: str) -> Response:
        """Return the file, as if its own address had answered."""
        for entry, pattern, find_route in self._routes:
            if pattern.search(url):
                source = TocSource(entry, "", self._client.json, self._client.is_signed_in)
                response = await self._client.call_api(await find_route(source, url))
                return replace(response, url=url)
        return await self._client.file(url)


def _etag(entry: TocEntry) -> str:
    """Return the entry's version in the form in which a skill stores a page's."""
    return f'"{digest(entry.version)}"' if entry.version else ""
