"""Write "Yes" or "No" for a tick or a cross that is drawn as an icon."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex
from web_to_skill.convert.html.tick_shapes import shape_of

_ICONS = (
    "svg,img,i,[class*=material-],[class*=icon i],:is(span,div,em)[class]:empty,"
    "span[aria-hidden=true]"
)
_TICKS = dom.word_set("check checked checkmark tick done yes true included available gou duihao")
_CROSSES = dom.word_set(
    "cross times xmark close cancel clear remove ban unchecked uncheck false excluded unavailable"
)
_DASHES = dom.word_set("minus dash")
_SYMBOL_NAMES = {
    **dict.fromkeys("✓✔✅☑√", "tick"),
    **dict.fromkeys("✗✘✕✖❌×", "cross"),
    **dict.fromkeys("-–—−", "dash"),
}
# Classes such as `space-x-2` and `no-wrap` have these too, so they count only among icon words.
_SHORT_CROSSES = dom.word_set("x no")
_ICON_WORDS = dom.word_set(
    "fa bi mdi ti ph ri lucide feather tabler heroicon icon icons ico circle square mark lg fill"
    " outline solid line red gray grey svg png webp gif"
)
_NEGATED = re.compile(
    r"(?<![\w:-])([\w-]*[-_])?(disabled|inactive|unavailable|excluded|not[-_ ]?(included|available)"
    r"|(no|not)[-_](check|tick)\w*|(check|tick)\w*[-_](off|no))(?![\w:-])",
    re.I,
)
_LACKING_ITEM = re.compile(r"((is|item|feat\w*)[-_]+|\S+--)?(no|off|missing|locked)", re.I)
_LABELS = ("alt", "aria-label", "data-icon", "data-lucide", "data-feather", "data-testid")
_ANSWER_LABEL = re.compile("included|available|supported", re.I)
_LIGATURE = re.compile(r"[a-z_]{0,20}|[\ue000-\uf8ff]")
_LARGEST_ICON = 64
_WRAPPERS = 4


def write_ticks_in_cells(elements: ElementIndex) -> None:
    """Replace each tick or cross that is all that a table's cell shows."""
    for cell in elements.select("td:has(svg,img,i,span:empty,div:empty,[class*=material-])"):
        label = dom.attribute(cell.css_first("svg[aria-label]"), "aria-label")
        # A label such as "Included" is an answer already, and is written out with the other media.
        if not _ANSWER_LABEL.search(label) and (answer := answer_in(cell)) is not None:
            dom.remove_children(cell)
            cell.insert_child(_word(answer))


def find_ticks(root: LexborNode) -> list[LexborNode]:
    """Return the icons outside links and buttons that are a tick, a cross or a dash."""
    icons = dom.select(root, f":is({_ICONS}):not(:is(a,button,pre,svg) *)")
    return [i for i in icons if _is_icon(i) and _meaning(i, i) is not None]


def write_ticks_in_lists(icons: list[LexborNode], *, has_plans: bool) -> None:
    """Begin each item of a list of features with "Yes:" or "No:", in place of its icon.

    Where there are neither plans nor crosses, ticks are mere bullets.
    """
    lists: dict[int, dict[int, tuple[LexborNode, bool]]] = {}
    for icon in icons:
        if (item := _item_that_begins_with(icon)) is None or _begins_with_heading(item, icon):
            continue
        if (answer := _meaning(icon, item)) is not None and (row := _list_of(item)) is not None:
            is_struck = sum(map(dom.size, item.css("del,s"))) * 2 > dom.size(item)
            answer = answer and not is_struck
            lists.setdefault(row.mem_id, {}).setdefault(item.mem_id, (icon, answer))
    marked = [mark for items in lists.values() for mark in _answers([*items.values()])]
    if has_plans or not all(answer for _, answer in marked):
        for icon, answer in marked:
            _write_before_text(icon, f"{_word(answer)}: ")


def is_named_as_lacking(item: LexborNode) -> bool:
    """Return whether a class of a list's item says that the plan lacks this feature."""
    names = dom.classes(item)
    return any(_NEGATED.search(name) or _LACKING_ITEM.fullmatch(name) for name in names)


def answer_in(cell: LexborNode) -> bool | None:
    """Return True or False if the element shows only a tick or only a cross, and else None."""
    if len(text := _seen_text(cell)) > 20 or cell.css_first("a[href],code") is not None:
        return None
    icons = [icon for icon in cell.css(_ICONS) if _is_icon(icon) and not _is_unseen(icon, cell)]
    if text and not any(dom.text_of(icon) == text for icon in icons):
        return None
    answers = {_meaning(icon, cell) for icon in icons} - {None}
    return answers.pop() if len(answers) == 1 else None


def _seen_text(cell: LexborNode) -> str:
    """Return a cell's text, without a label that only a narrow screen shows."""
    if cell.css_first("[hidden]") is None:
        return dom.text_of(cell)
    seen = (text for text in dom.texts(cell) if not _is_unseen(text.parent or cell, cell))
    return " ".join(map(dom.text_of, seen))


def _answers(marks: list[tuple[LexborNode, bool]]) -> list[tuple[LexborNode, bool]]:
    """Return those icons of one list that answer whether a feature is included."""
    if any(answer for _, answer in marks):
        return marks
    # Without a tick beside it, a dash is a bullet, and a single cross is likely to close a banner.
    crosses = [(icon, answer) for icon, answer in marks if _kind(icon) != "dash"]
    return [
        (icon, answer)
        for icon, answer in crosses
        if len(crosses) > 1 or dom.is_inside(icon, ("li",), levels=_WRAPPERS)
    ]


def _begins_with_heading(item: LexborNode, icon: LexborNode) -> bool:
    """Return whether the icon only decorates a heading, as it does on a card outside any list."""
    words = dom.text_after(icon, item)
    return item.tag != "li" and words is not None and dom.is_inside(words, dom.HEADING_TAGS[:4], 3)


def _word(answer: bool) -> str:
    return "Yes" if answer else "No"


def _is_icon(node: LexborNode) -> bool:
    if node.tag == "img":
        width = dom.attribute(node, "width")
        return not (width.isdecimal() and int(width[:5]) > _LARGEST_ICON)
    if node.tag == "svg" or not (text := node.text().strip()):
        return True
    if node.attributes.get("aria-hidden") == "true" and text.rstrip("\ufe0f") in _SYMBOL_NAMES:
        return True
    # An icon font may draw a word, such as "check", as its picture.
    names = dom.attribute(node, "class").lower()
    return ("material-" in names or "icon" in names) and bool(_LIGATURE.fullmatch(text))


def _is_unseen(icon: LexborNode, holder: LexborNode) -> bool:
    for node in (icon, *dom.ancestors(icon)):
        if node.mem_id == holder.mem_id:
            break
        if dom.is_hidden(node):
            return True
    return False


def _meaning(icon: LexborNode, holder: LexborNode) -> bool | None:
    """Return True for a tick, False for a cross or a dash, and None for any other icon."""
    if not (kind := _kind(icon)):
        return None
    # A feature that a plan lacks may keep its tick, greyed out.
    is_greyed = _NEGATED.search(" ".join(_names(icon))) or is_named_as_lacking(holder)
    return kind == "tick" and not is_greyed


def _kind(icon: LexborNode) -> str:
    """Return "tick", "cross" or "dash", or an empty string for any other icon."""
    kind = _SYMBOL_NAMES.get(dom.text_of(icon).rstrip("\ufe0f")) or _named_kind(_names(icon))
    return kind or (shape_of(icon) if icon.tag == "svg" else "")


def _names(icon: LexborNode) -> list[str]:
    """Return the icon's classes, its labels, and the name of the file or symbol that it shows."""
    symbol = icon.css_first("use")
    source = dom.attribute(icon, "data-src") or dom.attribute(icon, "src")
    if symbol is not None:
        source = " ".join(value or "" for value in symbol.attributes.values())
    file_name = "" if source.startswith("data:") else re.split("[/#]", source.partition("?")[0])[-1]
    labels = (dom.attribute(icon, name) for name in _LABELS)
    short = [label for label in (*labels, dom.text_of(icon)) if 0 < len(label.split()) <= 3]
    # Some icon classes are written as `icon-[mdi--check]`.
    return [*(name.replace("[", "") for name in dom.classes(icon)), *short, file_name[-60:]]


def _named_kind(names: list[str]) -> str:
    kind = ""
    for words in map(dom.name_words, names):
        is_short_cross = bool(words & _SHORT_CROSSES) and words <= _SHORT_CROSSES | _ICON_WORDS
        if is_short_cross or words & _CROSSES:
            return "cross"
        if words & _TICKS:
            kind = "tick"
        elif words & _DASHES:
            kind = kind or "dash"
    return kind


def _item_that_begins_with(icon: LexborNode) -> LexborNode | None:
    """Return the nearest element with words of its own, if the icon stands before all of them."""
    inner = icon
    for up in islice(dom.ancestors(icon), _WRAPPERS):
        before = dom.neighbour(inner, after=False)
        if before is not None and before.text().strip():
            return None
        if up.tag in ("a", "button", "summary", "label", "pre", "td", "tr", *dom.HEADING_TAGS):
            return None
        if dom.neighbour(inner, after=True) is not None and dom.size(up) > dom.size(icon):
            if _is_unseen(icon, up):
                return None
            # The row that holds an icon and its text may be wrapped in the list's item.
            items = (node for node in islice(dom.ancestors(up), 2) if node.tag == "li")
            return up if up.tag == "li" else next(items, up)
        inner = up
    return None


def _list_of(item: LexborNode) -> LexborNode | None:
    """Return the element that holds the item beside others, past wrappers that hold only it."""
    for up in islice(dom.ancestors(item), _WRAPPERS):
        if dom.neighbour(item, after=False) or dom.neighbour(item, after=True):
            break
        item = up
    return item.parent


def _write_before_text(icon: LexborNode, label: str) -> None:
    """Remove the icon, and put the label in front of the first words after it."""
    *_, around = icon, *islice(dom.ancestors(icon), _WRAPPERS + 1)
    if (words := dom.text_after(icon, around)) is not None:
        _label_words(words, label)
        icon.decompose()


def _label_words(words: LexborNode, label: str) -> None:
    """Put the label before the words.

    The label stays outside what is struck out, and outside a `span` that may be dropped.
    """
    while (holder := words.parent) is not None and holder.tag in ("span", "del", "s"):
        if dom.neighbour(words, after=False) is not None:
            break
        words = holder
    words.insert_before(label)
