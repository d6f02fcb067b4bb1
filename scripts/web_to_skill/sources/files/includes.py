"""Put the text of included and imported files into a Markdown page. Nothing is run.

An include that cannot be followed stays as it is written, and the converter then marks it as a gap.
"""

import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from web_to_skill.convert.front_matter import split_front_matter
from web_to_skill.convert.html.inline import fence_for
from web_to_skill.convert.markdown_syntax import javascript
from web_to_skill.convert.markdown_syntax.tags import EVALUATED_FENCE
from web_to_skill.convert.plain_text import without_terminal_codes
from web_to_skill.net.content import text_of
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files import include_syntax as syntax
from web_to_skill.sources.files.content import content_of
from web_to_skill.sources.files.excerpts import excerpt
from web_to_skill.sources.files.include_syntax import Include, variants_of
from web_to_skill.sources.files.page_links import moved_links
from web_to_skill.sources.files.project import Project

MAX_DEPTH = 10
MAX_INCLUDES = 5_000  # In one page, with those of the files that it includes.
MAX_INCLUDED_BYTES = 20_000_000

_MAY_INCLUDE = re.compile(
    r"import |include|8<|\{[!*]|<<<|<Snippet|readfile|#playground|[<%] *(rel)?ref "
)
_FENCE = re.compile(r"(`{3,}|~{3,}) *([^`]*)")
_MARGIN = re.compile(r"[ \t>]*")
_SNIPPETS_BLOCK = re.compile(r"-+8<-+")
_LISTED_PATH = re.compile(r"|;.*|[^:]+\.\w+(:\S*)?|[\w./:-]+")  # After `;` it is turned off.
_CODE_SPAN_OR_COMPONENT = re.compile(r"(`+)[^`]+\1|<(?=[A-Z])")
_COMPONENT_NAME = re.compile(r"\w+")
_COMPONENT_LINES, _MOST_TAGS_IN_A_LINE = 20, 50
_IMPORTED_NAMES = re.compile(r"""import *\{[^{}]*\} *from *["']([^"']+\.mdx?)["']""")
_ALIAS = re.compile(r"(?:@site|@|~)?/")
_LINK_TARGET = re.compile(r"^\[[^\]\n]+\]: .+", re.M)
_HUGO_LINK = re.compile(r"""\{\{[<%] *(?:rel)?ref +"?([^"\s>%]+)"? *[>%]\}\}""")
_MARKDOWN = (".md", ".mdx", ".markdown")
_LANGUAGES = {"py": "python", "rs": "rust", "rb": "ruby", "yml": "yaml", "txt": ""}


class Includer:
    """Expands one page. `may_read` says whether a file's text may go into the skill."""

    def __init__(self, project: Project, may_read: Callable[[Path], bool]) -> None:
        self._project, self._may_read = project, may_read
        self._comment = project.generator.line_comment
        self._includes_left, self._bytes_left = MAX_INCLUDES, MAX_INCLUDED_BYTES
        self.whole_files: set[Path] = set()  # Those that it has included whole.

    def expand_page(self, text: str, file: Path) -> str:
        """Return a page with its includes, and with the link targets that MkDocs adds to each."""
        names = _listed_after("auto_append", self._project.settings)
        added = (self._text_of(Include(name, form="text"), (file,)) or "" for name in names)
        targets = [line for part in added for line in _LINK_TARGET.findall(part)]
        return "\n\n".join([self.expand(text, file), *targets])

    def expand(self, text: str, file: Path, above: tuple[Path, ...] = ()) -> str:
        """Return the text with its includes. `above` has the files that include this one."""
        if not (_MAY_INCLUDE.search(text) or self._comment):
            return text
        return "\n".join(self._lines(re.split(r"\r\n?|\n", text), (*above, file)))

    def template(self, path: str, chain: tuple[Path, ...]) -> tuple[Path, str] | None:
        """Return the file that a template includes, and its text, which is yet to be filled in."""
        file = self._find(path, chain[-1], chain)
        if file is None or len(chain) > MAX_DEPTH or (text := self._read(file)) is None:
            return None
        self.whole_files.add(file)
        if file.suffix in _MARKDOWN:
            text = moved_links(split_front_matter(text)[1], file, chain[0])
        return file, text

    def _lines(self, lines: list[str], chain: tuple[Path, ...]) -> Iterator[str]:
        imported: dict[str, str] = {}
        fence, is_in_snippets, number = "", False, 0
        while number < len(lines):
            line = lines[number]
            margin = "".join(_MARGIN.findall(line)[:1])
            text, number = line[len(margin) :].rstrip(), number + 1
            if _SNIPPETS_BLOCK.fullmatch(text) and (is_in_snippets or _lists_paths(lines, number)):
                is_in_snippets = not is_in_snippets
                continue
            if is_in_snippets and text:
                text = "" if text.startswith(";") else f'--8<-- "{text}"'
                line = margin + text
            opening = _FENCE.fullmatch(text)
            if opening and fence:
                fence = "" if opening[1].startswith(fence) and not opening[2] else fence
                new = text
            elif opening:
                new, taken = self._fenced_include(opening, lines, number, chain)
                number += taken
                # Docusaurus runs what is in this fence.
                is_wrapper = opening[2] == EVALUATED_FENCE
                fence = "" if taken or is_wrapper else opening[1]
                if is_wrapper:
                    _drop_closing_fence(lines, number, opening[1])
                    new = ""
            elif fence:
                new = self._replaced(text, syntax.EVERYWHERE, chain)
            elif self._comment and not margin and text.startswith(self._comment):
                new = ""
            elif text.startswith("import "):
                imported.update(javascript.DEFAULT_IMPORT.findall(text))
                new = text + self._constants(text, chain)
            else:
                new, taken = self._components(text, lines, number, imported, chain)
                number += taken
                if new == text:
                    new = self._replaced(text, (*syntax.EVERYWHERE, *syntax.OUTSIDE_CODE), chain)
                    if not self._project.has_generator:  # The path is then the best guess.
                        new = _HUGO_LINK.sub(r"\1", new)
            yield line if new == text else margin + new.replace("\n", f"\n{margin}")

    def _replaced(
        self, text: str, syntaxes: tuple[syntax.Syntax, ...], chain: tuple[Path, ...]
    ) -> str:
        for pattern, parse in syntaxes:
            parts, done = [], 0
            for found in pattern.finditer(text):
                if (included := self._text_of(parse(found), chain)) is not None:
                    parts += [text[done : found.start()], included]
                    done = found.end()
            if parts:
                return "".join(parts) + text[done:]
        return text

    def _fenced_include(
        self, opening: re.Match[str], lines: list[str], start: int, chain: tuple[Path, ...]
    ) -> tuple[str, int]:
        """Return the text for a fence's first line, and how many further lines it stands for."""
        following = [line.strip() for line in lines[start : start + _COMPONENT_LINES]]
        if opening[1] in following:
            length = following.index(opening[1])
            include = syntax.myst_include(opening[2], following[:length])
            if include and (included := self._text_of(include, chain)) is not None:
                return included, length + 1
        return opening[0], 0

    def _components(
        self,
        text: str,
        lines: list[str],
        start: int,
        imported: dict[str, str],
        chain: tuple[Path, ...],
    ) -> tuple[str, int]:
        """Return a line with its components' files, and how many further lines those took up."""
        at = taken = tags = 0
        while found := _CODE_SPAN_OR_COMPONENT.search(text, at):
            at = found.end()
            name = _COMPONENT_NAME.match(text, at)
            if found[1] or not (imported or (name and name[0] == "Snippet")):
                continue
            if (tags := tags + 1) > _MOST_TAGS_IN_A_LINE:
                break
            rest = text[found.start() :]
            ahead = "\n".join([rest, *lines[start + taken : start + taken + _COMPONENT_LINES]])
            component = syntax.component_include(ahead, imported)
            if not component or (included := self._text_of(component[0], chain)) is None:
                continue
            end = component[1]
            taken += ahead.count("\n", 0, end)
            before, after = text[: found.start()], ahead[end:].partition("\n")[0]
            is_block = "\n" in included or not (before or after)
            before += f"\n\n{included}\n\n" if is_block else included
            text, at = before + after, len(before)
        return text, taken

    def _constants(self, statement: str, chain: tuple[Path, ...]) -> str:
        """Return the exported strings of the MDX file that a statement imports names from."""
        found = _IMPORTED_NAMES.match(statement)
        text = self._text_of(Include(found[1]), chain) if found else None
        return "".join(f"\n\n{each[0]}\n" for each in javascript.CONSTANT.finditer(text or ""))

    def _text_of(self, include: Include, chain: tuple[Path, ...]) -> str | None:
        """Return the Markdown that an include stands for, or None if it cannot be followed."""
        would_circle = chain if include.form != "code" and not include.selector else ()
        file = self._find(include.path, chain[-1], would_circle)
        if file is None or len(chain) > MAX_DEPTH:
            return None
        if (whole := self._read(file)) is None:
            return None
        if (text := excerpt(whole, include.selector)) is None:
            return None
        if not include.selector:
            self.whole_files.add(file)
        if include.form == "code":
            variants = self._variants(file, include) if include.has_variants else ()
            return "\n\n".join([_code_block(text, file, include.info), *variants])
        if file.suffix not in _MARKDOWN:
            is_template = include.form == "markdown" and "{%" in text
            return None if is_template else text
        text = text if include.selector else split_front_matter(text)[1]
        for name, value in include.values.items():
            pattern = rf"\{{ *(?:props\.)?{re.escape(name)} *\}}"
            text = value.join(re.split(pattern, text, flags=re.I))
        text = self.expand(text.strip("\n"), file, chain)
        # Generators that paste a file's text as it is count its links from the page.
        return moved_links(text, file, chain[-1]) if include.form == "markdown" else text

    def _variants(self, file: Path, include: Include) -> Iterator[str]:
        """Yield what the site shows after an example: its whole file, and its other variants."""
        for path in variants_of(file):
            is_wanted = (path != file or include.selector) and self._may_read(path)
            if is_wanted and (text := self._read(path)):
                title = (
                    "The whole file"
                    if path == file
                    else f"Another variant ({path.parent.name}/{path.name})"
                )
                yield f"**{title}**\n\n{_code_block(text, path)}"

    def _read(self, file: Path) -> str | None:
        try:
            self._includes_left -= 1
            self._bytes_left -= file.stat().st_size
            if min(self._includes_left, self._bytes_left) < 0:
                return None
            text = without_terminal_codes(text_of(content_of(file)))
        except (OSError, PageError):
            return None
        return None if "\0" in text else text

    def _find(self, written: str, origin: Path, passed_over: tuple[Path, ...]) -> Path | None:
        """Return the file that a path names. Generators count it from different folders."""
        project = self._project
        alias = _ALIAS.match(written)
        stated = _listed_after("base_path", project.settings)
        folders = [] if alias else [origin.parent]
        folders += [project.root / name for name in (*stated, "", "src", "_includes")]
        for folder in (*folders, project.content):
            path = Path(os.path.normpath(folder / written[alias.end() if alias else 0 :]))
            if os.path.isfile(path) and path not in passed_over:
                return path if self._may_read(path) else None
        return None


@lru_cache(maxsize=8)
def _listed_after(key: str, settings: str) -> list[str]:
    """Return the paths that a key of mkdocs.yml lists."""
    found = re.search(rf"\b{key}:(.*(?:\n[ \t]+- [^:\n]*$)*)", settings, re.M)
    return re.findall(r"[\w./-]*[\w.]", found[1]) if found else []


def _lists_paths(lines: list[str], start: int) -> bool:
    """Return whether only paths stand before the next `--8<--`. It may also mean "cut here"."""
    for number in range(start, len(lines)):
        text = lines[number].strip(" \t>")
        if _SNIPPETS_BLOCK.fullmatch(text):
            return True
        if not _LISTED_PATH.fullmatch(text):
            break
    return False


def _code_block(code: str, file: Path, info: str = "") -> str:
    suffix, fence = file.suffix[1:], fence_for(code, 3)
    return f"{fence}{info or _LANGUAGES.get(suffix, suffix)}\n{code}\n{fence}"


def _drop_closing_fence(lines: list[str], start: int, fence: str) -> None:
    for number in range(start, len(lines)):
        if lines[number].strip() == fence:
            lines[number] = ""
            return
