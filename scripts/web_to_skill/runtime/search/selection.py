"""The blocks taken for an answer, grouped into results that keep within a count and a size."""

from __future__ import annotations

from web_to_skill.runtime.search.blocks import Block
from web_to_skill.runtime.search.hit import Hit
from web_to_skill.runtime.search.results import result, shortened, to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Selection:
    """Takes blocks while they fit in `room` characters. `ranked` are the hits, best first."""

    def __init__(self, ranked: list[Hit], limit: int, room: int) -> None:
        self._limit, self.room = limit, room
        self._places = {hit: place for place, hit in enumerate(ranked)}
        # Where results are few, they are those of the best hits, whichever is taken first.
        urls = list(dict.fromkeys(hit.url() for hit in ranked))
        self._allowed = urls[:limit] if len(urls) >= limit else None
        self.taken: set[Block] = set()
        self._cited: Hit | None = None
        self._pages: dict[int, list[list[Block]]] = {}  # The blocks of each result, by page.
        self._results: dict[tuple[Block, ...], dict[str, Any]] = {}

    def would_join(self, blocks: list[Block]) -> bool:
        """Return whether some blocks of one page would become part of a result that is there."""
        return len(self._grouped(blocks)) <= len(self._pages.get(blocks[0].hit.page, ()))

    def take(self, blocks: list[Block], as_one: bool = False) -> bool:
        """Add all of some blocks of one page, or none. `as_one` keeps them in one result."""
        page = blocks[0].hit.page
        before = self._pages.get(page, [])
        if as_one:
            for block in blocks:
                block.procedure = max(block.procedure, blocks[-1].end)
        groups = self._grouped(blocks)
        room = self.room + sum(map(self._size, before)) - sum(map(self._size, groups))
        added = len(groups) - len(before)
        if room < 0 or sum(map(len, self._pages.values())) + added > self._limit:
            return False
        if added > 0 and self._allowed and blocks[0].hit.url() not in self._allowed:
            return False
        self._pages[page], self.room = groups, room
        self.taken.update(blocks)
        return True

    def take_around(self, cited: Hit, blocks: list[Block]) -> bool:
        """Add some blocks as one result, which has the address of the passage among them."""
        self._cited = cited
        if not self.take(blocks, as_one=True):
            self._cited = None
        return bool(self._cited)

    def take_or_shorten(self, block: Block) -> None:
        """Add the first block of an answer, or as much of it as fits."""
        if not self.take([block]) and (short := shortened(result([block]), self.room - 1)):
            self._results[block,] = short
            self.take([block])
            self.room = 0

    def results(self) -> list[dict[str, Any]]:
        """Return the results, that with the best passage first."""
        places, last = self._places, len(self._places)
        groups = [group for page in self._pages.values() for group in page]
        groups.sort(key=lambda group: min(places.get(block.hit, last) for block in group))
        return list(map(self._result, groups))

    def _grouped(self, new: list[Block]) -> list[list[Block]]:
        taken = {block for group in self._pages.get(new[0].hit.page, ()) for block in group}
        groups: list[list[Block]] = []
        for block in sorted({*new, *taken}, key=lambda block: block.start):
            if groups and _continues(groups[-1], block):
                groups[-1].append(block)
            else:
                groups.append([block])
        return groups

    def _result(self, group: list[Block]) -> dict[str, Any]:
        key = tuple(group)
        if key not in self._results:
            self._results[key] = result(group, self._named_hit(group))
        return self._results[key]

    def _named_hit(self, group: list[Block]) -> Hit:
        """Return the hit whose section names a result: the best of those at its first address."""
        cited, url = self._cited, group[0].url()
        if cited and any((b.hit.page, b.hit.mark) == (cited.page, cited.mark) for b in group):
            return cited
        hits = (block.hit for block in group if block.url() == url)
        return min(hits, key=lambda hit: self._places.get(hit, len(self._places)))

    def _size(self, group: list[Block]) -> int:
        return len(to_json(self._result(group))) + 1  # One for the comma.


def _continues(group: list[Block], block: Block) -> bool:
    """Return whether a block belongs in the result before it, and needs no address of its own."""
    first, last, hit = group[0].hit, group[-1].hit, block.hit
    if last is hit or group[-1].procedure == block.procedure >= 0:
        return True
    if last.number + 1 != hit.number:
        return last.mark == hit.mark and group[0].url() == block.url()
    if last.mark == hit.mark or group[0].url() == block.url():
        return True
    # What lies below a heading continues it, unless it is the better match.
    is_below = hit.trail[: len(first.trail)] == first.trail
    return is_below and hit.score <= max(other.hit.score for other in group)
