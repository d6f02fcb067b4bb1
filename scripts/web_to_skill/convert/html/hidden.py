"""Telling what no reader sees, and mere controls, from sections that a click would open."""

import re
from functools import cached_property
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex
from web_to_skill.convert.html.money import has_price

KEEP = "data-revealed"  # An attribute for hidden elements that a pass knows a reader can show.
_COLLAPSED = dom.word_set(
    "accordion answer collapse collapsed collapsible content details expand expandable faq fold"
    " more pane panel spoiler tab tabs toggle carousel slide slider slides"
)
# What a form says after it is sent. No reader can open that as a part of the page.
_OUTCOMES = dom.word_set("success thanks thank thankyou sent submitted confirmation error fail")
_CONTROLS = (
    "button,summary,select,input:is([type=radio],[type=checkbox]),a[href^='#'],[onclick],"
    "[role=tab],[role=button],[class*=tab i]:not([class*=table i]),[class*=toggle i]"
)
_HINT_ATTRIBUTE = re.compile("aria-describedby|mouseenter|mouseover")
_NO_DIGIT = re.compile(r"\D")
_MOST_BUTTONS = 3
_ANSWER_BYTES = 40
_SCREEN_READER_CLASS = re.compile(
    r"sr-only|(?<![a-z])sr-text|(visible|show-for)-sr\b|visually[-_]?hidden|hidden-?visually"
    r"|screen-?reader|assistive-text",
    re.I,
)
_SHOWN_WHEN_WIDE = re.compile(r"(^|\s|\b(sm|md|lg|\d?xl):)not-sr-only")
_CONTROL_LEVELS = 3
_OUTCOME_CHARS = 400
_LINE_BYTES = 25  # Longer than the name that an icon font draws as a picture.
_TARGETS = ("aria-controls", "data-target", "data-bs-target", "data-tab", "href")
_ANIMATED = re.compile(r"animat|reveal|invisible|\b(wow|aos)\b|fade-?(in|up)", re.I)
_HIDING_WORDS = dom.word_set("hidden none")
_HIDING_CLASSES = dom.word_set("hidden d-none")
_SHOWS = re.compile(r":!?(block|flex|grid|inline|table|contents|list-item)|^d-\w\w+-(?!none)")
_CONTROL_TEXT = re.compile(
    r"\W*((cop(y|ied)|toggle|expand|collapse|show|hide|close|open|run|edit|share|ask|view|try)"
    r"\b.{0,25}|复制.{0,4}|展开.{0,4}|收起.{0,4}|yes|no|)\W*",
    re.I,
)
PROSE_TAGS = dom.word_set("p li td th dt dd summary h1 h2 h3 h4 h5 h6")
_SUBSTANCE = f"p,pre,table,li,img,{dom.HEADINGS}"


class Visibility:
    """Tells hidden elements of one article from collapsed ones."""

    def __init__(self, root: LexborNode) -> None:
        self._root = root
        self._control_counts: dict[int, int] = {}

    @cached_property
    def _controlled(self) -> set[str]:
        """Return the ids that some control names as what it opens."""
        toggles = self._root.css(
            ":is([aria-controls],[data-target],[data-bs-target],[data-tab],[href^='#'])"
            ":not([aria-haspopup])"
        )
        targets = (dom.attribute(node, name) for node in toggles for name in _TARGETS)
        return {name.lstrip("#") for names in targets for name in names.split()}

    def is_hidden(self, node: LexborNode, attributes: dict[str, str | None]) -> bool:
        if dom.is_hidden(node):
            return not self._is_collapsed(node, attributes)
        # Readers do see what is hidden from screen readers alone, but it is mostly decoration.
        if attributes.get("aria-hidden") == "true" and node.css_first(_SUBSTANCE) is None:
            is_content = _is_symbol(node) or _is_shown_price(node) or _is_whole_line(node)
            return not is_content and not self._is_collapsed(node, attributes)
        return False

    def _is_collapsed(self, node: LexborNode, attributes: dict[str, str | None]) -> bool:
        if attributes.get("hidden") == "until-found" or KEEP in attributes:
            return True
        if attributes.get("role") == "tabpanel" or node.id in self._controlled:
            return True
        if node.tag in ("span", "pre", "a", "i", "img", "button"):
            return False
        if _is_outcome_of_form(node, attributes):
            return False
        before = dom.neighbour(node, after=False)
        if before is not None and before.is_element_node and _is_toggle(before):
            return True
        if _awaits_scrolling(attributes) or node.css_first("pre,main,article:has(h1)") is not None:
            return True
        if before is not None and before.tag == "button" and not has_price(node.text()):
            return True
        # A withdrawn offer does more harm than a lost paragraph, so its looks are not enough.
        return _looks_collapsed(node, attributes) and (
            not has_price(node.text()) or self._has_control_nearby(node)
        )

    def _has_control_nearby(self, node: LexborNode) -> bool:
        """Return whether something that could open the element stands close to it, outside it."""
        around = list(islice(dom.ancestors(node), _CONTROL_LEVELS))
        block = ([up for up in around if up.tag not in ("body", "html")] or around[:1])[-1]
        if block.mem_id not in self._control_counts:
            self._control_counts[block.mem_id] = len(block.css(_CONTROLS))
        return self._control_counts[block.mem_id] > len(node.css(_CONTROLS))


def mark_hidden_by_class(elements: ElementIndex) -> None:
    """Set `hidden` on elements with a utility class that hides them at every screen width.

    The browser cannot vouch for such a class, since `hidden md:block` shows other elements with it.
    """
    for node in elements.nodes(_HIDING_WORDS):
        names = dom.classes(node)
        is_hidden = not _HIDING_CLASSES.isdisjoint(names) and not any(map(_SHOWS.search, names))
        if is_hidden and node.css_first("h1") is None:
            node.attrs["hidden"] = ""


def drop_prices_without_tab(root: LexborNode) -> None:
    """Remove each closed panel with prices whose tab was deleted, so that nothing opens it."""
    for panel in dom.select(root, "[role*=tabpanel][aria-labelledby]"):
        others = (*dom.siblings(panel, after=False), *dom.siblings(panel, after=True))
        is_closed = dom.is_hidden(panel) or (not _is_active(panel) and any(map(_is_active, others)))
        if is_closed and has_price(panel.text()) and _has_lost_its_tab(panel):
            panel.decompose()


def is_named_for_screen_readers(node: LexborNode) -> bool:
    """Return whether a class hides the element from the eye, and no other class undoes that."""
    names = dom.attribute(node, "class")
    return bool(_SCREEN_READER_CLASS.search(names)) and not _SHOWN_WHEN_WIDE.search(names)


def _looks_collapsed(node: LexborNode, attributes: dict[str, str | None]) -> bool:
    if node.tag in ("dd", "tr", "tbody") or attributes.get("role") == "region":
        return True
    named = dom.name_words(f"{attributes.get('class')} {dom.attribute(node.parent, 'class')}")
    own = dom.name_words(attributes.get("class") or "")
    is_named = not _COLLAPSED.isdisjoint(own | (named - {"content"}))
    return is_named or node.css_first("table,article") is not None


def _is_active(panel: LexborNode) -> bool:
    return "active" in dom.name_words(dom.attribute(panel, "class"))


def _has_lost_its_tab(panel: LexborNode) -> bool:
    """Return whether the tab that a panel names is gone, and no other tab is on the page."""
    if panel.parser.css_first("[role*=tablist],[role=tab],[data-toggle],[data-bs-toggle]"):
        return False
    tab_id = dom.attribute(panel, "aria-labelledby").strip()
    return all((node.id or "").strip() != tab_id for node in panel.parser.css("[id]"))


def _is_outcome_of_form(node: LexborNode, attributes: dict[str, str | None]) -> bool:
    """Return whether the element is a short message such as "Thank you, we have your order"."""
    names = dom.name_words(f"{attributes.get('class')} {node.id}")
    is_named = attributes.get("role") in ("status", "alert") or not _OUTCOMES.isdisjoint(names)
    if not is_named or not dom.has_at_most(node, _OUTCOME_CHARS):
        return False
    around = islice(dom.ancestors(node), _CONTROL_LEVELS)
    return any(up.css_first("form,input,textarea,button") is not None for up in around)


def _awaits_scrolling(attributes: dict[str, str | None]) -> bool:
    """Return whether the element is hidden only until a script animates its entrance."""
    if "none" in (attributes.get("style") or ""):
        return False
    return bool(_ANIMATED.search(f"{attributes.get('class')} {' '.join(attributes)}"))


def _is_answered_question(button: LexborNode, text: str) -> bool:
    """Return whether a button asks a question, and a sentence or more follows it."""
    after = dom.neighbour(button, after=True) if text.endswith(("?", "？")) else None
    return after is not None and len(dom.text_of(after).encode()) >= _ANSWER_BYTES


def is_control(button: LexborNode) -> bool:
    """Return whether a button only operates the page.

    A button's words are content where they head a collapsed section or are in a sentence.
    """
    text = dom.text_of(button)
    if not text and (image := button.css_first("img")) is not None and button.tag == "button":
        return bool(_CONTROL_TEXT.fullmatch(dom.attribute(image, "alt") or "picture"))
    if button.css_first(_SUBSTANCE) is not None or len(text) > 60:
        return False
    in_prose = button.parent is not None and button.parent.tag in PROSE_TAGS
    if in_prose and text and "copy" not in text.lower() and dom.is_beside_text(button):
        return False
    explains = any(_HINT_ATTRIBUTE.search(name) for name in button.attributes)
    if explains and text and not _CONTROL_TEXT.fullmatch(text):
        return False  # It is a term, such as a plan's feature, with a hint that shows on hover.
    names = dom.name_words(dom.attribute(button, "class"))
    heads = "aria-expanded" in button.attrs or not _COLLAPSED.isdisjoint(names)
    heads = heads or dom.is_inside(button, PROSE_TAGS, levels=2)
    heads = heads or _is_answered_question(button, text)
    return not heads or "aria-haspopup" in button.attrs or bool(_CONTROL_TEXT.fullmatch(text))


def _is_symbol(node: LexborNode) -> bool:
    """Return whether the element is a lone symbol in a table cell.

    A tick or cross may be all that a table cell says.
    """
    text = node.text().strip()
    return 0 < len(text) < 3 and dom.is_inside(node, ("td",), levels=3)


def _is_whole_line(node: LexborNode) -> bool:
    """Return whether the element has all the words that a paragraph or a heading shows."""
    line = node.parent
    if line is None or line.tag not in PROSE_TAGS or len(dom.text_of(node).encode()) < _LINE_BYTES:
        return False
    others = (child for child in line.iter(include_text=True) if child.mem_id != node.mem_id)
    return all(
        child.is_element_node and is_named_for_screen_readers(child)
        for child in others
        if not child.is_comment_node and dom.size(child)
    )


def _is_shown_price(node: LexborNode) -> bool:
    """Shops hide a price from screen readers, and give them a sentence, which is dropped too."""
    if not has_price(text := node.text()):
        return False
    for after in (False, True):
        other = dom.neighbour(node, after=after)
        if other is not None and _repeats_price(other, text):
            return other.is_element_node and is_named_for_screen_readers(other)
    return True


def _repeats_price(node: LexborNode, shown: str) -> bool:
    """Return whether the node says the same, or says it in a phrase such as "Now $9.50"."""
    if (text := node.text()).split() == shown.split():
        return True
    is_read_out = not dom.is_hidden(node) and "aria-hidden" not in node.attributes
    return is_read_out and has_price(text) and _NO_DIGIT.sub("", text) == _NO_DIGIT.sub("", shown)


def _is_toggle(node: LexborNode) -> bool:
    """Return whether a click on the element is likely to open what follows it."""
    controls = node.css("button,[aria-expanded],[onclick]")
    if len(controls) > _MOST_BUTTONS:  # A toolbar's buttons do other things.
        return False
    if node.css_first("[aria-expanded]:not([aria-haspopup]),[onclick]") is not None:
        return True
    return dom.text_of(node).endswith(("?", "？")) and node.tag != "p" and dom.size(node) < 200
