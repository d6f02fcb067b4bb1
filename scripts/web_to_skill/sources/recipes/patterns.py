"""Taking a pattern of `exclude`, `include` or `accept` as the user typed it.

Patterns are matched against a path within the source. But people type `notes/internal/`, as they
would for any other command, so such a path is rewritten to `/internal`.
"""

import os
import re
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import get_args

from web_to_skill.model.recipe import PatternKind, Source
from web_to_skill.net.links import matches_file
from web_to_skill.sources.files.published import address_of

_WILDCARD = re.compile(r"[*?]")


def with_patterns_as_typed(source: Source, start: Path) -> Source:
    """Return the source with its patterns rewritten. Typed paths count from `start`."""
    typed = {
        kind: {text: _forms(text, source, start) for text in getattr(source, kind)}
        for kind in get_args(PatternKind)
    }
    exclude, include, accept = (list(chain(*forms.values())) for forms in typed.values())
    spent = [form for text in source.spent_patterns for form in (text, *typed["exclude"][text])]
    return replace(
        source,
        exclude=exclude,
        include=include,
        accept=accept,
        typed_patterns=typed,
        spent_patterns=spent,
    )


def excludes_folder(typed: str, path: Path) -> bool:
    """Return whether a pattern names a folder that is itself given as a source."""
    is_its_path = Path(typed.rstrip("*")).resolve() == path.resolve()
    return path.is_dir() and (is_its_path or matches_file(path.resolve().name, [typed]))


def _forms(typed: str, source: Source, start: Path) -> list[str]:
    """Return the patterns that one typed pattern stands for in this source."""
    if "://" in typed:
        return [typed]
    text = os.path.expanduser(typed.replace("\\", "/"))
    folders = source.local_paths
    as_paths = [within for path in folders if (within := _within(text, path, start))]
    as_paths += [f"/{path.name}" for path in folders if _is_file_below(text, path, start)]
    if not as_paths and _is_path_of_this_machine(text):
        return []  # It is meant for another source, and no ZIP may hold it.
    if not as_paths and text.startswith("./"):
        as_paths = [text[1:]]
    forms = list(as_paths)
    if (inside := f"{source.git_path}/") != "/" and text.lstrip("/").startswith(inside):
        return [text, text.lstrip("/").removeprefix(source.git_path)]  # From the repository's root.
    if source.folder:  # Its pages are known by their published addresses.
        anchored = as_paths or ([text] if text.startswith("/") else [])
        forms += [address_of(path[1:], source.base_url).replace("%2A", "*") for path in anchored]
    # `docs/old` may also name a folder `docs` inside the source, or a part of a site.
    is_also_inside = not text.startswith(".") and any(_exists(path, text) for path in folders)
    keeps_own_meaning = not as_paths or (is_also_inside and not _is_path_of_this_machine(text))
    return [text, *forms] if keeps_own_meaning else forms


def _within(text: str, given: Path, start: Path) -> str:
    """Return the path within a source's file or folder that `text` names, or else ""."""
    root = given.parent if given.is_file() else given
    fixed, rest = _split_at_wildcard(text)
    # Only links above the source are resolved: one inside it is known by its own name.
    typed = Path(os.path.abspath(start / fixed))
    above = next((path for path in (typed, *typed.parents) if _is_same(path, root)), None)
    if above is None:
        return ""
    within = "/".join(filter(None, [*typed.relative_to(above).parts, rest]))
    # From inside the source, a bare name keeps its meaning: that name at any depth.
    is_bare = _is_same(start, root) and not (text.startswith(".") or os.path.isabs(text))
    return "" if is_bare or not within else f"/{within}"


def _is_file_below(text: str, given: Path, start: Path) -> bool:
    """Return whether a source is one file, in a folder that `text` names."""
    if not given.is_file():
        return False
    if any(_is_same(start / text, folder) for folder in given.parents):
        return True
    is_inside = given.parent.is_relative_to(start := start.resolve()) and given.parent != start
    return is_inside and matches_file(f"/{given.parent.relative_to(start).as_posix()}/", [text])


def _split_at_wildcard(text: str) -> tuple[str, str]:
    """Return the folders before the first wildcard, and the rest."""
    if not (wildcard := _WILDCARD.search(text)):
        return text, ""
    cut = text.rfind("/", 0, wildcard.start()) + 1
    return text[:cut], text[cut:]


def _is_same(path: Path, root: Path) -> bool:
    return os.path.realpath(path).lower() == str(root).lower()


def _exists(folder: Path, text: str) -> bool:
    return os.path.exists(folder / _split_at_wildcard(text)[0].lstrip("/"))


def _is_path_of_this_machine(text: str) -> bool:
    """Return whether it is such as `/home/ann/notes/pay.md`, and not such as `/blog/*`."""
    fixed = Path(_split_at_wildcard(text)[0])
    return fixed.is_absolute() and len(fixed.parts) > 3 and os.path.exists(fixed)
