"""Say in plain HTML what a page's classes and custom tags said: callouts, signatures, blocks."""

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex

_CALLOUT_KINDS = ("danger", "warning", "caution", "important", "tip", "note")
_CALLOUT_NAMES = dom.word_set("admonition admonitionblock callout alert hint")
_CALLOUT_WORDS = _CALLOUT_NAMES | {"custom", *_CALLOUT_KINDS}
_PARTS = dom.word_set("title heading header content body icon label text")
_SIGNATURES = dom.word_set("sig descname")
_OTHER_BLOCKS = (
    "main,article,aside,nav,header,footer,form,fieldset,legend,address,center,hgroup,dialog,"
    "[data-as=p]"
)
_OTHER_TAGS = {"tt": "code", "strike": "del", "menu": "ul", "dir": "ul"}
_SET_APART = dom.word_set("block badge pill chip stab mlabel")
_NEIGHBOURS = "[class]+span[class]:is(h2>*,h3>*,h4>*,h5>*)"
_TABLE_ROLES = {
    "rowgroup": "tbody",
    "row": "tr",
    "columnheader": "th",
    "rowheader": "th",
    "cell": "td",
    "gridcell": "td",
}
_STACKED = f".flex-col,.grid,p,ul,ol,pre,table,img,[data-as=p],{dom.HEADINGS}"
_LINE_CHARS = 160
_ROWS = dom.word_set("flex grid")


def normalise_blocks(root: LexborNode, elements: ElementIndex) -> None:
    if elements.has(_SIGNATURES):
        _set_signatures_as_code(root)
    _quote_callouts(elements)
    _follow_roles(elements)
    _space_out(root, elements)
    for node in elements.select(f"{_OTHER_BLOCKS},{','.join(_OTHER_TAGS)},button,label,q"):
        if node.tag in ("button", "label"):
            node.insert_after(" ")
        elif node.tag == "q":
            node.insert_before("“")
            node.insert_after("”")
        else:
            dom.rename(node, _OTHER_TAGS.get(node.tag or "", "div"))


def _follow_roles(elements: ElementIndex) -> None:
    for node in elements.select("div[role]"):
        role = dom.attribute(node, "role")
        if role == "heading":
            level = dom.attribute(node, "aria-level")
            dom.rename(node, f"h{level}" if f"h{level}" in dom.HEADING_TAGS else "h2")
        elif role in ("table", "grid") and node.css_first("div[role=row]") is not None:
            for part in dom.select(node, "div[role],span[role]"):
                if tag := _TABLE_ROLES.get(dom.attribute(part, "role")):
                    dom.rename(part, tag)
            dom.rename(node, "table")


def _space_out(root: LexborNode, elements: ElementIndex) -> None:
    """Put spaces around badges and the items of a row.

    Only the style sheet parts a badge from its word: `timeout` `integer` `required`.
    """
    apart = [node for node in elements.nodes(_SET_APART) if node.tag in ("span", "a", "small")]
    for row in elements.nodes(_ROWS):
        if not {"flex", "inline-flex", "grid", "d-flex"}.isdisjoint(dom.classes(row)):
            apart += dom.children(row)
            if _is_one_line(row):
                apart += [dom.rename(part, "span") for part in dom.select(row, "div")]
    for node in root.css(_NEIGHBOURS):
        before = node.prev
        if (
            before is not None
            and before.is_element_node
            and dom.classes(before) != dom.classes(node)
        ):
            seam = before.text()[-1:] + node.text()[:1]
            if len(seam) == 2 and seam.isascii() and seam.isalnum():
                node.insert_before(" ")
    for node in filter(lambda node: node.parent is not None, apart):
        node.insert_before(" ")
        node.insert_after(" ")


def _is_one_line(row: LexborNode) -> bool:
    """Return whether a flex row is one short line.

    A parameter's name, type and "required" are often a row of `div` elements.
    """
    is_row = "flex" in dom.classes(row) and row.css_first(_STACKED) is None
    return is_row and len(row.text()) < _LINE_CHARS


def _set_signatures_as_code(root: LexborNode) -> None:
    """Emphasis marks inside `f(*args, **kwargs)` would read as more stars."""
    for term in dom.select(root, "dt.sig,dt:has(>.descname)"):
        for part in term.css("br,dd,a>.viewcode-link"):
            if part.tag in ("br", "dd"):
                part.insert_before(" ")
            elif part.parent is not None:
                part.parent.decompose()
        signature = dom.element(term, "code", dom.text_of(term))
        dom.remove_children(term)
        term.insert_child(signature, move=True)


def _quote_callouts(elements: ElementIndex) -> None:
    callouts = [node for node in elements.nodes(_CALLOUT_WORDS) if _is_callout(node)]
    for node in dom.outermost(callouts):
        words = dom.name_words(f"{dom.attribute(node, 'class')} {dom.attribute(node, 'data-type')}")
        kind = next((kind for kind in _CALLOUT_KINDS if kind in words), "")
        titles = f"[class*=title i],[class*=heading i],strong,b,th,summary,{dom.HEADINGS}"
        # Where only a colour or icon said "warning", words must.
        if kind and node.css_first(titles) is None and kind not in node.text().lower()[:80]:
            dom.prepend(node, dom.label(node, kind.capitalize()))
        dom.rename(node, "blockquote")


def _is_callout(node: LexborNode) -> bool:
    if node.tag not in ("div", "aside") or not dom.size(node):
        return False
    own = dom.classes(node)
    if "custom-block" in own or any(kind in own for kind in _CALLOUT_KINDS):
        return True
    words = dom.name_words(" ".join(own))
    return not words.isdisjoint(_CALLOUT_NAMES) and words.isdisjoint(_PARTS)
