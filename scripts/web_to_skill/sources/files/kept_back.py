"""Telling whether a hidden or ignored file or folder holds anything that `include` would read."""

import os
from contextlib import suppress
from pathlib import Path

from web_to_skill.model.file_names import is_housekeeping, type_of_file
from web_to_skill.model.file_types import HTML, SPEC
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files.content import may_be_api_spec
from web_to_skill.sources.files.folder import is_template
from web_to_skill.sources.files.listing import Listed


def holds_document(listed: Listed, with_pictures: bool) -> bool:
    """Return whether the file, or any file in the folder, may be a document."""
    found = [listed.path] if listed.documents is None else listed.documents
    return any(_is_document(file, with_pictures) for file in found)


def _is_document(file: Path, with_pictures: bool) -> bool:
    file_type = type_of_file(file.name)
    if is_housekeeping(file.name):
        return False  # A folder of icons has a licence, too.
    # Only the content tells these from settings and templates. A link may lead anywhere.
    if file_type in (SPEC, HTML) and os.path.isfile(file) and not os.path.islink(file):
        with suppress(OSError, PageError):
            return may_be_api_spec(file) if file_type is SPEC else not is_template(file)
    is_picture = file_type.group == "picture"
    return with_pictures if is_picture else file_type.group in ("read", "unread_document")
