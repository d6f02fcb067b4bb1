"""Recognising one page under a second address."""

from __future__ import annotations

import re

from web_to_skill.formats.page import Page
from web_to_skill.net import links


class Twins:
    """The same words alone make no twin: two products may well have the same page of limits."""

    def __init__(self, same_bytes: bool) -> None:
        """With `same_bytes`, a site that answers two paths with one file has one page there."""
        self._same_bytes = same_bytes
        self._first: dict[tuple[str, str], str] = {}

    def signs(self, page: Page) -> list[tuple[str, str]]:
        words = page.fingerprint
        addresses = (re.sub(r"\?[^#]*", "", url) for url in (page.url, page.canonical) if url)
        signs = [(page.url, ""), *((links.loose_key(url).lower(), words) for url in addresses)]
        return [*signs, (page.evidence.source.digest, words)] if self._same_bytes else signs

    def original(self, url: str, signs: list[tuple[str, str]]) -> str:
        """The first URL that gave the page with these signs: `url` itself, if it is new."""
        first = next((self._first[sign] for sign in signs if sign in self._first), url)
        self._first |= dict.fromkeys(signs, first)
        return first
