"""The few lines with which a build or an update ends."""

from __future__ import annotations

import re
import shlex
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any

from web_to_skill.cli.output import padded, print_json, print_note, print_text
from web_to_skill.model.coverage import Finding, SourceVerdict, Verdict
from web_to_skill.model.translation import for_user, listed, message, sentences
from web_to_skill.runtime.errors import Failure

if TYPE_CHECKING:
    from web_to_skill.pipeline.write import Written

_SHOWN, _LISTED = 5, 50  # Changed pages, in the terminal and in JSON.
_DETAIL_CHARS, _LABEL_COLUMNS = 1000, 10
_REFERRERS = 8  # Of the pages that have one dead link.
_BETWEEN_ADDRESSES = re.compile("(?:, |、)(?=https?://)")
_CHANGE_LABELS = {
    "added": message("Added"),
    "changed": message("Changed"),
    "moved": message("Moved"),
    "removed": message("Removed"),
}
_STARTED, _LONG_SECONDS = time.monotonic(), 60


def warn_of_name(name: str) -> None:
    from web_to_skill.skill.archive.names import RESERVED

    if word := RESERVED.search(name):
        print_note(f"warning: Claude's hosts reserve {word[0]!r}, and refuse this name.")


def print_summary(written: Written, as_json: bool, is_update: bool = False) -> None:
    warn_of_name(written.skill.name)
    summary = _summary(written)
    if is_update or written.metadata_review:
        summary["metadata_review"] = written.metadata_review
    if not is_update:
        summary["metadata"] = str(written.metadata_file)
    sites = [source for source in written.corpus.coverage.recipe.sources if source.is_live_site]
    if time.monotonic() - _STARTED > _LONG_SECONDS and any(site.parallel == 1 for site in sites):
        summary["faster"] = message(
            "If the site is yours, or you may load it so, pass --parallel 8."
        )
    if as_json:
        print_json(summary)
    else:
        print_text("\n".join(_lines(summary, written.corpus.verdict)))


def _summary(written: Written) -> dict[str, Any]:
    from web_to_skill.skill.archive.hosts import describe
    from web_to_skill.skill.report import report_path

    corpus, path = written.corpus, written.skill.path
    failures = [problem for problem in corpus.coverage.problems if problem.status == "failed"]
    summary: dict[str, Any] = describe(written.skill) | {
        "verdict": asdict(corpus.verdict),
        "counts": corpus.counts,
        **owners_view(written),
        "failure_reasons": Counter(problem.reason for problem in failures),
        "failures": [{"url": p.url, "reason": p.reason, "detail": p.detail} for p in failures[:10]],
        "discovery_complete": not corpus.coverage.facts["cut_short"],
        "zip_changed": not written.is_untouched,
        "report": str(report_path(path)),
        "crawl": str(corpus.folder),
        "next": f"web-to-skill install {shlex.quote(str(path))} --agent claude",
    }
    if written.changes:
        summary["changes"] = {
            name: {"count": len(found), "first": list(found)[:_LISTED]}
            for name, found in vars(written.changes).items()
        }
        moves = written.changes.moved.values()
        summary["changes"]["moved"] |= {
            "edited": sum(move.is_edited for move in moves),
            "from": [move.old_url for move in moves][:_LISTED],
        }
    return summary


def owners_view(written: Written) -> dict[str, Any]:
    """Return which sources are private, what needs a look, and how the questions fared."""
    coverage = written.corpus.coverage
    view: dict[str, Any] = {
        "private": coverage.facts["private"],
        "unused_patterns": coverage.unused_patterns,
        "alerts": written.alerts,
        "corrections": len(written.skill.index.corrections()),
        "correction_warnings": written.warnings,
    }
    if checked := written.checked:
        failed = [result.question for result in checked.results if result.passed is False]
        view["questions"] = {
            "judged": checked.judged,
            "passed": checked.passed,
            "failed": failed[:_LISTED],
        }
    return view


def _block(label: str, *texts: str) -> list[str]:
    """Return a line for each text, in the user's language. The first has the label before it."""
    labels = chain([for_user(label)], repeat(""))
    return [
        padded(each, _LABEL_COLUMNS) + for_user(text)
        for each, text in zip(labels, texts, strict=False)
    ]


def _verdict_lines(verdict: Verdict) -> list[str]:
    return [
        *_block(message("Sources"), *map(_source_line, verdict.sources)),
        *_block(message("Verdict"), verdict.headline, *_finding_lines(verdict.gaps)),
        *_block(message("Left out"), *_finding_lines(verdict.left_out)),
    ]


def _source_line(source: SourceVerdict) -> str:
    counts = [message("{count} saved", count=source.saved)]
    if source.unconfirmed:
        counts.append(message("{count} unconfirmed", count=source.unconfirmed))
    if source.missing:
        counts.append(message("{count} missing", count=source.missing))
    return f"{source.label}: {for_user(listed(counts))}"


def _finding_lines(findings: list[Finding]) -> Iterator[str]:
    """Yield each finding's statement, examples and step. A command gets a line of its own."""
    for finding in findings:
        yield finding.statement
        for url, detail in zip(finding.examples, finding.details, strict=True):
            yield f"  {url}: {_shortened(detail)}" if detail else f"  {url}"
        yield from (f"  {for_user(text)}" for text in _and_more(finding.more))
        step = finding.command or finding.recipe_line
        yield from filter(None, (for_user(finding.next).removesuffix(step).strip(), step))


def _shortened(detail: str) -> str:
    """Return a detail for the terminal. The report and the JSON have a long one whole."""
    parts = _BETWEEN_ADDRESSES.split(for_user(detail))
    shown = [part[:_DETAIL_CHARS] for part in parts[:_REFERRERS]]
    return for_user(listed([*shown, *_and_more(len(parts) - _REFERRERS)]))


def _and_more(count: int) -> list[str]:
    """Return the line that ends a list which was cut, or no line."""
    return [message("and {count} more", count=count)] if count > 0 else []


def fail_if_it_needs_a_look(written: Written, force: bool, is_update: bool = False) -> None:
    """Raise although the ZIP is in place, so that a script does not take it for a good one."""
    verdict = written.corpus.verdict
    if written.alerts:
        state = f"{written.skill.path} is up to date in all else. The verdict gives the next step."
        raise Failure("\n".join([*written.alerts, state]))
    lacking = [s.label for s in verdict.sources if s.missing + s.is_down > s.saved]
    if (verdict.missing > verdict.saved or lacking) and not (force or is_update):
        most = message("Most or all of {sources} is missing.", sources=listed(lacking))
        step = message(
            "The ZIP holds only the rest. Mend the cause and run this again, "
            "or pass --force to accept it."
        )
        raise Failure(for_user(sentences(most if lacking else verdict.headline, step)))


def _lines(summary: dict[str, Any], verdict: Verdict) -> list[str]:
    lines = [
        *_block(message("Pages"), _count_line(summary["counts"], verdict)),
        *_verdict_lines(verdict),
    ]
    if summary["corrections"]:
        count = message("Corrections in the skill: {count}", count=summary["corrections"])
        lines += _block(message("Corrected"), count)
    unused = (
        message("The pattern {glob} matched nothing.", glob=glob)
        for glob in summary["unused_patterns"]
    )
    for warning in (*unused, *summary["correction_warnings"]):
        lines += _block(message("Warning"), warning)
    if asked := summary.get("questions"):
        passed = message(
            "{passed} of {judged} passed", passed=asked["passed"], judged=asked["judged"]
        )
        failed = (
            message("failed: {question}", question=text[:150]) for text in asked["failed"][:_SHOWN]
        )
        lines += _block(
            message("Questions"),
            passed,
            *failed,
            *_and_more(asked["judged"] - asked["passed"] - _SHOWN),
        )
    for name, found in summary.get("changes", {}).items():
        if found["count"] or name != "moved":
            lines += _block(_CHANGE_LABELS[name], *_change_lines(found))
    return lines + _skill_lines(summary)


def _change_lines(found: dict[str, Any]) -> list[str]:
    """Return the count of one kind of change, and its first pages."""
    count, pages = str(found["count"]), found["first"][:_SHOWN]
    if found.get("edited"):
        count = message("{count} ({edited} with changed text)", count=count, edited=found["edited"])
    if "from" in found:
        moves = zip(pages, found["from"], strict=False)
        pages = [message("{url} (was {old_url})", url=url, old_url=old) for url, old in moves]
    return [count, *pages, *_and_more(found["count"] - _SHOWN)]


def _count_line(counts: dict[str, int], verdict: Verdict) -> str:
    kinds = []
    if counts["reused"]:
        kinds.append(message("{count} reused", count=counts["reused"]))
    if counts["unconfirmed"]:
        kinds.append(message("{count} unconfirmed", count=counts["unconfirmed"]))
    saved = message("{count} saved", count=verdict.saved)
    return message(
        "{found} found: {saved}, {left_out} left out, {missing} missing",
        found=verdict.found,
        saved=message("{saved} ({kinds})", saved=saved, kinds=listed(kinds)) if kinds else saved,
        left_out=verdict.left_out_count,
        missing=verdict.missing,
    )


def _skill_lines(summary: dict[str, Any]) -> list[str]:
    """Return the lines on the ZIP, the files beside it, and what to do next."""
    size = f"{summary['unpacked_bytes'] / 1e6:.1f}"
    skill = message(
        "{zip} ({files} files, {size} MB unpacked)",
        zip=summary["zip"],
        files=summary["files"],
        size=size,
    )
    if not summary["zip_changed"]:
        skill = message("{skill}; nothing new, so it was left as it is", skill=skill)
    lines = _block(message("Skill"), skill)
    if private := listed(summary["private"]):
        why = message(
            "Read with a log-in, or marked private: {sources}. Share it only with its readers.",
            sources=private,
        )
        lines += _block(message("Private"), why)
    refusals = (
        message("not {host}: {why}", host=host, why=why)
        for host, why in summary["hosts_that_refuse_it"].items()
    )
    lines += _block(message("Fits"), listed(summary["hosts_that_take_it"]), *refusals)
    if file := summary.get("metadata"):
        lines += _block(
            message("Metadata"), message("{file} (edit it, then build or update)", file=file)
        )
    if review := summary.get("metadata_review"):
        lines += _block(message("Metadata"), message("needs another look: {why}", why=review))
    if "faster" in summary:
        lines += _block(message("Faster"), summary["faster"])
    return (
        lines
        + _block(message("Report"), summary["report"])
        + _block(message("Next"), summary["next"])
    )
