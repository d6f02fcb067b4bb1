"""An unpacked skill. A list of our files' digests tells them from anyone's edits and additions.

Files are replaced one by one in the folder itself. What the user has put there is then never
moved, and a killed run cannot leave a second skill beside the first.
"""

import re
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from web_to_skill import files
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.sharing.well_known import digest_of

_OURS = ".web-to-skill-"
RECEIPT = f"{_OURS}download"
_WRITTEN, _INCOMING = f"{_OURS}files", f"{_OURS}incoming"
_LINE = re.compile(r"(?:([0-9a-f]{24})  )?(.+)")


def unpack(skill: SkillZip, parent: Path, receipt: str = "") -> list[Path]:
    """Put the skill in `parent`. Return the new names of edited files that were in the way.

    The caller must keep other runs out of `parent`. `receipt` is the text of the skill's receipt.
    """
    target = parent / skill.name
    if target.is_symlink() or (target.exists() and not is_ours(target)):
        raise Failure(f"{target} was not made by web-to-skill. Move it away, then run this again.")
    incoming = target / _INCOMING
    shutil.rmtree(incoming, ignore_errors=True)
    incoming.mkdir(parents=True)
    try:
        new = _extract(skill, incoming)
        old = _written(target)
        kept = [
            _set_aside(file)
            for path in {*new, *old}
            if _is_edited(file := target / path, old.get(path), new.get(path), target / _WRITTEN)
        ]
        # Both versions count as ours until the last file is in place.
        _write_list(target, [*new.items(), *((p, d) for p in old for d in old[p] if d)])
        for number, path in enumerate(new):
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            (incoming / str(number)).replace(target / path)
        for path in old.keys() - new.keys():
            (target / path).unlink(missing_ok=True)
        if receipt:
            files.write_text(target / RECEIPT, receipt)
        _write_list(target, list(new.items()))
    finally:
        shutil.rmtree(incoming, ignore_errors=True)
        with suppress(OSError):
            target.rmdir()  # It is empty only if a first unpacking failed.
    return sorted(kept)


def is_ours(target: Path) -> bool:
    """Return whether web-to-skill has unpacked a skill in this folder, or has begun to."""
    return (target / _WRITTEN).is_file() or (target / _INCOMING).is_dir()


def is_intact(target: Path) -> bool:
    """Return whether all that was unpacked there is as it was, and is of one version."""
    written = _written(target)
    return bool(written) and all(
        (target / path).is_file() and known == {_digest(target / path)}
        for path, known in written.items()
    )


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return digest_of(file).partition(":")[2][:24]


def _extract(skill: SkillZip, folder: Path) -> dict[str, str]:
    """Write each file under its number. SKILL.md comes last, since agents go by it."""
    digests = {}
    # Someone may have zipped an installed skill, with our notes in it.
    paths = [path for path in skill.sizes if not path.lower().startswith(_OURS)]
    with skill.opened() as archive:
        for number, path in enumerate(sorted(paths, key=lambda path: path == "SKILL.md")):
            file = folder / str(number)
            with archive.open(skill.folder + path) as member, file.open("wb") as copy:
                shutil.copyfileobj(member, copy)
            digests[path] = _digest(file)
    return digests


def _written(target: Path) -> dict[str, set[str]]:
    """Return the digests that count as ours for each file. A path that leads outside has none."""
    written: dict[str, set[str]] = {}
    with suppress(FileNotFoundError):
        for line in _LINE.finditer((target / _WRITTEN).read_text("utf-8")):
            if (target / line[2]).parent.resolve().is_relative_to(target.resolve()):
                written.setdefault(line[2], set()).add(line[1] or "")
    return written


def _write_list(target: Path, digests: list[tuple[str, str]]) -> None:
    files.write_text(target / _WRITTEN, "".join(f"{known}  {path}\n" for path, known in digests))


def _is_edited(file: Path, old: set[str] | None, new: str | None, file_list: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return file.is_symlink() or file.exists()
    if old == {""} and file.stat().st_mtime <= file_list.stat().st_mtime:
        return False  # A list without digests was written just after its files.
    return _digest(file) not in {*(old or ()), new}


def _set_aside(file: Path) -> Path:
    """Give an edited file the first free name, such as NAME.edited, and return that."""
    endings = (f".edited-{n}" if n > 1 else ".edited" for n in count(1))
    names = (file.with_name(file.name + ending) for ending in endings)
    return file.rename(next(name for name in names if not (name.exists() or name.is_symlink())))
