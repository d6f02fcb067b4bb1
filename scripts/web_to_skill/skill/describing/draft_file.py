"""The metadata file beside a skill's ZIP, in which its user may edit the draft.

The file holds a digest of each field as it was drafted, so its own content shows what was edited.
File times would not: git and cp set them anew.
"""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from web_to_skill import files
from web_to_skill.runtime.messages import digest
from web_to_skill.skill.describing import metadata

Fields = dict[str, Any]
_DIGESTS = "draft_digests"


def _digest(value: Any) -> str:
    return digest(json.dumps(value, sort_keys=True))[:12]


class DraftFile:
    """The file as it was when this was made."""

    def __init__(self, skill: Path) -> None:
        self.path = skill.with_suffix(".metadata.json")
        self._content = self._read()
        self.digest = digest(b"".join(self._content.split())) if self._content else ""

    def _read(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def digest_unless(self, chosen: Path) -> str:
        """Return the digest that marks this file as passed over, unless it is the `chosen` one."""
        return "" if self.digest and self.path.samefile(chosen) else self.digest

    def is_ignored_by(self, manifest: dict[str, Any]) -> bool:
        return self.digest == manifest.get("ignored_draft")

    def edits(self, manifest: dict[str, Any]) -> Fields:
        """Return the fields that a person wrote. `manifest` is that of any ZIP beside the file."""
        if not self._content or self.is_ignored_by(manifest):
            return {}
        fields = metadata.validated(metadata.read(self.path), None).as_json()
        in_zip = {key: _digest(manifest["metadata"][key]) for key in manifest.get("drafted", ())}
        drafted = fields.pop(_DIGESTS, None) or in_zip
        return {key: value for key, value in fields.items() if drafted.get(key) != _digest(value)}

    def save(self, fields: Fields) -> None:
        """Bring the file into step, unless someone has saved it meanwhile."""
        text = files.json_text(fields)
        if self._read() == self._content != text.encode(errors="replace"):
            files.write_text(self.path, text)


def merged(drafted: Fields, written: Fields, pages: Collection[str]) -> tuple[Fields, list[str]]:
    """Return the draft with people's edits in it, and the `page_urls` that were dropped as gone."""
    drafted = metadata.validated(drafted, None).as_json()
    fields, known = drafted | written, metadata.page_finder(pages)
    groups = fields["topic_groups"]
    dead = [url for group in groups for url in group["page_urls"] if not known(url)]
    fields["topic_groups"] = [
        group | {"page_urls": list(filter(known, group["page_urls"]))} for group in groups
    ]
    digests = {key: _digest(value) for key, value in drafted.items() if value == fields[key]}
    return fields | {_DIGESTS: digests}, dead
