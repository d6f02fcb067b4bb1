"""Links and marks that only work the page: to its source code, its search box, its next node."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex

_SUSPECTS = (
    "a:is([href*=src],[href*=source],[href*=_modules],[href*='/blob/'],[href^='?'],[href='#'],"
    "[href^=javascript],[href^='#']:has(>img),[class*=toggle]),"
    "a[accesskey],a[rel=up],a[rel=next],a[rel=prev],a.link"
)
TEXT_BOX = "input:is([type=search],[type=text],:not([type]))"
_LABEL = re.compile(r".{1,60}[:：]")
_FOLD_MARK = re.compile(r"\[\s*[-+−–]\s*\]")
_NODE_LINE = re.compile(r"(Next|Previous|Up|下一[页节]|上一[页节]|上级)[:：] ?\S")


def drop_controls(elements: ElementIndex) -> int:
    """Remove links and labels that only operate the page, and return how many were removed."""
    dropped = _drop_labelled_nodes(elements) + _drop_box_labels(elements)
    for link in elements.select(_SUSPECTS):
        text, href, line = dom.text_of(link), dom.attribute(link, "href"), link.parent
        is_source = text.lower().strip("[]") in ("source", "src") and not _is_in_prose(link)
        opens_search = href.startswith("?") and href.endswith("=")
        leads_up = (
            href.startswith("#")
            and not text
            and dom.attribute(link.css_first("img"), "alt").lower() == "top"
        )
        if is_source or opens_search or leads_up or _FOLD_MARK.fullmatch(text):
            link.decompose()
        elif (
            line is not None
            and line.tag == "p"
            and "rel" in link.attrs
            and _NODE_LINE.match(dom.text_of(line))
        ):
            line.decompose()
        else:
            continue
        dropped += 1
    return dropped


def _drop_box_labels(elements: ElementIndex) -> int:
    """Remove the labels of text boxes, and return their number.

    Without its text box, "Filter entries by content:" would promise something below it.
    """
    lines = (box.parent for box in elements.select(TEXT_BOX))
    labels = [
        line
        for line in lines
        if line is not None and line.tag in ("p", "label") and _LABEL.fullmatch(dom.text_of(line))
    ]
    for label in (outer := dom.outermost(labels)):
        label.decompose()
    return len(outer)


def _drop_labelled_nodes(elements: ElementIndex) -> int:
    """LaTeX2HTML sets "Next:", "Up:" and "Previous:" in bold, each before its link, in no block."""
    labels = [
        node
        for node in elements.select("b:has(+a),strong:has(+a)")
        if _NODE_LINE.match(f"{dom.text_of(node)} x")
    ]
    if len(labels) < 2:
        return 0
    for label in labels:
        if (link := dom.neighbour(label, after=True)) is not None and link.tag == "a":
            link.decompose()
            label.decompose()
    return len(labels)


def _is_in_prose(link: LexborNode) -> bool:
    """Return whether the link stands in a sentence.

    A link to a source listing ends its line. In a sentence, words or a stop follow it.
    """
    after = dom.neighbour(link, after=True)
    return after is not None and after.is_text_node and after.text().strip() != "·"
