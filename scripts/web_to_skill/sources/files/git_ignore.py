"""Which files git ignores: by `.gitignore`, by a repository's own list, and by the user's."""

import os
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

Rules = list[tuple[Path, GitIgnoreSpec]]
"""Lists of patterns, each with the folder that it counts from. A later one takes priority."""

_GIT_SECONDS = 10


def ignore_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """Return the patterns in these lines. As in git, a line that is no pattern costs no other."""
    return GitIgnoreSpec.from_lines(filter(_is_pattern, lines))


def _is_pattern(line: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True


def rules_in(folder: Path) -> Rules:
    """Return the rules of a folder's `.gitignore`."""
    return _rules(folder, folder / ".gitignore")


def repository_rules(top: Path) -> Rules:
    """Return the rules that a repository has on this machine only. `top` holds its `.git`."""
    git = top / ".git"
    if git.is_file():  # A worktree or a submodule, whose records are elsewhere.
        own = _ask_git(top, "rev-parse", "--git-path", "info/exclude")
    elif (git / "HEAD").is_file():
        own = ".git/info/exclude"
    else:
        return []
    usual = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git/ignore")
    of_user = _ask_git(top, "config", "--path", "core.excludesFile") or usual
    return _rules(top, top / of_user) + _rules(top, top / own)


def rules_above(folder: Path) -> Rules:
    """Return the rules of the repository around a folder, unless they ignore the folder itself."""
    top = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)
    if top is None:
        return []
    rules = repository_rules(top)
    for above in reversed(folder.parents):
        rules += rules_in(above) if above.is_relative_to(top) else []
    return [] if folder != top and is_ignored(folder, True, rules) else rules


def is_ignored(path: Path, is_folder: bool, rules: Rules) -> bool:
    for folder, spec in reversed(rules):  # The nearest file that speaks of it decides.
        verdict = spec.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False


def _rules(folder: Path, file: Path) -> Rules:
    if not file.is_file():
        return []
    return [(folder, ignore_patterns(file.read_text("utf-8-sig", "replace").splitlines()))]


def _ask_git(top: Path, *arguments: str) -> str:
    """Return git's answer, or "" if it has none or is not installed."""
    with suppress(OSError, subprocess.TimeoutExpired):
        command = ["git", f"--git-dir={top / '.git'}", *arguments]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_GIT_SECONDS
        )
        return os.fsdecode(done.stdout).strip()
    return ""
