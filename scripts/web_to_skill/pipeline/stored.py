"""Finding the recipe to update a skill from."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from web_to_skill.model.progress import Progress
from web_to_skill.model.recipe import Recipe, Source
from web_to_skill.pipeline import known_files, known_log_ins
from web_to_skill.pipeline.workspace import known_recipe
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.sources.recipes import addresses, given


def stored_recipe(
    old: SkillZip,
    progress: Progress,
    *,
    given_headers: Collection[str],
    given_cookies: Path | None,
    allow_files: bool,
) -> Recipe:
    """Return the skill's recipe file as that is now, or else the ZIP's own copy.

    Raise if the ZIP alone asks for the user's files or variables. The other arguments tell what the
    command line gives or allows.
    """
    old.require_ours()
    stored = known_recipe(old)
    edited = _from_recipe_file(stored, old, progress)
    recipe = edited or replace(stored, sources=[_as_checked(s, old.path) for s in stored.sources])
    for source in () if edited else recipe.sources:
        known_log_ins.require_known(source, old.path, given_headers)
    reads_corrections = _reads_stored_corrections(stored, edited)
    paths = _named_by_zip(recipe, old, is_from_file=bool(edited))
    paths += [stored.corrections_file] if reads_corrections and stored.corrections_file else []
    cookies = [given_cookies.resolve()] if given_cookies else []
    if not allow_files:
        _require_known([path for path in paths if path not in cookies], old)
    known_files.remember(old, [*paths, *cookies, *(edited.paths_to_read if edited else ())])
    return with_stored_corrections(recipe, stored) if reads_corrections else recipe


def _from_recipe_file(stored: Recipe, old: SkillZip, progress: Progress) -> Recipe | None:
    """Return what the recipe file says now, or None if it is gone or is another skill's."""
    if not (stored.file and stored.file.is_file()):
        return None
    from web_to_skill.sources.recipes.recipe_file import read_recipe, read_recipe_name

    if (name := read_recipe_name(stored.file)) in ("", stored.name, old.name):
        edited = read_recipe(stored.file, must_exist=False)
        earlier = [edited.earlier_self(source, stored) for source in edited.sources]
        if any(earlier) and (name or not _describes_another_zip(edited, old)):
            progress.note(f"Using the recipe {stored.file}.")
            return replace(edited, sources=list(map(_with_kept_flags, edited.sources, earlier)))
    progress.note(
        f"{stored.file} now describes another skill, so the ZIP's own recipe is used. To use "
        f"the file, give it the line 'name: {old.name}' and run web-to-skill build --recipe."
    )
    return None


def _reads_stored_corrections(stored: Recipe, edited: Recipe | None) -> bool:
    """Return whether the corrections come from the file that the ZIP names.

    While the recipe file is in its place, it alone names that file, unless a flag did.
    """
    if edited and edited.corrections_file:
        return False
    return stored.has_corrections_flag or not (stored.file and stored.file.is_file())


def _named_by_zip(recipe: Recipe, old: SkillZip, is_from_file: bool) -> list[Path]:
    """Return the paths of the recipe for which there is only the ZIP's word."""
    if not (is_from_file and recipe.file):
        return [path for source in recipe.sources for path in source.paths_to_read]
    is_for_this_skill = recipe.name == old.name or recipe.identity(old.path.parent) == old.sources
    return [] if is_for_this_skill else [recipe.file]


def _require_known(paths: list[Path], old: SkillZip) -> None:
    if unknown := known_files.unknown_among(paths, old):
        raise Failure(
            f"{old.path} names files that were never its sources on this machine:\n"
            + "".join(f"  {path}\n" for path in unknown)
            + "Their text would go into the skill. If you mean that, run this again with "
            "--allow-files. If not, ask the skill's owner for a newer ZIP."
        )


def _describes_another_zip(edited: Recipe, old: SkillZip) -> bool:
    """Return whether a recipe with no name has since been used to build another skill."""
    beside = old.path.parent
    if (sources := edited.identity(beside)) == old.sources:
        return False
    for path in beside.glob("*.zip"):
        with suppress(Failure, OSError):
            other = SkillZip(path)
            if other.name != old.name and (other.recipe.file, other.sources) == (
                edited.file,
                sources,
            ):
                return True
    return False


def with_stored_corrections(recipe: Recipe, stored: Recipe) -> Recipe:
    """Return the recipe with the stored corrections, as their file has them now if it is there."""
    file, text = stored.corrections_file, stored.corrections
    if file and file.is_file():
        text = given.read_corrections(file)
    flag = stored.has_corrections_flag
    return replace(recipe, corrections=text, corrections_file=file, has_corrections_flag=flag)


def _with_kept_flags(source: Source, before: Source | None) -> Source:
    """Return the source with the flags that an earlier command line gave for that site."""
    if not (before and before.overlaps(source)):
        return source
    return replace(source, ignore_robots=before.ignore_robots, parallel=before.parallel)


def _as_checked(source: Source, path: Path) -> Source:
    """Return the source with its addresses and limits checked: a ZIP may come from anyone."""
    entries, listed = (
        addresses.checked((f"{path}: ", url) for url in stored)
        for stored in (source.entries, source.listed)
    )
    source = replace(
        source, folder=None, parallel=min(max(1, int(source.parallel)), limits.MOST_PARALLEL)
    )
    return addresses.with_addresses(source, entries, listed)
