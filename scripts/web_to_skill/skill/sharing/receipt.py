"""Where an installed skill came from, so that it can be refreshed, and is not downloaded twice."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from web_to_skill import files
from web_to_skill.skill.sharing.skill_dir import RECEIPT


@dataclass(frozen=True)
class Origin:
    """What `refresh` needs to install a skill again. It holds no secret."""

    location: str = ""  # A URL or a ZIP's path. Empty if the URL held a token.
    headers: dict[str, str] = field(default_factory=dict)  # As a recipe stores them.
    cookies: str = ""  # The file's path.

    @property
    def is_url(self) -> bool:
        return "://" in self.location


@dataclass(frozen=True)
class Receipt:
    """The record of an installation, which is kept in the skill's folder."""

    name: str
    place: str  # A digest of the address without its query, or of the ZIP's path and its sources.
    digest: str  # Of the archive.
    url: str = ""  # A digest of a ZIP's whole address, to which the validators belong.
    etag: str = ""
    stamp: str = ""  # Its Last-Modified and its length.
    origin: Origin = field(default_factory=Origin)

    def as_text(self) -> str:
        return files.json_text(asdict(self))

    def save(self, folder: Path) -> None:
        if self != Receipt.of(folder):
            files.write_text(folder / RECEIPT, self.as_text())

    @classmethod
    def of(cls, folder: Path) -> "Receipt | None":
        with suppress(OSError, ValueError, TypeError, AttributeError):
            fields = json.loads((folder / RECEIPT).read_bytes())
            origin = Origin(**fields.get("origin", {}))
            if all(isinstance(text, str) for text in (origin.location, *origin.headers.values())):
                return cls(**fields | {"name": folder.name, "origin": origin})
        return None
