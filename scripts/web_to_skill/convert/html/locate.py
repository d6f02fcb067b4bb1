"""Find the element that holds a page's article."""

from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.layout import Layout

_FRAME = (
    "nav,aside,footer,dialog,select,noscript,svg,[role=navigation],[role=dialog],"
    "[role=contentinfo],[role=complementary],[aria-modal]"
)
_DIALOGS = "dialog,[role=dialog],[aria-modal]"
_ARTICLES = "article,[itemprop~=articleBody],[role=article]"
_NAMED = (
    "div[id*=content i],#content,#main,#article,"
    ".content,.main-content,.page-content,.doc-content,.docs-content,.article-content,"
    ".article-body,.post-content,.entry-content,.markdown-body,.markdown-section,.markdown,.prose"
)
_CANDIDATES = 30


@dataclass(frozen=True)
class Found:
    """`how` is `platform`, `main`, `article`, or the weaker `name` and `body`."""

    root: LexborNode
    how: str

    @property
    def is_weak(self) -> bool:
        return self.how in ("name", "body")


def locate(body: LexborNode, platform: Layout | None) -> Found:
    for selector in platform.content if platform else ():
        if matches := dom.outermost(body.css(selector)):
            root = matches[0] if len(matches) == 1 else max(matches, key=dom.size)
            return Found(root, "platform")
    found = Found(body, "body")
    if mains := body.css("main,[role=main]")[:_CANDIDATES]:
        main = max(reversed(mains), key=_prose)
        inside = _prose(main)
        if _prose(body) - inside < max(4 * inside, 600):
            found = Found(main, "main")
    if (article := _narrow(found.root, _ARTICLES)) is not None:
        found = Found(article, "article")
    if (named := _narrow(found.root, _NAMED)) is not None:
        found = Found(named, "name" if found.is_weak else found.how)
    return found


def _prose(node: LexborNode) -> int:
    """Count the characters that are outside links, menus, sidebars, footers and dialogs."""
    frames = dom.outermost(dom.select(node, _FRAME))
    return dom.unlinked_size(node) - sum(map(dom.unlinked_size, frames))


def _narrow(scope: LexborNode, selector: str) -> LexborNode | None:
    """Return the innermost match that leaves no content of `scope` behind."""
    # A dialog's text is not counted in the scope's, and could outweigh it.
    outside_dialogs = f":is({selector}):not(:is({_DIALOGS}) *)"
    candidates = list(dom.select(scope, outside_dialogs))[:_CANDIDATES]
    if not candidates:
        return None
    total, blocks = _prose(scope), len(scope.css("pre"))
    best = None
    for node in candidates:
        share = _prose(node) / max(total, 1)
        needed = 0.5 if node.css_first("h1") is not None else 0.85
        if share >= needed and len(node.css("pre")) == blocks and not _is_continued(node, scope):
            best = node
    return best


def _is_continued(node: LexborNode, scope: LexborNode) -> bool:
    """Return whether paragraphs, tables or more of the same stand right beside the element."""
    for inner in (node, *dom.ancestors(node)):
        if inner.mem_id == scope.mem_id or inner.parent is None:
            break
        for sibling in inner.parent.iter():
            if sibling.mem_id == inner.mem_id or not sibling.is_element_node:
                continue
            is_twin = sibling.tag == inner.tag and dom.classes(sibling) == dom.classes(inner)
            is_twin = is_twin and (inner.tag != "div" or bool(dom.classes(inner)))
            is_prose = sibling.tag in ("p", "table", "dl", "h2", "h3", "details")
            if (is_twin or is_prose or "data-frame" in sibling.attrs) and dom.unlinked_size(
                sibling
            ):
                return True
    return False
