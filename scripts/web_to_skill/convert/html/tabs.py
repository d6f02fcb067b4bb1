"""Open every tab and collapsed section, with its label in front of it."""

from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex

PANEL_LABEL = "data-panel-label"
_TAB_NAMES = dom.word_set("tab tabs tabbed tabset")
_TABS = "[role=tab],[data-toggle=tab],[data-bs-toggle=tab],[data-toggle=pill],[data-bs-toggle=pill]"
_PANELS = "[role=tabpanel],.tab-pane,.tab-panel,.tabs-panel,.tabpanel,.tab-content>div"
# Tab sets without roles: the set, then its labels and its panels, each a selector of grandchildren.
_PLAIN_SETS = (
    (".tabbed-set", ".tabbed-labels>label", ".tabbed-block"),
    (".vp-code-group", ".tabs>label", ".blocks>div"),
)
_SPARE_SIBLINGS = 3


def open_tabs(root: LexborNode, elements: ElementIndex) -> None:
    has_names = elements.has(_TAB_NAMES)
    tabs = list(elements.select(_TABS if has_names else "[role=tab]"))
    if tabs:
        _label_panels(root, tabs)
    if not has_names:
        return
    for group, labels, panels in _PLAIN_SETS:
        for node in elements.select(group):
            for tab, panel in zip(_own(node, labels), _own(node, panels), strict=False):
                _label(tab, panel)
    for strip in elements.nodes(_TAB_NAMES):
        _label_by_position(strip)


def reveal(node: LexborNode) -> None:
    for name in ("hidden", "aria-hidden", "style"):
        if name in node.attrs:
            del node.attrs[name]


def _own(group: LexborNode, selector: str) -> list[LexborNode]:
    """Return the matches that belong to this set of tabs, and not to one nested in it."""
    return [
        node
        for node in dom.select(group, selector)
        if any(up.mem_id == group.mem_id for up in islice(dom.ancestors(node), 2))
    ]


def _label_panels(root: LexborNode, tabs: list[LexborNode]) -> None:
    by_id = {node.id: node for node in root.css("[id]")}
    by_label = {dom.attribute(n, "aria-labelledby"): n for n in root.css("[role=tabpanel]")}
    strips: dict[int, tuple[LexborNode, list[LexborNode]]] = {}
    panel_of: dict[int, LexborNode | None] = {}
    for tab in tabs:
        targets = ("aria-controls", "href", "data-bs-target", "data-target")
        found = (by_id.get(dom.attribute(tab, name).lstrip("#") or None) for name in targets)
        panel = next((node for node in found if node is not None and node.id), None)
        if panel is None and tab.id:
            panel = by_label.get(tab.id)
        above = list(islice(dom.ancestors(tab), 4))
        strip = next((up for up in above if dom.attribute(up, "role") == "tablist"), above[0])
        strips.setdefault(strip.mem_id, (strip, []))[1].append(tab)
        panel_of[tab.mem_id] = panel
    for strip, members in strips.values():
        beside = _panels_beside(strip, len(members))
        named = [panel_of[tab.mem_id] for tab in members]
        # Tabs of one panel only filter its rows, so no label is true of all of them.
        if (
            len(members) > 1
            and not beside
            and len({panel and panel.mem_id for panel in named}) == 1
            and named[0]
        ):
            reveal(named[0])
            for tab in members:
                tab.decompose()
            continue
        near = {panel.mem_id for panel in beside}
        # Some generators repeat ids from set to set, so position decides where it can.
        by_name = not beside or all(panel is not None and panel.mem_id in near for panel in named)
        for tab, panel in zip(members, named if by_name else beside, strict=True):
            if panel is not None and not dom.contains(tab, panel):
                _label(tab, panel)
            elif tab.parent is not None:
                dom.rename(tab, "div")


def _panels_beside(strip: LexborNode, count: int) -> list[LexborNode]:
    """Return the first `count` panels that follow a strip of tabs, if there are so many."""
    for start in (strip, *islice(dom.ancestors(strip), 2)):
        panels: list[LexborNode] = []
        for sibling in islice(dom.siblings(start, after=True), count + _SPARE_SIBLINGS):
            if len(panels) < count:
                panels += dom.outermost(sibling.css("[role=tabpanel]") or sibling.css(_PANELS))
        if panels:
            return panels if len(panels) == count else []
    return []


def _label_by_position(strip: LexborNode) -> None:
    """Label panels by the row of short labels before them, where no roles mark them as tabs."""
    tabs = [node for node in strip.iter() if node.is_element_node and node.tag != "input"]
    if len(tabs) < 2 or not all(map(_is_tab, tabs)):
        return
    panels = _panels_beside(strip, len(tabs))
    if not panels:
        after = list(islice(dom.siblings(strip, after=True), len(tabs) + 1))
        if len(after) == 1:
            after = dom.children(after[0])
        panels = [
            node for node in after if node.tag in ("div", "section") and "class" in node.attrs
        ]
    if len(panels) == len(tabs):
        for tab, panel in zip(tabs, panels, strict=True):
            _label(tab, panel)


def _is_tab(node: LexborNode) -> bool:
    is_named = "tab" in dom.name_words(dom.attribute(node, "class"))
    return (is_named or node.tag in ("button", "li", "a", "label")) and 0 < dom.size(node) < 50


def _label(tab: LexborNode, panel: LexborNode) -> None:
    if panel.parent is None or tab.parent is None:
        return
    reveal(panel)
    if text := dom.text_of(tab) or dom.attribute(tab, "aria-label"):
        label_panel(panel, text)
    tab.decompose()


def label_panel(panel: LexborNode, text: str) -> None:
    """Write the label in bold in front of the panel's content."""
    panel.attrs[PANEL_LABEL] = text
    if panel.tag in ("pre", "table", "ul"):
        panel.insert_before(dom.label(panel, text), move=True)
    else:
        dom.prepend(panel, dom.label(panel, text))
