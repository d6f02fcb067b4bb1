"""A crawl's pages, grouped as the site groups them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import unquote

from web_to_skill.model.corpus import Row
from web_to_skill.model.document import Mark
from web_to_skill.model.recipe import Recipe, Source
from web_to_skill.net import links, urls

_LABELS = r"(?i:part|chapter|appendix|section|附录)\s+"
_LABEL = re.compile(rf"^{_LABELS}(?=[\dA-Z]+[.:]\s)")
_NUMBER = re.compile(
    rf"^(?:{_LABELS})?(?:\d+|[IVXL]+|[A-Z])(?:\.\d+)*[.:]\s|^\d+(?:\.\d+)+\s|^第\s*\w{{1,3}}\s*[章节部篇]分?"
)
# Titles that pages of any product may have.
_STOCK = re.compile(
    # What a site has around its content.
    r"home|index|(general|concept|function and \w+) index|tags?|categor(y|ies)|search|archives?"
    r"|(table of )?contents|list of (tables|figures)|404|(page|document) not found.*|<no title>"
    r"|首页|标签|分类|搜索|目录"
    # What a project says of itself.
    r"|about|legal notice|(\S+ )?licen[cs]e|copy(right|ing)( .*)?|contribut(ing|ors)( .*)?"
    r"|code of conduct|acknowledge?ments|sponsors|change ?log|changes|(version )?v?\d[\d.]*"
    r"|更新日志|版本历史|贡献指南|许可证|版权.*|赞助商?"
    # The parts of any manual.
    r"|readme|welcome( to .*)?|preface|introduction|overview|summary|synopsis|name|description"
    r"|get(ting)?.started|quick.?start|concepts|features|examples?|advanced|tips|notes|help"
    r"|docs?|documentation|(user )?guides?|references?|general|misc(ellaneous)?|others?|see also"
    r"|appendi(x|xes|ces)|bibliography|glossary"
    r"|序言|前言|简介|介绍|概述|概览|(快速)?(开始|上手|入门)|概念|功能特性|示例|文档|指南"
    r"|参考(链接)?|其他|附录",
    re.IGNORECASE,
)
_INDEX_NAMES = ("", "index", "_index", "readme")
_MOST_HEADINGS = 60
_LISTING = re.compile(r"/(tags?|authors?|archive|page/\d+)(/|$)")


@dataclass
class Section:
    """A group of pages, and the groups in it."""

    title: str
    pages: list[Row] = field(default_factory=list)  # Those of its subsections too.
    parts: dict[str, Section] = field(default_factory=dict)

    def own_pages(self) -> list[Row]:
        below = {id(row) for part in self.parts.values() for row in part.pages}
        return [row for row in self.pages if id(row) not in below]


def site_of(url: str) -> str:
    """Return a page's origin. It is empty for a local file, which is cited by its path."""
    return urls.origin(url) if "://" in url else ""


def folders_of(url: str) -> list[str]:
    path = links.location(url).removeprefix(site_of(url)).strip("/")
    return [unquote(name) for name in path.split("/")[:-1] if name != "#"]


def unnumbered(title: str) -> str:
    """Return a title without its chapter's or section's number.

    >>> [unnumbered(t) for t in ("Part VII. Internals", "F.3. Ltree", "第 2 章 软件包", "3D maps")]
    ['Internals', 'Ltree', '软件包', '3D maps']
    """
    return _NUMBER.sub("", title).strip() or title


def main_headings(marks: Sequence[Mark]) -> list[str]:
    """Return the titles of a page's chapters: its highest level that has several headings."""
    levels = [[mark[2] for mark in marks if mark[1] == level and mark[2]] for level in (1, 2, 3)]
    # Two headings at the top may be only the site's name and the page's.
    titles = max(levels, key=lambda titles: min(len(titles), 3))
    return titles[:_MOST_HEADINGS] if len(titles) > 1 else []


def indexed_folder(row: Row) -> str | None:
    """Return the folder whose own page this is, as index.html or README.md is; else None.

    >>> [indexed_folder({"url": url}) for url in ("a/README.md", "https://a.example/b/", "a/b.md")]
    ['a', 'https://a.example/b', None]
    """
    folder, _, file = links.location(row["url"]).rpartition("/")
    return folder if file.partition(".")[0].lower() in _INDEX_NAMES else None


def is_furniture(row: Row) -> bool:
    """Return whether any site has such a page, so that it says nothing of this one's subject."""
    return is_stock(row.get("title", "")) or bool(_LISTING.search(row["url"]))


def is_stock(title: str) -> bool:
    return bool(_STOCK.fullmatch(unnumbered(title)))


@lru_cache(maxsize=4096)
def _key(title: str) -> str:
    """Return a key that is the same for "Part VII. Internals" and "VII. Internals"."""
    if _NUMBER.match(title):  # The number tells parts apart, so a subtitle may come and go.
        title = _LABEL.sub("", title).partition(" — ")[0]
    return " ".join(title.casefold().split())


def searched_sources(recipe: Recipe, rows: list[Row]) -> list[Source]:
    """Return the sources that have pages, in a skill of several sources."""
    labels = {row.get("source") for row in rows}
    return [source for source in recipe.sources if source.label in labels]


def site_tree(rows: list[Row]) -> Section:
    """Return the tree of the pages. If there are several sources, each is one part of it."""
    by_source = defaultdict(list)
    for row in rows:
        by_source[row.get("source", "")].append(row)
    if len(by_source) < 2:
        return _tree(rows)
    return Section(
        "", rows, {name: Section(name, own, _tree(own).parts) for name, own in by_source.items()}
    )


def _tree(rows: list[Row]) -> Section:
    """Group pages by the navigation if most have a place in it, else by their URLs' folders."""
    placed = 2 * sum(bool(row.get("place")) for row in rows) > len(rows)
    places = {tuple(map(_key, place)) for place in {tuple(row.get("place", ())) for row in rows}}
    heads = {place[: n + 1] for place in places for n in range(len(place))}
    root, several = Section(""), len({site_of(row["url"]) for row in rows}) > 1
    for row in rows:
        trail = list(row.get("place", ())) if placed else folders_of(row["url"])
        if placed and tuple(map(_key, (*trail, row["title"]))) in heads:
            trail.append(row["title"])  # A chapter's own page belongs in it.
        if several and (site := site_of(row["url"])):
            trail.insert(0, site.partition("://")[2])
        section = root
        section.pages.append(row)
        for name in trail:
            section = section.parts.setdefault(_key(name), Section(name))
            section.pages.append(row)
    # A part that holds the whole site, or all but its front page, groups nothing.
    while len(root.parts) == 1:
        (only,) = root.parts.values()
        front_pages = 0 if placed and not only.parts else 1
        if len(root.own_pages()) > front_pages:
            break
        root = Section("", rows, only.parts)
    return root


def largest(sections: list[Section], most: int) -> list[Section]:
    """Return the largest few sections, in their own order."""
    kept = set(map(id, sorted(sections, key=lambda section: -len(section.pages))[:most]))
    return [section for section in sections if id(section) in kept]


def spread(rows: list[Row], most: int) -> list[Row]:
    """Return up to `most` rows, at even steps from the first."""
    count = min(most, len(rows))
    return [rows[number * len(rows) // count] for number in range(count)]


def by_site(rows: list[Row]) -> dict[str, list[Row]]:
    """Return the rows of each origin. Local files are under the empty name."""
    sites = defaultdict(list)
    for row in rows:
        sites[site_of(row["url"])].append(row)
    return sites
