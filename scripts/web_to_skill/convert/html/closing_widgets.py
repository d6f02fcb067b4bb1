"""Feedback questions, edit links and pagers at an article's end, known only by their wording."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom

_CLOSING = re.compile(
    r"((was|is) this (\w+ )?(helpful|useful)|did this (answer your question|\w+ help( you)?))\?"
    r"\W*(yes\W*no|no\W*yes)?\W*|edit (this page|page|on git\w+)( on git\w+)?\W*"
    r"|(next|previous|up): .{1,60}, (previous|up): .{1,120}"
    r"|(last (updated|modified)|最后更新|上次更新)[^.。]{0,8}\d[^.。]{0,30}"
    r"|last (updated|modified) (on )?[a-z]{3,9}\.? \d[^.]{0,20}|(back|return) to top\W*"
    r"|.{0,8}(是否有帮助|有帮助吗)\W*(是\W*否)?|编辑[此本]页|[返回]{1,2}到?顶部",
    re.I,
)
_QUESTION = re.compile(
    r"\W*(feedback\W+)?((was|is) (this|the) (\w+ )?(helpful|useful)|did (this|you find) .{0,40}\?"
    r"|.{0,12}(是否有帮助|有帮助吗|是否解决了))",
    re.I,
)
_ANSWER = re.compile(
    r"feedback|thank|sorry|glad|improve|helpful|(tell|let) us|updated|modified|反馈|感谢|谢谢|更新",
    re.I,
)
_FORM_CHARS = 600
_TURNS_PAGE = re.compile(r"\W*((prev(ious)?|next)(?!\.js| steps?\b)|[上下]一[页篇章节])", re.I)
_SHORT = 200
_MOST_BLOCKS = 12


def trim_end(root: LexborNode) -> int:
    """Drop the feedback question, edit link and pager that close an article; count them."""
    dropped = _drop_feedback_form(root)
    while dropped < _MOST_BLOCKS and (node := _closing_widget(root)) is not None:
        node.decompose()
        dropped += 1
    return dropped


def _drop_feedback_form(root: LexborNode) -> int:
    """Remove a closing feedback question, with its answers and thanks. Return 1 if it did."""
    after, tail = 0, []
    node = dom.last_with_text(root)
    while node is not None and node.tag not in ("pre", "table", "dl", "ol"):
        if _is_long(node) or (size := len(node.text().strip())) + after > _FORM_CHARS:
            node = dom.last_with_text(node) if node.is_element_node else None
            continue
        tail.append(node)
        if _opens_with_question(node):
            # A section with this title explains a feature, in sentences of its own.
            if not all(_ANSWER.search(line) for line in _sentences(tail)):
                return 0
            for part in tail:
                part.decompose()
            return 1
        after, node = after + size, dom.neighbour(node, after=False)
    return 0


def _is_long(node: LexborNode) -> bool:
    """Return whether it is far too long for a widget, without gathering a whole chapter's text."""
    return node.is_element_node and not dom.has_at_most(node, _FORM_CHARS)


def _opens_with_question(node: LexborNode) -> bool:
    return bool(_QUESTION.match(dom.spaced_text(node)))


def _sentences(nodes: list[LexborNode]) -> list[str]:
    lines = (line for node in nodes for line in node.text(separator="\n").split("\n"))
    return [line for line in lines if len(line.strip().encode()) > 45]


def _closing_widget(root: LexborNode) -> LexborNode | None:
    node = dom.last_with_text(root)
    while node is not None and node.is_element_node and node.tag not in ("pre", "table", "dl"):
        if dom.has_at_most(node, _SHORT) and len(text := dom.text_of(node)) < _SHORT:
            if _CLOSING.fullmatch(text) or _is_pager(node):
                return node
            if node.tag in ("p", "li"):
                break
        node = dom.last_with_text(node)
    return None


def _is_pager(node: LexborNode) -> bool:
    links = node.css("a[href]")
    if not 0 < len(links) <= 2 or dom.link_size(node) < 0.9 * dom.size(node):
        return False
    return all(
        dom.attribute(link, "rel") in ("prev", "next") or _TURNS_PAGE.match(dom.text_of(link))
        for link in links
    )
