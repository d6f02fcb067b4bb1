"""Feishu and Lark: a wiki's tree comes from its API, and a document is drawn block by block."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.code import join_lines, set_code
from web_to_skill.net import urls
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.platforms import json_data
from web_to_skill.sources.platforms.lists import make_item
from web_to_skill.sources.platforms.platform import Platform, Scroll, TocEntry, TocSource
from web_to_skill.sources.platforms.unread_marks import unread_html

_CONTENT = (".docx-page-main", ".wiki-doc-content", ".suite-docx")
_LOGIN_REQUIRED = 5
_DOCUMENT_TYPES = (None, 2, 22)  # Old and new documents; the others are sheets, files and boards.
_GATES = ("请输入密码访问", "没有权限访问", "申请权限", "扫码登录", "Enter the password")


async def _list_pages(source: TocSource) -> list[TocEntry] | None:
    path = urlsplit(source.url).path.strip("/").split("/")
    if len(path) != 2 or path[0] != "wiki":
        return None
    origin = urls.origin(source.url)
    api = f"{origin}/space/api/wiki/v2/tree/get_info/?"
    answer = await json_data.ask(source, api + urlencode({"wiki_token": path[1]}))
    if json_data.dig(answer, "code") == _LOGIN_REQUIRED:
        raise PageError("not_public", "the Feishu wiki asks for a log-in")
    tree = _Tree()
    tree.add(answer)
    # An answer holds only the branches around the node that was asked for.
    asked = {path[1]}
    while (token := tree.next_unopened(asked)) and len(tree.nodes) < limits.URL_COUNT:
        asked.add(token)
        query = {"wiki_token": token, "space_id": json_data.words(tree.nodes[token], "space_id")}
        tree.add(await source.get_json(api + urlencode({k: v for k, v in query.items() if v})))
    return [
        _entry(node, url, place)
        for node, place in json_data.walk(tree.roots(), tree.below)
        if (url := urls.page_url(f"{origin}/wiki/{node['wiki_token']}"))
    ] or None


def _entry(node: json_data.Node, url: str, place: tuple[str, ...]) -> TocEntry:
    """Return a document's entry. That of a sheet, a board or a file has a mark for its text."""
    if node.get("obj_type") in _DOCUMENT_TYPES:
        return TocEntry(url, place)
    mark = unread_html("a sheet, a board or a file of Feishu")
    return TocEntry(url, place, json_data.words(node, "title"), f"<p>{mark}</p>")


class _Tree:
    """A wiki's nodes, put together from several answers."""

    def __init__(self) -> None:
        self.nodes: dict[str, json_data.Node] = {}
        self._children: dict[str, list[str]] = {}

    def add(self, answer: Any) -> None:
        nodes, children = (json_data.dig(answer, "data", "tree", k) for k in ("nodes", "child_map"))
        for token, node in nodes.items() if isinstance(nodes, dict) else ():
            if isinstance(node, dict):
                self.nodes.setdefault(token, {**node, "wiki_token": token})
        for token, below in children.items() if isinstance(children, dict) else ():
            if isinstance(below, list) and below:
                known = self._children.get(token, [])
                parts = (below, known) if len(below) >= len(known) else (known, below)
                self._children[token] = list(dict.fromkeys(map(str, parts[0] + parts[1])))

    def next_unopened(self, asked: set[str]) -> str | None:
        """Return the token of a node whose children were not asked for yet, or None.

        A node that came with another's answer may show only some of its children.
        """
        return next(
            (t for t, n in self.nodes.items() if n.get("has_child") and t not in asked), None
        )

    def below(self, node: json_data.Node) -> list[json_data.Node]:
        tokens = self._children.get(node["wiki_token"], [])
        return [self.nodes[token] for token in tokens if token in self.nodes]

    def roots(self) -> list[json_data.Node]:
        inner = {child["wiki_token"] for node in self.nodes.values() for child in self.below(node)}
        listed = [
            t for top, below in self._children.items() if top not in self.nodes for t in below
        ]
        tokens = dict.fromkeys([*listed, *self.nodes])
        return [self.nodes[t] for t in tokens if t in self.nodes and t not in inner]


def _find_error_page(tree: LexborHTMLParser, url: str) -> PageError | None:
    if tree.body is None or tree.css_first("[data-block-type]") is not None:
        return None
    shown = dom.shown_text(tree.body)
    is_gate = len(shown) < 500 and any(words in shown for words in _GATES)
    if is_gate or urls.host(url).startswith(("accounts.", "passport.", "login.")):
        return PageError("not_public", "Feishu asks for a log-in or password")
    return None


def _select_own(block: LexborNode, selector: str) -> list[LexborNode]:
    """Return the matches in this block itself, and not in the blocks nested in it."""

    def holder(node: LexborNode) -> int:
        return next(up.mem_id for up in dom.ancestors(node) if "data-block-type" in up.attrs)

    return [node for node in dom.select(block, selector) if holder(node) == block.mem_id]


def _read_blocks(root: LexborNode) -> None:
    for block in dom.select(root, "[data-block-type=code]"):
        label = block.css_first(".code-block-header-btn, .code-block-header")
        language = dom.text_of(label)
        for word in ("代码块", "复制", "自动换行", "Code block", "Copy"):
            language = language.replace(word, "")
        set_code(block, join_lines(block.css(".code-block-content .ace-line")), language)
    blocks = [
        (node, dom.attribute(node, "data-block-type"))
        for node in dom.select(root, "[data-block-type]")
    ]
    symbols: dict[int, str] = {}
    for block, kind in blocks:
        if kind in ("bullet", "ordered", "todo"):
            for marker in _select_own(block, ".bullet, .order, .bullet-dot-style"):
                symbols.setdefault(block.mem_id, dom.text_of(marker))
                marker.decompose()
        elif kind == "page" or kind.startswith("heading"):
            _make_heading(block, kind)
    for block, kind in blocks:
        if kind in ("bullet", "ordered", "todo"):
            make_item(block, symbols.get(block.mem_id, ""), ordered=kind == "ordered")
        elif kind in ("quote", "quote_container", "callout"):
            dom.rename(block, "blockquote")
        elif kind == "divider":
            dom.replace(block, dom.element(block, "hr"))
    for node in dom.select(root, ".inline-code"):
        dom.rename(node, "code")
    for node in dom.select(root, "span[style*=bold]"):
        dom.rename(node, "strong")


def _make_heading(block: LexborNode, kind: str) -> None:
    lines = _select_own(block, ".ace-line")
    if lines and not _select_own(block, dom.HEADINGS):
        level = min(int(kind[-1]), 6) if kind[-1].isdecimal() else 1
        heading = dom.rename(lines[0], f"h{level}")
        if kind != "page" and (anchor := dom.attribute(block, "data-record-id")):
            heading.attrs["id"] = anchor


FEISHU = Platform(
    name="feishu",
    hosts=("feishu.cn", "larksuite.com", "larkoffice.com"),
    marker=".bear-web-x-container, .docx-page-main, .suite-docx",
    content=_CONTENT,
    drop=("[data-block-type=back_ref_list]", ".docx-back_ref_list-block", ".doc-info-wrapper"),
    passes=(_read_blocks,),
    problem=_find_error_page,
    toc=_list_pages,
    scroll=Scroll(
        body=", ".join(_CONTENT), scroller=".bear-web-x-container", block_key="data-block-id"
    ),
)
