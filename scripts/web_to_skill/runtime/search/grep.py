"""Find every line that has an exact text, as a reader of the page would see it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import namedtuple
from itertools import accumulate

from web_to_skill.runtime.errors import WrongCall, printable
from web_to_skill.runtime.search.index import (
    DEFAULT_CHARS,
    Correction,
    Entry,
    Index,
    pdf_page_anchor,
    section_anchor,
    section_span,
    section_url,
    trail,
)
from web_to_skill.runtime.search.listing import counted, listing, one_line
from web_to_skill.runtime.search.notices import CORRECTION, UNCONFIRMED, disarmed
from web_to_skill.runtime.search.pages import pages_under
from web_to_skill.runtime.search.results import without_addresses
from web_to_skill.runtime.search.terms import decode, encode, visible

MOST_TEXT_CHARS = 2000
MOST_TEXTS = 20
_LINE_CHARS = 240  # Of a longer line, only this much around the text is shown.
_FEW_LINES = 4
_WHOLE_SECTION = 3200  # In characters.
_EXPLANATION_BYTES = 300
_NOTHING_NEW_CHARS = 40  # A section with no more than this beside the line has only a heading.
_MARKUP = "\\*`[]~"  # What Markdown may put between two characters that a reader sees together.
_QUOTES = {quote: kind for kind in ("'‘’", '"“”') for quote in kind}
_NOTHING = "No page has this text. It is matched exactly, and is no pattern: try a shorter part."

# `turn` counts the matching lines before this one on its page. `line` is -1 for the page's title.
_Match = namedtuple("_Match", "turn page line")


def grep(
    index: Index,
    text: str,
    prefix: str = "",
    source: str = "",
    offset: int = 0,
    max_chars: int = DEFAULT_CHARS,
) -> str:
    """Return the lines that have `text` in any letter case, and their count. `|` joins several."""
    patterns = {each: _pattern(each) for each in _texts(text)}
    # Most links lead to the site's own pages, whose addresses repeat its most common names.
    in_addresses = "/" in text or "@" in text
    entries = pages_under(index, prefix, source)
    counts = dict.fromkeys(patterns, 0)
    matches = []
    for page, entry in entries.items():
        content = _searched(index.markdown(page), in_addresses).casefold()
        found: set[int] = set()
        for each, pattern in patterns.items():
            lines = _matching_lines(pattern, content)
            if not lines and pattern.search(entry.title.casefold()):
                lines = {-1}
            counts[each] += len(lines)
            found |= lines
        matches += [_Match(turn, page, line) for turn, line in enumerate(sorted(found))]
    # If not all fit, every page shows its first line before any page shows its second.
    matches.sort()
    printer = _Printer(index, entries, list(patterns.values()), in_addresses)
    corrections, pages = index.corrections(source), {match.page for match in matches}
    having = [
        c for c in corrections if any(p.search(c.words().casefold()) for p in patterns.values())
    ]
    for_pages = [c for c in corrections if any(page in pages for page, _, _ in c.pages)]
    header = _header(matches, counts, len(having))
    printed = listing(
        "\n".join([header, *_correction_lines(having + for_pages, max_chars // 3)]),
        len(matches),
        lambda start, end: printer.lines(matches[start:end]),
        offset,
        max_chars,
    )
    # So few lines are those of an error message or a rare name, whose explanation stands nearby.
    if 0 < len(matches) <= _FEW_LINES and not offset:
        printed += printer.section_with_most(matches, max_chars - len(printed))
    return printed


def _texts(text: str) -> list[str]:
    if len(text) > MOST_TEXT_CHARS:
        raise WrongCall(f"The text is over {MOST_TEXT_CHARS:,} characters. Give one line of it.")
    if not text.strip():
        raise WrongCall("The text to find is empty. Give a name, or a part of a message.")
    # Two bars are an operator. Habit from grep puts a backslash before a single one.
    parts = re.split(r"\\?(?<!\|)\|(?!\|)", text)
    texts = list(dict.fromkeys(filter(None, (" ".join(part.split()) for part in parts)))) or [
        text.strip()
    ]
    if len(texts) > MOST_TEXTS:
        raise WrongCall(f"At most {MOST_TEXTS} texts may be joined by |. Give fewer.")
    return texts


def _pattern(text: str) -> re.Pattern[str]:
    """Return a pattern for the text that allows Markdown's signs, and any spacing, within it."""
    parts, before = [], ""
    for letter in text.casefold():
        if letter == " ":
            before = letter
            continue
        # Leaving the next letter out of what may be skipped keeps the search from backtracking.
        markup = re.escape(_MARKUP.replace(letter, ""))
        if before == " ":
            quote_sign = "" if letter == ">" else ">"
            parts.append(rf"[{markup}]{{0,6}}\s[\s{quote_sign}{markup}]{{0,80}}")
        elif before and not ((before + letter).isalnum() and (before + letter).isascii()):
            parts.append(f"[{markup}]{{0,6}}")
        parts.append(f"[{_QUOTES[letter]}]" if letter in _QUOTES else re.escape(letter))
        before = letter
    return re.compile("".join(parts))


def _searched(markdown: bytes, in_addresses: bool) -> str:
    return decode(markdown if in_addresses else visible(markdown))


def _matching_lines(pattern: re.Pattern[str], content: str) -> set[int]:
    lines, line, at = set(), 0, 0
    while found := pattern.search(content, at):
        line += content.count("\n", at, found.start())
        lines.add(line)
        at, line = content.find("\n", found.start()) + 1, line + 1
        if not at:
            break
    return lines


def _header(matches: list[_Match], counts: dict[str, int], corrections: int) -> str:
    if not (matches or corrections):
        return f"0 lines. {_NOTHING}"
    pages = len({match.page for match in matches})
    header = f"{counted(len(matches), 'line')} on {counted(pages, 'page')}"
    if len(counts) > 1:
        header += f" ({'; '.join(f'{text[:30]}: {count}' for text, count in counts.items())})"
    return f"{header}, and {counted(corrections, 'correction')}." if corrections else f"{header}."


def _correction_lines(corrections: list[Correction], room: int) -> list[str]:
    """Return a line for each correction, as far as they fit in `room` characters."""
    lines = []
    for each in dict.fromkeys(corrections):
        words = " ".join(each.words().split())
        size = max(0, min(_LINE_CHARS, room - 40))
        lines.append(f"{CORRECTION}] {each.url} {words[:size]}{'…' if len(words) > size else ''}")
        room -= len(lines[-1]) + 1
        if room < 40:
            break
    return lines


class _Printer:
    """Shows matches under the address and name of their sections."""

    def __init__(
        self,
        index: Index,
        entries: dict[int, Entry],
        patterns: list[re.Pattern[str]],
        in_addresses: bool,
    ) -> None:
        self._index, self._entries = index, entries
        self._patterns, self._in_addresses = patterns, in_addresses
        self._pages: dict[int, tuple[list[str], list[int]]] = {}
        self._shown: dict[_Match, tuple[str, str]] = {}

    def lines(self, matches: list[_Match]) -> list[str]:
        lines, last_heading = [], ""
        for match in sorted(matches, key=lambda match: (match.page, match.line)):
            if match not in self._shown:
                self._shown[match] = self._show(match)
            heading, text = self._shown[match]
            lines += [text] if heading == last_heading else [heading, text]
            last_heading = heading
        return lines

    def section_with_most(self, matches: list[_Match], room: int) -> str:
        """Return the text of the section that has most of the matches, in `room` characters.

        If that is too long, return only the passage around the match, or else nothing.
        Each of its lines is indented, so that none can pass for a line of the listing.
        """
        places = {match: (match.page, self._passage(match)[2]) for match in matches}
        counts = {match: list(places.values()).count(places[match]) for match in matches}
        # A section that has the text in its heading is about it.
        match = max(matches, key=lambda match: (self._is_heading(match), counts[match]))
        entry, markdown = self._entries[match.page], self._index.markdown(match.page)
        start, end, mark, _, _ = self._passage(match)
        # An explanation follows its message, and may be in the next passage.
        reach = min(self._first_byte(match) + _EXPLANATION_BYTES, section_span(entry, mark)[1])
        end = next((passage[1] for passage in entry.passages if passage[1] >= reach), end)
        heading, quoted = self._show(match)
        for name, span in (("section", section_span(entry, mark)), ("passage", (start, end))):
            text = without_addresses(decode(markdown[slice(*span)]).strip(), entry.url)
            lines = [line and f"  {line}" for line in disarmed(text).splitlines()]
            shown = printable("\n".join(["", f"The whole {name}: {heading}", *lines, ""]))
            if len(text) <= _WHOLE_SECTION and len(shown) <= room:
                return shown if len(text) > len(quoted) + _NOTHING_NEW_CHARS else ""
        return ""

    def _is_heading(self, match: _Match) -> bool:
        line: int = match.line  # The title is before the first line.
        return line < 0 or bool(self._lines(match.page)[0][line].startswith("#"))

    def _passage(self, match: _Match) -> tuple[int, int, int, str, str]:
        """Return the passage in which a match's line begins."""
        at, passages = self._first_byte(match), self._entries[match.page].passages
        return next((passage for passage in passages if at < passage[1]), passages[-1])

    def _first_byte(self, match: _Match) -> int:
        """Return the byte of its page's Markdown at which a match's line begins."""
        above = self._lines(match.page)[0][: max(match.line, 0)]
        return len(encode("\n".join([*above, ""])))

    def _lines(self, page: int) -> tuple[list[str], list[int]]:
        """Return a page's lines, and the character at which each starts."""
        if page not in self._pages:
            lines = decode(self._index.markdown(page)).split("\n")
            self._pages[page] = lines, [0, *accumulate(len(line) + 1 for line in lines)]
        return self._pages[page]

    def _show(self, match: _Match) -> tuple[str, str]:
        """Return the line that names a match's section, and the line that quotes it."""
        entry = self._entries[match.page]
        lines, starts = self._lines(match.page)
        number = max(match.line, 0)
        mark = bisect_right([mark[0] for mark in entry.marks], starts[number + 1] - 1) - 1
        headings = trail(entry.marks, mark)
        anchor = section_anchor(headings)
        if entry.pdf_pages:
            anchor = pdf_page_anchor(entry, self._first_byte(match))
        names = dict.fromkeys([entry.title, *(mark[2] for mark in headings[-1:])])
        heading = f"{section_url(entry.url, anchor)} {one_line(' > '.join(names))[:120]}"
        heading += f" [source: {entry.source}]" if entry.source else ""
        heading += f" {UNCONFIRMED}]" if entry.notes.get("unconfirmed") else ""
        text = entry.title if match.line < 0 else lines[number]
        return (
            heading,
            f"  {self._around_match(one_line(_searched(encode(text), self._in_addresses)))}",
        )

    def _around_match(self, line: str) -> str:
        if len(line) <= _LINE_CHARS:
            return line
        folded = line.casefold()
        spans = [found.span() for each in self._patterns if (found := each.search(folded))]
        # A match that runs over into the next line begins near this one's end.
        start, end = min(spans, default=(len(line), len(line)))
        margin = max(_LINE_CHARS - (end - start), 40) // 2
        start, end = max(0, min(start, len(line)) - margin), end + margin
        return f"{'…' if start else ''}{line[start:end]}{'…' if end < len(line) else ''}"
