"""What a question asks for, over all its phrasings."""

from __future__ import annotations

from collections import Counter
from itertools import chain

from web_to_skill.runtime.search.hit import Hit
from web_to_skill.runtime.search.index import Index
from web_to_skill.runtime.search.lexicon import Lexicon
from web_to_skill.runtime.search.phrasing import Phrasing, as_shares
from web_to_skill.runtime.search.terms import Tokenizer, encode, is_unspaced

# The first phrasing is the user's. The terms and the answer after it guess at the site's words.
_SAYS = (1, 1.15, 1.6)
_NAMED_HEADING = 1 / 3  # Its weight as a name. An identifier that is the whole query has 1.
_REPEATED = 0.85  # A term that one phrasing copies from another is not wholly new evidence.


class Question:
    """All the phrasings of a question as one set of weighted terms, so their evidence adds up."""

    def __init__(self, index: Index, texts: list[str]) -> None:
        self.lexicon = Lexicon(index)
        self.phrasings = [Phrasing(self.lexicon, text) for text in texts]
        self.has_guess = len(texts) > 2
        self.weights: dict[str, float] = {}
        """The weight of each term asked for, whether or not the site has it. They add up to 1."""
        self.names: dict[str, float] = {}
        """The weight of each identifier or heading asked for, by the term of its definition."""
        repeats: Counter[str] = Counter()
        for number, phrasing in enumerate(self.phrasings):
            say = _SAYS[min(number, 2)]
            repeats.update(phrasing.weights.keys())
            for term, weight in phrasing.weights.items():
                self.weights[term] = self.weights.get(term, 0) + say * weight
            for name, weight in phrasing.names.items():
                self.names[name] = self.names.get(name, 0) + weight**2 / len(texts)
        self.names |= dict.fromkeys(sorted(self.phrasings[0].named_headings()), _NAMED_HEADING)
        for term, count in repeats.items():
            self.weights[term] *= _REPEATED ** (count > 1)
        self.weights = as_shares(self.weights)
        stand_ins = {each[:2]: each for p in self.phrasings for each in p.stand_ins}
        self.stand_ins = list(stand_ins.values())
        self.asked = {*self.weights, *(term for terms, _, _ in self.stand_ins for term in terms)}
        """The terms that count for something, stand-ins too."""
        self.known = self.asked.union(*(phrasing.terms for phrasing in self.phrasings))
        """Those, and the fillers that the question has."""
        self._shares: dict[frozenset[str], float] = {}
        self.skim = _Skimmer(index, self.asked, self.known - self.asked)

    def sought(self) -> dict[str, float]:
        """Return the terms to look up, stand-ins too, rarest first, with their weights."""
        weights, count = dict(self.weights), self.lexicon.count
        for terms, replaced, share in self.stand_ins:
            weight = share * sum(self.weights[term] for term in replaced) / len(terms)
            weights.update({term: max(weights.get(term, 0), weight) for term in terms})
        return {term: weights[term] for term in sorted(filter(count, weights), key=count)}

    def held(self, strengths: dict[str, float]) -> dict[str, float]:
        """Return a text's strength in each term.

        A term and its stand-ins count once, by the strongest.
        """
        held = dict(strengths)
        for terms, replaced, share in self.stand_ins:
            if terms[0] in strengths:
                strength = share * min([strengths.get(term, 0) for term in terms])
                for term in replaced:
                    held[term] = max(held.get(term, 0), strength)
        return held

    def score(self, strengths: dict[str, float]) -> float:
        """Return how much of the question a text holds, from 0 to 1."""
        weight = self.weights.get
        return sum([weight(term, 0) * held for term, held in self.held(strengths).items()])

    def share(self, terms: set[str]) -> float:
        """Return how much of the question these terms are, from 0 to 1."""
        key = frozenset(terms)
        if key not in self._shares:
            # Sorted, since a sum in a set's order would differ from run to run.
            self._shares[key] = self.score(dict.fromkeys(sorted(terms), 1.0))
        return self._shares[key]

    def share_of_guess(self, terms: set[str]) -> float:
        """Return how much of the guessed answer these terms are. Without a guess, that is 0."""
        guess = self.phrasings[-1].weights if self.has_guess else {}
        return sum(guess.get(term, 0) for term in sorted(terms))

    def identifiers(self) -> set[str]:
        """Return the terms of the names, such as `max_size`, that only the later phrasings have."""
        first, *later = self.phrasings
        return {term for each in later for term in each.identifiers} - first.identifiers

    def share_of_name(self, name: list[str]) -> float:
        """Return how much of a title or heading, given by its terms, the question has.

        "Button 按钮" may be named in either script.
        """
        known = self.known
        words = {term for term in name if not term[0].isdigit() or term in known}
        unspaced = set(filter(is_unspaced, words))
        parts = (unspaced, words - unspaced) if unspaced else (words,)
        return max(len(part & known) / (len(part) or 1) for part in parts)

    def terms_in(self, text: bytes) -> set[str]:
        """Return the asked terms that a text has."""
        return self.asked.intersection(self.skim(text))

    def terms_of_headings(self, hit: Hit) -> set[str]:
        """Return the asked terms in a passage's title and in the headings above it."""
        names = (hit.entry.title, *(mark[2] for mark in hit.trail))
        return self.asked.intersection(chain(*map(self.lexicon.terms_of_name, names)))


class _Skimmer(Tokenizer):
    """A tokenizer that spends no time on words that cannot give a wanted term or a filler."""

    def __init__(self, index: Index, wanted: set[str], fillers: set[str]) -> None:
        super().__init__(index.folding)
        self._analysed = index.tokenizer()
        self._fillers = set(map(encode, fillers))
        plain = [encode(term).translate(None, b"._-") for term in sorted(wanted) if term.isascii()]
        self._starts = tuple(term[: max(2, min(4, len(term) - 2))] for term in plain)

    def __missing__(self, word: bytes) -> list[str]:
        if word.isascii():
            lower = word.lower().translate(None, b"._-")
            simple = word[1:].islower() and word.isalpha()
            starts = self._starts
            may_give = lower.startswith(starts) if simple else any(map(lower.count, starts))
            if not (may_give or lower in self._fillers or lower[:-1] in self._fillers):
                self[word] = [""]
                return self[word]
        return self.setdefault(word, self._analysed[word])
