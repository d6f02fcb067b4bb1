"""Ask a skill a list of questions as an agent would, and say why any is not answered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from web_to_skill.model.coverage import Problem
from web_to_skill.model.question import Question
from web_to_skill.model.recipe import Recipe
from web_to_skill.runtime.search.index import Index
from web_to_skill.runtime.search.lexicon import Lexicon
from web_to_skill.skill.checking.expected import PageFinder
from web_to_skill.skill.checking.judging import Judgement
from web_to_skill.skill.checking.misses import Miss, MissExplainer
from web_to_skill.skill.checking.searches import search_all

_SHOWN = 3


@dataclass(frozen=True)
class Cited:
    """A result that the search gave."""

    url: str
    title: str


@dataclass(frozen=True, kw_only=True)
class Result:
    """How one question fared."""

    question: str
    line: int
    passed: bool | None  # None where the question expects nothing.
    rank: int | None  # Of the result that passes; else of the first on an expected page.
    url: str | None  # Of that result; else of the first.
    came: tuple[Cited, ...]  # The first few results.
    miss: Miss | None = None


@dataclass(frozen=True)
class Checked:
    """The results of all questions, in their order."""

    results: tuple[Result, ...]

    @property
    def judged(self) -> int:
        return sum(result.passed is not None for result in self.results)

    @property
    def passed(self) -> int:
        return sum(bool(result.passed) for result in self.results)

    @property
    def first(self) -> int:
        """Return how many questions passed with their first result."""
        return sum(bool(result.passed) and result.rank == 1 for result in self.results)

    def reaches(self, share: float) -> bool:
        return not self.judged or self.passed / self.judged >= share


def check(
    index: Index,
    questions: Sequence[Question],
    problems: Iterable[Problem] = (),
    recipe: Recipe | None = None,
) -> Checked:
    """Search once for each question. The skill's problems and recipe explain a missing page."""
    lexicon, find_pages = Lexicon(index), PageFinder(index.urls())
    explainer = MissExplainer(lexicon, problems, recipe)
    results = []
    found = search_all(index, [(question.query, question.source) for question in questions])
    for question, hits in zip(questions, found, strict=True):
        pages = [url for given in question.pages for url in find_pages(given)]
        judged = Judgement(lexicon, question, pages, hits)
        result = Result(
            question=question.text,
            line=question.line,
            passed=judged.passed,
            rank=judged.rank,
            url=hits[(judged.rank or 1) - 1]["url"] if hits else None,
            came=tuple(Cited(hit["url"], hit["title"]) for hit in hits[:_SHOWN]),
            miss=explainer.explain(judged) if judged.passed is False else None,
        )
        results.append(result)
    return Checked(tuple(results))
