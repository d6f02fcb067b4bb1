"""Find the areas of a page that its rules mark out."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from web_to_skill.convert.pdf.records import Box

NEAR = 3.0  # Rules that come this close are one, or meet.
_MAX_RULES = 600  # More than this, after joining, are a chart or a map.


@dataclass
class Grid:
    """Level and upright rules that meet."""

    level: list[Box]
    upright: list[Box]

    @property
    def box(self) -> Box:
        return Box.around([*self.level, *self.upright])


def find_grids(rules: list[Box]) -> list[Grid]:
    """Return each group of rules that meet. A rule that meets none is a group of its own."""
    level = _joined(rule for rule in rules if rule.top == rule.bottom)
    flipped = _joined(_flip(rule) for rule in rules if rule.top != rule.bottom)
    if len(level) + len(flipped) > _MAX_RULES:
        return []
    heights = [rule.top for rule in level]
    grid_of = {rule: Grid([rule], []) for rule in level}
    for rule in map(_flip, flipped):
        span = level[
            bisect_left(heights, rule.top - NEAR) : bisect_right(heights, rule.bottom + NEAR)
        ]
        met = [grid_of[other] for other in span if other.x0 - NEAR <= rule.x0 <= other.x1 + NEAR]
        for other in met[1:]:
            if grid_of[other.level[0]] is not met[0]:
                met[0].level += other.level
                met[0].upright += other.upright
                grid_of.update(dict.fromkeys(other.level, met[0]))
        if met:
            met[0].upright.append(rule)
    return list({id(grid): grid for grid in grid_of.values()}.values())


def stacks(level: list[Box]) -> list[list[Box]]:
    """Return the level rules of each width, from the top down. The widest stack comes first.

    A rule that is a little shorter, or drawn in a piece for each column, counts as a whole one.
    """
    widths: list[Box] = []
    by_height: defaultdict[float, list[Box]] = defaultdict(list)
    for rule in sorted(level, key=lambda rule: -rule.width):
        by_height[rule.top].append(rule)
        if not any(abs(w.x0 - rule.x0) < NEAR and abs(w.x1 - rule.x1) < NEAR for w in widths):
            widths.append(rule)
    found = []
    for whole in widths:
        stack = [
            Box(whole.x0, y, whole.x1, y)
            for y, rules in sorted(by_height.items())
            if sum(r.width for r in rules if whole.x0 - NEAR < r.x0 and r.x1 < whole.x1 + NEAR)
            > 0.92 * whole.width
        ]
        found += [stack] if len(stack) > 1 else []
    return found


def distinct(values: Iterable[float]) -> list[float]:
    """Return the values in order, without those that are near the one before.

    >>> distinct([50, 10, 11.5, 30])
    [10, 30, 50]
    """
    kept: list[float] = []
    for value in sorted(values):
        if not kept or value - kept[-1] > NEAR:
            kept.append(value)
    return kept


def _joined(rules: Iterable[Box]) -> list[Box]:
    """Join level rules that touch, from the top down. Most writers draw one cell at a time."""
    rules = list(rules)
    heights = distinct(rule.top for rule in rules)
    joined: list[Box] = []
    for y, x0, x1 in sorted((heights[bisect_right(heights, r.top) - 1], r.x0, r.x1) for r in rules):
        if joined and joined[-1].top == y and x0 <= joined[-1].x1 + NEAR:
            joined[-1] = joined[-1]._replace(x1=max(x1, joined[-1].x1))
        else:
            joined.append(Box(x0, y, x1, y))
    return [rule for rule in joined if rule.width > 2 * NEAR]


def _flip(box: Box) -> Box:
    return Box(box.top, box.x0, box.bottom, box.x1)
