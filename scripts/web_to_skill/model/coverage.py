"""What a run could not get, and the verdict on that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from web_to_skill.model.discovery import Skip
from web_to_skill.model.recipe import Recipe
from web_to_skill.model.translation import message, sentences

# The count of pages that were a platform's error page. Its name is part of the documented log.
ERROR_PAGES = "yuque_skipped"
NOT_SAVED = ("failed", "redirect_duplicates", ERROR_PAGES, "timeout_skipped")
COUNTS = ("requested", "succeeded", "reused", "unconfirmed", *NOT_SAVED)


@dataclass(frozen=True)
class Problem:
    """An address for which the skill does not have a whole and current page.

    A "failed" or "skipped" one is not in the skill. An "unconfirmed" page has its old text, and a
    "partial" one lacks some part.
    """

    url: str  # Empty where it only counts local files, whose names a skill does not keep.
    status: Literal["failed", "unconfirmed", "skipped", "partial"]
    reason: str
    detail: str = ""
    linked_from: str = ""
    source: str = ""  # Its label, where a skill has several.
    count: int = 1  # The files of a folder that is left out whole, or the parts that a page lacks.
    target: str = ""  # What to read in its place, such as the page that it redirects to.
    also_linked_from: Sequence[str] = ()  # For a dead link, the other pages that have it.
    was_in_skill: bool = False  # An update removed the page, since the site refused it.
    is_accepted: bool = False  # The owner knows of it, and has named it under `accept`.
    name: str = ""  # What the site's menu calls it.

    @property
    def note(self) -> str:
        """Return the detail, which is stored as plain English, as a message again."""
        if self.status == "partial":  # It names a place in the page, or quotes the page.
            return self.detail
        if status := re.fullmatch(r"the server answered HTTP (\d+)", self.detail):
            return message("the server answered HTTP {status}", status=status[1])
        file_type, stop, step = self.detail.partition(". ")
        if self.reason in (Skip.UNREAD_FILE, Skip.UNREAD_TYPE) and stop:
            return sentences(message("{what}.", what=message(file_type)), message(step))
        return message(self.detail)

    @property
    def is_in_skill(self) -> bool:
        return self.status in ("unconfirmed", "partial")

    @property
    def referrers(self) -> list[str]:
        return [self.linked_from, *self.also_linked_from]


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """All that later stages know of a run, beside its documents."""

    recipe: Recipe
    facts: dict[str, Any]  # The counts and flags that a skill's manifest repeats.
    problems: list[Problem]  # As a skill keeps them.
    had_old_skill: bool
    # The local files that `problems` only counts, by name. These are for the owner's eyes alone.
    left_out_files: list[Problem] = field(default_factory=list)
    unused_patterns: list[str] = field(default_factory=list)  # Those that matched nothing.
    duplicates: dict[str, str] = field(default_factory=dict)  # Each with the page that it is.
    doubtful: dict[str, list[str]] = field(default_factory=dict)  # Thin, image-only, incomplete.
    listings: list[str] = field(default_factory=list)  # The sitemaps and the like that were read.
    unreliable_validators: list[str] = field(default_factory=list)  # Origins.
    content: str = ""  # A digest of the pages, without their dates.

    @property
    def named_problems(self) -> list[Problem]:
        """Return the problems as the owner sees them, with every file's name."""
        return [*(problem for problem in self.problems if problem.url), *self.left_out_files]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "recipe": self.recipe.to_json(),
            "problems": list(map(vars, self.problems)),
            "left_out_files": list(map(vars, self.left_out_files)),
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Coverage":
        for key in ("problems", "left_out_files"):
            fields[key] = [Problem(**problem) for problem in fields[key]]
        fields["recipe"] = Recipe.from_json(fields["recipe"])
        return cls(**fields)


@dataclass(frozen=True)
class Finding:
    """One kind of thing that the skill lacks."""

    reason: str
    what: str
    count: int | None  # None where it cannot be known.
    next: str  # The whole step for the owner. It ends in `command` or in `recipe_line`, if any.
    examples: tuple[str, ...] = ()
    source: str = ""
    command: str = ""
    recipe_line: str = ""
    details: tuple[str, ...] = ()  # What more is known of each example.
    more: int = 0  # How many addresses it has beside the examples.

    @property
    def statement(self) -> str:
        what = message(self.what)
        what = message("[{source}] {what}", source=self.source, what=what) if self.source else what
        if self.count is None:
            return message("{what}.", what=what)
        return message("{what}: {count}.", what=what, count=self.count)


@dataclass(frozen=True)
class SourceVerdict:
    """How one of several sources fared. `saved` includes the `unconfirmed` pages."""

    label: str
    saved: int
    unconfirmed: int
    missing: int
    is_down: bool


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Whether a skill is complete: its `gaps`, and what was `left_out` on purpose.

    `found` is `saved` + `left_out_count` + `missing`.
    """

    complete: bool
    headline: str
    found: int
    saved: int
    left_out_count: int
    missing: int
    gaps: list[Finding]
    left_out: list[Finding]
    sources: list[SourceVerdict]  # Empty for a skill of one.
