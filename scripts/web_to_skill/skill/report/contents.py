"""What the report's script draws. It knows each page or address by its number in one list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from web_to_skill.model.corpus import Row
from web_to_skill.model.coverage import Finding, Problem, Verdict
from web_to_skill.model.discovery import FROM_ENTRY, FROM_FOLDER, FROM_LIST, FROM_OLD_SKILL
from web_to_skill.model.file_types import type_of
from web_to_skill.model.translation import Message, in_every_language, listed, message, sentences
from web_to_skill.net import links
from web_to_skill.net.url_tokens import split_token
from web_to_skill.runtime.search.index import section_url
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.checking.expected import page_of
from web_to_skill.skill.describing.sections import Section, site_tree
from web_to_skill.skill.report.addresses import readable
from web_to_skill.skill.report.history import History

MOST_NAMES = 2000  # Of one finding's addresses that are not in the skill.
_LINK_TEXT = re.compile(r"\[(?<!!\[)([^\[\]\n]{1,200})\]\((http[^\s)#]+)")
_NAMED_BY = {
    FROM_ENTRY: message("Given as an entry"),
    FROM_LIST: message("Given in your list of addresses"),
    FROM_FOLDER: message("A file of your folder"),
    FROM_OLD_SKILL: message("In the earlier skill"),
}


@dataclass(frozen=True)
class Listing:
    """A finding with the addresses behind it. `tag` is the word that each of their rows gets."""

    part: str  # "gaps", "left out" or "short".
    tag: str
    finding: Finding
    problems: Sequence[Problem] = ()
    unnamed: int = 0  # Local files that it counts, whose names the skill does not have.


class Contents:
    """The report's data. `rows` has the skill's pages in order, then what it does not hold."""

    def __init__(self, skill: SkillZip, whole: bool) -> None:
        self._skill, self._most_names = skill, None if whole else MOST_NAMES
        self._numbers = {row["url"]: number for number, row in enumerate(skill.rows)}
        for url, record in skill.record["pages"].items():
            for alias in record["aliases"]:
                self._numbers.setdefault(alias, self._numbers[url])
        self._patterns = [glob for source in skill.recipe.sources for glob in source.exclude]
        self._link_texts: dict[str, dict[str, str]] = {}
        self._sections: dict[str, dict[str, tuple[str, int]]] = {}
        self._absent: dict[str, int] = {}
        self.rows = [self._saved(row) for row in skill.rows]
        self.words = {"removed": in_every_language(message("removed"))}  # Of the rows' tags.

    def _saved(self, row: Row) -> dict[str, Any]:
        record = self._skill.record["pages"][row["url"]]
        aliases = record["aliases"]
        # People know a file by the words of its link, more than by the title inside it.
        is_file = type_of(links.path_of(row["url"])).is_download
        return _row(
            row["url"],
            title=row["title"],
            source=row.get("source"),
            date=row["fetched_at"][:10],
            aliases=" ".join(readable(split_token(alias)[0]) for alias in aliases),
            called=self._link_text(row["url"], record.get("linked_from", "")) if is_file else "",
        )

    def tree(self, verdict: Verdict) -> list[dict[str, Any]]:
        """Return a branch for each source, even an empty one; or one for the whole skill."""
        rows = self._skill.rows
        if not verdict.sources:
            return [self._branch(site_tree(rows))]
        on_request = {source.label for source in self._skill.recipe.sources if source.on_request}
        return [
            self._branch(site_tree([row for row in rows if row.get("source") == source.label]))
            | vars(source)
            | {"on_request": source.label in on_request}
            for source in verdict.sources
        ]

    def _branch(self, section: Section) -> dict[str, Any]:
        return {
            "title": section.title,
            "count": len(section.pages),
            "parts": [self._branch(part) for part in section.parts.values()],
            "rows": [self._numbers[row["url"]] for row in section.own_pages()],
        }

    def named(self, listing: Listing) -> dict[str, Any]:
        """Return the rows of a finding, and how many more there was no room for."""
        shown = listing.problems[: self._most_names]
        numbers = list(dict.fromkeys(map(self._problem, shown)))
        self.words[listing.tag] = in_every_language(listing.tag)
        for number in numbers:
            self.rows[number].setdefault("tags", []).append(listing.tag)
        return {
            "rows": numbers,
            "cut": len(listing.problems) - len(shown),
            "unnamed": listing.unnamed,
        }

    def _problem(self, problem: Problem) -> int:
        url, referrer = split_token(problem.url)[0], problem.linked_from
        number = self._numbers.get(problem.url) if problem.is_in_skill else None
        if number is None:
            title = self._link_text(problem.url, referrer) or problem.name
            number = self._add(url, title=title, source=problem.source)
        row = self.rows[number]
        if problem.name and problem.name != row.get("title"):
            row["called"] = problem.name
        why = problem.note or self._pattern_of(problem)
        if others := problem.also_linked_from:
            also = message("Also linked from {pages}", pages=listed(map(readable, others)))
            why = sentences(why and message("{what}.", what=why), also)
        if why:
            row["why"] = _for_script(why)
        if referrer in self._numbers:
            row["linked_from"] = self._numbers[referrer]
        elif referrer and problem.reason != "listing":  # Nobody links to a sitemap.
            address = readable(split_token(referrer)[0])
            came_from = message("Address came from {address}", address=address)
            row["named_by"] = _for_script(_NAMED_BY.get(referrer, came_from))
        return number

    def _add(self, url: str, **fields: str) -> int:
        self._absent[url] = len(self.rows)
        self.rows.append(_row(url, **fields))
        return len(self.rows) - 1

    def _pattern_of(self, problem: Problem) -> str:
        patterns = self._patterns if problem.reason == "excluded" else ()
        matching = (glob for glob in patterns if links.excluded(problem.url, [glob]))
        return next((message("Matches {pattern}", pattern=glob) for glob in matching), "")

    def _link_text(self, url: str, referrer: str) -> str:
        """Return what a page calls an address that it links to."""
        if referrer not in self._link_texts:
            page = self._skill.index.page(referrer)
            found = _LINK_TEXT.findall(page.markdown) if page else []
            self._link_texts[referrer] = {
                split_token(target)[0]: text for text, target in reversed(found)
            }
        text = re.sub(r"\\(.)|[*`]", r"\1", self._link_texts[referrer].get(url, ""))
        return "" if "://" in text else text

    def changes(self, history: History) -> dict[str, Any] | None:
        if not (changes := history.changes):
            return None
        changed = [
            {"row": self._numbers[url], "hunks": hunks} for url, hunks in changes["changed"].items()
        ]
        moved = [
            {"row": self._numbers[url], "old_address": readable(move["old_url"])}
            | {"hunks": move["hunks"]}
            for url, move in changes["moved"].items()
        ]
        return {
            "changed": changed,
            "moved": moved,
            "added": [{"row": self._numbers[url]} for url in changes["added"]],
            "removed": [{"row": self._removed(*page)} for page in changes["removed"].items()],
            "unshown": sum(page["hunks"] is None for page in (*changed, *moved)),
        }

    def _removed(self, url: str, title: str) -> int:
        """Return the row of a removed page. One that now fails has a row already."""
        row = self.rows[number := self._absent.get(url) or self._add(url)]
        row |= _row(url, title=title) | {"tags": [*row.get("tags", ()), "removed"]}
        return number

    def questions(self, history: History, listings: list[Listing]) -> list[dict[str, Any]]:
        """Return the last check's questions. A failure has the number of any finding behind it."""
        findings: dict[str, int] = {}  # By the address of a problem, or else by its reason.
        for number, listing in enumerate(listings):
            keys = [problem.url for problem in listing.problems]
            for key in (*keys, listing.finding.reason) if listing.unnamed else keys:
                findings.setdefault(key, number)
        asked = []
        for result in history.check["results"] if history.check else ():
            came = list(enumerate(result["came"], 1))
            if (result["rank"] or 0) > len(came):
                came.append((result["rank"], {"url": result["url"], "title": result["url"]}))
            question = {key: result[key] for key in ("question", "passed", "rank", "miss")}
            question["came"] = [{"place": place} | self._cited(**cited) for place, cited in came]
            question["finding"] = findings.get((result["miss"] or {}).get("gap", ""))
            asked.append(question)
        return asked

    def _cited(self, url: str, title: str) -> dict[str, Any]:
        """Return a result's row and anchor, its section's title, and that section's first line."""
        page = url if url in self._numbers else page_of(url)
        if page not in self._skill.record["pages"]:  # A correction, or a page of an earlier ZIP.
            return {"section": title, "is_correction": url.startswith("correction:")}
        if page not in self._sections:
            self._sections[page] = self._sections_of(page)
        section, line = self._sections[page].get(url, ("", 0))
        place = {"row": self._numbers[page], "anchor": url.removeprefix(page)}
        return place | {"section": section, "line": line}

    def _sections_of(self, url: str) -> dict[str, tuple[str, int]]:
        page = self._skill.index.page(url)
        assert page
        found, line, last = dict[str, tuple[str, int]](), 0, 0
        for at, _, title, anchor in page.marks:
            line, last = line + page.markdown.count("\n", last, at), at
            if anchor:
                found.setdefault(
                    section_url(url, anchor), (title or anchor.replace("=", " "), line)
                )
        return found


def _for_script(text: str) -> str | dict[str, str]:
    """Return a message in every language, and any other text as it is."""
    return in_every_language(text) if isinstance(text, Message) else text


def _row(url: str, **fields: str | None) -> dict[str, Any]:
    """Return a row without its empty fields, which would add up in a large report."""
    fields["address"] = address if (address := readable(url)) != url else ""
    return {"url": url} | {name: text for name, text in fields.items() if text}
