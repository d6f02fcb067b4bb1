"""An unpacked skill. A list of the files that we wrote tells them from anyone else's."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from web_to_skill.errors import Failure
from web_to_skill.formats.skill_zip import SkillZip

_WRITTEN = ".web-to-skill-files"


def unpack(skill: SkillZip, parent: Path) -> Path:
    """Put the skill in `parent`, in place of an earlier one of ours, whole or not at all."""
    target = parent / skill.name
    if target.is_symlink() or (target.exists() and not (target / _WRITTEN).is_file()):
        raise Failure(f"{target} was not made by web-to-skill. Move it away, then run this again.")
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parent, prefix=f".{skill.name}-") as scratch:
        new, old = Path(scratch, "new", skill.name), Path(scratch, "old")
        with skill.opened() as archive:
            archive.extractall(new.parent, [f"{skill.name}/{path}" for path in skill.sizes])
        (new / _WRITTEN).write_text("\n".join(skill.sizes), encoding="utf-8")
        if target.exists():
            _carry_over(target, new)
            target.rename(old)
        try:
            new.rename(target)
        except BaseException:
            if old.exists():
                old.rename(target)
            raise
    return target


def _carry_over(old: Path, new: Path) -> None:
    """Copy what someone else has put in our folder."""
    ours = set((old / _WRITTEN).read_text(encoding="utf-8").splitlines())
    for file in old.rglob("*"):
        path = file.relative_to(old)
        theirs = path.as_posix() not in ours and "__pycache__" not in path.parts
        if theirs and (file.is_symlink() or file.is_file()) and not (new / path).exists():
            (new / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, new / path, follow_symlinks=False)
