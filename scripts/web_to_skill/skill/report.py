"""The report: one self-contained page that answers "can I trust this skill?"."""

from __future__ import annotations

import base64
import hashlib
from collections import Counter
from pathlib import Path
from typing import Any

from web_to_skill import files
from web_to_skill.formats.skill_zip import SkillZip
from web_to_skill.skill import coverage
from web_to_skill.skill.changes import Changes
from web_to_skill.skill.hosts import HOSTS, verdicts
from web_to_skill.skill.sections import Section, site_tree
from web_to_skill.skill.templating import render

STATUSES = ("saved", "reused", "thin", "unconfirmed", "failed", "skipped")
_TEMPLATES = Path(__file__).parent / "templates"


def report_path(skill: Path) -> Path:
    return skill.with_suffix(".report.html")


def write_report(skill: SkillZip, out: Path, changes: Changes | None = None) -> None:
    skill.require_ours()
    records, problems = skill.record["pages"], skill.record["problems"]
    rows = [row | {"status": _status(records[row["url"]])} for row in skill.rows]
    lost = [problem for problem in problems if problem["url"] not in records]
    root = site_tree(rows)
    if lost:
        unsaved = [problem | {"title": ""} for problem in lost]
        root.parts[""] = Section("Not in the skill", unsaved)
    counts = Counter(row["status"] for row in (*rows, *lost))
    facts, sizes = skill.manifest["coverage"], skill.sizes.values()
    script = (_TEMPLATES / "report.js").read_text("utf-8")
    data = {
        "tree": _branch(root),
        "problems": sorted(problems, key=lambda problem: problem["status"] == "skipped"),
        "advice": {problem["reason"]: coverage.advice(problem["reason"]) for problem in problems},
        "changes": changes and vars(changes),
    }
    page = render(
        "report.html",
        metadata=skill.manifest["metadata"],
        verdict=_verdict(facts),
        counts={status: counts[status] for status in STATUSES},
        coverage=coverage.note(facts),
        hosts=HOSTS,
        refusals=verdicts(skill.name, sizes, skill.path.stat().st_size),
        files=len(sizes),
        unpacked=sum(sizes),
        data=data,
        style=(_TEMPLATES / "report.css").read_text("utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    files.write_text(out, page)


def _status(record: dict[str, Any]) -> str:
    return "thin" if record["thin"] and record["status"] != "unconfirmed" else str(record["status"])


def _branch(section: Section) -> dict[str, Any]:
    return {
        "title": section.title,
        "parts": [_branch(part) for part in section.parts.values()],
        "pages": [[row["url"], row["title"], row["status"]] for row in section.own_pages()],
    }


def _verdict(facts: dict[str, Any]) -> tuple[bool, str]:
    """Whether nothing is known to be missing, and the sentence that says so."""
    missing = sum(
        facts[name]
        for name in ("failed", "timeout_skipped", "yuque_skipped", "forbidden", "unlisted")
    )
    doubts = [
        *[f"pages known to be missing: {missing}"] * bool(missing),
        *[f"pages that the site did not confirm: {facts['unconfirmed']}"]
        * bool(facts["unconfirmed"]),
        *["only part of the site was looked at"] * (facts["cut_short"] or facts["debug"]),
        *["old pages were reused unchecked"] * facts["trust_cache"],
    ]
    if doubts:
        return False, f"It has gaps; {'; '.join(doubts)}."
    return True, "Every page that was found is in the skill."
