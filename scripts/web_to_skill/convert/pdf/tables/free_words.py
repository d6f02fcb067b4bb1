"""Keep track of which words of a page have gone into a table."""

from bisect import bisect_left, bisect_right

from web_to_skill.convert.pdf.records import Box, Line, Word


class FreeWords:
    """The words of a page that no table has taken."""

    def __init__(self, lines: list[Line]) -> None:
        words = (word for line in lines for word in line.words)
        self._painted = {word: place for place, word in enumerate(words)}
        self._words = sorted(self._painted, key=lambda word: word.middle[1])
        self._heights = [word.middle[1] for word in self._words]

    def within(self, box: Box) -> list[Word]:
        """Return the free words in a box, in the order in which they are painted."""
        span = self._words[
            bisect_left(self._heights, box.top) : bisect_right(self._heights, box.bottom)
        ]
        return self.remaining([word for word in span if box.x0 <= word.x1 and word.x0 <= box.x1])

    def remaining(self, words: list[Word]) -> list[Word]:
        return sorted(self._painted.keys() & words, key=self._painted.__getitem__)

    def take(self, words: list[Word]) -> None:
        for word in words:
            del self._painted[word]
