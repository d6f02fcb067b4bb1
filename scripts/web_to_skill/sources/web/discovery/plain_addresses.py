"""Finding the plain address of a page that a link such as `/contact?plan=pro` led to."""

from collections.abc import Collection

from web_to_skill.model.document import Document
from web_to_skill.net import links, urls

_MOST_EXTRA_REQUESTS = 50


class PlainAddresses:
    """Collects the pages with a query, and names the addresses that may give the same pages."""

    def __init__(self) -> None:
        self._fingerprints: dict[str, str] = {}
        self._canonical: dict[str, str] = {}
        self._extra_requests = 0

    def note(self, page: Document) -> None:
        """Take in a page that is kept."""
        if "?" not in page.url or "#" in page.url:
            return
        self._fingerprints[page.url] = page.fingerprint
        if page.canonical:
            # A copy of a site often names the live site's host.
            canonical = urls.on_origin(page.canonical, page.url)
            if links.loose_key(canonical) == links.loose_key(urls.without_query(page.url)):
                self._canonical[page.url] = canonical

    def to_compare(self, known: Collection[str]) -> dict[str, list[str]]:
        """Return each plain address that is worth reading, with the pages that it may stand for.

        It is one of the `known` addresses, which are read anyway, or a page's canonical address.
        """
        by_key = {links.loose_key(url): url for url in known} if self._fingerprints else {}
        found: dict[str, list[str]] = {}
        for url in self._fingerprints:
            key = links.loose_key(urls.without_query(url))
            is_new = key not in by_key and url in self._canonical
            if is_new and self._extra_requests < _MOST_EXTRA_REQUESTS:
                self._extra_requests += 1
                by_key[key] = self._canonical.pop(url)
            if key in by_key:
                found.setdefault(by_key[key], []).append(url)
        return found

    def same_as(self, plain: Document, candidates: list[str]) -> str:
        """Return the candidate that has the plain page's very words, or "" if none has."""
        fingerprints = {self._fingerprints.pop(url): url for url in candidates}
        return fingerprints.get(plain.fingerprint, "")
