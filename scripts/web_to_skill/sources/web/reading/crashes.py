"""Telling a page whose scripts crashed from one whose scripts rightly took its text away."""

import re

from web_to_skill.convert.parsed_page import ParsedPage
from web_to_skill.runtime.browser.rendering import ScriptErrors

_SCREEN_BYTES = 400  # An error screen says no more than this, or than a small share of the page.
_SMALL_SHARE = 0.2
_HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def has_crashed(served: ParsedPage, rendered: ParsedPage, errors: ScriptErrors) -> bool:
    """Return whether a script's error left a blank or an error screen in place of the article.

    Many sound pages have an error, such as a call to a counter that was not loaded. So the
    article must be gone too, and something must tie that loss to the error.
    """
    before, after = served.article.markdown, rendered.article.markdown
    if not errors.any or before == after or not _is_nearly_all_lost(before, after):
        return False
    if rendered.problem:  # A script that asks for a log-in, or finds no such page, is believed.
        return rendered.problem.reason == "empty" and not served.problem
    if errors.caught_while_drawing or not _lines(after):
        return errors.caught_while_drawing or bool(_lines(before))
    # A script may write a short text under the page's own heading, and only then fail.
    heading = _HEADING.findall(before)[:1]
    if heading and heading == _HEADING.findall(after)[:1]:
        return False
    return errors.thrown_while_drawing or errors.lost_all_links


def _is_nearly_all_lost(before: str, after: str) -> bool:
    """Return whether little is shown, and little of that is text that was served."""
    if len(after.encode()) > max(_SCREEN_BYTES, _SMALL_SHARE * len(before.encode())):
        return False
    served = _lines(before)
    return sum(map(len, served & _lines(after))) <= _SMALL_SHARE * sum(map(len, served))


def _lines(markdown: str) -> set[str]:
    """Return the lines of text, without the first heading."""
    return set(filter(None, _HEADING.sub("", markdown, count=1).split("\n")))
