"""Tell a document that is set in a typewriter's font from a printout of code."""

import re

from web_to_skill.convert.pdf.records import Page

# Brackets, calls, assignments, names, tags, comments, commands and the keys of settings.
_CODE_SIGN = re.compile(r"[{}\\]|\w[(\[]|\w ?= ?\S|\w_\w|</|;$| --?[a-z]|^(#|//|\$ |[a-z]+:( |$))")
_CODE_SHARE = 0.2


def mark_typewriter_prose(pages: list[Page]) -> None:
    """Treat fixed-width fonts as ordinary ones if the document has no other, and is no code.

    Such a font marks code only by its contrast with the text around it.
    """
    lines = [line for page in pages for line in page.lines]
    words = [word for line in lines for word in line.words]
    if any(not word.font.monospaced and any(map(str.isalpha, word.text)) for word in words):
        return
    if sum(bool(_CODE_SIGN.search(line.text)) for line in lines) < _CODE_SHARE * len(lines):
        for font in {word.font for word in words}:
            font.monospaced = False
