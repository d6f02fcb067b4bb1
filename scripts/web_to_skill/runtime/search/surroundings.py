"""Show the best passage together with the text that a reader needs around it.

A reader who finds a step, a row or a short part left out makes another call. That costs far more
than the characters which were saved.
"""

from __future__ import annotations

from web_to_skill.runtime.search.blocks import COLONS, Block, Blocks, size_of
from web_to_skill.runtime.search.chances import passage_chances
from web_to_skill.runtime.search.hit import Hit
from web_to_skill.runtime.search.index import section_span, span_with_subsections
from web_to_skill.runtime.search.lists import Lists, is_numbered_item
from web_to_skill.runtime.search.query import Question
from web_to_skill.runtime.search.selection import Selection

_SCRAP, _SHORT_GAP = 250, 500  # In bytes.
_LONGEST_TABLE, _LONGEST_OUTLINE, _LONGEST_PARENT = 3600, 2400, 4000  # In characters.
_LONGEST_REFERENCE = 3200
_HEADING_NAMED = 0.7  # A question with this much of a heading asks about the section as a whole.
_LIKELY_SECTION = 0.04
_CHARS_PER_SECTION = 900  # What a parent may add for each likely section that it brings together.


class Surroundings:
    """Puts the best passage, and the text that belongs with it, into a selection."""

    def __init__(self, best: Hit, blocks: Blocks, lists: Lists, selection: Selection) -> None:
        self._best, self._blocks, self._lists, self._selection = best, blocks, lists, selection

    def take_passage(self) -> None:
        """Take the passage, the rest of each list that it is in, and of a table that it begins."""
        lists, selection, own = self._lists, self._selection, self._blocks.of(self._best)
        core = max(own, key=lambda block: block.chance)
        if not selection.take(own):
            selection.take_or_shorten(core)
            self._take_outwards(own, core)
            return
        if steps := lists.steps_under_headings(self._best):
            selection.take(steps, as_one=True)
        wholes = {(whole[0], whole[-1]): whole for block in own for whole in lists.around(block)}
        for whole in wholes.values():
            # A long list of bullets that is met in its middle is a reference, and one item answers.
            is_reference = whole[0] is not core and not any(map(is_numbered_item, whole))
            if is_reference and size_of(whole) > _LONGEST_REFERENCE:
                continue
            # Of a list that is too long, more is wanted only if the question led to its start.
            if not selection.take(whole, as_one=True) and whole[0] is core:
                self._take_outwards(whole, core)
        begins_table = own[-1].table_header and not self._best.lead
        if begins_table and size_of(rows := lists.table(own[-1])) <= _LONGEST_TABLE:
            selection.take(rows)

    def _take_outwards(self, blocks: list[Block], first: Block) -> None:
        """Take the blocks after `first`, then those before it, until one does not fit."""
        at = blocks.index(first)
        for side in (blocks[at + 1 :], blocks[:at][::-1]):
            for block in side:
                if not self._selection.take([block]):
                    break

    def take_subsections(self, question: Question) -> None:
        """Take the subsections, if the passage announces them or the question names their heading.

        An announcement is like "Its values are:". Of long subsections, take how each one opens.
        """
        best, take = self._best, self._selection.take
        is_announcement = best.ends_section() and best.text.rstrip().endswith(COLONS)
        heading = question.lexicon.terms_of_name(best.trail[-1][2]) if best.trail else []
        is_named = best.starts_section() and question.share_of_name(heading) >= _HEADING_NAMED
        if not (is_announcement or is_named):
            return
        below = self._lists.subsections(best)
        if (is_announcement or size_of(below) <= _LONGEST_OUTLINE) and take(below, as_one=True):
            return
        openings = [
            block
            for block in below
            if block.opens_section() and len(block.hit.trail) == len(best.trail) + 1
        ]
        outline = self._lists.section(best) + openings
        if len(openings) > 2 and size_of(outline) <= _LONGEST_OUTLINE:
            take(outline, as_one=True)

    def take_what_follows(self) -> None:
        """Go on after a very short passage, since that is often only a symptom or an opening."""
        best, selection = self._best, self._selection
        size = len(best.text)
        for number in range(best.number + 1, len(best.entry.passages)):
            if size >= _SCRAP:
                break
            following = self._blocks.of(best.sibling(number))
            if not (following and selection.would_join(following) and selection.take(following)):
                break
            size += len(following[0].hit.text)

    def take_parent(self, hits: list[Hit]) -> None:
        """Take a short page or section whole, if several of its parts are likely to answer.

        Such parts are mostly the steps of one task, or the items of one list.
        """
        best, taken = self._best, self._selection.taken
        likely = [hit for hit, chance in passage_chances(hits).items() if chance >= _LIKELY_SECTION]
        likely += (block.hit for block in taken if block.hit.is_ranked)
        # Of parents with the same likely parts, the innermost has least other text.
        parents: dict[int, tuple[int, int]] = {}
        for mark in (-1, *map(best.entry.marks.index, best.trail)):
            start, end = span_with_subsections(best.entry, mark)
            inside = (hit for hit in likely if hit.page == best.page and start <= hit.start < end)
            parents[len({hit.mark for hit in inside})] = start, end
        for parts, (start, end) in parents.items():
            # A character has three bytes at most, but for rare ones.
            if parts < 2 or end - start > 3 * _LONGEST_PARENT:
                continue
            whole = self._lists.between(best, start, end)
            added = size_of([block for block in whole if block not in taken])
            is_short = size_of(whole) <= _LONGEST_PARENT and added <= _CHARS_PER_SECTION * (
                parts - 1
            )
            if is_short and self._selection.take_around(best, whole):
                return

    def close_short_gaps(self) -> None:
        """Take any short text that would be left out between two shown parts of a page.

        The same goes for a short text at the start or the end of the best passage's section.
        """
        best, selection = self._best, self._selection
        spans = [(b.hit.page, b.start, b.end, b.hit) for b in selection.taken]
        spans += ((best.page, edge, edge, best) for edge in section_span(best.entry, best.mark))
        spans.sort(key=lambda span: (span[0] != best.page, *span[:3]))
        for at, (page, after, _, hit) in enumerate(spans[1:]):
            page_before, _, before, hit_before = spans[at]
            is_one_text = page == page_before and (page == best.page or hit.mark == hit_before.mark)
            most = _SHORT_GAP if page == best.page else _SCRAP
            is_short = is_one_text and 0 < after - before <= most
            if is_short and (missing := self._lists.between(hit, before, after)):
                selection.take(missing)
