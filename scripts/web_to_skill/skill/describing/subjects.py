"""Grouping pages that a site does not group, by the phrases that their titles share."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection

from web_to_skill.model.corpus import Row
from web_to_skill.runtime.search import wordlists
from web_to_skill.runtime.search.terms import stem
from web_to_skill.skill.describing.sections import unnumbered

_LEAST_PAGES, _MOST_SUBJECTS, _PHRASE_WORDS = 3, 40, 3
_NAME_BONUS = 3  # "Lambda" says more of its pages than "data" does.
_TITLE_WORD = re.compile(r"[A-Za-z][A-Za-z\d_+]*(?:[.-][A-Za-z\d]+)*|\S")
# What titles say is done, and not what it is done to.
_ACTION_WORDS = (
    "about add change create delete edit example manage new overview remove set setting step up "
    "update using view part tutorial not no after before during via between fail issue problem "
    "show get list perform action"
)
_NOT_SUBJECTS = frozenset(
    map(stem, f"{wordlists.FILLERS} {wordlists.VAGUE} {_ACTION_WORDS}".split())
)
_Key = tuple[str, ...]  # The stems of a phrase's words.


def can_be_subject(word: str) -> bool:
    return len(word) > 1 and stem(word.lower()) not in _NOT_SUBJECTS


def by_subject(rows: list[Row], names: Collection[str]) -> dict[str, list[Row]]:
    """Return the pages of each subject. A page has at most one. `names` are the proper nouns."""
    words = [_TITLE_WORD.findall(unnumbered(row["title"])) for row in rows]
    titles_with = Counter(word for title in words for word in {each.lower() for each in title})
    # A word of most titles names the product or the section, and sets no group apart.
    everywhere = {word for word, count in titles_with.items() if count > len(rows) / 2}
    pages_with: defaultdict[_Key, set[int]] = defaultdict(set)
    spellings: defaultdict[_Key, Counter[str]] = defaultdict(Counter)
    for number, (row, title) in enumerate(zip(rows, words, strict=True)):
        for phrase in _phrases(title, everywhere) + _unspaced_words(row):
            key = tuple(stem(word) for word in phrase.lower().split())
            pages_with[key].add(number)
            spellings[key][phrase] += 1
    left = {
        spellings[key].most_common(1)[0][0]: pages
        for key, pages in pages_with.items()
        if _LEAST_PAGES <= len(pages) <= len(rows) / 2
    }
    worth = {phrase: _worth(phrase, names) for phrase in left}
    # Past this size, "Acme" would swallow "Acme Mail" and "Acme Drive", which say more.
    ample = max(20, len(rows) / 20)
    groups: dict[str, list[Row]] = {}
    while left and len(groups) < _MOST_SUBJECTS:
        best = max(
            left,
            key=lambda phrase: (min(len(left[phrase]), ample) * worth[phrase], len(left[phrase])),
        )
        taken = left[best]
        groups[best] = [rows[number] for number in sorted(taken)]
        rest = ((phrase, pages - taken) for phrase, pages in left.items())
        left = {phrase: pages for phrase, pages in rest if len(pages) >= _LEAST_PAGES}
    return groups


def _worth(phrase: str, names: Collection[str]) -> float:
    """Return a phrase's weight. A name or a longer phrase says more, so it needs fewer pages."""
    words = phrase.split()
    return math.pow(len(words), 0.7) * (_NAME_BONUS if words[-1] in names else 1)


def _phrases(title: list[str], everywhere: set[str]) -> list[str]:
    """Return each run of up to three telling words in a title."""
    phrases: list[str] = []
    run: list[str] = []
    for word in title:
        is_telling = can_be_subject(word) and word.lower() not in everywhere
        run = [*run, word][-_PHRASE_WORDS:] if is_telling else []
        phrases += (" ".join(run[start:]) for start in range(len(run)))
    return phrases


def _unspaced_words(row: Row) -> list[str]:
    """Return a Chinese title's words. It has no spaces, but its keywords are whole words."""
    keywords = [word for word in row.get("keywords", ()) if not word.isascii()]
    return [word for word in keywords if word in row["title"]] or keywords[:2]
