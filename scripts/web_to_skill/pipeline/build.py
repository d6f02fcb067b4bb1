"""`build` and `update`: a recipe in; a skill, its metadata and its report out."""

import shlex
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from web_to_skill import files
from web_to_skill.corpus.exported import ExportedCorpus
from web_to_skill.corpus.verdict.rerun import Invocation
from web_to_skill.model.progress import Progress
from web_to_skill.model.recipe import Recipe, RunOptions
from web_to_skill.pipeline import known_files, url_list, workspace
from web_to_skill.pipeline.crawl import crawl, resumable
from web_to_skill.pipeline.earlier_settings import with_earlier_settings
from web_to_skill.pipeline.prepare import prepare
from web_to_skill.pipeline.write import Written, report, skill_at, write_skill
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.describing import metadata
from web_to_skill.skill.describing.draft import draft
from web_to_skill.skill.describing.draft_file import DraftFile, Fields, merged
from web_to_skill.skill.report import check_report_path, report_path

_MUCH_CHANGE = 1 / 10


def build(
    recipe: Recipe,
    options: RunOptions,
    progress: Progress,
    *,
    out: Path | None,
    name: str = "",
    metadata_file: Path | None = None,
    reset_excludes: bool = False,
    is_update: bool = False,
) -> Written:
    """Read the recipe's sources, and write the skill, its metadata file and its report."""
    # What can be refused is refused before the crawl, which may take an hour.
    fields = metadata.read(metadata_file) if metadata_file else None
    name = name or recipe.name
    name = metadata.validated(fields, None, name).name if metadata_file else name
    is_named_by_user, out = bool(out), out or (Path(f"{name}.zip") if name else None)
    old = _check_target(out, recipe, is_named_by_user) if out else _earlier_build(recipe)
    as_given = recipe
    if not is_update:
        recipe = with_earlier_settings(as_given, old, reset_excludes, progress)
    if out and not metadata_file:
        DraftFile(out).edits(old.manifest if old else {})
    work = workspace.work_folder(out.parent if out else Path(), recipe)
    with files.locked(work):
        if out:
            workspace.note_skill(work, out)
        corpus = _gather(recipe, options, work / "crawl", old, progress)
        drafted = draft(corpus.rows, name, recipe, corpus.topics)
        if not out:
            expected = old and old.path
            old = _check_target(out := Path(f"{drafted['name']}.zip"), recipe, False)
            # Only now is it known which skill is replaced, and so which settings must be kept.
            if old and old.path != expected:
                crawled = recipe
                recipe = with_earlier_settings(as_given, old, reset_excludes, progress)
                if recipe != crawled:
                    corpus = _gather(recipe, options, work / "crawl", old, progress)
                    drafted = draft(corpus.rows, out.stem, recipe, corpus.topics)
        run = Invocation(
            command="update" if is_update else "build",
            name=name,
            skill=str(out.resolve()),
            metadata=str(metadata_file.resolve()) if metadata_file else "",
        )
        corpus.note_invocation(run)
        made, draft_file, dead = old.manifest if old else {}, DraftFile(out), list[str]()
        if metadata_file:
            ignored_draft = draft_file.digest_unless(metadata_file)
        else:
            ignored_draft = draft_file.digest if draft_file.is_ignored_by(made) else ""
            written = _written_fields(made, draft_file, drafted, is_update, progress)
            fields, dead = merged(drafted, written | ({"name": name} if name else {}), corpus.urls)
        checked = metadata.validated(fields, corpus.urls, name)
        result = write_skill(corpus, checked, out, options.force, ignored_draft, drafted)
        if not is_update:
            known_files.remember(result.skill, recipe.paths_to_read)
        if not (metadata_file or ignored_draft) and (draft_file.digest or not is_update):
            draft_file.save(checked.as_json())
        report(result, report_path(out))
    workspace.remove_earlier_folders(work, out, old)
    review = _review(made, result, dead) if is_update or dead else ""
    return replace(result, metadata_file=metadata_file or draft_file.path, metadata_review=review)


def _written_fields(
    made: dict[str, Any], file: DraftFile, drafted: Fields, is_update: bool, progress: Progress
) -> Fields:
    """Return the fields of the metadata that a person wrote. `made` is the old manifest."""
    kept = made["metadata"].keys() - made["drafted"] if is_update else ()
    edits = file.edits(made)
    if keys := [key for key, value in edits.items() if value != drafted[key]]:
        progress.note(f"Using {file.path} as it was edited: {', '.join(keys)}.")
    return {key: made["metadata"][key] for key in kept} | edits


def _gather(
    recipe: Recipe, options: RunOptions, folder: Path, old: SkillZip | None, progress: Progress
) -> ExportedCorpus:
    """List the pages and crawl them."""
    path = folder / url_list.NAME
    listed = url_list.load(path) if path.is_file() else None
    # A crawl that was interrupted goes on with its own list.
    if not (
        listed
        and listed.is_complete
        and not any(part.discovery.failure for part in listed.parts)
        and listed.recipe.to_json() == recipe.to_json()
        and resumable(replace(listed, recipe=recipe), folder, options, old)
    ):
        listed = prepare(recipe, path, options, progress, old)
    return crawl(replace(listed, recipe=recipe), folder, options, old, progress)


def _check_target(out: Path, recipe: Recipe, is_named_by_user: bool) -> SkillZip | None:
    """Return the skill that is at `out` already, if any. Raise if it may not be replaced."""
    old = skill_at(out)
    check_report_path(report_path(out))
    # Two sites may draft the same name, and the second must not replace the first.
    is_another = old and old.sources.isdisjoint(recipe.identity(out.parent))
    if old and is_another and not (is_named_by_user or _has_moved(old.recipe)):
        raise Failure(
            f"{out} was built from another site or folder. Choose another --name. "
            f"To replace it, pass --out {shlex.quote(str(out))}."
        )
    return old


def _has_moved(old: Recipe) -> bool:
    """Return whether it was built only from files, none of which is still in its place."""
    return all(s.paths and not any(map(Path.exists, s.paths)) for s in old.sources)


def _earlier_build(recipe: Recipe) -> SkillZip | None:
    """Return the newest skill in this folder that has the same sources.

    A name is drafted only after the crawl, and on a bad day it would be that of a notice.
    """
    for path in sorted(Path().glob("*.zip"), key=lambda path: path.lstat().st_mtime, reverse=True):
        with suppress(Failure, OSError):
            if (skill := SkillZip(path)).sources == recipe.identity(Path()):
                return skill
    return None


def _review(made: dict[str, Any], result: Written, dead: list[str]) -> str:
    """Return why metadata that someone wrote needs another look, or "" if it does not."""
    if dead:
        return f"its topics named pages that are gone ({', '.join(dead[:3])})"
    moved = len(result.changes.added) + len(result.changes.removed) if result.changes else 0
    is_written = "topic_groups" not in made["drafted"]
    if is_written and moved > _MUCH_CHANGE * made["coverage"]["succeeded"]:
        return f"{moved} pages came or went, which its topics may not describe"
    return ""
