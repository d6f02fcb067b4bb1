"""Which local files and folders this user has read into which skills.

A ZIP keeps the paths of its sources, and may have come from anyone. By itself, it must not be able
to have a command put the user's own files into the skill.
"""

import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from web_to_skill.model.recipe import stored_path
from web_to_skill.pipeline import workspace
from web_to_skill.runtime.messages import digest
from web_to_skill.skill.archive.skill_zip import SkillZip


def remember(skill: SkillZip, paths: Sequence[Path]) -> None:
    """Record that the user allows these paths to be read for this skill."""
    if paths:
        with suppress(OSError):  # Then the workspace beside the ZIP is the only record.
            _marks_folder(skill).mkdir(parents=True, exist_ok=True)
            for path in filter(Path.exists, paths):
                _mark(skill, path).touch()


def unknown_among(paths: Iterable[Path], skill: SkillZip) -> list[Path]:
    """Return the paths that exist, and that only the ZIP says to belong to the skill."""
    unmarked = [path for path in paths if path.exists() and not _mark(skill, path).exists()]
    if unmarked and not _marks_folder(skill).exists() and workspace.last_crawl(skill):
        return []  # The user built it in this place, and no mark was written.
    return [path for path in unmarked if not _is_in_one_repository(path, skill.path)]


def _is_in_one_repository(path: Path, zip_file: Path) -> bool:
    """Return whether one git repository tracks both, as in a scheduled job's fresh checkout."""
    # The setting core.fsmonitor names a program, and the folder may have come from anyone too.
    git = ["git", "--literal-pathspecs", "-c", "core.fsmonitor=false"]
    command = [*git, "ls-files", "--error-unmatch", "--", zip_file.name, str(path)]
    with suppress(OSError):  # git is not installed.
        return not subprocess.run(command, cwd=zip_file.parent, capture_output=True).returncode
    return False


def _mark(skill: SkillZip, path: Path) -> Path:
    """Return the empty file that allows a path. It still does if the ZIP and the path both move."""
    return _marks_folder(skill) / digest(stored_path(path, skill.path.parent))


def _marks_folder(skill: SkillZip) -> Path:
    return workspace.state_folder() / "files" / digest(skill.name)
