"""Pages' text as the numbers of its terms, each in four bytes, the lowest first.

The bytes are held as Latin-1 text until a passage is whole, since text joins several times as fast.
"""

from collections.abc import Iterable
from typing import NamedTuple

from web_to_skill.index.counted import CountedPage
from web_to_skill.index.folding import folding
from web_to_skill.runtime.search import terms

MOST_REPEATS = 31  # Further repeats do not change a ranking.
_TITLE_REPEATS = 4


class Numbered(NamedTuple):
    """A page, with each term replaced by its number."""

    passages: list[tuple[bytes, int, float]]  # Each one's terms, size and worth.
    whole: bytes


class Numbering:
    """Turns pages into term numbers, which stay the same from page to page."""

    def __init__(self) -> None:
        self._terms = _TermNumbers()
        self._numbered = _WordNumbers(self._terms)

    def __call__(self, page: CountedPage) -> Numbered:
        numbered, passages = self._numbered, []
        title, headings = numbered(page.title), self._trails(page.headings)
        whole = [title * _TITLE_REPEATS, numbered(page.place)]
        for text, worth, mark, defined in page.passages:
            whole.append(own := numbered(text))
            names = self._terms.of(defined) * MOST_REPEATS
            numbers = own + title + headings[mark] + names
            passages.append((numbers.encode("latin-1"), len(text), worth))
        return Numbered(passages, "".join(whole).encode("latin-1"))

    def terms(self) -> list[str]:
        """Return the terms of all pages so far, in the order of their numbers."""
        return list(self._terms)

    def plain_words(self) -> set[bytes]:
        """Return the words of all pages so far that a near spelling may stand for."""
        plain = (word.rstrip(b".").lower() for word in self._numbered)
        return {word for word in plain if word.isalpha() and 3 < len(word) < 30}

    def _trails(self, headings: list[tuple[int, bytes]]) -> list[str]:
        """Return the terms of each mark and its headings.

        The last, empty entry is the page's top.
        """
        above: list[tuple[int, str]] = []
        found = []
        for level, title in headings:
            while above and above[-1][0] >= level:
                above.pop()
            above.append((level, (above[-1][1] if above else "") + self._numbered(title)))
            found.append(above[-1][1])
        return [*found, ""]


class _TermNumbers(dict[str, str]):
    """Numbers terms as they come."""

    def of(self, names: Iterable[str]) -> str:
        return "".join(map(self.__getitem__, names))

    def __missing__(self, term: str) -> str:
        return self.setdefault(term, len(self).to_bytes(4, "little").decode("latin-1"))


class _WordNumbers(dict[bytes, str]):
    """A `Tokenizer` that gives the terms' numbers."""

    def __init__(self, numbers: _TermNumbers) -> None:
        self._numbers = numbers

    def __call__(self, text: bytes) -> str:
        of_words = "".join(map(self.__getitem__, terms.words_in(text)))
        return of_words + self._numbers.of(terms.operators_in(text))

    def __missing__(self, word: bytes) -> str:
        numbers = self._numbers.of(terms.terms_of(word, folding))
        return self.setdefault(word, numbers) if terms.may_recur(word) else numbers
