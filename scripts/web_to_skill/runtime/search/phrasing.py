"""One wording of a question: its terms, their weights, and other ways to say them."""

from __future__ import annotations

import re

from web_to_skill.runtime.search import wordlists
from web_to_skill.runtime.search.lexicon import Lexicon
from web_to_skill.runtime.search.synonyms import synonym_table, synonyms_of
from web_to_skill.runtime.search.terms import (
    NAME_WORDS,
    OPERATOR,
    definition_term,
    heading_terms,
    is_unspaced,
    neighbours,
    stem,
)

MOST_TERMS = 64
_BODY = 0.57  # What a term counts for if a post has it only below its first line.
_MOST_NUMBERS = 40  # Among more, a short one is a counter and no error code.
# Several words with capitals, which do not open a sentence.
_PROPER_NAME = r"(?<=[a-z,] )[A-Z]\w*(?: (?:[/+&] )?[A-Z\d]\w*)+"
_MOST_NAMES, _MOST_HEADINGS = 5, 3
_MOST_RESPELT = 3
_MOST_DEFINITIONS = 30  # A name with more is a stock heading, such as "Examples".
_PUNCTUATION = ("?", "??", "???", "!", "!!", "!!!", "?!", "-", "--", ":", "&", "/", ">")
_NAME_WITH_VERSION = re.compile(r"([a-z]{2,})(\d{1,4})")
_FILLERS = frozenset(map(stem, wordlists.FILLERS.split()))
VAGUE_TERMS = frozenset(map(stem, wordlists.VAGUE.split()))
_SYNONYMS, _RELATED = (
    [group.split(",") for group in groups.split(";")]
    for groups in (wordlists.SYNONYMS, wordlists.RELATED)
)


def as_shares(weights: dict[str, float]) -> dict[str, float]:
    """Return the weights, scaled to add up to 1."""
    total = sum(weights.values())
    return {term: weight / total for term, weight in weights.items()}


class Phrasing:
    """One way to put the question, weighed against a site."""

    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self._lexicon, self.count, self._terms = lexicon, lexicon.count, lexicon.terms
        self.respelt: dict[str, str] = {}
        opening = text.partition("\n")[0]
        # Pages have their operators in code spans. A lone sign in a sentence is punctuation.
        text = " ".join(
            f"`{word}`" if re.fullmatch(OPERATOR, word) and word not in _PUNCTUATION else word
            for word in text.split()
        )
        if not text.isascii():
            text = text.translate(lexicon.index.folding())
        self.terms = self._terms(text)
        shares = self._shares(text, opening)
        unknown = self._respell(text, shares)
        self.weights = {term: share * lexicon.weight(term) for term, share in shares.items()}
        self.stand_ins: list[tuple[tuple[str, ...], tuple[str, ...], float]] = []
        """Terms that together may replace asked ones, and the share of the weight they earn."""
        self._add_synonyms(lexicon.synonyms, 0.95)
        lower = text.casefold()
        for groups, share in ((_SYNONYMS, 0.85), (_RELATED, 0.8)):
            likely = [group for group in groups if any(word[:4] in lower for word in group)]
            self._add_synonyms(synonym_table(likely, self._terms), share)
        for first, second in neighbours(self.terms):
            if first in shares and (first + second).isascii():
                joined = stem(first + second)  # "time zone" for "timezone"
                if joined not in shares and self.count(joined):
                    self._stand_in([joined], [first, second], 0.7)
        for term in shares:
            if not self.count(term) and (version := _NAME_WITH_VERSION.fullmatch(term)):
                self._stand_in([stem(version[1]), version[2]], [term], 0.85)  # "Vue 3" for "vue3"
        words = list(dict.fromkeys(re.findall(r"[\w.-]+", text, re.ASCII)))
        parts = {terms[-1]: terms[:-1] for terms in map(self._terms, words) if len(terms) > 1}
        self.identifiers = {term for term in parts if not term[0].isdigit()}
        self._discount_parts(parts)
        self._discount_straddlers()
        explained = {term for _, replaced, _ in self.stand_ins for term in replaced}
        self.unknown = [word for word in unknown if stem(word) not in explained | VAGUE_TERMS]
        self.weights = as_shares(self.weights)
        self.names = self._names(words, text)
        self._opening = opening

    def named_headings(self) -> set[str]:
        """Return the terms of the few headings that a name in capitals gives exactly.

        In "the Acme Business plan", each word may be on every page, and only the whole tells.
        """
        terms = set()
        for name in re.findall(_PROPER_NAME, self._opening)[:_MOST_NAMES]:
            words = re.findall(r"\w+", name)[:NAME_WORDS]
            for end in range(2, len(words) + 1):
                terms |= heading_terms(" ".join(words[:end]))
        return {term for term in terms if 0 < self.count(term) <= _MOST_HEADINGS}

    def _shares(self, text: str, opening: str) -> dict[str, float]:
        """Return how much each term counts, apart from how rare it is."""
        if not text.isascii():
            for filler in wordlists.UNSPACED_FILLERS.split():
                text = text.replace(filler, " ")
        meant = set(self._terms(text))
        if len(text.split()) > 2 or not text.isascii():  # "with statement" is no sentence.
            meant = meant - _FILLERS or set(self.terms)
        # A pasted post says in its first line what it is about.
        subject = set(self._terms(opening))
        shares = {}
        for term in dict.fromkeys(self.terms):
            if is_unspaced(term):
                # Each character is in three terms: alone, and in a pair with either neighbour.
                share = 0.225 if len(term) == 1 else 0.4
                share *= 1 if term in meant and term not in wordlists.PARTICLES else 0.15
            elif term in meant:
                share = 0.7 if term.isdigit() else 1
            else:
                continue
            shares[term] = share * (1 if term in subject else _BODY)
        if len(shares) <= MOST_TERMS:
            return shares
        # Most of a log is times, counts and ids.
        digits = 3 if sum(map(str.isdigit, shares)) < _MOST_NUMBERS else 5
        known = [t for t in shares if (len(t) >= digits or not t.isdigit()) and self.count(t)]
        kept = sorted(known, key=lambda term: -shares[term] * self._lexicon.rarity(term))
        return {term: shares[term] for term in kept[:MOST_TERMS]}

    def _names(self, words: list[str], text: str) -> dict[str, float]:
        names = {}
        for word in words:
            terms, name = self._terms(word.strip(".")), definition_term(word)
            # A plain word is taken for a name only when it is all that was asked, and less surely.
            sureness = 1 if len(terms) > 1 else 0.6 * (word == text)
            weight = sureness * sum(self.weights.get(term, 0) for term in dict.fromkeys(terms))
            if weight and 0 < self.count(name) <= _MOST_DEFINITIONS:
                names[name] = weight
        return names

    def _discount_parts(self, joined: dict[str, list[str]]) -> None:
        """Keep an identifier from counting once for itself and again for each of its parts."""
        for whole, parts in joined.items():
            if whole not in self.weights:
                continue
            if not self.count(whole):
                self.weights[whole] *= 0.3
                continue
            for part in self.weights.keys() & parts:
                alone = 1 - self.count(whole) / (self.count(part) or 1)
                self.weights[part] *= 0.7 * max(alone, 0.1)
            self._stand_in(parts, [whole], 0.7)

    def _discount_straddlers(self) -> None:
        """Find, without a dictionary, the pairs of characters that lie across two words.

        The site has 密码 and 登录 far more often than 码登, whose rarity means nothing.
        """
        pairs = [term for term in self.weights if len(term) == 2 and is_unspaced(term)]
        for pair in pairs:
            count = self.count(pair)
            before = any(other[1] == pair[0] and self.count(other) > 2 * count for other in pairs)
            after = any(other[0] == pair[1] and self.count(other) > 2 * count for other in pairs)
            if before and after:
                self.weights[pair] *= 0.3 if count else 0.05
            elif not count:
                self.weights[pair] *= 0.15 if before or after else 0.5

    def _respell(self, text: str, shares: dict[str, float]) -> list[str]:
        """Swap each mistyped word for the site's; return the other words that the site lacks."""
        words = dict.fromkeys(re.findall("[a-z]{4,}", text.lower()))
        unknown = [word for word in words if stem(word) in shares and not self.count(stem(word))]
        for word in unknown[:_MOST_RESPELT]:
            from web_to_skill.runtime.search.spelling import meant_by

            near = meant_by(word, self._lexicon.index)
            if near and stem(word) in shares:
                self.respelt[word] = best = max(near, key=lambda other: self.count(stem(other)))
                shares[stem(best)] = 0.8 * shares.pop(stem(word))
                self.terms = [stem(best) if term == stem(word) else term for term in self.terms]
        return [word for word in unknown if word not in self.respelt]

    def _add_synonyms(self, table: str, share: float) -> None:
        for said, other in synonyms_of(self.terms, table):
            self._stand_in(other, said, share)

    def _stand_in(self, terms: list[str], replaced: list[str], share: float) -> None:
        replaced = [term for term in replaced if term in self.weights]
        if not replaced or not all(map(self.count, terms)):
            return
        # A common word tells less than the rare one that it replaces.
        rarity = self._lexicon.rarity
        ratio = min(1, sum(map(rarity, terms)) / sum(map(rarity, replaced)))
        self.stand_ins.append((tuple(terms), tuple(replaced), share * ratio**0.5))
