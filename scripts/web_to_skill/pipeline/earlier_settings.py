"""What a build from the command line keeps of the skill that it replaces.

People often forget earlier flags when they build again. That must not bring back what they left
out, make private text public, or lose their corrections.
"""

from dataclasses import replace
from itertools import product

from web_to_skill.model.progress import Progress
from web_to_skill.model.recipe import Recipe, Source
from web_to_skill.net import urls
from web_to_skill.pipeline import known_files
from web_to_skill.pipeline.stored import with_stored_corrections
from web_to_skill.pipeline.workspace import known_recipe
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.sources.recipes.patterns import excludes_folder


def with_earlier_settings(
    recipe: Recipe, old: SkillZip | None, reset_excludes: bool, progress: Progress
) -> Recipe:
    """Return the recipe with the privacy, exclusions and corrections of the old skill.

    A recipe that comes from a file is returned unchanged, because the file states every setting.
    """
    if recipe.file or not old:
        return recipe
    try:
        old.require_ours()
    except Failure:
        return recipe  # It has no recipe.
    before = known_recipe(old)
    recipe = _with_privacy(recipe, before)
    if not reset_excludes:
        recipe = _with_exclusions(recipe, before, progress)
    if not old.sources.isdisjoint(recipe.identity(old.path.parent)):
        recipe = _with_corrections(recipe, before, old, progress)
    return recipe


def _with_privacy(recipe: Recipe, before: Recipe) -> Recipe:
    """Mark each source as private that shares any text with an earlier private one."""
    private = [source for source in before.sources if source.private]
    sources = [
        replace(source, private=True) if any(_shares_text(s, source) for s in private) else source
        for source in recipe.sources
    ]
    return replace(recipe, sources=sources)


def _with_exclusions(recipe: Recipe, before: Recipe, progress: Progress) -> Recipe:
    """Give each source the patterns that it had. Raise where they cannot be carried over."""
    sources, kept = [], list[str]()
    for source in recipe.sources:
        same = [earlier for earlier in before.sources if _has_same_root(source, earlier)]
        for earlier in same:
            if forgotten := _forgotten_patterns(source, earlier):
                source = _also_excluding(source, forgotten, earlier.spent_patterns)
                kept += forgotten
        for earlier in () if same else before.sources:
            _refuse_excluded_text(source, earlier)
        sources.append(source)
    if kept:
        progress.note(
            f"Still excluding {', '.join(dict.fromkeys(kept))}, as the earlier build did. "
            "To stop that, add --reset-excludes."
        )
    return replace(recipe, sources=sources)


def _refuse_excluded_text(source: Source, earlier: Source) -> None:
    """Raise if a new folder may hold what the earlier source left out.

    A pattern counts from its source's folder, so it would mean something else in this one.
    """
    patterns = list(_forgotten_patterns(source, earlier)) if _shares_text(source, earlier) else []
    # A shell's `notes/*` names a folder again that a pattern took off the earlier command line.
    spent = product(earlier.spent_patterns, source.local_paths)
    patterns += (glob for glob, path in spent if excludes_folder(glob, path))
    if patterns:
        raise Failure(
            f"The earlier build excluded {', '.join(dict.fromkeys(patterns))}. That cannot be kept "
            f"for {source.name}, which is a new source. Give each --exclude that you still want, "
            "and add --reset-excludes."
        )


def _forgotten_patterns(source: Source, earlier: Source) -> dict[str, list[str]]:
    """Return the earlier source's exclusions that this one lacks, by how they were typed."""
    given = source.patterns_as_typed("exclude")
    return {
        typed: globs
        for typed, globs in earlier.patterns_as_typed("exclude").items()
        if typed not in given and not set(globs) <= set(source.exclude)
    }


def _also_excluding(source: Source, patterns: dict[str, list[str]], spent: list[str]) -> Source:
    added = (glob for globs in patterns.values() for glob in globs)
    typed = source.patterns_as_typed("exclude") | patterns
    return replace(
        source,
        exclude=list(dict.fromkeys([*source.exclude, *added])),
        typed_patterns=source.typed_patterns | {"exclude": typed},
        spent_patterns=list(dict.fromkeys([*source.spent_patterns, *spent])),
    )


def _with_corrections(recipe: Recipe, before: Recipe, old: SkillZip, progress: Progress) -> Recipe:
    if recipe.corrections_file or not before.corrections:
        return recipe
    if (file := before.corrections_file) and known_files.unknown_among([file], old):
        raise Failure(
            f"{old.path} would take its corrections from {file}, which it has never used "
            "on this machine. If you mean to, give that file as --corrections. If not, write the "
            "skill elsewhere, with --out."
        )
    progress.note("Keeping the skill's corrections. To remove them, empty their file.")
    return with_stored_corrections(recipe, replace(before, has_corrections_flag=True))


def _has_same_root(one: Source, other: Source) -> bool:
    """Return whether a pattern means the same in both: they read one site, folder or file."""
    origins = set(map(urls.origin, one.addresses))
    return one.overlaps(other) or not origins.isdisjoint(map(urls.origin, other.addresses))


def _shares_text(one: Source, other: Source) -> bool:
    """Return whether two sources read the same site, repository or files, at least in part."""
    paths = product(one.local_paths, other.local_paths)
    is_nested = any(a.is_relative_to(b) or b.is_relative_to(a) for a, b in paths)
    return is_nested or _has_same_root(one, other) or bool(one.git and one.git == other.git)
