"""A file of a source, and all that is decided about it before it is converted."""

from dataclasses import dataclass, field
from pathlib import Path

from web_to_skill.model.discovery import Skip
from web_to_skill.model.file_types import FileType
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files.project import Project


@dataclass(frozen=True, kw_only=True)
class LocalFile:
    """A file of a source, or a folder whose files are all left out for one reason."""

    root: Path  # The folder that was given or unpacked.
    path: Path
    within: str  # Its path within the source, which patterns are matched against.
    type: FileType
    url: str  # Its published address, or else its citation.
    project: Project = field(repr=False)
    is_asked_for: bool = False  # The user named it, or a pattern of `include` does.
    not_read: Skip | None = None
    file_count: int = 1
    place: tuple[str, ...] = ()
    error: PageError | None = None  # Why it could not be unpacked.
    # Its Markdown with its includes and its variables' values, if it has any.
    with_includes: bytes | None = field(default=None, repr=False)
