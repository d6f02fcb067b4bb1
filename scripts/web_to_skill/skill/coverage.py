"""What a skill holds and lacks, as facts for its manifest and as a note for its reader."""

from __future__ import annotations

from typing import Any

from web_to_skill.errors import ADVICE
from web_to_skill.formats.crawl_dir import Crawl

_NOTES = {
    "failed": "Listed pages that could not be saved: {}.",
    "timeout_skipped": "Pages never requested, because the site kept timing out: {}.",
    "yuque_skipped": "Pages skipped as Yuque error pages: {}.",
    "unconfirmed": "Unconfirmed pages, kept from an earlier build as the site did not answer: {}.",
    "incomplete": "Pages saved although something of theirs did not load: {}.",
    "forbidden": "Linked pages that robots.txt forbids: {}.",
    "unlisted": "Pages of the site that are linked to, but were not listed: {}.",
    "pdfs": "Linked PDFs, which this skill cannot answer from: {}.",
    "image_only": "Image-only pages, which this skill cannot answer from: {}.",
    "cut_short": "Discovery was cut short, so the site has pages that are not here.",
    "debug": "This is a debug build of the first few pages only.",
    "trust_cache": "Reused pages were not checked against the site (--trust-cache).",
    "ignore_robots": "The operator chose to ignore robots.txt (--ignore-robots).",
    "excluded": "Pages that the operator excluded: {}.",
}


def facts(crawl: Crawl) -> dict[str, Any]:
    start, gaps = crawl.last("run.start"), crawl.last("gaps")
    passed_over = list(start.get("passed_over", {}).values())
    dates = sorted(row["fetched_at"][:10] for row in crawl.rows)
    return {
        **crawl.counts,
        **{
            name: len(gaps.get(name, ()))
            for name in ("unlisted", "pdfs", "image_only", "incomplete")
        },
        **{name: bool(start.get(name)) for name in ("debug", "trust_cache", "ignore_robots")},
        "forbidden": passed_over.count("robots"),
        "excluded": passed_over.count("excluded"),
        "cut_short": not start.get("discovery_complete", True),
        "oldest": dates[0],
        "newest": dates[-1],
    }


def note(known: dict[str, Any]) -> list[str]:
    dates = dict.fromkeys(known[end] or "an unknown date" for end in ("oldest", "newest"))
    opening = (
        f"Crawl date: {' to '.join(dates)}. URLs requested: {known['requested']}; pages saved: "
        f"{known['succeeded']} ({known['reused']} reused); failed: {known['failed']}; "
        f"redirect duplicates: {known['redirect_duplicates']}."
    )
    rest = (text.format(known[name]) for name, text in _NOTES.items() if known.get(name))
    return [opening, *rest]


def problems(crawl: Crawl) -> list[dict[str, str]]:
    """Every address that the skill has no fresh page for, and why."""
    found = [
        {
            "url": event["url"],
            "status": status,
            "reason": event["reason"],
            "detail": event["detail"],
        }
        for name, status in (
            ("page.failed", "failed"),
            ("page.yuque_skipped", "skipped"),
            ("page.unreachable", "unconfirmed"),
        )
        for event in crawl.events(name)
    ]
    skipped = {
        **dict.fromkeys(crawl.last("gaps").get("unlisted", ()), "unlisted"),
        **crawl.last("run.start").get("passed_over", {}),
        **{event["url"]: "timeout" for event in crawl.events("page.timeout_skipped")},
    }
    return found + [
        {"url": url, "status": "skipped", "reason": why, "detail": _SKIPS.get(why, why)}
        for url, why in skipped.items()
    ]


_SKIPS = {
    "address": "it leads to an address that is refused",
    "elsewhere": "it redirects out of this part of the site",
    "empty": "it has links and no text of its own",
    "excluded": "it matches an --exclude pattern",
    "not_found": "a link on the site leads here, but there is no such page",
    "not_page": "it is a download, a search box, a generated index or a print view",
    "robots": "robots.txt forbids it",
    "timeout": "the crawl stopped before it, after timeouts",
    "translation": "it is in another language or version",
    "unlisted": "a saved page links to it, but the list lacked it",
}


def advice(reason: str) -> str:
    if reason == "unlisted":
        return "Add it to the URL list, or give it as another --entry."
    return ADVICE.get(reason, "Nothing to do, unless you want it: then list its URL.")
