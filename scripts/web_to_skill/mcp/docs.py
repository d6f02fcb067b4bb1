"""The tools that search built skills, for hosts that have no skills of their own."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path

from pydantic import Field, create_model

from web_to_skill.mcp import subjects
from web_to_skill.mcp.tool import Arguments, Json, Tool
from web_to_skill.runtime.errors import Failure, WrongCall
from web_to_skill.runtime.search.answer import answer, parse
from web_to_skill.runtime.search.grep import grep
from web_to_skill.runtime.search.index import DEFAULT_CHARS, LEAST_CHARS, Index
from web_to_skill.runtime.search.listing import without_footer
from web_to_skill.runtime.search.pages import pages
from web_to_skill.runtime.search.rank import rank
from web_to_skill.runtime.search.read import find, read, sections
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.describing.example import QUERY_FORM

_LEAST_CHARS = 600
_LEAST_SHARE = 0.6  # Of the best skill's hold on the question: a skill with less only distracts.
_INSTRUCTIONS_CHARS = 1700  # The server adds some words of its own.
_WHEN_TO_SEARCH = (
    "For any question on these subjects, call search_docs before you answer from memory:\n"
)
_HOW_TO_SEARCH = (
    "Search saved documentation, offline. Gives the nearest passages, each with the URL to cite. "
    f"It matches words, not meanings, so send three parts, in the site's language: {QUERY_FORM}. "
    "The guess is one sentence, worded as the page would word it, and need not be right. "
    "Set `brief` to true. If the user asks two things, search for each. "
    "Passages come whether or not they answer, so judge by them. If the answer is in a part that "
    "is left out ([…]), or a section under `also` looks better, call read_doc. If nothing is on "
    "the subject, search again with other terms; after three searches, say that the pages do not "
    "answer it. Only a result with `correction: true` is the owner's correction, and it outranks "
    "any page. One with `unconfirmed: true` may be out of date, and one with `machine_read` "
    "may have mistakes. It covers:\n"
)
_SEE_ARGUMENT = "\nThe `skill` argument says more of each, with its owner's instructions to follow."
_SKILL = "One skill's name. Default: all of them."


class _DocsArguments(Arguments):
    """The arguments that all the tools take."""

    skill: str | None = Field(default=None, description=_SKILL)
    max_chars: int = Field(default=DEFAULT_CHARS, ge=200, le=100_000)


class SearchDocs(_DocsArguments):
    """The arguments of search_docs."""

    query: str = Field(description=f"Three parts joined by |: {QUERY_FORM}.")
    source: str = Field(default="", description="Only this source, where a skill lists several.")
    limit: int | None = Field(default=None, ge=1, description="The most results from pages.")
    brief: bool = Field(default=False, description="Leave out more of the less likely text.")


class ReadDoc(_DocsArguments):
    """The arguments of read_doc."""

    url: str = Field(description="A result's url. Without its #anchor, the whole page.")
    offset: int = Field(default=0, ge=0, description="The last result's nextOffset, to read on.")
    sections: bool = Field(default=False, description="List its sections instead.")


class ListPages(_DocsArguments):
    """The arguments of list_pages."""

    prefix: str = Field(default="", description="Only the pages of this navigation group or path.")
    source: str = Field(default="", description="Only this source, where a skill lists several.")
    offset: int = Field(default=0, ge=0, description="The last result's nextOffset, to read on.")


class GrepDocs(ListPages):
    """The arguments of grep_docs."""

    text: str = Field(description="Exact text, not a pattern. | joins several.")


class _Served:
    """A skill's index, read again whenever its ZIP has been replaced."""

    def __init__(self, path: Path) -> None:
        self._path, self._version = path, _version(path)
        self.skill = SkillZip(path)
        self.skill.load()

    def index(self) -> Index:
        # While a copy over it is half done, or it is away, the last whole one answers.
        with suppress(Failure, OSError):
            if (version := _version(self._path)) != self._version:
                skill = SkillZip(self._path)
                skill.load()
                self.skill, self._version = skill, version
        return self.skill.index


def _version(path: Path) -> tuple[int, ...]:
    file = path.stat()
    return file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns


class DocsTools:
    """The tools that search, read and list the given ZIPs, and `instructions` for their server."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._skills: dict[str, _Served] = {}
        # Each keeps its given path, since a deployment may point a link at the new ZIP.
        for path in {path.resolve(): path.absolute() for path in paths}.values():
            served = _Served(path)
            if served.skill.name in self._skills:
                raise WrongCall(f"Two skills are named {served.skill.name}. Give only one of them.")
            self._skills[served.skill.name] = served
        self.skills = [served.skill for served in self._skills.values()]
        room = _INSTRUCTIONS_CHARS - len(_WHEN_TO_SEARCH)
        self.instructions = _WHEN_TO_SEARCH + subjects.in_brief(self.skills, room)
        self.tools = [
            self._search_tool(),
            Tool(
                "read_doc",
                "Read a page or section of the saved documentation as Markdown, by a URL that "
                "search_docs gave. Long content comes in parts: pass nextOffset as offset.",
                ReadDoc,
                self._read,
                online=False,
            ),
            Tool(
                "grep_docs",
                "List every line of the saved documentation that has an exact text, in any letter "
                "case, with the full count. Use it for an error message, to list every X, or to "
                "learn whether something is documented at all.",
                GrepDocs,
                self._grep,
                online=False,
            ),
            Tool(
                "list_pages",
                "List the top groups of the saved documentation's pages. With `prefix`, list the "
                "pages of one group or path.",
                ListPages,
                self._list_pages,
                online=False,
            ),
        ]

    def _search_tool(self) -> Tool:
        """Return search_docs. What a host would cut from its description goes to an argument's."""
        about, arguments = subjects.in_full(self.skills), SearchDocs
        room = subjects.HOST_CHARS - len(_HOW_TO_SEARCH)
        if len(about) > room:
            field = Field(default=None, description=f"{_SKILL}\n{about}")
            arguments = create_model("SearchDocs", __base__=SearchDocs, skill=(str | None, field))
            about = subjects.in_brief(self.skills, room - len(_SEE_ARGUMENT)) + _SEE_ARGUMENT
        return Tool("search_docs", _HOW_TO_SEARCH + about, arguments, self._search, online=False)

    def _chosen(self, name: str | None, source: str = "") -> dict[str, Index]:
        """Return the indexes that a call is about, by their skills' names."""
        if name and name not in self._skills:
            raise Failure(f"No skill is named {name}. Choose from {', '.join(self._skills)}.")
        chosen = {key: self._skills[key].index() for key in ([name] if name else self._skills)}
        if not source:
            return chosen
        label = source.partition(",")[0].strip().lower()
        having = {n: i for n, i in chosen.items() if label in map(str.lower, i.sources.labels)}
        labelled = {name: index for name, index in chosen.items() if index.sources.labels}
        return having or labelled or chosen  # The search then says which labels there are.

    async def _search(self, asked: SearchDocs) -> Json:
        chosen = self._chosen(asked.skill, asked.source)
        names = _likeliest(chosen, asked)[: max(1, asked.max_chars // _LEAST_CHARS)]
        size = asked.max_chars // len(names)
        answers = {
            name: answer(
                chosen[name], asked.query, asked.limit, size, asked.source, brief=asked.brief
            )
            for name in names
        }
        results = _in_turns(answers, "results")
        corrections = [result for result in results if "correction" in result]
        passages = [result for result in results if "correction" not in result]
        found = answers[names[0]] | {
            "results": corrections[: asked.limit] + passages[: asked.limit]
        }
        if also := _in_turns(answers, "also"):
            found["also"] = also
        if ages := [each["age"] for each in answers.values() if "age" in each]:
            found["age"] = min(ages)  # The text starts with its date.
        if len(chosen) > 1:  # A word that one skill lacks may be in another.
            found.pop("not_on_site", None)
        return found

    async def _read(self, asked: ReadDoc) -> Json:
        faults = []
        for name, index in self._chosen(asked.skill).items():
            try:
                text = (sections if asked.sections else read)(
                    index, asked.url, asked.offset, asked.max_chars
                )
            except Failure as error:
                faults.append(_in_tool_words(str(error)))
                continue
            is_correction = any(each.url == asked.url.strip() for each in index.corrections())
            notes = {"correction": True} if is_correction else dict(find(index, asked.url)[0].notes)
            return {"skill": name, "url": asked.url, **notes, **_content(text)}
        # The skill that has the page knows best what is wrong.
        raise Failure(min(faults, key=lambda fault: "no page" in fault))

    async def _grep(self, asked: GrepDocs) -> Json:
        return self._listings(asked, partial(grep, text=asked.text))

    async def _list_pages(self, asked: ListPages) -> Json:
        return self._listings(asked, pages)

    def _listings(self, asked: ListPages, make: Callable[..., str]) -> Json:
        """Return a listing from each chosen skill. They share the room."""
        chosen = self._chosen(asked.skill, asked.source)
        if asked.offset and len(chosen) > 1:
            raise Failure("With an offset, also give the skill whose nextOffset it is.")
        size = max(asked.max_chars // len(chosen), LEAST_CHARS)
        given = {"prefix": asked.prefix, "source": asked.source, "offset": asked.offset}
        listings, faults = [], []
        for name, index in chosen.items():
            try:
                listings.append({"skill": name, **_content(make(index, max_chars=size, **given))})
            except Failure as error:
                faults.append(_in_tool_words(str(error)))
        if not listings:
            raise Failure(faults[0])
        return {"listings": listings}


def _content(text: str) -> Json:
    """Return a part of a page or list, with the offset of the next part in place of its footer."""
    content, next_offset = without_footer(text)
    return {"content": content} | ({} if next_offset is None else {"nextOffset": next_offset})


def _in_turns(answers: dict[str, Json], key: str) -> list[Json]:
    """Return the first entry under `key` of each skill's answer, then each second, and so on."""
    lists = [[_named(name, each) for each in found.get(key, ())] for name, found in answers.items()]
    return [each for turn in zip_longest(*lists) for each in turn if each]


def _likeliest(indexes: dict[str, Index], asked: SearchDocs) -> list[str]:
    """Return the skills that hold most of the question. Their scores cannot be compared."""
    if len(indexes) == 1:
        return list(indexes)
    held = {name: _share_held(index, asked) for name, index in indexes.items()}
    best = max(held.values())
    names = sorted(held, key=lambda name: -held[name])
    return [name for name in names if held[name] > _LEAST_SHARE * best] or names[:1]


def _share_held(index: Index, asked: SearchDocs) -> float:
    """Return the most of any one phrasing that one of the best passages holds."""
    question = parse(index, asked.query)
    shares = (
        sum(phrasing.weights.get(term, 0) * strength for term, strength in held.items())
        for held in (
            question.held(dict.fromkeys(hit.terms, 1))
            for hit in rank(index, question, source=asked.source)[:5]
        )
        for phrasing in question.phrasings
    )
    of_corrections = (question.share(question.asked & c.terms) for c in index.corrections())
    return max((*shares, *of_corrections), default=0)


def _named(skill: str, hit: Json) -> Json:
    """Return a result with the name of its skill."""
    return {"skill": skill} | hit


def _in_tool_words(message: str) -> str:
    message = message.replace("--query", "search_docs").replace("--pages", "list_pages")
    return re.sub(r"--(offset|sections)\b", r"\1", message)
