"""State what a site's footer says once in a skill, rather than on every page or on none."""

from collections import Counter
from dataclasses import replace
from html import escape

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import edges
from web_to_skill.convert.html.contacts import contact_kinds, is_contact
from web_to_skill.convert.html.footer import edge_lines
from web_to_skill.convert.html.page import tree_of, with_markup
from web_to_skill.model.document import Article

_EDGE_KEY = "footer"
_SECTION_START = f'<div data-edge="{_EDGE_KEY}">'
_IN_CHINESE = {
    "phone number": "电话",
    "email": "邮箱",
    "address": "地址",
    "opening hours": "营业时间",
}


class FooterFacts:
    """Gives each footer of a site to the first page that has it."""

    def __init__(self) -> None:
        self._stated: set[tuple[str, str]] = set()

    def state_once(self, article: Article, url: str, site: str) -> Article:
        """Return the article, with its footer as a last section if the footer has a new fact."""
        if _SECTION_START in article.html:  # The page comes from an earlier skill.
            body = tree_of(article)
            edges.drop_edges(body, {_EDGE_KEY})
            article = _rewritten(article, body.inner_html or "", url)
        # Other lines, such as a page's own date, do not make a footer a new one.
        facts = list(filter(is_contact, article.footer)) or article.footer
        new = {(site, fact) for fact in facts} - self._stated
        self._stated |= new
        if not new:
            return article
        body = tree_of(article)
        text, lines = _without_spaces(body.text()), _lines_outside(article.footer, body)
        if not lines or all(_without_spaces(fact) in text for _, fact in new):
            return article
        return _rewritten(article, article.html + _section(lines, article.lang), url)


def _lines_outside(footer: tuple[str, ...], body: LexborNode) -> list[str]:
    """Return the footer without the lines of those outer blocks that the article has kept."""
    kept = Counter(edge_lines(body))
    lines = []
    for line in reversed(footer):  # Those of the outer blocks come last.
        kept[line] -= 1
        if kept[line] < 0:
            lines.append(line)
    return lines[::-1]


def _rewritten(article: Article, markup: str, url: str) -> Article:
    """Return the article with other markup.

    The keys of its outer blocks stay, so that an update counts the same blocks as a build.
    """
    return replace(with_markup(article, markup, url), edges=article.edges)


def _title(lines: list[str], lang: str) -> str:
    """Return a title that names the facts, since a footer often gives a number with no label."""
    kinds = contact_kinds("\n".join(lines))
    if lang.lower().startswith("zh"):
        return f"联系方式：{'、'.join(map(_IN_CHINESE.__getitem__, kinds))}".removesuffix("：")
    return f"Contact details: {', '.join(kinds)}".removesuffix(": ")


def _section(lines: list[str], lang: str) -> str:
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines)
    return f"{_SECTION_START}<h2>{_title(lines, lang)}</h2>{paragraphs}</div>"


def _without_spaces(text: str) -> str:
    return "".join(text.split())
