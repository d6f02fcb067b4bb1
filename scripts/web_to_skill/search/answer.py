"""Answer a query: the best passages, with their sources, within a size."""

from __future__ import annotations

import json
import re

from web_to_skill.errors import WrongCall
from web_to_skill.search.index import Index, check_size, section_url
from web_to_skill.search.query import Question
from web_to_skill.search.rank import Hit, rank
from web_to_skill.search.terms import decode, visible

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_QUERY_CHARS = 2000
MOST_PHRASINGS = 8
_MOST_RESULTS = 100
_GOOD_COVERAGE = 0.45
_WEAKEST_SHARE = 0.3  # Of the best score: anything less only distracts.
_SEQUEL = 0.9  # The share of the best score that the passage after it gets.
_LEAST_RESULT = 200
_EXCERPT_BYTES = 700
_SAME_PAGE = 0.88  # What each passage already taken from a page leaves of the next one's score.

_MORE = "--read URL prints a result's whole section; --max-chars N gives more results."
_NO_MATCH = "No good match: the site may not cover this. Try other words, in the site's language."


def to_json(found: dict[str, Any]) -> str:
    """An answer as it is printed. `max_chars` bounds this form."""
    return json.dumps(found, ensure_ascii=False)


def answer(
    index: Index, query: str, limit: int | None = None, max_chars: int = 6000
) -> dict[str, Any]:
    """The passages that best answer `query`: phrasings of one question, joined by `|`."""
    phrasings = list(dict.fromkeys(filter(None, map(str.strip, query.split("|")))))
    if not phrasings:
        raise WrongCall("The query is empty. Give a question or some words.")
    if len(query) > MOST_QUERY_CHARS:
        raise WrongCall(f"The query is over {MOST_QUERY_CHARS:,} characters. Give its key words.")
    if limit is not None and limit < 1:
        raise WrongCall("--limit must be 1 or more.")
    check_size(max_chars)
    phrasings[MOST_PHRASINGS - 1 :] = filter(None, [" ".join(phrasings[MOST_PHRASINGS - 1 :])])
    questions = [Question(index, phrasing) for phrasing in phrasings]
    hits = rank(index, questions, min(limit or max_chars // 600, _MOST_RESULTS))

    found: dict[str, Any] = {"results": []}
    if any(hit.coverage >= _GOOD_COVERAGE for hit in hits[:5]):
        found["more"] = _MORE
    else:
        found["note"] = _NO_MATCH
        limit = min(limit or 3, 3)

    def room() -> int:
        return max_chars - 1 - len(to_json(found))  # One for the newline.

    if respelt := {old: new for question in questions for old, new in question.respelt.items()}:
        found["respelt"] = respelt
        if room() < 0:
            del found["respelt"]
    if hits:
        found["results"] = _fill(hits, limit or _MOST_RESULTS, room())
    else:
        found["nearest"] = [{"title": title, "url": url} for title, url in index.outline()]
        while found["nearest"] and room() < 0:
            found["nearest"].pop()
    return found


def _fill(hits: list[Hit], limit: int, room: int) -> list[dict[str, str]]:
    """Results for the best hits that fit. Passages of one section share a result."""
    best, waiting = hits[0], list(hits)
    chosen: dict[tuple[int, int], list[Hit]] = {}
    results: dict[tuple[int, int], dict[str, str]] = {}
    seen: list[set[bytes]] = []
    weakest, long_size = best.score * _WEAKEST_SHARE, max(_EXCERPT_BYTES, room // 8)
    # The answer often follows the words that match, as steps follow their introduction.
    if sequel := best.sequel():
        waiting = [hit for hit in hits if (hit.page, hit.number) != (sequel.page, sequel.number)]
        sequel.mark = best.mark
        sequel.score = max(
            [best.score * _SEQUEL, *(hit.score for hit in hits if hit not in waiting)]
        )
        waiting.append(sequel)
    while waiting and (room > _LEAST_RESULT or not results):
        hit = max(waiting, key=lambda other: other.score)
        waiting.remove(hit)
        key = (hit.page, hit.mark)
        words = set(visible(hit.source).split())
        repeats = any(len(words & other) > 0.9 * len(words | other) for other in seen)
        if hit.score < weakest or repeats or (key not in chosen and len(chosen) == limit):
            continue
        if hit is not best and hit is not sequel:
            hit.source = _excerpt(hit, long_size)
        together = sorted([*chosen.get(key, []), hit], key=lambda other: other.number)
        result = _result(together)
        cost = len(to_json(result)) + 2 - (len(to_json(results[key])) + 2 if key in chosen else 0)
        if cost > room:
            if not results:
                return _shortened(result, room)
            continue
        chosen[key], results[key], room = together, result, room - cost
        seen.append(words)
        for other in waiting:
            if other.page == hit.page and other is not sequel:
                other.score *= _SAME_PAGE
    return list(results.values())


def _excerpt(hit: Hit, size: int) -> bytes:
    """A long passage's best lines and their neighbours, which leaves room for more results."""
    lines = hit.source.splitlines(keepends=True)
    sizes = [len(visible(line)) for line in lines]
    if sum(sizes) <= size * 1.2 or hit.tail or b"```" in hit.lead.encode() + hit.source:
        return hit.source
    filled = [at for at, line in enumerate(lines) if line.strip(b" >\r\n")]
    shares = [0, *(hit.lines.get(lines[at].rstrip(b"\r\n"), 0) for at in filled), 0]
    worth = {
        at: max(shares[n + 1], 0.7 * shares[n], 0.4 * shares[n + 2]) for n, at in enumerate(filled)
    }
    kept: set[int] = set()
    for at in sorted(filled, key=lambda at: -worth[at]):
        if len(kept) < 1 or sizes[at] <= size:
            kept.add(at)
            size -= sizes[at]
    for at in filled:
        if lines[at].lstrip(b" >").startswith(b"| ---"):
            kept.update((at - 1, at))
    parts, skipped = [], False
    for at, line in enumerate(lines):
        if at in kept or (at not in worth and not skipped):
            parts.append(line)
            skipped = False
        elif not skipped:
            parts.append(
                ("| […] |\n" if line.lstrip(b" >").startswith(b"|") else "[…]\n\n").encode()
            )
            skipped = True
    return b"".join(parts)


def _shortened(result: dict[str, str], room: int) -> list[dict[str, str]]:
    """The result with as much of its passage as fits, if any does."""
    text = result["passage"]
    while text and (over := len(to_json(result)) - room) > 0:
        text = text[: -max(1, over // 2)]
        kept = text[: text.rfind("\n")] if "\n" in text[len(text) // 2 :] else text
        fences = re.findall(r"(?m)^[ >]*`{3,}", kept)
        result["passage"] = "\n".join([kept, *fences[-1:] * (len(fences) % 2), "[…]"])
    return [result] if text else []


def _result(hits: list[Hit]) -> dict[str, str]:
    first = before = hits[0]
    text = first.lead + decode(first.source)
    for hit in hits[1:]:
        if before.number + 1 != hit.number:
            text = f"{_closed(text, before)}\n\n[…]\n\n{hit.lead}"
        text, before = text + decode(hit.source), hit
    entry = first.entry
    anchor = next((mark[3] for mark in reversed(first.trail) if mark[3]), "")
    result = {
        "url": section_url(entry.url, anchor),
        "title": entry.title,
        "place": " > ".join(entry.place),
        "section": " > ".join(mark[2] for mark in first.trail if mark[2] != entry.title)
        or entry.title,
        "passage": _tidy(_closed(text, hits[-1]), entry.url),
        "html_path": entry.html_path,
        "html_anchor": entry.html_anchor,
    }
    return {
        key: text for key, text in result.items() if text or key not in ("place", "html_anchor")
    }


def _closed(text: str, last: Hit) -> str:
    return f"{text.rstrip(chr(10))}\n{last.tail}".rstrip()


def _tidy(markdown: str, url: str) -> str:
    """A passage without what the result says already, or `--read` can: headings, inner links."""
    markdown = re.sub(r"\A\s*(?:#{1,6} .*\n+)+(?=.)", "", markdown).strip("\n")
    site = "/".join(url.split("/")[:3]) + "/"

    def unlink(found: re.Match[str]) -> str:
        target = (found[3] or "").partition("#")[0]
        ending = target[len(site) :].rpartition("/")[2].partition("?")[0].rpartition(".")
        is_page = not ending[1] or ending[2] in ("html", "htm", "md", "php")
        return found[2] if target.startswith(site) and is_page else found[0]

    code_or_link = r"(?s)(`+).*?\1|(?<![!\\])\[((?:[^\[\]\\\n]|\\.)*)\]\(([^\s()]+)\)"
    return re.sub(code_or_link, unlink, markdown) if "](" in markdown else markdown
