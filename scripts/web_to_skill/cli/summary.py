"""The few lines with which a build or an update ends."""

from __future__ import annotations

import shlex
import sys
from typing import Any

from web_to_skill.cli.output import print_json, print_text
from web_to_skill.errors import ADVICE

_SHOWN = 5


def warn_of_name(name: str) -> None:
    from web_to_skill.skill.names import RESERVED

    if word := RESERVED.search(name):
        print(
            f"warning: Claude's hosts reserve {word[0]!r}, and refuse this name.", file=sys.stderr
        )


def print_summary(summary: dict[str, Any], as_json: bool) -> None:
    warn_of_name(summary["name"])
    summary["next"] = f"web-to-skill install {shlex.quote(summary['zip'])} --agent claude"
    if as_json:
        print_json(summary)
    else:
        print_text("\n".join(_lines(summary)))


def _lines(summary: dict[str, Any]) -> list[str]:
    counts = summary["counts"]
    tallies = [
        f"{counts['succeeded']} saved",
        f"{counts['reused']} reused",
        f"{counts['failed']} failed",
    ]
    rare = ("unconfirmed", "yuque_skipped", "timeout_skipped")
    tallies += [f"{counts[name]} {name.replace('_', ' ')}" for name in rare if counts[name]]
    lines = [f"Pages     {', '.join(tallies)}"]
    for reason, count in summary["failure_reasons"].items():
        lines.append(f"          {count} {reason.replace('_', ' ')}. {ADVICE[reason]}")
        failures = [failure for failure in summary["failures"] if failure["reason"] == reason]
        lines += [f"            {failure['url']}: {failure['detail']}" for failure in failures[:2]]
    if not summary["discovery_complete"]:
        lines.append("          Discovery was cut short, so pages are missing. Run this again.")
    for name, found in summary.get("changes", {}).items():
        lines.append(f"{name.capitalize():10}{found['count']}")
        lines += [f"          {url}" for url in found["first"][:_SHOWN]]
    size = f"{summary['files']} files, {summary['unpacked_bytes'] / 1e6:.1f} MB unpacked"
    lines.append(f"Skill     {summary['zip']} ({size})")
    lines.append(f"Fits      {', '.join(summary['hosts_that_take_it'])}")
    lines += [
        f"          not {host}: {why}" for host, why in summary["hosts_that_refuse_it"].items()
    ]
    if "metadata" in summary:
        lines.append(f"Metadata  {summary['metadata']} (edit it, then build or update)")
    if summary.get("metadata_review"):
        lines.append(f"Metadata  needs another look: {summary['metadata_review']}")
    return [*lines, f"Report    {summary['report']}", f"Next      {summary['next']}"]
