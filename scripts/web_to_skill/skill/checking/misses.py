"""Why a question failed, and what the skill's owner can do about it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Literal, NamedTuple

from web_to_skill.model.coverage import Problem
from web_to_skill.model.recipe import Recipe
from web_to_skill.model.translation import listed, message, sentences
from web_to_skill.model.unread import shorten
from web_to_skill.net import links
from web_to_skill.runtime.search.index import IndexedPage
from web_to_skill.runtime.search.lexicon import Lexicon
from web_to_skill.runtime.search.phrasing import Phrasing
from web_to_skill.skill.checking.expected import PageFinder, page_of
from web_to_skill.skill.checking.judging import Judgement, Quote
from web_to_skill.skill.checking.words import Words, telling_words

Cause = Literal[
    "page_missing",
    "words_missing",
    "not_read",
    "unwanted_words",
    "corrected",
    "correction_missed",
    "other_words",
    "outranked",
    "passage_missed",
]

_PASSAGE_CHARS = 300
_OTHER_PAGES_READ = 5  # Only to name one in the advice, which is not worth a long wait.
_MOST_PAGES_READ = 50
_UNREAD_PART = re.compile(r"\[Not read: |!\[")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:[^\s()]|\([^\s()]*\))*\)")
_CORRECTION = message("write the answer as a correction (build --corrections FILE)")
_OR_CORRECT = message("Or {correct}.", correct=_CORRECTION)
_IF_DOCS_LACK_IT = message(
    "If the docs lack the answer or are wrong, {correct}.", correct=_CORRECTION
)
_CHECK_THE_ROW = sentences(message("Check the question's row."), _IF_DOCS_LACK_IT)
_LEFT_OUT = {
    "excluded": message(
        "Take the pattern that matches it out of --exclude or the recipe, and build again."
    ),
    "draft": message("It is marked as a draft. Remove that mark, or give its file as a source."),
}


class _Advice(NamedTuple):
    """The fields of a `Miss` that depend on its cause."""

    cause: Cause
    why: str
    remedy: str
    gap: str = ""


@dataclass(frozen=True, kw_only=True)
class Miss:
    """The likely cause of a failure, and what to do about it."""

    cause: Cause
    why: str
    remedy: str
    expected: str  # What the question asks for, in words.
    passage: str  # The part of the results that comes nearest to it, or that breaks it.
    gap: str  # The address that the verdict names for it; for unnamed local files, their reason.


class MissExplainer:
    """Explains the failures on one skill. Its problems and recipe tell why a page is missing."""

    def __init__(self, lexicon: Lexicon, problems: Iterable[Problem], recipe: Recipe | None):
        self._lexicon, self._index = lexicon, lexicon.index
        self._urls = self._index.urls()
        lacking = [problem for problem in problems if not problem.is_in_skill]
        self._problems = {problem.url: problem for problem in lacking if problem.url}
        # A skill counts the local files that it leaves out, and does not keep their names.
        self._unnamed = {problem.reason for problem in lacking if not problem.url}
        self._find_problem = PageFinder(self._problems)
        self._sources = recipe.sources if recipe else []

    def explain(self, judged: Judgement) -> Miss:
        return Miss(
            **self._advice(judged)._asdict(),
            expected=_expectation(judged),
            passage=_shortened(self._passage(judged)),
        )

    def _passage(self, judged: Judgement) -> str:
        if quote := judged.unwanted or judged.overruling:
            return quote.text
        question, hits = judged.question, judged.on_page or judged.hits[:1]
        words = judged.expected if question.contains else Words(self._lexicon, question.text)
        asked = Words(self._lexicon, question.text)
        return words.nearest_in("\n".join(hit["passage"] for hit in hits), asked)

    def _advice(self, judged: Judgement) -> _Advice:
        question = judged.question
        if judged.overruling:
            why = message("A correction gives another number, and it outranks the pages.")
            remedy: str = message("Change `contains` or the correction, whichever is wrong.")
            if judged.expected.held_in(judged.overruling.text):
                why = message("A correction has those words only to deny them.")
                remedy = sentences(
                    remedy, message('To expect the denial, put its "not" in `contains`.')
                )
            return _Advice("corrected", why, remedy)
        if judged.unwanted:
            return _about_unwanted_words(judged.unwanted)
        if question.source and not judged.hits:
            why = message(
                "The skill has nothing on that in a source called {label}.", label=question.source
            )
            return _Advice("page_missing", why, message("Correct `source`, or leave it empty."))
        if question.pages and not judged.pages:
            return self._page_missing(question.pages)
        named = list(self._pages(judged.pages))
        if not question.contains:
            return self._not_found(judged, named[0])
        for each in self._index.corrections():
            if judged.expected.stated_in(each.text):
                why = message(
                    'The correction "{title}" says that, but did not match the question.',
                    title=each.title,
                )
                remedy = message("Add this question's words, in its language, to that heading.")
                return _Advice("correction_missed", why, remedy)
        if not named:
            return self._on_any_page(judged)
        for page in named:
            if judged.expected.held_in(page.markdown):
                return self._not_found(judged, page)
        return self._words_missing(judged, named)

    def _on_any_page(self, judged: Judgement) -> _Advice:
        """Explain the failure of a question that has `contains` and names no page."""
        words = judged.expected
        asked = set(self._lexicon.terms(" ".join(telling_words(judged.question.text).values())))
        elsewhere = ""
        for page in islice(self._pages_with(words.text), _MOST_PAGES_READ):
            if paragraph := words.held_in(page.markdown):
                # "30 days" on a page about logs is no answer to a question about refunds.
                if not asked.isdisjoint(self._lexicon.terms(f"{page.title} {paragraph}")):
                    return self._not_found(judged, page)
                elsewhere = elsewhere or page.url
        if elsewhere:
            why = message(
                "No page says that. {url} has the words, on another subject.", url=elsewhere
            )
            name_it = message("If that page does answer the question, put it in `page`.")
            return _Advice("words_missing", why, sentences(_IF_DOCS_LACK_IT, name_it))
        return _Advice("words_missing", message("No page says that."), _CHECK_THE_ROW)

    def _page_missing(self, given: tuple[str, ...]) -> _Advice:
        why: str = message("The skill has no page {pages}.", pages=listed(given))
        if urls := [url for each in given for url in self._find_problem(each)]:
            return _about_problem(self._problems[urls[0]], why)
        patterns = [pattern for source in self._sources for pattern in source.exclude]
        if any(links.excluded(each, patterns) for each in given):
            return _about_problem(Problem("", "skipped", "excluded"), why)
        names = {_last_name(url): url for url in self._urls}
        if alike := get_close_matches(_last_name(given[0]), names, n=1, cutoff=0.85):
            remedy = message("If you mean {url}, correct `page`.", url=names[alike[0]])
            return _Advice("page_missing", why, remedy)
        if self._unnamed:
            why = sentences(
                why,
                message("The build left out some local files, such as drafts or excluded ones."),
            )
            remedy = message(
                "If it is one of them, follow the step that the verdict gives for those."
            )
        else:
            remedy = message("If that page exists, build with a source that leads to it.")
        gap = next((reason for reason in _LEFT_OUT if reason in self._unnamed), "")
        return _Advice("page_missing", why, sentences(remedy, _IF_DOCS_LACK_IT), gap)

    def _words_missing(self, judged: Judgement, named: list[IndexedPage]) -> _Advice:
        words = judged.expected
        for page in islice(self._pages_with(words.text), _OTHER_PAGES_READ):
            if words.held_in(page.markdown):
                why = message("That page does not say that, but {url} does.", url=page.url)
                return _Advice("words_missing", why, _CHECK_THE_ROW)
        if any(words.contradicted_in(page.markdown) for page in named):
            why = message("That page gives another number.")
            update = message("If the page has changed since the build, update the skill.")
            return _Advice("words_missing", why, sentences(update, _IF_DOCS_LACK_IT))
        if unread := [page.url for page in named if _UNREAD_PART.search(page.markdown)]:
            why = message(
                "The page's text does not say that, and it has pictures or other unread parts."
            )
            read = message("If a picture has the words, build with --read-images.")
            return _Advice("not_read", why, sentences(read, _OR_CORRECT), unread[0])
        return _Advice("words_missing", message("That page does not say that."), _CHECK_THE_ROW)

    def _not_found(self, judged: Judgement, page: IndexedPage) -> _Advice:
        """Explain why the search did not give a page, or a passage, that the skill has."""
        question, url = judged.question, page.url
        label = self._index.sources.label_of(self._urls.index(url))
        is_on_request = any(each.on_request and each.label == label for each in self._sources)
        if label.lower() != question.source.lower() and (is_on_request or question.source):
            why = message(
                "{url} is in the source {label}, which was not searched.", url=url, label=label
            )
            return _Advice("outranked", why, message("Put {label} in `source`.", label=label))
        as_agent = message("To test what an agent would send, put a three-part query in `search`.")
        remedy = sentences(
            message("Use the question's words in a heading of that page."),
            _OR_CORRECT,
            "" if question.search else as_agent,
        )
        if any(page_of(hit["url"]) == url for hit in judged.hits):
            why = message("{url} was found, but not the passage with those words.", url=page.url)
            return _Advice("passage_missed", why, remedy)
        if lacking := self._lacking_words(question.text, page):
            why = message(
                "{url} is in the skill, but does not use the words: {words}.",
                url=url,
                words=listed(lacking),
            )
            alias = message(
                "If the site has its own word for one, add both to the metadata's `aliases`."
            )
            return _Advice("other_words", why, sentences(alias, remedy))
        why = message(
            "{url} is in the skill, but other passages match the question better.", url=url
        )
        return _Advice("outranked", why, remedy)

    def _lacking_words(self, question: str, page: IndexedPage) -> list[str]:
        """Return up to five words. Chinese gives none, since single characters would mislead."""
        on_page = set(self._lexicon.terms(f"{page.title} {page.markdown}"))
        for terms, replaced, _ in Phrasing(self._lexicon, question).stand_ins:
            on_page.update(replaced if on_page.issuperset(terms) else ())  # Such as an alias.
        words = [word for word in telling_words(question).values() if len(word) > 1]
        return [word for word in words if on_page.isdisjoint(self._lexicon.terms(word))][:5]

    def _pages(self, urls: list[str]) -> Iterator[IndexedPage]:
        return filter(None, map(self._index.page, urls))

    def _pages_with(self, words: str) -> Iterator[IndexedPage]:
        """Yield some of the pages that have every one of the words somewhere."""
        numbers = set(range(len(self._urls)))
        for term in self._lexicon.terms(words):
            # A page may write a long number in another way, as 1,200 or 1200.
            if not term[0].isdigit() or (len(term) < 4 and "," not in words):
                numbers &= {posting >> 8 for posting in self._lexicon.postings(term)[1]}
        return self._pages([self._urls[number] for number in sorted(numbers)])


def _about_unwanted_words(quote: Quote) -> _Advice:
    if quote.is_correction:
        why = message("A correction has words of `not_contains`.")
        return _Advice("unwanted_words", why, message("Take those words out of the correction."))
    remedy = sentences(
        message("If that page is wrong, change it and update the skill."),
        _OR_CORRECT,
        message("Then put the correction's words in `contains`."),
    )
    why = message("{url} has words of `not_contains`.", url=quote.url)
    return _Advice("unwanted_words", why, remedy)


def _about_problem(problem: Problem, why: str) -> _Advice:
    """Return the advice for a page that the build knew of, and did not save."""
    if problem.reason in _LEFT_OUT:
        what = message("The build left it out.")
    elif problem.status == "skipped":
        what = message("The build did not read it.")
    else:
        what = message("The build could not read it.")
    detail = problem.detail and message("({note})", note=problem.note)
    in_report = sentences(
        message("The report's finding on that page says what to do."), _OR_CORRECT
    )
    remedy = _LEFT_OUT.get(problem.reason, in_report)
    return _Advice(
        "page_missing", sentences(why, what, detail), remedy, problem.url or problem.reason
    )


def _expectation(judged: Judgement) -> str:
    question, pages = judged.question, listed(judged.question.pages)
    wanted = question.contains and f'"{question.contains}"'
    if wanted and pages:
        wanted = message("{words} on {pages}", words=wanted, pages=pages)
    unwanted = question.not_contains and message('without "{words}"', words=question.not_contains)
    return sentences(wanted or pages, unwanted)


def _last_name(url: str) -> str:
    return url.rstrip("/").rpartition("/")[2].partition(".")[0].lower()


def _shortened(passage: str) -> str:
    """Return the passage on one short line. A long one first loses its links' addresses."""
    is_long = len(passage) > _PASSAGE_CHARS
    return shorten(_LINK.sub(r"\1", passage) if is_long else passage, _PASSAGE_CHARS)
