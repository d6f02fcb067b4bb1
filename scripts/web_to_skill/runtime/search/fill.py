"""Choose the text that an answer shows.

Each character has a price. A block is shown if its chance of being part of the answer pays for its
characters. So a clear winner comes alone, and more is shown only when no passage stands out.
"""

from __future__ import annotations

import re

from web_to_skill.runtime.search.blocks import Block, Blocks, size_of
from web_to_skill.runtime.search.chances import is_sure, likely_blocks
from web_to_skill.runtime.search.hit import Hit
from web_to_skill.runtime.search.index import DEFAULT_CHARS
from web_to_skill.runtime.search.lists import Lists
from web_to_skill.runtime.search.query import Question
from web_to_skill.runtime.search.results import overhead
from web_to_skill.runtime.search.selection import Selection
from web_to_skill.runtime.search.surroundings import Surroundings


class Budget:
    """How freely an answer spends characters.

    A price is the chance of holding the answer that a thousand characters must have. A query with a
    guessed answer has fewer likely places, so it can afford more text from each. A size is that of
    the longest section which is shown whole: the best one, or one that defines a name in the query.
    """

    def __init__(self, prices: tuple[float, float, float], sizes: tuple[int, int, int]) -> None:
        self.price, self.price_with_guess, self.price_when_sure = (each / 1000 for each in prices)
        self.whole_when_sure, self.whole_when_unsure, self.whole_definition = sizes


# For a caller that asks once. Answers to real questions stay under 3,000 characters on average.
FULL = Budget(prices=(0.1, 0.083, 0.15), sizes=(5200, 2400, 1200))
# For an agent, which reads on when it lacks a fact. In trials that was hardly more often than with
# the full budget, and it read a fifth less.
BRIEF = Budget(prices=(0.16, 0.16, 0.3), sizes=(3200, 1500, 700))

_LIKELY_LIST = 0.3  # A list with this chance is shown whole, whatever that costs.
_SHORT_LIST = 600  # So is one of this many characters: a call for the rest would cost more.
_SHORT_PASSAGE = 500  # In bytes. The room is reckoned in these to say how far a list may reach.


def fill(
    question: Question, hits: list[Hit], selection: Selection, budget: Budget, spare: int
) -> None:
    """Put the best passage's section into `selection`, then what else is worth its characters.

    `spare` characters are left unused, unless the best passage or its list needs them.
    """
    blocks = Blocks()
    lists = Lists(blocks, reach=max(selection.room, DEFAULT_CHARS) // _SHORT_PASSAGE)
    # Whoever allows more characters than usual wants to see less likely text too.
    generosity = max(1, selection.room / DEFAULT_CHARS)
    sure = generosity == 1 and is_sure(question, hits)
    usual = budget.price_with_guess if question.has_guess else budget.price
    price = budget.price_when_sure if sure else usual / generosity**2
    likely = likely_blocks(question, hits, blocks, pages=int(6 * generosity))
    best = Surroundings(hits[0], blocks, lists, selection)
    whole = budget.whole_when_sure if sure else budget.whole_when_unsure
    _take_section(hits[0], whole, lists, selection)
    best.take_passage()
    best.take_subsections(question)
    best.take_what_follows()
    selection.room -= spare
    for hit in _definitions(question, hits):
        _take_section(hit, budget.whole_definition, lists, selection)
    _take_worthwhile(question, likely, lists, selection, price)
    best.take_parent(hits)
    best.close_short_gaps()
    selection.room += spare


def _take_section(hit: Hit, most_chars: int, lists: Lists, selection: Selection) -> None:
    """Take all of a passage's section, unless that is too long."""
    if size_of(section := lists.section(hit)) <= most_chars:
        selection.take(section)


def _definitions(question: Question, hits: list[Hit]) -> list[Hit]:
    """Return the definition of each exact name, such as `max_size`, in the query's terms or guess.

    A definition is a section that has the name in its heading.
    """
    names, found = question.identifiers(), []
    for hit in hits:
        heading = question.lexicon.terms_of_name(hit.trail[-1][2]) if hit.trail else []
        if names.intersection(heading):
            names.difference_update(heading)
            found.append(hit)
    return found


def _take_worthwhile(
    question: Question, likely: list[Block], lists: Lists, selection: Selection, price: float
) -> None:
    """Take the blocks whose chance pays for their characters, and for a new result's fields."""
    sections: dict[tuple[int, int], list[Block]] = {}
    for block in likely:
        if _gain([block], price) > 0 and block not in selection.taken:
            sections.setdefault((block.hit.page, block.hit.mark), []).append(block)
    for section in sorted(sections.values(), key=lambda section: -_gain(section, price)):
        section = [block for block in section if not _is_repeat(question, block, selection)]
        offers = _offers(section, lists, selection, price)
        if not offers:
            continue
        joins = selection.would_join(section)
        if not (joins or any(_is_related(question, block.hit) for block in section)):
            continue
        cost = 0 if joins else price * overhead(section[0].hit)
        gain = sum(max(_gain(offer, price), 0) for offer in offers)
        if gain >= cost or any(map(_is_likely, offers)):
            for offer in offers:
                selection.take(offer)


def _offers(
    section: list[Block], lists: Lists, selection: Selection, price: float
) -> list[list[Block]]:
    """Group a section's blocks into what is taken all or not at all, the best first.

    A list comes whole, or as one quoted item. With some items missing, it would mislead.
    """
    offers = []
    settled: set[Block] = set()
    for block in sorted(section, key=lambda block: -_gain([block], price)):
        if block in settled:
            continue
        whole = next(iter(lists.around(block)), [block])
        settled.update(whole)
        if selection.taken.isdisjoint(whole):
            is_short = size_of(whole) <= _SHORT_LIST
            is_worth_it = (
                is_short or _is_likely(whole) or _gain(whole, price) > _gain([block], price)
            )
            offers.append(whole if is_worth_it and size_of(whole) < selection.room else [block])
    return offers


def _gain(blocks: list[Block], price: float) -> float:
    """Return the chance that some blocks answer, less the price of their characters."""
    return sum(block.chance for block in blocks) - price * size_of(blocks)


def _is_related(question: Question, hit: Hit) -> bool:
    """Return whether a passage has a word of the question, and does not only lie near one."""
    return hit.is_ranked or bool(question.terms_in(hit.text))


def _is_likely(blocks: list[Block]) -> bool:
    return sum(block.chance for block in blocks) >= _LIKELY_LIST


def _is_repeat(question: Question, block: Block, selection: Selection) -> bool:
    """Return whether a result has this block already, or another page's nearly its passage."""
    if any(other.text.strip() == block.text.strip() for other in selection.taken):
        return True
    others = {other.hit for other in selection.taken if other.hit.page != block.hit.page}
    return any(say_the_same(question, block.hit, hit) for hit in others)


def say_the_same(question: Question, one: Hit, other: Hit) -> bool:
    """Return whether two passages are near copies. A figure or an asked word makes a difference."""
    differing = one.words() ^ other.words()
    if len(differing) > len(one.words()) // 5:
        return False
    text = " ".join(sorted(differing))
    return not re.search(r"\d", text) and not question.terms_in(text.encode(errors="replace"))
