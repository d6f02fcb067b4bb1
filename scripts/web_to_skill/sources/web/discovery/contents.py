"""Listing the pages of a site from its platform's table of contents."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from web_to_skill.corpus.store import Store
from web_to_skill.net import urls
from web_to_skill.net.client import Client
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.messages import Response
from web_to_skill.sources.platforms.platform import Platform, TocEntry, TocSource

_ANSWER, _ENTRY = "answer ", "entry "  # What our keys in the store start with.


async def table_of_contents(
    platform: Platform | None, source: TocSource, client: Client
) -> dict[str, TocEntry]:
    """Return the platform's pages, each by its URL; nothing if it has no such table."""
    if not (platform and platform.toc) or (contents := await platform.toc(source)) is None:
        return {}
    if source.is_signed_in and platform.check_log_in:
        await platform.check_log_in(replace(source, get_json=client.json))
    # The site wrote these addresses, so they must not make us ask another origin.
    entries = {
        url: item
        for item in contents
        if (url := urls.page_url(item.url))
        if urls.origin(item.api_url or url) == urls.origin(source.url)
    }
    if len(entries) < 2 and not any(item.is_from_api for item in entries.values()):
        raise Failure(
            f"The {platform.name.title()} table of contents at {source.url} gave {len(entries)} "
            "page, so the rest would be missing. Check that the book is public, or list its URLs."
        )
    return entries


def _save_json(store: Store, key: str, value: Any) -> None:
    store.put_download(key, Response(key, 200, {}, json.dumps(value).encode()))


def save_entry(store: Store, url: str, entry: TocEntry) -> None:
    """Save an entry for the crawl, which would otherwise have to list the site again."""
    _save_json(store, _ENTRY + url, vars(entry))


def saved_entry(store: Store, url: str, max_age: float) -> TocEntry | None:
    """Return the entry that `save_entry` saved, unless that is more than `max_age` seconds ago."""
    kept = store.download(_ENTRY + url, max_age)
    return TocEntry(**json.loads(kept.body)) if kept else None


class SavedAnswers:
    """Asks an API, and saves each answer, so that an interrupted listing goes on where it was."""

    def __init__(self, client: Client, store: Store, on_new_answer: Callable[[], None]) -> None:
        self._client, self._store, self._on_new_answer = client, store, on_new_answer
        self._keys: list[str] = []

    async def get_json(self, url: str) -> Any:
        self._keys.append(key := _ANSWER + url)
        if kept := self._store.download(key):
            return json.loads(kept.body)
        _save_json(self._store, key, answer := await self._client.json(url))
        self._on_new_answer()
        return answer

    def forget(self) -> None:
        """Delete the saved answers, so that the next listing starts from the beginning."""
        for key in self._keys:
            self._store.drop_download(key)
