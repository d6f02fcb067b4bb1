"""The folders in which a build works, and what they still tell of an earlier build."""

import json
import re
import shutil
from contextlib import suppress
from pathlib import Path

from web_to_skill import files
from web_to_skill.corpus import export
from web_to_skill.model.recipe import Recipe
from web_to_skill.net import urls
from web_to_skill.pipeline import url_list
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.messages import digest
from web_to_skill.skill.archive.skill_zip import SkillZip

_SKILL_NOTE = ".skill"  # Holds the name of the ZIP that the folder was last used for.


def work_folder(beside: Path, recipe: Recipe) -> Path:
    """Return a folder that depends on the sources alone, so that a command can be resumed."""
    given = sorted(recipe.identity(beside))
    host = next((urls.host(url) for url in given if "://" in url), "files")
    name = re.sub(r"[^a-z0-9]+", "-", host)[:40]
    return beside / "workspace" / f"{name}-{digest(json.dumps(given))[:8]}"


def state_folder() -> Path:
    """Return the user's own folder for what they have allowed. No ZIP can write there."""
    import platformdirs  # A build of a public site needs none.

    return platformdirs.user_state_path("web-to-skill", appauthor=False)


def known_recipe(skill: SkillZip) -> Recipe:
    """Return the ZIP's recipe, with the whole paths that the workspace beside it remembers."""
    return _recipe_in_workspace(skill) or skill.recipe


def last_crawl(skill: SkillZip) -> Path | None:
    """Return the folder of the crawl that made this ZIP, if that is still beside it."""
    work = work_folder(skill.path.parent, skill.recipe)
    with suppress(OSError):
        if (work / _SKILL_NOTE).read_text("utf-8") == skill.path.name:
            return work / "crawl" if _recipe_in_workspace(skill) else None
    return None


def _recipe_in_workspace(skill: SkillZip) -> Recipe | None:
    recipe, beside = skill.recipe, skill.path.parent
    with suppress(OSError, Failure):
        known = url_list.load(work_folder(beside, recipe) / "crawl" / url_list.NAME).recipe
        if known.to_json(beside) == recipe.to_json(beside):
            return known
    return None


def note_skill(folder: Path, skill: Path) -> None:
    """Record which ZIP the folder is used for."""
    files.write_text(folder / _SKILL_NOTE, skill.name)


def remove_earlier_folders(current: Path, skill: Path, old: SkillZip | None) -> None:
    """Delete the crawls that this skill made of other sources. They hold text that has left it."""
    note_skill(current, skill)
    of_old_skill = work_folder(skill.parent, old.recipe).name if old else ""
    for folder in current.parent.iterdir():
        with suppress(OSError, Failure):  # Another run is using it, or it is not ours.
            note = folder / _SKILL_NOTE
            is_ours = (
                note.read_text("utf-8") == skill.name
                if note.exists()
                else folder.name == of_old_skill
            )
            if is_ours and folder != current:
                _remove(folder)


def _remove(folder: Path) -> None:
    """Delete what a build wrote in the folder. Anything else stays, and so does the folder then."""
    crawl = folder / "crawl"
    with files.locked(folder):
        shutil.rmtree(crawl / "html", ignore_errors=True)
        for pattern in export.CRAWL_FILES:
            for file in crawl.glob(pattern):
                file.unlink()
    for file in (folder / _SKILL_NOTE, *folder.glob(".*.lock")):
        file.unlink(missing_ok=True)
    crawl.rmdir()
    folder.rmdir()
