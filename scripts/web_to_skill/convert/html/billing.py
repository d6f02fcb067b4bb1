"""Keep both sides of a switch between monthly and yearly prices, each under its label."""

import re
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom, tabs
from web_to_skill.convert.html.hidden import KEEP
from web_to_skill.convert.html.money import CURRENCY_SIGN, PERIOD, has_price

_SIDE = "data-billing"  # The label of the side that shows an element. billing.js sets it too.
_MONTHLY, _YEARLY = "Monthly", "Yearly"
_OTHER = {_MONTHLY: _YEARLY, _YEARLY: _MONTHLY}
_NAMES = {
    _MONTHLY: dom.word_set("month monthly"),
    _YEARLY: dom.word_set("year yearly annual annually"),
}
_LABELS = {
    _MONTHLY: re.compile(
        r"((pay|bill|billed) )?monthly( \w+)?|按月\w{0,2}|月[付度缴]\w{0,2}|包月", re.I
    ),
    _YEARLY: re.compile(
        r"((pay|bill|billed) )?(yearly|annual(ly)?)( \w+)?|按年\w{0,2}|年[付度缴]\w{0,2}|包年", re.I
    ),
}
_YEARLY_TEXT = re.compile(
    r">\s*(?:(?:pay|bill|billed) )?(?:yearly|annual(?:ly)?\b|按年|年[付度缴]|包年)", re.I
)
_YEAR_IN_TAG = re.compile(r"(?:year|annual)[^<>]{0,500}>")
_NEGATION = re.compile(r"!\s*[\w.$]+|.*!==?.*")  # As in `x-show="!annual"`.
_LINE_CHARS = 80
_LINE_LEVELS = 3


def may_have_switch(html: str, text: str) -> bool:
    """Return whether some element of `html` begins like the yearly side of a switch."""
    # Its text is far shorter, and the words are far quicker to look for than the pattern.
    words = ("Yearly", "yearly", "YEARLY", "nnual", "NNUAL", "年")
    return any(word in text for word in words) and _YEARLY_TEXT.search(html) is not None


def label_billing_periods(root: LexborNode) -> None:
    """Reveal and label each price that the switch shows or hides, before hidden text goes."""
    # If there are such marks, the browser has tried the switch.
    sides = root.css(f"[{_SIDE}]") or _mark_sides(root)
    for side in _with_whole_lines(sides):
        _label(side, dom.attribute(side, _SIDE))


def _mark_sides(root: LexborNode) -> list[LexborNode]:
    """Mark and return the elements whose attributes name one side of the switch."""
    if not _YEAR_IN_TAG.search((root.html or "").lower()):
        return []
    shown = _switch_labels(root)
    labels = {period: shown.get(period, period) for period in _OTHER}
    sides: dict[int, tuple[LexborNode, str]] = {}
    for node in dom.select(root, "div,span,p,section,ul,li,table,strong,b,h2,h3,h4"):
        if period := _named_period(node):
            sides[node.mem_id] = node, period
        _write_prices_from_attributes(node, labels)
    paired = [
        node
        for node, period in sides.values()
        if _is_part_of_price(node) and _has_other_side(node, period, sides, len(shown) == 2)
    ]
    marked = []
    for node in dom.outermost(paired):
        if not _LABELS[period := sides[node.mem_id][1]].match(dom.text_of(node)):
            node.attrs[_SIDE] = labels[period]
            marked.append(node)
        elif node.css_first(dom.HEADINGS) is not None or CURRENCY_SIGN.search(node.text()):
            _reveal(node)
    return marked


def _is_part_of_price(node: LexborNode) -> bool:
    return bool(re.search(r"\d", text := dom.text_of(node)) or PERIOD.match(text))


def _with_whole_lines(sides: list[LexborNode]) -> list[LexborNode]:
    """Return the sides, but a copy of the whole line for each that is only a part of a price.

    In `$<b>9</b><b hidden>7</b>/month`, both amounts need the currency and the period.
    """
    whole, lines = [], {}
    for side in sides:
        line = _price_line(side)
        if line.mem_id != side.mem_id and _is_shared_line(line):
            lines[line.mem_id] = line
        else:
            whole.append(side)
    whole = [side for side in whole if lines.keys().isdisjoint(_ids_above(side))]
    for line in dom.outermost(lines.values()):
        labels = (dom.attribute(part, _SIDE) for part in dom.select(line, f"[{_SIDE}]"))
        whole += [_copy_for_side(line, label) for label in dict.fromkeys(labels)]
        line.decompose()
    return whole


def _ids_above(node: LexborNode) -> list[int]:
    return [up.mem_id for up in islice(dom.ancestors(node), _LINE_LEVELS + 1)]


def _is_shared_line(line: LexborNode) -> bool:
    """Return whether a short line has one price, of which the switch changes only some parts."""
    if line.tag in ("td", "th", "li") or line.css_first(dom.HEADINGS) is not None:
        return False
    parts, text = [part.text() for part in dom.select(line, f"[{_SIDE}]")], line.text()
    shares_period = PERIOD.search(text) and not any(map(PERIOD.search, parts))
    return bool(CURRENCY_SIGN.search(text) and (shares_period or not all(map(has_price, parts))))


def _copy_for_side(line: LexborNode, label: str) -> LexborNode:
    """Put a copy of the line before it, with only what one side of the switch shows."""
    holder = dom.element(line, "div")
    holder.attrs[_SIDE] = label
    holder.insert_child(line)
    for part in dom.select(holder, f"[{_SIDE}]"):
        if dom.attribute(part, _SIDE) == label:
            _reveal(part)
        else:
            part.decompose()
    (line_copy,) = dom.children(holder)
    dom.rename(line_copy, "span")
    line.insert_before(holder, move=True)
    return holder


def _switch_labels(root: LexborNode) -> dict[str, str]:
    """Return the page's own words for each period."""
    labels: dict[str, str] = {}
    for node in root.traverse(include_text=True):
        if 0 < len(text := (node.text_content or "").strip()) < 25:
            for period, pattern in _LABELS.items():
                if period not in labels and pattern.fullmatch(text):
                    labels[period] = text
    return labels


def _period_in(name: str) -> str:
    words = dom.name_words(name)
    periods = [period for period, names in _NAMES.items() if not names.isdisjoint(words)]
    return periods[0] if len(periods) == 1 else ""


def _named_period(node: LexborNode) -> str:
    """Return the one period that the element's attributes name, or an empty string."""
    periods = set()
    for name, value in node.attributes.items():
        if name not in ("title", "aria-label", "style") and (period := _period_in(value or name)):
            periods.add(_OTHER[period] if _NEGATION.fullmatch(value or "") else period)
    return periods.pop() if len(periods) == 1 else ""


def _has_other_side(
    node: LexborNode, period: str, sides: dict[int, tuple[LexborNode, str]], has_switch: bool
) -> bool:
    """Two prices that show at once, on a page with no switch, are one offer put in two ways."""
    for after in (False, True):
        for other in islice(dom.siblings(node, after=after), 3):
            if other.mem_id in sides and sides[other.mem_id][1] != period:
                return has_switch or dom.is_hidden(node) or dom.is_hidden(other)
    return False


def _write_prices_from_attributes(node: LexborNode, labels: dict[str, str]) -> None:
    """Write out both values of an element such as `<b data-monthly="9" data-yearly="90">9</b>`."""
    values = {
        _period_in(name): value
        for name, value in node.attributes.items()
        if name.startswith("data-") and value and re.fullmatch(r"\D{0,4}\d[^<]{0,30}", value)
    }
    if not values.keys() >= _OTHER.keys() or node.parent is None or dom.size(node) > _LINE_CHARS:
        return
    line = _price_line(node)
    sign = CURRENCY_SIGN.search(line.text())
    for period in (_YEARLY, _MONTHLY):
        value = values[period]
        price = sign[0] + value if sign and not CURRENCY_SIGN.search(value) else value
        paragraph = dom.element(node, "p", f"{labels[period]}: {price}")
        if line.tag in ("td", "th"):
            line.insert_child(paragraph, move=True)
        else:
            line.insert_after(paragraph, move=True)


def _price_line(amount: LexborNode) -> LexborNode:
    """Return the smallest short element that has the amount's currency too, or else its parent."""
    above = islice(dom.ancestors(amount), _LINE_LEVELS)
    in_row = takewhile(lambda up: up.tag != "tr", above)
    short = [up for up in in_row if dom.has_at_most(up, _LINE_CHARS // 2)]
    with_sign = (up for up in short if CURRENCY_SIGN.search(up.text()))
    return next(with_sign, short[0] if short else amount)


def _reveal(side: LexborNode) -> None:
    side.attrs[KEEP] = ""
    tabs.reveal(side)


def _label(side: LexborNode, label: str) -> None:
    _reveal(side)
    if (
        dom.size(side) < _LINE_CHARS
        and side.tag not in ("table", "ul")
        and not side.css_first("ul")
    ):
        side.insert_before(" ")
        dom.prepend(side, f"{label}: ")
    else:
        tabs.label_panel(side, label)
