"""The step that clears a finding: one whole command, or one line for the recipe file."""

import json
import posixpath
import re
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import NamedTuple

from web_to_skill.corpus.verdict.reasons import Meaning, Remedy
from web_to_skill.corpus.verdict.rerun import (
    Invocation,
    command_line,
    flag_with,
    new_variables,
    shown_path,
)
from web_to_skill.model.coverage import Problem
from web_to_skill.model.discovery import Skip
from web_to_skill.model.recipe import PatternKind, Recipe, Source
from web_to_skill.model.translation import message, sentences
from web_to_skill.net import urls

_MOST_PATTERNS, _MOST_AFTER_GROUPING, _MOST_ADDRESSES = 60, 200, 30
_READ_THEM = message("To read them")
_AFTER_ALL = message("If you want them after all")


class Step(NamedTuple):
    """What the owner can do: some words, and the command or the line that they lead up to."""

    words: str
    command: str = ""
    recipe_line: str = ""


class Steps:
    """Writes the steps for one build. `saved` has the addresses of the pages that it saved."""

    def __init__(self, recipe: Recipe, run: Invocation, saved: Sequence[str]) -> None:
        self._recipe, self._run, self._saved = recipe, run, saved

    def step_for(self, meaning: Meaning, problems: Sequence[Problem]) -> Step:
        """Return the step for these problems, which share one meaning and one source."""
        label = problems[0].source if problems else ""
        sources = self._recipe.sources
        source = next((each for each in sources if each.label == label), sources[0])
        named = [problem for problem in problems if problem.url]
        step = self._remedy(meaning, source, named)
        secrets = self._about_secrets(source) if step.command else ()
        return step._replace(words=sentences(message(meaning.advice), *secrets, step.words))

    def _about_secrets(self, source: Source) -> Iterator[str]:
        """Yield what the owner must do first, because a command never shows a secret."""
        if source.had_token:
            yield message("Put your token back into the address.")
        for header, variable in new_variables(self._recipe).items():
            yield message(
                "Set the environment variable {variable} to the whole value of "
                "your {header} header.",
                variable=variable,
                header=header,
            )

    def _remedy(self, meaning: Meaning, source: Source, problems: Sequence[Problem]) -> Step:
        match meaning.remedy:
            case Remedy.RUN_AGAIN:
                return self._command(message("Then run:") if meaning.advice else message("Run:"))
            case Remedy.FORCE:
                return self._command(
                    _to_run(message("If the source has really changed so")), "--force"
                )
            case Remedy.IGNORE_ROBOTS:
                words = _to_run(message("If you own the content or have permission"))
                return self._command(words, "--ignore-robots")
            case Remedy.RENDER_ALWAYS if source.has_files:  # No browser opens those.
                pass
            case Remedy.RENDER_ALWAYS if self._recipe.file:
                return self._recipe_line(message("If that says more"), source, "render", "always")
            case Remedy.RENDER_ALWAYS:
                return self._command(_to_run(message("If that says more")), "--render", "always")
            case Remedy.READ_PICTURES:
                return self._read_pictures(source, problems)
            case Remedy.STOP_EXCLUDING if self._recipe.file:
                return self._recipe_line(_AFTER_ALL, source, "exclude", [])
            case Remedy.STOP_EXCLUDING:
                command = command_line(self._recipe, self._run, drop_excludes=True)
                return Step(_to_run(_AFTER_ALL), command)
            case Remedy.INCLUDE if problems:
                paths = [f"/{problem.target}" for problem in problems]
                return self._add_patterns(_READ_THEM, source, "include", paths)
            case Remedy.ADD_ENTRY | Remedy.ADD_PAGE if problems:
                return self._add_addresses(meaning.remedy, source, problems)
            case Remedy.ACCEPT if problems:
                return self._accept(source, problems)
        return Step("")

    def _command(self, words: str, *added: str) -> Step:
        return Step(words, command_line(self._recipe, self._run, added))

    def _recipe_line(self, purpose: str, source: Source, key: str, value: object) -> Step:
        assert self._recipe.file
        words = message(
            "{purpose}, set this for the source {source} in {file}, and build again:",
            purpose=purpose,
            source=source.name,
            file=shown_path(self._recipe.file),
        )
        return Step(words, recipe_line=f"{key}: {json.dumps(value, ensure_ascii=False)}")

    def _accept(self, source: Source, problems: Sequence[Problem]) -> Step:
        # Without the slash, a file's name would match in every folder.
        addresses = [each.url if "://" in each.url else f"/{each.url}" for each in problems]
        return self._add_patterns(
            message("To accept them as they are, which adds nothing to the skill"),
            source,
            "accept",
            addresses,
        )

    def _add_patterns(
        self, purpose: str, source: Source, kind: PatternKind, addresses: list[str]
    ) -> Step:
        patterns = list(dict.fromkeys(re.sub(r"[*\[]", r"[\g<0>]", url) for url in addresses))
        if len(patterns) > _MOST_PATTERNS:
            # An accepted page never fails an update, so no pattern may take in a healthy page.
            patterns = _by_folder(patterns, self._saved if kind == "accept" else ())
        if len(patterns) > _MOST_AFTER_GROUPING:
            patterns = patterns[:_MOST_AFTER_GROUPING]
            is_cut = message("Only the first {count} are named here.", count=len(patterns))
            purpose = sentences(is_cut, purpose)
        if any("*" in pattern.replace("[*]", "") for pattern in patterns):
            warning = message(
                "They are too many to name one by one. A pattern with * also matches other "
                "files, even later ones, so check each pattern."
            )
            purpose = sentences(warning, purpose)
        if self._recipe.file:
            kept = source.patterns_as_typed(kind)
            return self._recipe_line(purpose, source, kind, [*kept, *patterns])
        flags = (word for pattern in patterns for word in flag_with(f"--{kind}", pattern))
        return self._command(_to_run(purpose), *flags)

    def _add_addresses(self, remedy: Remedy, source: Source, problems: Sequence[Problem]) -> Step:
        wanted = [problem.target or problem.url for problem in problems]
        if remedy is Remedy.ADD_ENTRY:  # One page of each folder leads to the rest.
            wanted = [problem.target for problem in problems if problem.target] or wanted
        wanted = [url for url in dict.fromkeys(wanted) if "://" in url]
        is_elsewhere = not set(map(urls.origin, wanted)) <= set(map(urls.origin, source.addresses))
        # A log-in belongs to one site, and a folder has no pages beside its own.
        is_closed = source.local_paths or source.git or (source.has_log_in and is_elsewhere)
        if not wanted or (is_closed and not self._recipe.file and source.has_log_in):
            return self._accept(source, problems)
        is_cut = len(wanted) > _MOST_ADDRESSES
        purpose = (
            message("To read the first {count}", count=_MOST_ADDRESSES) if is_cut else _READ_THEM
        )
        wanted = wanted[:_MOST_ADDRESSES]
        if not self._recipe.file:
            flag = "--entry" if remedy is Remedy.ADD_ENTRY else "--page"
            return self._command(_to_run(purpose), *(w for url in wanted for w in (flag, url)))
        if remedy is Remedy.ADD_PAGE and not is_closed:
            return self._recipe_line(purpose, source, "pages", [*source.listed, *wanted])
        words = message(
            "{purpose}, add this under sources in {file}, and build again:",
            purpose=message("To read the first") if wanted[1:] else message("To read it"),
            file=shown_path(self._recipe.file),
        )
        return Step(words, recipe_line=f"- {{url: {json.dumps(wanted[0])}}}")

    def _read_pictures(self, source: Source, problems: Sequence[Problem]) -> Step:
        """Return the step that has pictures read, or accepts them if that was tried already."""
        is_optional = any(problem.reason in ("picture", Skip.PICTURE.value) for problem in problems)
        needs_setting = is_optional and not source.read_images
        purpose = _READ_THEM
        if not find_spec("rapidocr"):  # `convert.ocr.is_installed` is in a layer above this one.
            purpose = message(
                'To read them, run pip install ".[ocr]" in the folder of Web to Skill. After that'
            )
        elif not needs_setting:
            return self._accept(source, problems) if problems else Step("")
        if needs_setting and self._recipe.file:
            return self._recipe_line(purpose, source, "read_images", True)
        return self._command(_to_run(purpose), *(["--read-images"] if needs_setting else []))


def _to_run(purpose: str) -> str:
    return message("{purpose}, run:", purpose=purpose)


def _by_folder(patterns: list[str], spared: Sequence[str]) -> list[str]:
    """Return one pattern with * for each folder and type of file.

    If such a pattern would also match an address in `spared`, its files are named one by one.

    >>> _by_folder(["/a/1.pdf", "/a/2.pdf", "/b/3.pdf"], [])
    ['/a/*.pdf', '/b/3.pdf']
    >>> _by_folder(["/a/1.pdf", "/a/2.pdf"], ["a/old/4.pdf"])
    ['/a/1.pdf', '/a/2.pdf']
    """
    groups: dict[str, list[str]] = {}
    for pattern in patterns:
        folder, name = posixpath.split(pattern)
        group = posixpath.join(folder, f"*{posixpath.splitext(name)[1]}")
        groups.setdefault(group, []).append(pattern)
    addresses = [url if "://" in url else f"/{url}" for url in spared]

    def is_too_wide(group: str) -> bool:
        start, _, end = group.rpartition("*")
        return any(url.startswith(start) and url.endswith(end) for url in addresses)

    return [
        pattern
        for group, found in groups.items()
        for pattern in (found if len(found) == 1 or is_too_wide(group) else [group])
    ]
