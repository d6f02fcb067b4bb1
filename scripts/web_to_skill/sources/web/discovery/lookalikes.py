"""Addresses that look like downloads or source listings, which only a request can tell for sure.

`observable.zip` may be a page of an API reference. A few of each kind in a folder are asked for,
and the rest only if one of those was a page or got no answer.
"""

import re
from collections import Counter, defaultdict

from web_to_skill.model.document import Document, Outcome
from web_to_skill.net import links
from web_to_skill.runtime.errors import PageError

_PROBES = 3
_FENCED = re.compile(r"^(`{3,}).*?^\1$", re.M | re.S)


def is_source_listing(page: Document) -> bool:
    if not links.SOURCE_LISTING.search(page.url):
        return False
    markdown = page.article.markdown
    prose = re.sub(r"\[[^\]]*\]\([^)]*\)|^#.*", "", _FENCED.sub("", markdown), flags=re.M)
    return "```" in markdown and len(prose.strip()) < max(100, len(markdown) / 20)


class Lookalikes:
    """Holds such addresses until their group has been judged."""

    def __init__(self) -> None:
        self._waiting: defaultdict[str, list[str]] = defaultdict(list)
        self._asked: Counter[str] = Counter()
        self._has_pages: set[str] = set()
        self._downloads: list[str] = []  # The samples that were no pages.

    def holds(self, url: str) -> bool:
        """Hold the address back if it looks like a download, and return whether it was held."""
        if not (group := links.lookalike_group(url)) or group in self._has_pages:
            return False
        self._waiting[group].append(url)
        return True

    def held(self) -> list[str]:
        """Return the addresses that are still taken for downloads."""
        return [*self._downloads, *(url for waiting in self._waiting.values() for url in waiting)]

    def probes(self) -> list[str]:
        """Return the next few addresses of each group, to be asked for as samples."""
        found = []
        for group, waiting in self._waiting.items():
            count = _PROBES - self._asked[group]
            found += (chosen := waiting[:count])
            self._asked[group] += len(chosen)
            del waiting[:count]
        return found

    def judge(self, url: str, outcome: Outcome) -> list[str]:
        """Take in a probe's outcome, and return the addresses that are now to be read.

        Those are all of its group, if it is a page or the site gave no answer.
        """
        is_page = isinstance(outcome, Document) and not is_source_listing(outcome)
        is_unanswered = isinstance(outcome, PageError) and outcome.is_transient
        if not (is_page or is_unanswered):
            self._downloads.append(url)
            return []
        if is_unanswered and links.is_zip(url):
            return [url]  # It may be a large program that timed out, and the others too.
        self._has_pages.add(group := links.lookalike_group(url))
        return [url, *self._waiting.pop(group, ())]
