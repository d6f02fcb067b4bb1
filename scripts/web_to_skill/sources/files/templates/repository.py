"""What a template may know of its repository: the files of values, and the pages' addresses."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from web_to_skill.convert.openapi.data import load
from web_to_skill.model.discovery import Skip
from web_to_skill.net.content import text_of
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files.content import content_of
from web_to_skill.sources.files.local_file import LocalFile
from web_to_skill.sources.files.project import Project
from web_to_skill.sources.files.templates.values import NotKnown


class Repository:
    """`may_read` says whether a file's text may go into the skill."""

    def __init__(
        self,
        project: Project,
        files: Iterable[LocalFile],
        base_url: str,
        may_read: Callable[[Path], bool],
    ) -> None:
        self.project, self.base_url, self.may_read = project, base_url, may_read
        self.addresses = {file.path: file.url for file in files if file.not_read is not Skip.DRAFT}

    def text(self, file: Path) -> str:
        """Return the text of a file of settings or data, or "" if it may not be read."""
        with suppress(PageError):
            return text_of(content_of(file)) if os.path.isfile(file) and self.may_read(file) else ""
        return ""

    def data(self, file: Path, parse: Callable[[str], Any] = load) -> Any:
        """Return the values in a file, or an empty table if it may not be read, or is damaged."""
        with suppress(PageError):
            return parse(self.text(file)) or {}
        return {}

    def link(self, target: Path, page: Path) -> str:
        """Return the address for a link from a page to a file. Raise NotKnown if it has none."""
        if not self.base_url and os.path.isfile(target):
            return quote(Path(os.path.relpath(target, page.parent)).as_posix(), errors="replace")
        if "://" not in (address := self.addresses.get(target, "")):
            raise NotKnown
        return address
