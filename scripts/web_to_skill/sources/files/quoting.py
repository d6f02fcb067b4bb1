"""Which files a page may include, or a spec may refer to. Their text then goes into the skill."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from web_to_skill.convert.front_matter import is_draft
from web_to_skill.model.discovery import Skip
from web_to_skill.model.file_names import type_of_file
from web_to_skill.model.file_types import MARKDOWN, TEXT
from web_to_skill.model.recipe import Source
from web_to_skill.net import links
from web_to_skill.sources.files.build_files import looks_like_build_file
from web_to_skill.sources.files.content import start_of_markdown
from web_to_skill.sources.files.git_ignore import is_ignored, rules_above, rules_in
from web_to_skill.sources.files.listing import is_inside
from web_to_skill.sources.files.local_file import LocalFile


def is_in_drafts_folder(path: str) -> bool:
    """Return whether a relative path, with forward slashes, leads through a folder of drafts."""
    return not {"_drafts", "drafts"}.isdisjoint(path.lower().split("/")[:-1])


class Quoting:
    """Answers for one source, whose files are `found`. `settings_files` configure the build."""

    def __init__(
        self, found: Sequence[LocalFile], source: Source, settings_files: Collection[Path]
    ) -> None:
        self._exclude, self._settings_files = source.exclude, settings_files
        self._roots = {file.root for file in found}
        self._not_read = {file.path: file.not_read for file in found}
        self._asked_for = {file.path for file in found if file.is_asked_for}
        self._rules_above, self._rules_in = cache(rules_above), cache(rules_in)
        self.may_include = cache(self._may_include)

    def _may_include(self, repository: Path, path: Path) -> bool:
        """Return whether a page of this repository may include a file."""
        with suppress(OSError):
            file = path.resolve()
            # Prose may lie in a hidden folder, such as `.snippets/`.
            is_prose = type_of_file(file.name) in (MARKDOWN, TEXT) and ".git" not in file.parts
            return (
                file.is_relative_to(repository)
                and is_inside(file.parent if is_prose else repository, file)
                and not self._is_ignored(repository, file)
                and not self._is_held_back(repository, file)
            )
        return False

    def may_refer_to(self, spec: LocalFile, path: Path) -> bool:
        """Return whether a spec may refer to a file, which must be in the spec's own source."""
        with suppress(OSError, ValueError):
            file = path.resolve()
            return (
                is_inside(spec.root, file)
                # A program may have written the spec and its parts, so that git ignores them all.
                and (spec.is_asked_for or not self._is_ignored(spec.root, file))
                and not self._is_held_back(spec.root, file)
            )
        return False

    def _is_ignored(self, top: Path, file: Path) -> bool:
        path, rules = top, self._rules_above(top)
        for name in file.relative_to(top).parts:
            rules = rules + self._rules_in(path)
            if is_ignored(path := path / name, path != file, rules):
                return True
        return False

    def _is_held_back(self, top: Path, file: Path) -> bool:
        """Return whether a file is excluded, is a draft, or configures the build."""
        if file in self._settings_files or looks_like_build_file(file):
            return True
        if self._not_read.get(file) in (Skip.EXCLUDED, Skip.DRAFT):
            return True
        # A file outside the source's folder, or in a hidden one, has not been judged yet.
        roots = [root for root in self._roots if file.is_relative_to(root)]
        names = [file.relative_to(root).as_posix() for root in (*roots, top)]
        if any(links.matches_file(name, self._exclude) for name in names):
            return True
        if file in self._asked_for or type_of_file(file.name) not in (MARKDOWN, TEXT):
            return False
        return is_in_drafts_folder(names[0]) or is_draft(start_of_markdown(file)[0])
