"""`web-to-skill build`: sources in; a skill, its metadata and its report out."""

from __future__ import annotations

from pathlib import Path

from web_to_skill import files
from web_to_skill.discover.prepare import Sources
from web_to_skill.errors import Failure
from web_to_skill.formats.skill_zip import SkillZip
from web_to_skill.progress import Progress
from web_to_skill.skill import metadata
from web_to_skill.skill.build import build
from web_to_skill.skill.draft import draft
from web_to_skill.skill.report import report_path, write_report
from web_to_skill.workflows import chain
from web_to_skill.workflows.drafts import draft_or_edited, draft_path


def build_skill(
    sources: Sources,
    progress: Progress,
    *,
    out: Path | None,
    name: str = "",
    metadata_file: Path | None = None,
    render: str = "auto",
) -> chain.Summary:
    fields = metadata.read(metadata_file) if metadata_file else None
    if metadata_file:
        metadata.validated(fields, None, name)  # Before the crawl, which may take an hour.
    work = chain.work_folder(out.parent if out else Path(), sources)
    with files.locked(work):
        crawl = chain.gather(sources, chain.crawl_options(work, sources, render), progress)
        drafted = draft(crawl.rows, name)
        if not out:
            out = Path(f"{(fields or drafted)['name'].strip()}.zip")
            _refuse_anothers(out, sources)
        if not metadata_file:
            metadata_file = draft_path(out)
            fields = draft_or_edited(drafted, metadata_file, work, progress)
        build(crawl, metadata.validated(fields, crawl.urls, name), out)
        skill = SkillZip(out)
        write_report(skill, report_path(out))
    return chain.summarise(crawl, skill) | {"metadata": str(metadata_file)}


def _refuse_anothers(out: Path, sources: Sources) -> None:
    """Two sites may draft the same name, and the second must not replace the first."""
    if out.exists():
        made = SkillZip(out).manifest
        known = {*made.get("entries", ()), *made.get("listed", ())}
        if known.isdisjoint((*sources.entries, *sources.listed)):
            raise Failure(f"{out} is the skill of another site. Choose another --name, or --out.")
