"""Take out of a spec what its owner has marked as not for readers."""

from collections.abc import Callable, Iterator
from typing import Any

from web_to_skill.convert.openapi.data import Node, as_dict, as_list, as_text
from web_to_skill.convert.openapi.references import References
from web_to_skill.convert.openapi.spec import Spec

# Of Redocly and Stoplight, of Scalar, and of Mintlify.
_MARKS = frozenset({"x-internal", "x-scalar-ignore", "x-excluded"})

_Collection = Node | list[Any]


def remove_internal_parts(spec: Spec) -> None:
    """Remove and count each marked part, such as an operation or a field, or a tag's operations."""
    references = spec.references
    tags = (as_dict(references.resolved(tag)) for tag in as_list(spec.root.get("tags")))
    internal_tags = {as_text(tag.get("name")) for tag in tags if _has_mark(tag)}

    def is_internal(value: Any) -> bool:
        node = as_dict(references.resolved(value))
        own_tags = set(map(as_text, as_list(node.get("tags")))) if internal_tags else set()
        return _has_mark(node) or bool(own_tags and own_tags <= internal_tags)

    kept = list(_collections(spec.root, references, is_internal))
    places = [
        (holder, key)
        for holder in kept
        for key, child in _children(holder)
        if isinstance(child, dict) and is_internal(child)
    ]
    if not places:
        return
    # From the end, so that the places in a list stay right.
    removed = [holder.pop(key) for holder, key in reversed(places)]
    _remove_from_required(kept, {(id(holder), key) for holder, key in places})
    # A schema that no operation uses gets a section, but not one that only these parts use.
    spec.described.update(map(id, _collections(removed, references, lambda _: False)))
    count = len({id(references.followed(node)) for node in removed})
    spec.unread.add("hidden_part", "parts of the API that are marked as internal", count)


def _has_mark(node: Node) -> bool:
    return not _MARKS.isdisjoint(node) and any(node.get(mark) is True for mark in _MARKS)


def _remove_from_required(nodes: list[_Collection], removed: set[tuple[int, Any]]) -> None:
    """`removed` has the identity of each holder, and the key that was taken from it."""
    for node in nodes:
        if isinstance(node, dict) and isinstance(required := node.get("required"), list):
            fields = id(node.get("properties"))
            required[:] = [name for name in required if (fields, str(name)) not in removed]


def _children(node: _Collection) -> Iterator[tuple[Any, Any]]:
    return iter(node.items()) if isinstance(node, dict) else enumerate(node)


def _collections(
    top: _Collection, references: References, is_passed_over: Callable[[Any], bool]
) -> Iterator[_Collection]:
    """Yield each mapping and list from `top` down once, also in the files that it refers to."""
    waiting, seen = [top], {id(top)}
    while waiting:
        yield (node := waiting.pop())
        for child in (
            *(node.values() if isinstance(node, dict) else node),
            references.target(node),
        ):
            if isinstance(child, dict | list) and id(child) not in seen:
                seen.add(id(child))
                waiting += [] if is_passed_over(child) else [child]
