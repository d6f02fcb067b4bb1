"""The metadata draft beside a skill's ZIP, which its user may edit."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from web_to_skill import files
from web_to_skill.progress import Progress
from web_to_skill.skill import metadata

_LAST = "draft.json"  # In the work folder: the draft as we left it.


def draft_path(skill: Path) -> Path:
    return skill.with_suffix(".metadata.json")


def draft_or_edited(drafted: dict[str, Any], path: Path, work: Path, progress: Progress) -> Any:
    """Leave the draft where it can be edited; an edited one is used, and never overwritten."""
    if path.exists():
        fields, last = metadata.read(path), work / _LAST
        if fields != drafted and not (last.exists() and fields == metadata.read(last)):
            progress.note(f"Using {path} as it was edited; delete it for a new draft.")
            return fields
    save_draft(drafted, path, work, untouched=True)
    return drafted


def save_draft(fields: dict[str, Any], path: Path, work: Path, untouched: bool) -> None:
    for file in (work / _LAST, path) if untouched else (path,):
        files.write_text(file, files.json_text(fields))
