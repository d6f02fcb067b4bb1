"""Estimate how likely each page, and each block of text, is to hold the answer."""

from __future__ import annotations

from math import exp, log

from web_to_skill.runtime.search.blocks import Block, Blocks
from web_to_skill.runtime.search.hit import Hit
from web_to_skill.runtime.search.query import Question

_PAGES = 6  # Text is shown from these at most. Further pages can only be named.
_FAR_BEHIND = 0.25  # No text of a page that scores this much below the best would be worth showing.
_PAGES_WITH_NEIGHBOURS = 3
# The words of a question often match a symptom or an introduction, and the remedy follows.
_PASSAGES_BEFORE, _PASSAGES_AFTER = 2, 4
_NEAR_BYTES = 600
_CLEAR_LEAD, _LEAD_WITH_NAME = 0.2, 0.03  # In score, over the next section.
_MOST_OF_THE_QUESTION = 0.7
_SHARPNESS = 14  # How fast the chance of a page falls with its passages' scores.

# The weight of each of `_evidence`'s values in the logarithm of a block's chance. They were fitted
# to where the labelled answers of real questions lie.
_WEIGHTS = (9.2, 5.4, -1.4, 5.9, 1.5, 2.7, -0.33, 0.37, -0.2)


def is_sure(question: Question, hits: list[Hit]) -> bool:
    """Return whether the best passage's section is very likely to hold the whole answer.

    It must lead every other section. A small lead is enough if it has an exact name, such as
    `max_wal_size`, that the asker was looking for. The query must guess at the answer, since a
    question alone may only match a description of the problem, whose remedy is elsewhere.
    """
    best = hits[0]
    rival = next((hit.score for hit in hits if (hit.page, hit.mark) != (best.page, best.mark)), 0)
    has_name = not question.identifiers().isdisjoint(best.terms)
    is_named = has_name and question.share(best.terms) >= _MOST_OF_THE_QUESTION
    lead = _LEAD_WITH_NAME if is_named else _CLEAR_LEAD
    return question.has_guess and best.score - rival >= lead


def passage_chances(hits: list[Hit]) -> dict[Hit, float]:
    """Return the chance of each ranked passage. They add up to 1."""
    odds = {hit: exp(_SHARPNESS * (hit.score - hits[0].score)) for hit in hits}
    total = sum(odds.values())
    return {hit: value / total for hit, value in odds.items()}


def likely_blocks(question: Question, hits: list[Hit], blocks: Blocks, pages: int) -> list[Block]:
    """Return the blocks of the best passages and those nearby. Their chances add up to 1."""
    by_page: dict[int, list[Hit]] = {}
    for hit in hits:
        by_page.setdefault(hit.page, []).append(hit)
    found = []
    for place, ranked in enumerate(list(by_page.values())[: max(pages, _PAGES)]):
        best = ranked[0]
        if place > 1 and best.score < hits[0].score - _FAR_BEHIND * max(1, pages / _PAGES):
            break
        passages = {hit.number: hit for hit in ranked}
        if place < _PAGES_WITH_NEIGHBOURS:
            end = min(best.number + _PASSAGES_AFTER + 1, len(best.entry.passages))
            for number in range(max(0, best.number - _PASSAGES_BEFORE), end):
                passages.setdefault(number, best.sibling(number))
        for hit in passages.values():
            context = question.terms_of_headings(hit)
            for block in blocks.of(hit):
                evidence = _evidence(question, block, context, best, hits[0])
                block.chance = exp(sum(map(float.__mul__, _WEIGHTS, evidence)))
                found.append(block)
    total = sum(block.chance for block in found)
    for block in found:
        block.chance /= total
    return found


def _evidence(
    question: Question, block: Block, context: set[str], best_of_page: Hit, best: Hit
) -> tuple[float, ...]:
    """Return the signs that a block holds the answer. `context` has the terms of its headings."""
    hit, terms = block.hit, question.terms_in(block.text)
    distance = max(0, block.start - best_of_page.end, best_of_page.start - block.start)
    return (
        best_of_page.score - best.score,  # How well its page ranks,
        hit.score - best_of_page.score if hit.is_ranked else 0,  # and its passage within the page.
        not hit.is_ranked,  # Whether its passage is only a neighbour of one that matches.
        question.share(context | terms),
        question.share_of_guess(terms),
        # What the best passage lacks may be the second half of the question.
        question.share(context | terms | best.terms) - question.share(best.terms),
        log(1 + distance / _NEAR_BYTES),
        log(1 + len(block.text)),
        log(1 + hit.page_size()),  # A long page has many other places for the answer.
    )
