"""Rank passages: the postings choose candidates, then the text of the best is read closely."""

from __future__ import annotations

from web_to_skill.runtime.search.candidates import candidates
from web_to_skill.runtime.search.hit import Hit, sentences
from web_to_skill.runtime.search.index import Index
from web_to_skill.runtime.search.query import Question
from web_to_skill.runtime.search.terms import encode, neighbours, visible
from web_to_skill.runtime.search.wordlists import CHANGE_LOGS

# Without a guessed answer, the right passage is more often far down by its terms alone.
_READ_CLOSELY, _READ_WITH_GUESS = 44, 28

# What a score gains when the question is all in one sentence, or comes in its own order.
_SENTENCE, _PAIR, _FILLER_PAIR = 0.31, 0.14, 0.26
_TITLE_NAMED, _HEADING_NAMED = 0.09, 0.03
_CODE = -0.04  # Prose explains. A listing more often only names the subject.
_CHANGE_LOG = -0.1  # A list of changes mentions every feature, and explains none.


def rank(index: Index, question: Question, at_least: int = 0, source: str = "") -> list[Hit]:
    """Return the best passages, best first."""
    hits: dict[tuple[str, bytes], Hit] = {}
    most = max(at_least, _READ_WITH_GUESS if question.has_guess else _READ_CLOSELY)
    reader = _Reader(question)
    for score, passage, page in candidates(index, question, most, source):
        hit = Hit(index, index.entry(page), page, passage - index.first_passages[page])
        # Copies, as in a site's versions, must not take the places of other passages.
        if hits.setdefault((hit.entry.title, hit.text), hit) is hit:
            hit.is_ranked = True
            hit.score = score + reader.closeness(hit) + _CODE * _code_share(hit)
            hit.score += _CHANGE_LOG * reader.is_in_unasked_log(hit)
            if len(hits) == most:
                break
    return sorted(hits.values(), key=lambda hit: -hit.score)


def _code_share(hit: Hit) -> float:
    """Return how much of a passage is in code blocks, from 0 to 1."""
    blocks = (encode(hit.lead) + hit.text).split(b"```")[1::2]
    return min(sum(map(len, blocks)) / (len(hit.text) + 1), 1)


class _Reader:
    """Judges what counting terms cannot: whether they come together, and in what."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self._pairs: dict[tuple[str, str], float] = {}
        for phrasing in question.phrasings:
            asked = [term for term in phrasing.terms if term in phrasing.weights]
            own = {t: w / len(question.phrasings) for t, w in phrasing.weights.items()}
            pairs = {(a, b): _PAIR * min(own[a], own[b]) for a, b in neighbours(asked)}
            for first, second in neighbours(phrasing.terms):
                # A filler beside its word is a sign of the very sentence that was asked about.
                if first not in own or second not in own:
                    pairs[first, second] = (
                        _FILLER_PAIR / 2 * (own.get(first, 0) + own.get(second, 0))
                    )
            for pair, weight in pairs.items():
                self._pairs[pair] = self._pairs.get(pair, 0) + weight
        self._terms = question.lexicon.terms_of_name

    def closeness(self, hit: Hit) -> float:
        """Return what a passage gains by its wording, and note which terms it has."""
        question = self._question
        title = self._terms(hit.entry.title)
        headings = [self._terms(mark[2]) for mark in hit.trail] or [title]
        context = question.terms_of_headings(hit)
        best = question.share(context)
        runs = [title, *headings, question.skim(visible(encode(hit.lead)))]
        for line in hit.text.splitlines():
            for sentence in sentences(line):
                terms = question.skim(sentence)
                if own := question.asked.intersection(terms):
                    runs.append(terms)
                    if not own <= context:
                        best = max(best, question.share(own | context))
        joined: list[str] = []
        for terms in runs:
            joined += (*terms, "", "")
        hit.terms = question.asked.intersection(joined)
        pairs = self._pairs.keys() & neighbours(joined) | self._pairs.keys() & neighbours(joined, 2)
        return (
            _SENTENCE * best
            + sum(sorted(self._pairs[pair] for pair in pairs))
            + _TITLE_NAMED * question.share_of_name(title) ** 2
            + _HEADING_NAMED * question.share_of_name(headings[-1]) ** 2
        )

    def is_in_unasked_log(self, hit: Hit) -> bool:
        """Return whether a passage is in a list of changes that the question does not name."""
        for name in (*hit.entry.place, hit.entry.title, *(mark[2] for mark in hit.trail)):
            if any(words in name.casefold() for words in CHANGE_LOGS):
                return self._question.share_of_name(self._terms(name)) < 0.5
        return False
