"""Hugo's way to show a shortcode without running it: `{{</* name */>}}` reads `{{< name >}}`."""

import re
from collections.abc import Sequence

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

QUOTED = re.compile(r"(\{\{[<%])/\*((?:(?!\{\{[<%]/\*).)*?)\*/([>%]\}\})", re.S)
_SHOWN = r"\1\2\3"


def unquote_in_code(tokens: Sequence[Token]) -> None:
    """Write the shortcodes in code blocks and code spans as a reader sees them."""
    for token in tokens:
        if token.type in ("fence", "code_block", "code_inline"):
            token.content = QUOTED.sub(_SHOWN, token.content)
        unquote_in_code(token.children or ())


def quoted_shortcode(state: StateInline, silent: bool) -> bool:
    """Read one in prose, where its stars would otherwise mark emphasis."""
    if not (found := QUOTED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += found.expand(_SHOWN)
    state.pos = found.end()
    return True
