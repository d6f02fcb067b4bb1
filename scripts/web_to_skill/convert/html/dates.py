"""Read when a page says that it was published or updated, and when its offer ends."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom, schema_org
from web_to_skill.convert.html.schema_org import Thing

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"\b(?:{'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|(?:t?em|o)ber)?\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# A form such as 03/04/2026 is left out, since it means different days in different countries.
_DATE = (
    rf"\d{{4}} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?!\d)|{_MONTH} {_DAY},? \d{{4}}"
    rf"|\b{_DAY}(?: of)? {_MONTH},? \d{{4}}"
)
_ANY_DATE = re.compile(_DATE, re.I)
_THEN_DATE = rf"[:：]? ?(?:(?:on|at) )?(?:[a-z]{{3,6}}day,? )?({_DATE})"
_STATED = {
    "published": re.compile(
        rf"(?:\b(?:published|posted)|发[布表](?:时间|日期|于)|發[佈布表](?:時間|日期|於))"
        rf" ?{_THEN_DATE}",
        re.I,
    ),
    "updated": re.compile(
        rf"(?:\bupdated|更新(?:时间|日期|于|時間|於|(?=[:：]))) ?{_THEN_DATE}", re.I
    ),
}
_OFFER_ENDS = re.compile(
    r"(?:\b(?:offer|sale|promotion|promo|deal|discount|coupon|campaign|price|pricing)s?\b[^.!?\n]{0,60}?"
    r"\b(?:ends?|expires?|until|through|thru|till)"
    r"|(?:活动|活動|优惠|優惠|促销|特价)[^。！\n]{0,40}?(?:截止|截至|结束|[至到~～—])(?:时间|日期|至|到|于)?)"
    rf" ?{_THEN_DATE}",
    re.I,
)
_PROPERTIES = {"published": "datePublished", "updated": "dateModified"}
_META_NAMES = {
    "published": ("article:published_time", "pubdate", "publishdate", "dcterms.issued"),
    "updated": ("article:modified_time", "og:updated_time", "dcterms.modified"),
}
_OPENING_CHARS = 500
_MARKED_DATES = "time,[class*=date i],[class*=byline i],[id*=publish i]"
_BYLINE = re.compile(r"(?<!ed )\b[Bb]y [A-Z]|\d min(ute)?s? read|作者|阅读时[间长]")
_BARE_DATE = re.compile(rf"\W*(?:on )?(?:{_DATE})(?: at [\d: ]+[ap]m)?\W*", re.I)
_OPENING_TEXTS = 300
_UPDATE_LABEL = re.compile(r"\W*(last (updated|modified)|最后更新|上次更新)", re.I)
_UPDATE_LINE_CHARS = 80


def declared_dates(meta: Mapping[str, str], things: list[Thing]) -> dict[str, str]:
    """Return the days on which the page's metadata says that it was published and updated."""
    pages = [thing for thing in things if schema_org.is_a(thing, "Article", "Posting", "Page")]
    dates = {}
    for key, name in _PROPERTIES.items():
        stated = [schema_org.text_of(page, name) for page in pages]
        # A list of posts has a date for each, and none is the page's own.
        day = _only(map(read_day, stated)) or _only(
            read_day(meta.get(n, "")) for n in _META_NAMES[key]
        )
        if day:
            dates[key] = day
    return dates


def visible_dates(root: LexborNode) -> dict[str, str]:
    """Return the days that the article states beside its title, or marks up as its own."""
    opening = _opening(root)
    dates = {}
    for key, name in _PROPERTIES.items():
        marked = _only(map(_day_of, root.css(f"[itemprop={name}]")))
        dates[key] = marked or _only(map(read_day, _STATED[key].findall(opening)))
    if not dates["published"] and (day := _day_beside_title(root, opening)) != dates["updated"]:
        dates["published"] = day
    return {key: day for key, day in dates.items() if day}


def update_line(root: LexborNode, text: str) -> str:
    """Return the article's one line such as "Last updated: June 2026". `text` is all its text."""
    if not any(word in text for word in ("ast updated", "ast Updated", "ast modified", "更新")):
        return ""
    lines = set()
    for label in dom.texts(root):
        if _UPDATE_LABEL.match(label.text()):
            around = (dom.spaced_text(up) for up in (label, *islice(dom.ancestors(label), 2)))
            lines.add(next((line for line in around if re.search(r"\d{4}", line)), ""))
    return _only(line for line in lines if len(line) < _UPDATE_LINE_CHARS)


def offer_end(text: str, declared: Iterable[str]) -> str:
    """Return the day on which the page's offer ends, or "" if it gives none, or several.

    >>> offer_end("The spring sale ends on 31 March 2027.", [])
    '2027-03-31'
    """
    stated = [read_day(day) for day in _OFFER_ENDS.findall(text)]
    return _only(stated or map(read_day, declared))


def read_day(text: str) -> str:
    """Return the first date in the text as an ISO day, or an empty string.

    >>> read_day("March 3rd, 2026"), read_day("2026年3月3日"), read_day("2026-02-30")
    ('2026-03-03', '2026-03-03', '')
    >>> read_day("Sept. 3, 2026"), read_day("3 February 2026"), read_day("Top 10 markets 2026")
    ('2026-09-03', '2026-02-03', '')
    """
    if not (found := _ANY_DATE.search(text)):
        return ""
    numbers = [int(number) for number in re.findall(r"\d+", found[0])]
    if name := re.search(_MONTH, found[0], re.I):
        numbers = [numbers[1], _MONTHS.index(name[0][:3].casefold()) + 1, numbers[0]]
    try:
        day = date(*numbers)
    except ValueError:
        return ""
    # Programs write the years 1, 1970 and 9999 where they have no date.
    return day.isoformat() if 1970 < day.year < 2100 else ""


def _only(days: Iterable[str]) -> str:
    distinct = set(days) - {""}
    return distinct.pop() if len(distinct) == 1 else ""


def _day_of(node: LexborNode) -> str:
    return read_day(
        dom.attribute(node, "datetime") or dom.attribute(node, "content") or dom.text_of(node)
    )


def _opening(root: LexborNode) -> str:
    """Return the text just before and after the article's title."""
    text = dom.spaced_text(root)
    title = dom.top_heading(root)
    start = max(0, text.find(dom.spaced_text(title))) if title else 0
    return text[max(0, start - _OPENING_CHARS // 4) : start + _OPENING_CHARS]


def _day_beside_title(root: LexborNode, opening: str) -> str:
    """Return the date that stands alone in a byline. One in a sentence may be that of an event."""
    days, marked = set(), root.css(_MARKED_DATES)[:30]
    for node in (*marked, *_bare_dates_of_post(root, opening)):
        text = dom.spaced_text(node)
        names = f"{dom.attribute(node, 'class')} {dom.attribute(node.parent, 'class')}".lower()
        is_other = re.search("updat|modif|event|start|expir|deadline", names)
        in_sentence = dom.is_beside_text(node) and node.parent and dom.size(node.parent) > 60
        if 0 < len(text) < 80 and text in opening and not is_other and not in_sentence:
            alike = {_day_of(other) for other in marked if _path(other) == _path(node)}
            # If many elements in such a place have dates, this is a list of posts.
            days |= alike if len(alike) > 2 else {_day_of(node)}
    is_list = len(root.css("article")) > 2 and root.tag != "article"
    return "" if is_list or _OFFER_ENDS.search(opening) else _only(days)


def _path(node: LexborNode) -> list[tuple[str | None, str]]:
    """Return the tags and classes of an element and of the two around it."""
    return [(up.tag, dom.attribute(up, "class")) for up in (node, *islice(dom.ancestors(node), 2))]


def _bare_dates_of_post(root: LexborNode, opening: str) -> list[LexborNode]:
    """Return the elements that hold only a date. Without an author, it may be that of an event."""
    authors = root.css("[class*=author i],[rel=author]")[:5]
    is_signed = any(0 < len(name := dom.spaced_text(n)) < 80 and name in opening for n in authors)
    if not is_signed and not _BYLINE.search(opening):
        return []
    texts = islice(dom.texts(root), _OPENING_TEXTS)
    dates = (node for node in texts if _BARE_DATE.fullmatch(node.text()))
    return [node.parent for node in dates if node.parent is not None]
