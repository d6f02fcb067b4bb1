"""Finding the lines or words that two versions have in common.

difflib takes minutes on a long table, and the libraries in C++ take several MB to install.
"""

from collections import Counter
from collections.abc import Iterator
from statistics import median_high

_MOST_PAIRS = 100_000_000  # The exact comparison needs a bit of memory for each.


def common_places(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the place in `old` and in `new` of each item that stayed, in order.

    >>> list(common_places(["a", "b", "c"], ["b", "x", "c"]))
    [(1, 0), (2, 2)]
    """
    start = _count_same(old, new)
    end = _count_same(old[start:][::-1], new[start:][::-1])
    old_end, new_end = len(old) - end, len(new) - end
    yield from ((at, at) for at in range(start))
    for was, now in _common_between(old[start:old_end], new[start:new_end]):
        yield start + was, start + now
    yield from ((old_end + at, new_end + at) for at in range(end))


def _common_between(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """Compare the lists at once, or each half by itself if they are too long for that."""
    if len(old) * len(new) <= _MOST_PAIRS:
        yield from _longest_common(old, new)
        return
    old_cut, new_cut = _middle(old, new)
    yield from common_places(old[:old_cut], new[:new_cut])
    for was, now in common_places(old[old_cut:], new[new_cut:]):
        yield old_cut + was, new_cut + now


def _count_same(old: list[str], new: list[str]) -> int:
    """Return how many items both lists start with."""
    differences = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


def _middle(old: list[str], new: list[str]) -> tuple[int, int]:
    """Return where to cut each list in two: amid the items that both have only once, if any."""
    in_old, in_new = Counter(old), Counter(new)
    unique = {item for item in in_old if in_old[item] == in_new[item] == 1}
    if unique:
        was, now = (
            median_high(at for at, item in enumerate(items) if item in unique)
            for items in (old, new)
        )
        if 0.1 < was / len(old) < 0.9 or 0.1 < now / len(new) < 0.9:  # Or the cut gains too little.
            return was, now
    return len(old) // 2, len(new) // 2


def _longest_common(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Return the places of a longest common subsequence.

    This is the usual table of lengths, with each row held in one integer (Hyyrö, 2004). Bit i of
    row j is set if `old[i]` makes the subsequence of `old[:i]` and `new[:j]` no longer.
    """
    places = dict.fromkeys(new, 0)  # Where `old` has each item, as bits.
    for at, item in enumerate(old):
        if item in places:
            places[item] |= 1 << at
    rows = [all_bits := (1 << len(old)) - 1]
    for item in new:
        matches = rows[-1] & places[item]
        rows.append(((rows[-1] + matches) | (rows[-1] - matches)) & all_bits)
    found, was, now = [], len(old), len(new)
    while was and now:
        if rows[now] >> (was - 1) & 1:
            was -= 1
        elif not rows[now - 1] >> (was - 1) & 1:
            now -= 1
        else:
            was, now = was - 1, now - 1
            found.append((was, now))
    return found[::-1]
