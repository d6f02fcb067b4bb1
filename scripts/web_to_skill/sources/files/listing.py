"""Listing a folder: every file in it, with the reason if a rule keeps it back unopened."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from web_to_skill.model.discovery import Skip
from web_to_skill.model.file_names import type_of_file
from web_to_skill.model.recipe import Source
from web_to_skill.net import links
from web_to_skill.sources.files.build_files import is_our_output
from web_to_skill.sources.files.git_ignore import (
    Rules,
    is_ignored,
    repository_rules,
    rules_above,
    rules_in,
)

_VERSION_CONTROL = {".git", ".hg", ".svn"}  # A record of the folder, and not a part of it.


class Listed(NamedTuple):
    """A file, or a whole folder that is kept back."""

    path: Path
    kept_back: Skip | None = None
    file_count: int = 1
    # For a folder that is kept back: the files in it that are documents by their names.
    documents: tuple[Path, ...] | None = None


def _kept_back_folder(folder: Path, why: Skip) -> Listed:
    count, documents = 0, list[Path]()
    for inner, _, names in os.walk(folder):
        count += len(names)
        if {"node_modules", *_VERSION_CONTROL}.isdisjoint(Path(inner).relative_to(folder).parts):
            documents += (Path(inner, name) for name in names if _is_document(name))
    return Listed(folder, why, count, tuple(documents))


def list_folder(root: Path, include: Sequence[str] = ()) -> Iterator[Listed]:
    """Yield what is in a resolved folder, in the order of the names.

    A document that matches a pattern of `include` is not kept back for being hidden or ignored.
    """

    def walk(folder: Path, rules: Rules, inherited: Skip | None) -> Iterator[Listed]:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_dir(), entry.name))
            is_checkout = folder != root and any(entry.name == ".git" for entry in entries)
            rules = rules + (repository_rules(folder) if is_checkout else []) + rules_in(folder)
        except OSError:
            yield Listed(folder, inherited or Skip.UNOPENABLE)
            return
        for entry in entries:
            path = Path(entry.path)
            if entry.name in _VERSION_CONTROL or is_our_output(path):
                continue
            why = inherited or _why_kept_back(entry, rules)
            if why and not entry.is_dir():
                if not _is_document(entry.name):
                    why = Skip.NO_DOCUMENT  # So no advice says to include it.
                elif links.matches_file(path.relative_to(root).as_posix(), include):
                    why = None
            if entry.is_dir(follow_symlinks=False):
                if why and not include:
                    yield _kept_back_folder(path, why)
                else:
                    yield from walk(path, rules, why)
            elif why or entry.is_file(follow_symlinks=False) or is_inside(root, path):
                yield Listed(path, why)
            else:
                is_second_name = entry.is_dir() and path.resolve().is_relative_to(root)
                yield Listed(path, Skip.DUPLICATE if is_second_name else Skip.LINK_OUTSIDE)

    return walk(root, rules_above(root), None)


def listing_of(source: Source, root: Path) -> list[Listed]:
    """Return what is in one of the source's folders. A run walks through each only once."""
    key = (root, *source.include)
    if key not in source.listings:
        source.listings[key] = list(list_folder(root, source.include))
    found: list[Listed] = source.listings[key]
    return found


def shareable_files(source: Source, root: Path) -> Iterator[Path]:
    """Yield the files of a resolved folder that are not hidden, ignored by git or outside it."""
    return (listed.path for listed in listing_of(source, root) if not listed.kept_back)


def _is_document(name: str) -> bool:
    return type_of_file(name).group in ("read", "picture", "unread_document")


def _why_kept_back(entry: os.DirEntry[str], rules: Rules) -> Skip | None:
    if entry.name.startswith((".", "~$")):
        return Skip.HIDDEN
    if entry.name == "node_modules":
        return Skip.NO_DOCUMENT
    return Skip.GIT_IGNORED if is_ignored(Path(entry.path), entry.is_dir(), rules) else None


def is_inside(root: Path, path: Path) -> bool:
    """Return whether it is a file that, after any links, lies in `root` and is not hidden there."""
    file, top = os.path.realpath(path), os.path.join(root, "")
    is_hidden = f"{os.sep}." in file[len(top) - 1 :]
    return file.startswith(top) and not is_hidden and os.path.isfile(file)
