"""Finding the pages that are in the skill, but may not say all that their originals say."""

import re
from collections import defaultdict
from collections.abc import Iterator

from web_to_skill.model.coverage import Problem
from web_to_skill.model.document import Document

_NOT_PROSE = re.compile(r"!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|^#+ .*|\W", re.MULTILINE)
_THIN_LETTERS, _CAPTION_LETTERS, _MOST_CAPTIONS = 50, 20, 5
_SHORT_TEXT_BYTES = 400


def doubt_about(markdown: str, is_incomplete: bool) -> str:
    """Return why a saved page may not answer as the original does, or "" if there is no doubt.

    >>> doubt_about("# Map\\n\\n![](a.png)", False), doubt_about("# Soon", False)
    ('image_only', 'thin')
    """
    if is_incomplete:
        return "incomplete"
    if len(markdown) >= 1500 and "![" not in markdown[:500]:
        return ""
    letters = len(_NOT_PROSE.sub("", markdown).encode())  # Chinese says more a character.
    if letters < _CAPTION_LETTERS * min(markdown.count("!["), _MOST_CAPTIONS):
        return "image_only"
    return "thin" if letters < _THIN_LETTERS else ""


class PartialPages:
    """Looks at each of one source's pages as it is exported."""

    def __init__(self, is_signed_in: bool) -> None:
        self.doubtful: dict[str, list[str]] = {"thin": [], "image_only": [], "incomplete": []}
        # Behind a log-in, two pages that say the same are already likely to be refusals.
        self._least_alike = 2 if is_signed_in else 3
        self._unread: list[Problem] = []
        self._titles_by_text: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def look_at(self, page: Document, is_local_file: bool) -> None:
        """Note what the page lacks, and whether it is only a short text that others have too."""
        article = page.article
        # Only the browser finds a page incomplete. So if its text is the served one, it crashed.
        if page.evidence.incomplete and page.evidence.fetched_with == "http":
            self._unread.append(Problem(page.url, "partial", "script_crash"))
        elif doubt := doubt_about(article.markdown, page.evidence.incomplete):
            self.doubtful[doubt].append(page.url)
        for part in article.unread:
            self._unread.append(
                Problem(page.url, "partial", part.kind, part.where, count=part.count)
            )
        if not (is_local_file or page.is_file) and len(article.markdown) < _SHORT_TEXT_BYTES:
            text = re.sub(r"\A# .*", "", article.markdown).replace(article.title, "").strip()
            if len(_NOT_PROSE.sub("", text).encode()) >= _CAPTION_LETTERS:
                self._titles_by_text[text][page.url] = article.title

    def problems(self) -> Iterator[Problem]:
        """Yield a problem for each part that some page lacks."""
        yield from self._unread
        explained = {problem.url for problem in self._unread}
        for doubt in ("image_only", "incomplete"):
            for url in self.doubtful[doubt]:
                if doubt == "incomplete" or url not in explained:
                    yield Problem(url, "partial", doubt)
        for text, titles in self._titles_by_text.items():
            # Several products may have one page of limits, but then it has one title too.
            if len(set(titles.values())) >= self._least_alike:
                yield from (Problem(url, "partial", "same_text", text[:100]) for url in titles)
