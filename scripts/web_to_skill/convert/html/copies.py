"""Drop what a page holds twice: for another screen width, for a carousel, or as a quotation."""

from collections import Counter
from itertools import islice, zip_longest

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.money import has_price
from web_to_skill.convert.html.region import Region
from web_to_skill.convert.html.tabs import PANEL_LABEL

VARIANT_NAMES = dom.word_set("mobile desktop tablet hidden hide none clone cloned duplicate sticky")
_VARIANTS = ":is(div,section,ul):is([class*=':hidden'],[aria-hidden=true])"
_MAYBE_TWINS = ":is(div+div,span+span,p+p,a+a,ul+ul):not(:is(pre,code,table) *)"
_SLIDE_CHARS = 200
_VARIANT_CHARS = 30
_NEAR_SIBLINGS = 4
_PASSAGE_CHARS = 60
_MOST_QUOTES = 200


def drop_copies(region: Region) -> None:
    """Remove the copies. Call it once hidden text is gone, so that the other copy is sure to stay.

    The same words in two places are no copy by themselves: they may describe two plans or products.
    """
    _drop_variants(region)
    _drop_twins(region)
    _drop_repeated_sections(region)
    _drop_quotations(region)


def _drop_variants(region: Region) -> None:
    """Remove a block that is marked as a variant, if one sibling has all of its words."""
    marked = [*region.named(VARIANT_NAMES), *dom.select(region.root, _VARIANTS)]
    for node in reversed(marked):
        if node.parent is None or dom.size(node) < _VARIANT_CHARS or node.css_first("table"):
            continue
        node = _with_wrappers(node, region.root)
        if node.tag in ("td", "th", "tr") or not region.is_minor(node):
            continue
        own = _words(node)
        sides = (islice(dom.siblings(node, after=after), _NEAR_SIBLINGS) for after in (False, True))
        others = (_words(sibling) for side in sides for sibling in side)
        # A far larger block may have all these words by chance.
        if any(own <= other and other.total() < 4 * own.total() for other in others):
            region.drop(node)


def _drop_twins(region: Region) -> None:
    """Remove an element that has the very text of the one before it.

    Two cells of a grid may both say "Unlimited". So a short text must be marked as a variant, or
    stand twice in one link, button or heading.
    """
    for node in dom.select(region.root, _MAYBE_TWINS):
        before = dom.neighbour(node, after=False)
        if before is None or before.tag != node.tag or not _has_same_text(node, before):
            continue
        if dom.size(node) > _SLIDE_CHARS or _is_variant(node, before) or _is_in_label(node):
            region.drop(node)


def _has_same_text(one: LexborNode, other: LexborNode) -> bool:
    """Return whether both have text, and the same. It stops at the first difference."""
    pairs = zip_longest(dom.texts(one), dom.texts(other))
    is_same = all(dom.text_of(own) == dom.text_of(theirs) for own, theirs in pairs)
    return is_same and not dom.has_at_most(one, 0)


def _is_variant(one: LexborNode, other: LexborNode) -> bool:
    differences = " ".join({*dom.classes(one)} ^ {*dom.classes(other)}).replace(":", " ")
    return not VARIANT_NAMES.isdisjoint(dom.name_words(differences))


def _is_in_label(node: LexborNode) -> bool:
    # An animation may give each letter or digit an element of its own.
    is_word = len(text := dom.text_of(node)) > 2 and any(map(str.isalpha, text))
    return is_word and dom.is_inside(node, ("button", *dom.HEADING_TAGS), levels=2)


def _with_wrappers(node: LexborNode, root: LexborNode) -> LexborNode:
    """Return the outermost element below the root that holds no text but this element's."""
    size = dom.size(node)
    for up in dom.ancestors(node):
        if up.mem_id == root.mem_id or dom.size(up) > size:
            break
        node = up
    return node


def _words(node: LexborNode) -> Counter[str]:
    return Counter(node.text(separator=" ").split())


def _drop_repeated_sections(region: Region) -> None:
    """Remove a main section that repeats an earlier one, heading and all."""
    if region.root.css_first(f"pre,[{PANEL_LABEL}]") is not None:
        return  # Each tab or example needs its own copy of a warning.
    first: dict[str, LexborNode] = {}
    for heading in dom.select(region.root, "h1,h2"):
        earlier, copy = first.setdefault(dom.text_of(heading), heading), None
        for one, other in zip(dom.ancestors(earlier), dom.ancestors(heading), strict=False):
            if one.mem_id == other.mem_id or dom.text_of(one) != dom.text_of(other):
                break
            copy = other
        if copy is None or dom.size(copy) < _PASSAGE_CHARS or copy.css_first("li,table,code"):
            continue
        if region.is_minor(copy) and not _belongs_to_other_offer(copy, earlier):
            region.drop(copy)


def _belongs_to_other_offer(copy: LexborNode, original: LexborNode) -> bool:
    """Two plans may well have the same features, and each card needs its own list of them."""
    own = dom.own_ancestors(copy, original)
    return bool(own) and has_price(own[-1].text().replace(copy.text(), ""))


def _drop_quotations(region: Region) -> None:
    """Remove a quotation whose words stand elsewhere on the page, as in a reply or a pull quote."""
    quotes = dom.outermost(dom.select(region.root, "blockquote"))[:_MOST_QUOTES]
    if not quotes:
        return
    page = dom.text_of(region.root)
    quoted = " ".join(map(dom.text_of, quotes))
    for quote in quotes:
        parts = (" ".join(part.split()) for part in quote.text(separator="\0").split("\0"))
        texts = [text for text in parts if len(text) >= _PASSAGE_CHARS]
        is_most = sum(map(len, texts)) > 0.6 * dom.size(quote)
        if is_most and all(page.count(text) > quoted.count(text) for text in texts):
            region.drop(quote)
