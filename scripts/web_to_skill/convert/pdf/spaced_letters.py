"""Make words of letters that are set wide apart."""

import re
from itertools import groupby, pairwise
from statistics import median

from web_to_skill.convert.pdf.characters import CJK
from web_to_skill.convert.pdf.records import Word

LONGEST_PIECE = 3  # A wide letter, such as @, may leave no gap beside it.

_LEAST_LETTERS, _LEAST_ITALIC_LETTERS = 5, 9  # A few italic letters are a formula.
_END_OF_LABEL = re.compile(f"{CJK.pattern}[：:]")
_WIDEST_LABEL_GAP = 4.5  # In ems.


def close_up_letters(words: list[Word], after_typed_space: set[Word]) -> None:
    """Remove the false spaces from text such as "P R I C E"."""
    is_letter = [len(word.text) == 1 and word.text < "\u2e80" for word in words]

    def baseline_of_piece(place: int) -> float | None:
        word = words[place]
        if is_letter[place]:
            return word.y
        is_between = 0 < place < len(words) - 1 and is_letter[place - 1] and is_letter[place + 1]
        is_alike = is_between and words[place - 1].font is word.font is words[place + 1].font
        return word.y if is_alike and len(word.text) <= LONGEST_PIECE else None

    for baseline, group in groupby(range(len(words)), key=baseline_of_piece):
        if baseline is None or len(places := list(group)) < _LEAST_LETTERS:
            continue
        run = words[places[0] : places[-1] + 1]
        gaps = [after.x0 - before.x1 for before, after in pairwise(run)]
        usual = median(gaps)
        # In a listing, a real space is as wide as a letter.
        widest = 0.7 * (run[0].x1 - run[0].x0) if run[0].font.monospaced else 0.6 * run[0].size
        if _is_spaced_text(run) and usual < widest:
            # A change of font just before it starts a word, although the gap there is small.
            run[0].spaced |= places[0] > 0 and words[places[0] - 1].text[-1].isalpha()
            for word, gap in zip(run[1:], gaps, strict=True):
                word.spaced = word in after_typed_space or gap > usual + 0.15 * word.size


def _is_spaced_text(run: list[Word]) -> bool:
    """Return whether single letters are no formula and no row of figures."""
    if run[0].font.italic and len(run) < _LEAST_ITALIC_LETTERS:
        return False
    singles = [word.text for word in run if len(word.text) == 1]
    return len(singles) > 0.8 * len(run) and sum(map(str.isalpha, singles)) > 0.6 * len(run)


def close_up_labels(words: list[Word]) -> None:
    """Join the characters of a Chinese label that is spread to the width of others: "姓  名："."""
    gap = 0.0  # Between the characters of the label that is being joined, from its end.
    for place in range(len(words) - 1, 0, -1):
        before, word = words[place - 1], words[place]
        last_gap, gap, width = gap, 0, word.x0 - before.x1
        is_single = len(before.text) == 1 and before.text.isalpha() and CJK.match(before.text)
        if not is_single or abs(word.y - before.y) > 0.3 * word.size:
            continue
        is_end = _END_OF_LABEL.match("".join(each.text for each in words[place : place + 2]))
        is_even = last_gap and abs(width - last_gap) < 0.3 * word.size
        if is_even or (is_end and 0 < width < _WIDEST_LABEL_GAP * word.size):
            before.text, before.x1, gap = before.text + word.text, word.x1, width
            del words[place]
