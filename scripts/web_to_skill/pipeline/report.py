"""Writing a skill's report, whose findings are those of the one verdict."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from web_to_skill import files
from web_to_skill.corpus.exported import INDEX, ExportedCorpus
from web_to_skill.corpus.partial_pages import doubt_about
from web_to_skill.corpus.verdict.judge import finding_for, groups_of, verdict
from web_to_skill.corpus.verdict.reasons import SHORT_PAGES
from web_to_skill.corpus.verdict.rerun import Invocation
from web_to_skill.corpus.verdict.steps import Steps
from web_to_skill.model.coverage import Problem
from web_to_skill.model.discovery import FROM_FOLDER
from web_to_skill.model.translation import message
from web_to_skill.net.url_tokens import split_token
from web_to_skill.pipeline.workspace import known_recipe, last_crawl
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.report import check_report_path
from web_to_skill.skill.report.contents import Listing
from web_to_skill.skill.report.history import History
from web_to_skill.skill.report.page import report_page

# The word that a finding's rows are tagged with, by its reason or else by its kind.
_TAGS = {
    "incomplete": message("partly loaded"),
    "image_only": message("images only"),
    "listing": message("unread list"),
    "not_found": message("not found"),
    "excluded": message("excluded"),
    "accepted": message("accepted"),
    "partial": message("partly read"),
    "thin": message("short"),
    "down": message("could not be read"),
    "missing": message("missing"),
    "unconfirmed": message("unconfirmed"),
    "doubt": message("in doubt"),
    "left out": message("left out"),
}


def write_report(
    skill: SkillZip, out: Path, history: History, whole: bool = False, steps: Steps | None = None
) -> None:
    """Write the report. Without `steps`, its commands are those of the skill's last run."""
    skill.require_ours()
    check_report_path(out)
    steps = steps or _steps_of_last_run(skill)
    doubtful = _doubtful_pages(skill)
    problems = [
        *map(_without_tokens, skill.problems),
        *_problems_that_old_formats_count(skill, doubtful),
    ]
    listings = []
    for kind, finding, found, _ in groups_of(skill.facts, problems, steps):
        is_partial = any(problem.status == "partial" for problem in found)
        tag = _TAGS.get(finding.reason, _TAGS["partial" if is_partial else kind])
        listings.append(
            Listing(
                part="left out" if kind == "left out" else "gaps",
                tag=_TAGS[kind] if kind in ("missing", "unconfirmed") else tag,
                finding=finding,
                problems=[problem for problem in found if problem.url],
                unnamed=sum(problem.count for problem in found if not problem.url),
            )
        )
    if short := [Problem(url, "partial", "thin") for url in doubtful["thin"]]:
        finding = finding_for("thin", SHORT_PAGES, short, steps)
        listings.append(Listing("short", _TAGS["thin"], finding, short))
    judged = verdict(skill.facts, problems, steps)
    files.write_text(out, report_page(skill, judged, listings, history, whole))


def _steps_of_last_run(skill: SkillZip) -> Steps:
    """Return the steps that the terminal showed. If that is not known, they update the ZIP."""
    if folder := last_crawl(skill):
        with suppress(Failure):
            return ExportedCorpus(folder / INDEX).steps
    run = Invocation(command="update", name=skill.name, skill=str(skill.path.resolve()))
    return Steps(known_recipe(skill), run, list(skill.record["pages"]))


def _without_tokens(problem: Problem) -> Problem:
    """Return the problem without any token, which an older ZIP may keep in a linked address."""
    if problem.is_in_skill or "://" not in problem.url:
        return problem
    return replace(problem, url=split_token(problem.url)[0], target=split_token(problem.target)[0])


def _doubtful_pages(skill: SkillZip) -> defaultdict[str, list[str]]:
    """Return the pages that the ZIP marks as doubtful, by the doubt that their text shows."""
    found = defaultdict(list)
    for url, record in skill.record["pages"].items():
        if record["thin"] and (page := skill.index.page(url)):
            found[doubt_about(page.markdown, record["evidence"].get("incomplete"))].append(url)
    return found


def _problems_that_old_formats_count(
    skill: SkillZip, doubtful: dict[str, list[str]]
) -> list[Problem]:
    """Return as problems what a skill before format 3 keeps only as numbers."""
    if skill.manifest["format"] >= 3:
        return []
    found = [
        Problem(url, "partial", kind)
        for kind in ("incomplete", "image_only")
        for url in doubtful[kind]
    ]
    named = Counter(problem.reason for problem in skill.problems)
    for reason in ("excluded", "draft"):
        if (count := skill.facts.get(reason, 0) - named[reason]) > 0:
            found.append(Problem("", "skipped", reason, "", FROM_FOLDER, count=count))
    return found
