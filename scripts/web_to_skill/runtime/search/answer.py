"""Answer a query: the best passages, with their sources, within a size."""

from __future__ import annotations

from web_to_skill.runtime.errors import WrongCall
from web_to_skill.runtime.search.age import age_field
from web_to_skill.runtime.search.also import also
from web_to_skill.runtime.search.fill import BRIEF, FULL, Budget, fill
from web_to_skill.runtime.search.hit import Hit
from web_to_skill.runtime.search.index import DEFAULT_CHARS, Index, check_size
from web_to_skill.runtime.search.query import Question
from web_to_skill.runtime.search.rank import rank
from web_to_skill.runtime.search.results import to_json
from web_to_skill.runtime.search.selection import Selection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_QUERY_CHARS = 20_000
MOST_PHRASINGS = 8
_MOST_RESULTS = 100

_ALSO_SHARE = 0.2  # At most this much of the room is kept free for `also`.
_NO_MATCH = "No page has any word of the query. Try other words, in the site's language."


def parse(index: Index, query: str) -> Question:
    """Return the question that a query asks: phrasings of it, joined by `|`."""
    if len(query) > MOST_QUERY_CHARS:
        raise WrongCall(f"The query is over {MOST_QUERY_CHARS:,} characters. Give its key lines.")
    phrasings = list(filter(None, map(str.strip, query.split("|"))))
    if not phrasings:
        raise WrongCall("The query is empty. Give a question or some words.")
    if len(phrasings) > MOST_PHRASINGS:
        # So many bars are those of a pasted log or table. Two more on its last line add guesses.
        *above, last = filter(None, (line.count("|") for line in query.splitlines()))
        pasted = len(phrasings) - 2 * (not above or last in (2, above[-1] + 2))
        phrasings[:pasted] = [" ".join(phrasings[:pasted])]
    return Question(index, list(dict.fromkeys(phrasings)))


def answer(
    index: Index,
    query: str,
    limit: int | None = None,
    max_chars: int = DEFAULT_CHARS,
    source: str = "",
    *,
    brief: bool = False,
) -> dict[str, Any]:
    """Return the passages that best answer `query`. The reader must judge whether they do.

    With `brief`, less of the text that is unlikely to answer is shown.
    """
    if limit is not None and limit < 1:
        raise WrongCall("--limit must be 1 or more.")
    check_size(max_chars)
    question = parse(index, query)
    hits = rank(index, question, min(max_chars // 400, _MOST_RESULTS), source)
    found: dict[str, Any] = {"results": [], **({} if hits else {"note": _NO_MATCH})}
    # Room is kept for the age of the oldest page that may be shown.
    found |= age_field(_oldest(index, hits) if hits else max(index.days, default=0))

    def room() -> int:
        return max_chars - 1 - len(to_json(found))  # One for the newline.

    phrasings = question.phrasings
    spelling = {
        "respelt": {old: new for phrasing in phrasings for old, new in phrasing.respelt.items()},
        "not_on_site": sorted({word for phrasing in phrasings for word in phrasing.unknown})[:8],
    }
    for key, words in spelling.items():
        found[key] = words
        if not words or room() < 0:
            del found[key]
    most = min(limit or _MOST_RESULTS, _MOST_RESULTS)
    budget = BRIEF if brief else FULL
    shown = _choose(question, hits, most, room(), budget)
    if index.corrections():
        from web_to_skill.runtime.search.corrections import as_results, relevant

        corrections = relevant(index, question, hits, shown.taken, source)
        found["results"] = as_results(corrections, most, room())
        if found["results"]:  # The pages get the room that is left.
            found.pop("note", None)
            shown = _choose(question, hits, most, room() - 1, budget)
    found["results"] += shown.results()
    cited = [block.hit for block in shown.taken]
    if further := also(question, hits, cited, room() - len(',"also":[]')):
        found["also"] = further
    if hits and found.pop("age", None):
        found |= age_field(_oldest(index, cited or hits))
    if "note" in found:
        found["nearest"] = [{"title": title, "url": url} for title, url in index.outline()]
        while found["nearest"] and room() < 0:
            found["nearest"].pop()
    return found


def _choose(
    question: Question, hits: list[Hit], limit: int, room: int, budget: Budget
) -> Selection:
    """Return the text of the pages that is worth showing, with room left for `also`."""
    selection = Selection(hits, limit, room)
    if hits:
        further = also(question, hits, hits[:1], int(_ALSO_SHARE * room))
        fill(question, hits, selection, budget, spare=len(to_json({"also": further})))
    return selection


def _oldest(index: Index, hits: list[Hit]) -> int:
    """Return the day on which the oldest of these pages was checked.

    A source that is down keeps old pages among new ones, so other pages do not count.
    """
    return min(filter(None, (index.days[hit.page] for hit in hits if index.days)), default=0)
