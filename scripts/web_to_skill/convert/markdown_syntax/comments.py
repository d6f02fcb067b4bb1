"""Comments that may hold whole blocks, and so are taken out before the Markdown is parsed."""

import re

from web_to_skill.convert.markdown_syntax.tags import FENCE_LINE

# How each starts and ends: in Liquid, in Hugo's themes, in kramdown and in MDX.
_ENDS = {
    r"\{%-? *comment *-?%\}": r"\{%-? *endcomment *-?%\}",
    r"\{\{[<%] *comment *[>%]\}\}": r"\{\{[<%] */comment *[>%]\}\}",
    r"\{::comment\}": r"\{:/(?:comment)?\}",
    r"\{/\*(?![^\n]*\*/)": r"\*/ *\}",  # One on a single line may be a heading's anchor.
}
_START = re.compile("|".join(_ENDS))
_RAW_START, _RAW_END = r"\{%-? *raw *-?%\}", r"\{%-? *endraw *-?%\}"
_TOKEN = re.compile(
    rf"{FENCE_LINE.pattern}|^(?: {{4}}|\t)[^`~\n]*$|`[^`\n]+`|{_RAW_START}|{_START.pattern}", re.M
)


def without_comments(text: str) -> str:
    """Return Markdown without such comments. One that is shown as code, or never ends, stays.

    >>> without_comments("a\\n{% comment %}\\n# b\\n{% endcomment %}\\n`{::comment}c{:/}`")
    'a\\n`{::comment}c{:/}`'
    """
    if not _START.search(text):
        return text
    kept, done, at = [], 0, 0
    endless: set[str] = set()  # Each search for one of these would go through all the text.
    while found := _TOKEN.search(text, at):
        at, ending = found.end(), _ending_of(found)
        if not ending or ending in endless:
            continue
        if not (end := re.compile(ending, re.M).search(text, at)):
            endless.add(ending)
            continue
        at = end.end()
        if _START.match(text, found.start()):
            kept.append(text[done : found.start()])
            # An empty line in its place would end a table or a list.
            fills_lines = text[found.start() - 1 : found.start()] in ("", "\n")
            done = at + (fills_lines and text.startswith("\n", at))
    return "".join(kept) + text[done:]


def _ending_of(token: re.Match[str]) -> str:
    """Return a pattern for the end of what a token starts, or "" if it is whole."""
    if fence := token[1]:
        return rf"^[ \t>]*{fence}+[ \t]*$"
    endings = _ENDS | {_RAW_START: _RAW_END}
    return next((end for start, end in endings.items() if re.fullmatch(start, token[0])), "")
