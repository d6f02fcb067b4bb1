"""Drop the parts of a page that a visitor operates: pop-ups, filters and forms."""

import re
from collections import defaultdict
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.contacts import has_contact
from web_to_skill.convert.html.money import has_price
from web_to_skill.convert.html.noise import COOKIE_NAMES
from web_to_skill.convert.html.region import Region

_POP_UPS = dom.word_set("popup modal flyout drawer offcanvas lightbox minicart")
# What covers the whole page, by the usual utility classes, and the list of a drop-down menu.
_OVERLAYS = ".fixed.inset-0,[role=listbox]:has([role=option]):not(:has(img,p))"
_OPENERS = dom.word_set("trigger open opener link button btn toggle has")
_FILTERS = dom.word_set("filter filters facet facets refinement refinements sort sorting")
_FILTER_LABEL = re.compile(r"\W*((filters?|refine|sort by)\b|筛选|篩選)", re.I)
_CHOICES = "input,select,button,label,a,[role=option],[role=checkbox]"
_SWITCHES = "input,select,button,[role=switch],[role=checkbox],[role=button],label"
_FIELDS = "input:not([type=hidden]),textarea,select"
_E_MAIL_FIELD = "input:is([type=email i],[name*=email i]):not([type=hidden])"
_SUBSCRIBES = re.compile(r"newsletter|subscri|sign.?up|inbox|mailing list|订阅|訂閱", re.I)
_SHARE_BARS = dom.word_set("share sharing social socials")
_ACTION = re.compile(
    r"\W*((read|learn|view|see|show|find out|get|more|quick|add to|shop|buy|apply|back to|select"
    r"|choose)"
    r"( [a-z]+){1,2}|reply|quote|like|share|report|save|follow|compare|details|qty|quantity"
    r"|(了解|查看|阅读)(更多|详情|全文)|立即购买|加入购物车|回复|分享|举报)\W*",
    re.I,
)
_LABEL_CHARS = 40
_MANY_ACTIONS = 4
_MANY_FIGURES = 6
_SENTENCE_CHARS = 100
_INVITATION_CHARS = 450


def drop_widgets(region: Region) -> None:
    """Remove them while the page still has the fields and buttons by which they are known."""
    for node in region.named(_POP_UPS):
        if region.is_minor(node) and _is_pop_up(node) and not _is_chart(node):
            region.drop(node)
    for node in dom.select(region.root, _OVERLAYS):
        if region.is_minor(node) and not has_price(node.text()) and not _is_chart(node):
            region.drop(node)
    for node in region.named(COOKIE_NAMES):
        if region.is_minor(node, 0.3) and _is_cookie_settings(node, region):
            region.drop(node)
    for node in region.named(_FILTERS):
        if region.is_minor(node) and _is_filter(node):
            region.drop(node)
    _drop_unnamed_filters(region)
    for field in dom.select(region.root, _E_MAIL_FIELD):
        if (invitation := _newsletter_box(field, region)) is not None:
            region.drop(invitation)
    for form in dom.select(region.root, "form"):
        if region.is_minor(form) and _is_questionnaire(form):
            region.drop(form)
    for node in region.named(_SHARE_BARS):
        if region.is_minor(node, 0.2) and _is_share_bar(node):
            region.drop(node)
    _drop_repeated_actions(region)


def _is_share_bar(node: LexborNode) -> bool:
    """Return whether the element has several links or buttons, and no sentence."""
    if dom.size(node) > 2 * _SENTENCE_CHARS or node.css_first("code,table") is not None:
        return False
    return len(node.css("a,button")) > 1 and not has_price(node.text())


def _drop_repeated_actions(region: Region) -> None:
    """Remove the "Read more", "Add to cart" or "Reply" that each item of a list repeats."""
    by_label: defaultdict[str, list[LexborNode]] = defaultdict(list)
    labels_of_page: defaultdict[str, set[str]] = defaultdict(set)
    for control in dom.select(region.root, "a,button:not([aria-expanded]),label"):
        if (label := dom.text_of(control)) and not dom.in_sentence(control):
            by_label[label].append(control)
            labels_of_page[dom.linked_page(control)].add(label)
    for label, controls in by_label.items():
        if len(controls) < _MANY_ACTIONS:
            continue
        # Whatever its words, each is then a second link to the page that its item's title names.
        pages = set(map(dom.linked_page, controls)) - {""}
        is_second_link = len(pages) == len(controls) and all(
            len(labels_of_page[page]) > 1 for page in pages
        )
        is_second_link = is_second_link and not all(map(_is_in_contents, controls))
        if _ACTION.fullmatch(label) or (is_second_link and _is_no_fact(label)):
            for control in controls:
                if control.parent is not None:
                    region.drop(control)


def _is_in_contents(link: LexborNode) -> bool:
    """Return whether the link is an entry for a section in a table of contents."""
    return "#" in dom.attribute(link, "href") and dom.is_inside(link, ("li",), levels=1)


def _is_no_fact(label: str) -> bool:
    return len(label) < _LABEL_CHARS and not any(map(str.isdigit, label))


def _is_pop_up(node: LexborNode) -> bool:
    """Return whether the element is a pop-up.

    What opens a pop-up is often named after it, but has nothing to close or fill in.
    """
    if not _OPENERS.isdisjoint(dom.name_words(dom.attribute(node, "class"))):
        return False
    closes = f"{_FIELDS},button,[class*=close i],[aria-label*=close i],[data-dismiss]"
    return node.css_first(closes) is not None or not dom.is_in_flow(node)


def _is_chart(node: LexborNode) -> bool:
    """Return whether a pop-up is mostly figures to read, as a size chart is, and not to choose."""
    texts = list(map(dom.text_of, dom.texts(node)))
    figures = sum(text[:1].isdigit() for text in texts)
    choices = len(node.css(f"{_CHOICES},option"))
    return figures >= _MANY_FIGURES and figures * 2 > len(texts) and choices * 2 < figures


def _is_cookie_settings(node: LexborNode, region: Region) -> bool:
    """Return whether the element explains cookies on a page that has another subject."""
    if "cookie" in dom.text_of(region.title).lower() or dom.is_section(node):
        return False
    return node.text().lower().count("cookie") > 2 and node.css_first(_SWITCHES) is not None


def _is_filter(node: LexborNode) -> bool:
    """Return whether the element is a set of filters.

    A filter is a set of choices. The results that it filters have pictures or sentences.
    """
    if node.css_first("table") is not None or len(node.css("img")) > 2:
        return False
    if any(dom.size(paragraph) > _SENTENCE_CHARS for paragraph in node.css("p,dd")):
        return False
    return len(node.css(_CHOICES)) > 1 and node.css_first("code") is None


def _drop_unnamed_filters(region: Region) -> None:
    """Remove a block of tick boxes that begins with a word such as "Filter"."""
    boxes = dom.select(region.root, "input[type=checkbox]:not([disabled])")
    for node in reversed(dom.nearest_ancestors(boxes, 12)):
        is_labelled = node.parent is not None and _FILTER_LABEL.match(dom.text_of(node))
        if is_labelled and region.is_minor(node) and _is_filter(node):
            region.drop(node)


def _newsletter_box(field: LexborNode, region: Region) -> LexborNode | None:
    """Return the small block around an e-mail field, if it invites the reader to subscribe."""
    box = None
    for up in islice(dom.ancestors(field), 10):
        if not dom.has_at_most(up, _INVITATION_CHARS) or not region.is_minor(up, 0.3):
            break
        if _states_facts(up) or len(up.css("h1,h2,h3")) > 1:
            break
        box = up
    return box if box is not None and _SUBSCRIBES.search(box.html or "") else None


def _is_questionnaire(form: LexborNode) -> bool:
    """Return whether the form asks for a message or an e-mail address, and states no facts."""
    asks = form.css_first(f"textarea,{_E_MAIL_FIELD}") is not None
    return asks and form.css_first("table") is None and not has_price(form.text())


def _states_facts(node: LexborNode) -> bool:
    return has_contact(node) or has_price(node.text())
