"""Read the owner's corrections file: Markdown in which each section is one correction."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from web_to_skill.runtime.errors import Failure

MOST_FILE_CHARS = 300_000
MOST_CORRECTION_CHARS = 4000  # It must fit in an answer, with room for the page that it corrects.
_TITLE_CHARS = 80
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n\w[\w-]*:.*?\n---[ \t]*(\n|\Z)", re.DOTALL)
_CODE = r"(```(?s:.*?)```|`[^`\n]+`)"
_CODE_OR_COMMENT = re.compile(_CODE + r"|<!--(?s:.*?)(?:-->|\Z)")
_CODE_OR_TIGHT_HEADING = re.compile(_CODE + r"|^(?:#{2,6}(?=[^#\s])|#(?=[^\0-\x7f]))", re.MULTILINE)
_BARE_ADDRESS = re.compile(r"https?://[^\s<>\"，。；、）」]*[^\s<>\"，。；、）」.,;:!?)]")


@dataclass(frozen=True)
class Written:
    """One correction, as its owner wrote it."""

    title: str
    text: str  # Markdown, without the heading.
    links: tuple[str, ...]


@dataclass(frozen=True)
class _Heading:
    level: int  # 0 stands for the top of the file.
    title: str
    start: int  # Its first line.
    end: int  # The line after its last.


class CorrectionsFile(NamedTuple):
    """What a file holds. Its introduction is the text above the first correction."""

    introduction: str
    corrections: list[Written]


def without_comments(file_text: str) -> str:
    """Remove the owner's notes to themselves, which belong in no answer and in no ZIP."""
    return _CODE_OR_COMMENT.sub(lambda found: found[0] if found[1] else "", file_text)


def parse(file_text: str) -> list[Written]:
    """Return the corrections in a file's text. Raise `Failure` if it is past a limit.

    >>> parse("# Fixes\\n\\nAsk Ann.\\n\\n## Trial\\n\\nNow 30 days: see [Plans](/plans).")
    [Written(title='Trial', text='Now 30 days: see [Plans](/plans).', links=('/plans',))]
    """
    return parse_file(file_text).corrections


def parse_file(file_text: str) -> CorrectionsFile:
    """Return what `parse` does, and the file's introduction."""
    if len(file_text) > MOST_FILE_CHARS:
        raise Failure(
            f"The corrections file is over {MOST_FILE_CHARS:,} characters. "
            "Give longer documents as a source of the skill."
        )
    text = re.sub("\r\n?", "\n", file_text.removeprefix("\ufeff"))
    # Word processors and Chinese keyboards type spaces that Markdown does not take for spaces.
    text = re.sub("(?<=#)\u3000", " ", text.replace("\xa0", " "))
    text = without_comments(_FRONT_MATTER.sub("", text))
    # The space after the signs of a heading is often left out, above all in Chinese.
    text = _CODE_OR_TIGHT_HEADING.sub(lambda found: found[0] if found[1] else f"{found[0]} ", text)
    markdown = MarkdownIt("commonmark", {"html": False})
    definitions: dict[str, dict[str, dict[str, list[int]]]] = {}
    tokens = markdown.parse(text, definitions)
    lines = text.split("\n")
    for definition in definitions.get("references", {}).values():
        start, end = definition["map"]
        lines[start:end] = [""] * (end - start)
    headings = _headings(tokens)
    first = _first_section(headings)
    above = (lines[heading.end : below.start] for heading, below in pairwise(headings[: first + 1]))
    introduction = "\n".join(chain(*above)).strip()
    found = []
    for heading, end in _sections(headings[first:], lines):
        body = re.sub(r"\n\s*(-{3,}|\*{3,})\s*\Z", "", "\n".join(lines[heading.end : end])).strip()
        title = heading.title or body.partition("\n")[0][:_TITLE_CHARS]
        if len(body) > MOST_CORRECTION_CHARS:
            raise Failure(
                f'The correction "{title[:_TITLE_CHARS]}" is over {MOST_CORRECTION_CHARS:,} '
                "characters. Divide it into several sections, each with a heading of its own."
            )
        inside = (token for token in tokens if token.map and heading.start <= token.map[0] < end)
        links = dict.fromkeys(link for token in inside for link in _links(token))
        if title:
            found.append(Written(title, body or title, tuple(links)))
    return CorrectionsFile(introduction, found)


def _headings(tokens: list[Token]) -> list[_Heading]:
    found = [_Heading(0, "", 0, 0)]
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            parts = tokens[at + 1].children or ()
            text = "".join(" " if part.type == "softbreak" else part.content for part in parts)
            title = " ".join(text.split())
            found.append(_Heading(int(token.tag[1]), title, *token.map))
    return found


def _first_section(headings: list[_Heading]) -> int:
    """Return the number of the first heading below the top of the file and below its title.

    The title is a first heading that is the only one of level 1, and has others below it. A file
    with no heading at all is one section.
    """
    top_level = [heading for heading in headings if heading.level == 1]
    has_title = top_level == headings[1:2]
    return min(2 if has_title else 1, len(headings) - 1)


def _sections(headings: list[_Heading], lines: list[str]) -> Iterator[tuple[_Heading, int]]:
    """Yield each correction's heading, and the line before which the correction ends.

    A heading with text takes in its subsections. One without text only groups those below it.
    """
    starts = [*(heading.start for heading in headings), len(lines)]
    at = 0
    while at < len(headings):
        heading, after = headings[at], at + 1
        has_text = any(map(str.strip, lines[heading.end : starts[after]]))
        has_subsections = after < len(headings) and headings[after].level > heading.level
        while has_text and after < len(headings) and headings[after].level > heading.level:
            after += 1
        if has_text or not has_subsections:
            yield heading, starts[after]
        at = after


def _links(token: Token) -> Iterator[str]:
    """Yield the addresses of the links in a run of text, and those that are simply pasted."""
    for child in token.children or ():
        if child.type == "link_open":
            yield str(child.attrs["href"])
        elif child.type == "text":
            yield from _BARE_ADDRESS.findall(child.content)
