"""Telling a page's code from its prose, before the Markdown is parsed."""

import re
from collections.abc import Callable

_CODE = re.compile(
    r"^[ \t>]*(?:[-*+] +|\d+[.)] +)?(`{3,}|~{3,})[^`\n]*\n.*?(?:^[ \t>]*\1[`~]*[ \t]*$|\Z)"
    r"|<pre\b.*?(?:</pre>|\Z)|\{%-? *highlight\b.*?(?:endhighlight|\Z)|`[^`\n]+`",
    re.M | re.S,
)


def rewritten(
    text: str, *, prose: Callable[[str], str] = str, code: Callable[[str], str] = str
) -> str:
    """Return the text with each piece of prose, and each piece of code, put through a function.

    >>> rewritten("a `b` c", prose=str.upper)
    'A `b` C'
    """
    parts, done = [], 0
    for found in _CODE.finditer(text):
        parts += [prose(text[done : found.start()]), code(found[0])]
        done = found.end()
    return "".join(parts) + prose(text[done:])
