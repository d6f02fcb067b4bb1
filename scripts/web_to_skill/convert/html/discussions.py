"""Drop what a forum repeats around each post: the author's figures and signature."""

from collections import defaultdict
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.region import Region

_AUTHOR_BOXES = dom.word_set("author bio signature user userinfo profile")
_POSTS = dom.word_set("message post comment reply answer postbit")
_BOX_CHARS = 400
_POST_LEVELS = 8


def drop_author_boxes(region: Region) -> None:
    """Reduce the box about each post's author to the author's name, and remove signatures.

    Each box must be in a post of its own. A team's page has profiles too, and a manual has the
    signatures of its functions.
    """
    boxes = dom.outermost(
        node
        for node in region.named(_AUTHOR_BOXES)
        if dom.size(node) < _BOX_CHARS and region.is_minor(node, 0.1)
    )
    by_kind: defaultdict[str, list[LexborNode]] = defaultdict(list)
    for box in boxes:
        if box.css_first("code,th") is None:
            by_kind[dom.attribute(box, "class").lower()].append(box)
    for kind, alike in by_kind.items():
        if len(set(map(_post_around, alike)) - {None}) < (2 if "signature" in kind else 3):
            continue
        for box in alike:
            if "signature" in kind:
                region.drop(box)
            elif box.css_first("img,[class*=avatar i]") is not None:
                _keep_only_name(box)


def _post_around(box: LexborNode) -> int | None:
    """Return the `mem_id` of the nearest ancestor that is named as a post."""
    for up in islice(dom.ancestors(box), _POST_LEVELS):
        if not _POSTS.isdisjoint(dom.name_words(f"{dom.attribute(up, 'class')} {up.id or ''}")):
            return up.mem_id
    return None


def _keep_only_name(box: LexborNode) -> None:
    names = (text for link in box.css("a") if len(text := dom.text_of(link)) > 1)
    if name := next(names, ""):
        dom.remove_children(box)
        box.insert_child(name)
