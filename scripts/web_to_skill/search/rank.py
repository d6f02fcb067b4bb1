"""Rank passages: the postings choose candidates, then the text of the best is read closely."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from math import log

from web_to_skill.search.index import Entry, Index, trail
from web_to_skill.search.query import Question
from web_to_skill.search.terms import Tokenizer, decode, encode, is_unspaced, visible

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

_POSTINGS_READ = 60_000  # Commoner terms only add to passages that rarer ones found.
_SHORTLIST = 300
_PER_PAGE = 6
_SENTENCE_END = re.compile(rb"\n|\. |\xe3\x80\x82")
W = dict(page=0.5, line=0.3, pair=0.3, title=0.2, head=0.2, cover=0.2, n=32)


class Hit:
    """A passage that may answer."""

    def __init__(self, index: Index, entry: Entry, page: int, number: int) -> None:
        self.entry, self.page, self.number = entry, page, number
        start, end, self.mark, self.lead, self.tail = entry.passages[number]
        self.source = index.span(entry.text_at + start, entry.text_at + end)
        self.trail = trail(entry.marks, self.mark)
        self.score = 0.0
        self.coverage = 0.0  # The share of a phrasing's weight that it holds.

    @property
    def markdown(self) -> str:
        return decode(self.source)


def rank(index: Index, questions: list[Question], at_least: int) -> list[Hit]:
    """The best passages for any of the phrasings, best first."""
    entries: dict[int, Entry] = {}
    hits: dict[int, Hit] = {}
    tokenize = Tokenizer()
    most = max(at_least, 12, int(W["n"]) // len(questions))
    for question in questions:
        reader, scores, texts = _Reader(question, tokenize), {}, set()
        for score, passage, page in _candidates(index, question, 3 * most):
            if page not in entries:
                entries[page] = index.entry(page)
            number = passage - index.first_passages[page]
            hit = hits.get(passage) or Hit(index, entries[page], page, number)
            # Copies, as in a site's versions, must not take the places of other passages.
            if (text := (hit.entry.title, visible(hit.source))) not in texts:
                texts.add(text)
                hits[passage], scores[hit] = hit, score * reader.closeness(hit)
                if len(scores) == most:
                    break
        best = max(scores.values(), default=0) or 1
        for hit, score in scores.items():
            # Each phrasing has an equal say, and a passage that suits several gains a little.
            low, high = sorted((hit.score, score / best))
            hit.score = high + 0.25 * low
    return sorted(hits.values(), key=lambda hit: -hit.score)


def _strength(postings: array[int], number: int) -> int:
    at = bisect_left(postings, number << 8)
    return postings[at] & 255 if at < len(postings) and postings[at] >> 8 == number else 0


def _candidates(index: Index, question: Question, most: int) -> list[tuple[float, int, int]]:
    """Score, passage and page of the best by BM25 on the passage and on its page."""
    weights = question.sought()
    postings = {term: index.postings(term) for term in sorted(weights, key=question.count)}
    scores: dict[int, float] = {}
    room, put_off, get = _POSTINGS_READ, [], scores.get
    for term, (passages, _) in postings.items():
        room -= len(passages)
        if room < 0 and scores:
            put_off.append(term)
            continue
        weight = weights[term]
        for posting in passages:
            passage = posting >> 8
            scores[passage] = get(passage, 0) + weight * (posting & 255)
    shortlist = sorted(scores, key=scores.__getitem__, reverse=True)[: 4 * _SHORTLIST]
    for term in put_off:
        for passage in shortlist:
            scores[passage] += weights[term] * _strength(postings[term][0], passage)
    shortlist.sort(key=scores.__getitem__, reverse=True)

    by_page: dict[int, list[int]] = {}
    for passage in shortlist[:_SHORTLIST]:
        by_page.setdefault(bisect_right(index.first_passages, passage) - 1, []).append(passage)
    page_count = len(index.page_sizes)
    in_pages = [
        (weights[term] / question.rarity(term) * log(1 + page_count / (len(pages) + 0.5)), pages)
        for term, (_, pages) in postings.items()
    ]
    found = []
    for page, numbers in by_page.items():
        damping = 1.2 * (0.25 + 0.75 * index.page_sizes[page] / index.mean_page_size)
        of_page = 0.0
        for weight, pages in in_pages:
            count = _strength(pages, page)
            of_page += weight * count / (count + damping)
        for passage in numbers[: max(_PER_PAGE, most // len(by_page))]:
            found.append((scores[passage] / 255 + W["page"] * of_page, passage, page))
    return sorted(found, key=lambda candidate: -candidate[0])[:most]


class _Reader:
    """Judges what counting terms cannot: whether they come together, and in what."""

    def __init__(self, question: Question, tokenize: Tokenizer) -> None:
        self._question, self._tokenize = question, tokenize
        self._weights = weights = {
            term: weight
            for term, weight in question.weights.items()
            # Most pairs of characters that the site lacks straddle two words.
            if question.count(term) or not (is_unspaced(term) and len(term) == 2)
        }
        self._total = sum(weights.values()) or 1
        asked = [term for term in question.terms if term in weights]
        self._pairs = {pair: min(weights[term] for term in pair) for pair in zip(asked, asked[1:])}
        self._known = {*question.terms, *(t for terms, _, _ in question.stand_ins for t in terms)}

    def closeness(self, hit: Hit) -> float:
        """A factor of 1 or more."""
        title = self._tokenize(encode(hit.entry.title))
        headings = [self._tokenize(encode(mark[2])) for mark in hit.trail] or [title]
        context = set(title).union(*headings)
        text = visible(encode(hit.lead) + hit.source)
        lines = [self._tokenize(line) for line in _SENTENCE_END.split(text) if line]
        lines = [line for line in lines if not self._known.isdisjoint(line)]
        coverage = self._share(context.union(*lines))
        hit.coverage = max(hit.coverage, coverage)
        best_line = max((self._share(context.union(line)) for line in lines), default=0)
        pairs: set[tuple[str, str]] = set()
        for line in (title, *headings, *lines):
            pairs.update(zip(line, line[1:]), zip(line, line[2:]))
        together = sum(weight for pair, weight in self._pairs.items() if pair in pairs)
        return (
            1
            + W["cover"] * coverage
            + W["line"] * best_line
            + W["pair"] * together / self._total
            + W["title"] * self._likeness(title)
            + W["head"] * self._likeness(headings[-1])
        )

    def _share(self, terms: set[str]) -> float:
        """The share of the question's weight that the terms hold, themselves or as stand-ins."""
        held = dict.fromkeys(terms.intersection(self._weights), 1.0)
        for others, replaced, share in self._question.stand_ins:
            if terms.issuperset(others):
                held.update({term: max(held.get(term, 0), share) for term in replaced})
        return (
            sum(weight * held.get(term, 0) for term, weight in self._weights.items()) / self._total
        )

    def _likeness(self, heading: list[str]) -> float:
        """1 when a heading says all that the question does, and no more."""
        terms = set(heading)
        return self._share(terms) * len(terms & self._known) / len(terms) if terms else 0
