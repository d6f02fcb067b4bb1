"""A corpus's topics, as a tree: its sections, the subjects of its pages, and their headings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import unquote

from web_to_skill.model.corpus import Row
from web_to_skill.runtime.search.terms import stem
from web_to_skill.skill.describing.proper_names import proper_nouns
from web_to_skill.skill.describing.sections import (
    Section,
    folders_of,
    indexed_folder,
    is_furniture,
    is_stock,
    site_of,
    site_tree,
    unnumbered,
)
from web_to_skill.skill.describing.subjects import by_subject

_LISTED_PAGES = 70  # More pages than this in one place are grouped by subject.
# Words that name a kind of document, as in "What's new" and "Using the API".
_KIND_WORDS = {
    *("api", "contents", "developer", "development", "documentation", "faq", "guide", "guides"),
    *("how", "howtos", "in", "manual", "new", "reference", "s", "the", "to", "topics"),
    *("tutorial", "using", "what"),
}
_HISTORY = re.compile("release notes|^history$|change ?log|发行说明|发布说明", re.IGNORECASE)
_TITLE_PREFIX = re.compile(r".+?(?: [-–—|·] | ?｜ ?)(?=.)")
_SERIES_NUMBER = re.compile(r"(?<=.{15}) [\d.]+$")
_HEADING_NUMBER = re.compile(r"^(?:(?:Chapter|Appendix|Part) \w{1,3}|\d{1,2}) ")


@dataclass
class Topic:
    """A name for some pages, or for a part of one page."""

    kind: Literal["section", "subject", "page", "heading"]
    name: str
    pages: list[Row]
    parts: list[Topic] = field(default_factory=list)  # In the corpus's order.
    weight: float = 1  # How much of the corpus it stands for, in pages.
    is_subject: bool = True  # False for a source, and for a kind of document, such as "Guides".


def topic_tree(rows: list[Row]) -> Topic:
    """Return the root of the tree. A corpus of one document has that document's headings."""
    root = _TreeMaker(rows).section(site_tree(rows))
    if len(root.parts) == 1 and root.parts[0].parts:
        root.parts = root.parts[0].parts
    return root


def main_topics(root: Topic) -> list[Topic]:
    """Return the topics that say most of what the corpus is about, the most telling first."""
    scored = _scored_topics(root, len(root.pages))
    return [topic for _, topic in sorted(scored, key=lambda each: -each[0])]


def named_topics(root: Topic) -> Iterator[str]:
    """Yield the main topics' names. A folder whose name says nothing goes by its own topics."""
    folders = []
    for topic in main_topics(root):
        if topic.kind == "section" and _is_only_a_folder(topic):
            folders.append(topic)
        else:
            yield topic.name
    for folder in folders:
        yield from named_topics(folder)


def _scored_topics(parent: Topic, total: int) -> list[tuple[float, Topic]]:
    found = []
    for place, topic in enumerate(parent.parts):
        # "Guides" says nothing, and nor does a folder that is most of the whole. Their parts do.
        is_most = len(topic.pages) > total * (0.5 if topic.name.islower() else 0.7)
        if _HISTORY.search(topic.name):  # It may be most of the pages, and is no subject.
            continue
        if topic.kind != "section":
            found += [] if is_stock(topic.name) else [(topic.weight**0.5, topic)]
        elif is_most or not topic.is_subject:
            found += [(0.9 * score, part) for score, part in _scored_topics(topic, total)]
        else:
            # A site puts first what most readers need, and its internals and appendixes last.
            found.append((topic.weight**0.5 * (1 - place / len(parent.parts) / 2), topic))
    return found


def _folder_title(folder: str, pages: list[Row]) -> str:
    """Return the title of a folder's own page, if that says as much as the folder's name."""
    for row in pages:
        is_its_own = unquote(indexed_folder(row) or "").rpartition("/")[2] == folder
        if is_its_own and (is_stock(folder) or not is_furniture(row)):
            return unnumbered(row["title"]).removesuffix(" overview")
    return ""


def _is_title_page(row: Row, section_name: str) -> bool:
    """Tell whether a page only stands for its section, or for the whole corpus."""
    title = unnumbered(row["title"]).removesuffix(" overview")
    return title == section_name or indexed_folder(row) == site_of(row["url"])


def _is_only_a_folder(topic: Topic) -> bool:
    """Tell whether a topic has a folder's name, such as `src`, that few of its pages use."""
    if not (topic.name.islower() and topic.name in folders_of(topic.pages[0]["url"])):
        return False
    word = stem(re.split("[-_ ]", topic.name.strip("_"))[0])
    texts = (f"{row['title']} {row['description']}".lower() for row in topic.pages)
    pages_with = sum(word in map(stem, re.findall(r"\w+", text)) for text in texts)
    return 3 * pages_with < len(topic.pages)


def _is_source(topic: Topic) -> bool:
    """Tell whether a topic is named by a source's label or a site's host."""
    first = topic.pages[0]
    return topic.name in (first.get("source"), site_of(first["url"]).partition("://")[2])


def _site_prefix(titles: list[str]) -> str:
    """Return the site's name and its separator, if most titles start with them.

    >>> _site_prefix(["Acme - Plans", "Acme - Refunds", "Acme - API", "Contact"])
    'Acme - '
    >>> _site_prefix(["Acme - Plans", "Refunds", "API", "Contact"])
    ''
    """
    prefixes = Counter(found[0] for found in map(_TITLE_PREFIX.match, titles) if found)
    return next((text for text, count in prefixes.items() if count > max(2, len(titles) / 2)), "")


class _TreeMaker:
    """Turns the sections of one corpus into topics."""

    def __init__(self, rows: list[Row]) -> None:
        self._pages_with = Counter(stem(word) for row in rows for word in row.get("keywords", ()))
        self._headings = Counter(each for row in rows for each in set(row.get("headings", ())))
        self._titles = Counter(row["title"] for row in rows)
        self._site_prefix = _site_prefix([row["title"] for row in rows])
        self._names = proper_nouns(rows)
        product = [rows[0].get("site_name", ""), *dict(self._names.most_common(1))]
        self._product_words = set(re.findall(r"\w+", " ".join(product).lower()))

    def section(self, section: Section) -> Topic:
        own, pages = section.own_pages(), section.pages
        topic = Topic("section", unnumbered(section.title), pages, weight=len(pages))
        is_group = topic.name and not _is_source(topic)
        if is_group:
            topic.name = _folder_title(section.title, own) or topic.name
        topic.is_subject = bool(is_group) and not self._is_kind_of_document(topic.name)
        own = [row for row in own if not _is_title_page(row, topic.name)]
        parts = [part for part in section.parts.values() if not all(map(is_furniture, part.pages))]
        own = [row for row in own if not is_furniture(row)] or (
            [] if parts else section.own_pages()
        )
        topic.parts = [*map(self.section, parts), *self._grouped(own, "")]
        return topic.parts[0] if len(pages) == 1 and is_group and topic.parts else topic

    def _is_kind_of_document(self, name: str) -> bool:
        """Tell whether a name is like "Using Acme" or "API Reference", and has no subject."""
        words = set(re.findall(r"\w+", name.lower())) - self._product_words
        return is_stock(name) or words <= _KIND_WORDS

    def _grouped(self, rows: list[Row], subject: str) -> list[Topic]:
        """Return a topic for each page, under their subjects if there are many."""
        groups = by_subject(rows, self._names) if len(rows) > _LISTED_PAGES else {}
        topics = [
            Topic("subject", name, pages, self._grouped(pages, name), len(pages))
            for name, pages in groups.items()
        ]
        grouped = {id(row) for pages in groups.values() for row in pages}
        # One title stands for a numbered series, such as "Tutorial, part 1" to "part 7".
        series: dict[str, Topic] = {}
        for page in (self._page(row, subject) for row in rows if id(row) not in grouped):
            series.setdefault(_SERIES_NUMBER.sub("", page.name), page)
        return [*topics, *series.values()]

    def _page(self, row: Row, subject: str) -> Topic:
        title = unnumbered(row["title"].removeprefix(self._site_prefix))
        headings = [_HEADING_NUMBER.sub("", unnumbered(each)) for each in row.get("headings", ())]
        start, colon, rest = title.partition(": ")
        # A Markdown file may be named after its first section, or have the product's name on top.
        has_no_own_title = headings[:1] == [title] or self._titles[row["title"]] > 2
        if subject and colon and start.endswith(subject):  # "Acme Stores: Refunds", under "Stores".
            title = rest
        elif has_no_own_title and row["url"].endswith(".md") and indexed_folder(row) is None:
            title = re.sub("[-_]", " ", PurePosixPath(row["url"]).stem)
        parts = [
            Topic("heading", name, [row])
            for name, written in zip(headings, row.get("headings", ()), strict=True)
            # A heading that several pages have, such as "Usage", belongs to their template.
            if name != title and not is_stock(name) and self._headings[written] < 3
        ]
        # A page weighs more if it has many sections, and if other pages have its title's words.
        words = [stem(word) for word in row.get("keywords", ()) if word in title.lower()]
        echoes = max((self._pages_with[word] for word in words), default=0)
        weight = 1 + len(parts) / (len(parts) + 5) + echoes / (echoes + 5) / 2
        return Topic("page", title, [row], parts, weight)
