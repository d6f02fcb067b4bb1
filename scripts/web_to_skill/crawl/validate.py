"""A finished crawl in a few hundred words: its counts, and samples of what went wrong."""

from __future__ import annotations

from collections import Counter
from typing import Any

from web_to_skill.errors import ADVICE
from web_to_skill.formats.crawl_dir import Crawl

_SHOWN, _LONGEST = 10, 200


def summary(crawl: Crawl) -> dict[str, Any]:
    failures, gaps = crawl.events("page.failed"), crawl.last("gaps")
    reasons = Counter(event["reason"] for event in failures)
    passed_over = crawl.last("run.start").get("passed_over", {})

    def events(name: str, *keys: str) -> dict[str, Any]:
        return _sample([{key: e[key][:_LONGEST] for key in keys} for e in crawl.events(name)])

    def addresses(name: str) -> dict[str, Any]:
        return _sample([url[:_LONGEST] for url in gaps.get(name, [])])

    return {
        "ok": True,
        "counts": crawl.counts,
        "discovery_complete": crawl.last("run.start").get("discovery_complete", True),
        "left_out_by_discovery": Counter(passed_over.values()),
        "failures": events("page.failed", "url", "reason", "detail"),
        "advice": {reason: f"{count}: {ADVICE[reason]}" for reason, count in reasons.most_common()},
        "redirect_duplicates": events("page.duplicate", "url", "same_as"),
        "yuque_skipped": events("page.yuque_skipped", "url"),
        "unconfirmed": events("page.unreachable", "url", "detail"),
        "linked_but_not_listed": addresses("unlisted"),
        "thin_pages": addresses("thin"),
        "incomplete_pages": addresses("incomplete"),
        "image_only_pages": addresses("image_only"),
        "linked_pdfs": addresses("pdfs"),
    }


def _sample(items: list[Any]) -> dict[str, Any]:
    return {"count": len(items), "first": items[:_SHOWN]}
