"""`web-to-skill update`: a skill ZIP in, the same skill as the site is today out."""

from __future__ import annotations

import copy
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from web_to_skill import files
from web_to_skill.discover.prepare import Sources
from web_to_skill.errors import Failure
from web_to_skill.formats import url_list
from web_to_skill.formats.crawl_dir import Crawl
from web_to_skill.formats.skill_zip import SkillZip
from web_to_skill.net import links, urls
from web_to_skill.progress import Progress
from web_to_skill.skill import metadata
from web_to_skill.skill.build import build
from web_to_skill.skill.changes import Changes, compare
from web_to_skill.skill.draft import draft
from web_to_skill.skill.report import report_path, write_report
from web_to_skill.workflows import chain
from web_to_skill.workflows.drafts import draft_path, save_draft

_MOST_LOST, _MUCH_CHANGE, _NAMED = 1 / 5, 1 / 10, 50


def update_skill(
    path: Path, progress: Progress, *, force: bool, trust_cache: bool, ignore_robots: bool
) -> chain.Summary:
    old = SkillZip(path)
    old.require_ours()
    made = old.manifest
    entries, listed = (
        url_list.checked((f"{path}: ", url) for url in made[key]) for key in ("entries", "listed")
    )
    ignore_robots |= made["ignore_robots"]
    sources = Sources(
        entries=entries,
        listed=listed,
        exclude=made["exclude"],
        ignore_robots=ignore_robots,
        earlier=[url for row in old.rows if (url := urls.page_url(row["url"]))],
    )
    made, draft_file = _with_edits(made, path, progress)
    work = chain.work_folder(path.parent, sources)
    with files.locked(work):
        options = chain.crawl_options(work, sources, made["render"])
        options = replace(
            options, existing_skill=path, expected_name=old.name, trust_cache=trust_cache
        )
        crawl = chain.gather(sources, options, progress)
        if not force:
            _refuse_great_loss(old, crawl)
        fields, dead = _metadata(made, crawl)
        new = work / f"{old.name}.zip"
        build(crawl, metadata.validated(fields, crawl.urls, old.name), new)
        changes = compare(old, SkillZip(new))
        with new.open("rb") as source, files.replacing(path.resolve()) as target:
            shutil.copyfileobj(source, target)
        new.unlink()
        if draft_file:
            save_draft(fields, draft_file, work, untouched=fields == draft(crawl.rows, old.name))
        skill = SkillZip(path)
        write_report(skill, report_path(path), changes)
    lists = {"added": changes.added, "changed": list(changes.changed), "removed": changes.removed}
    return chain.summarise(crawl, skill) | {
        "changes": {
            name: {"count": len(found), "first": found[:_NAMED]} for name, found in lists.items()
        },
        "metadata_review": _review(made, changes, dead),
    }


def _with_edits(
    made: dict[str, Any], skill: Path, progress: Progress
) -> tuple[dict[str, Any], Path | None]:
    """The manifest with any edits to the draft beside the ZIP, and that file if it belongs."""
    if not (file := draft_path(skill)).is_file():
        return made, None
    fields = metadata.validated(metadata.read(file), None).model_dump()
    if fields == made["metadata"]:
        return made, file
    if file.stat().st_mtime < skill.stat().st_mtime or fields["name"] != made["metadata"]["name"]:
        return made, None
    progress.note(f"Using the edits in {file}.")
    drafted = [key for key in made["drafted"] if fields[key] == made["metadata"][key]]
    return made | {"metadata": fields, "drafted": drafted}, file


def _refuse_great_loss(old: SkillZip, crawl: Crawl) -> None:
    now = set(map(links.loose_key, crawl.urls))
    lost = [row["url"] for row in old.rows if links.loose_key(row["url"]) not in now]
    if len(lost) > _MOST_LOST * len(old.rows):
        raise Failure(
            f"The new crawl lacks {len(lost)} of the skill's {len(old.rows)} pages, such as "
            f"{lost[0]}, so {old.path} is kept as it was. {crawl.folder / 'crawl.log'} says why. "
            "If the site has really moved or removed them, pass --force."
        )


def _metadata(made: dict[str, Any], crawl: Crawl) -> tuple[dict[str, Any], list[str]]:
    """Drafted fields drafted again and written ones kept, and the `page_urls` taken out of them."""
    fields, pages = copy.deepcopy(made["metadata"]), set(crawl.urls)
    drafted = draft(crawl.rows, fields["name"])
    fields |= {key: drafted[key] for key in made["drafted"]}
    dead = []
    for group in fields["topic_groups"]:
        dead += [url for url in group["page_urls"] if url not in pages]
        group["page_urls"] = [url for url in group["page_urls"] if url in pages]
    return fields, dead


def _review(made: dict[str, Any], changes: Changes, dead: list[str]) -> str:
    """Why metadata that someone wrote needs another look; empty if it does not."""
    moved = len(changes.added) + len(changes.removed)
    if dead:
        return f"its topics named pages that are gone ({', '.join(dead[:3])})"
    if (
        "topic_groups" not in made["drafted"]
        and moved > _MUCH_CHANGE * made["coverage"]["succeeded"]
    ):
        return f"{moved} pages came or went, which its topics may not describe"
    return ""
