"""Read the schema.org data that a page holds as JSON-LD."""

import json
from html import unescape
from typing import Any

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.head_elements import HeadElements

Thing = dict[str, Any]


def read_things(by_tag: HeadElements) -> list[Thing]:
    """Return the things that the page describes, without those nested in another one's property."""
    things: list[Thing] = []
    for script in by_tag["script"]:
        if dom.attribute(script, "type").lower() != "application/ld+json":
            continue
        try:
            data = json.loads(script.text(), strict=False)
        except (ValueError, RecursionError):
            continue  # The data only adds to the visible page, which is read all the same.
        for thing in as_things(data):
            things += [thing, *as_things(thing.get("@graph"))]
    return things + [inner for thing in things for inner in as_things(thing.get("mainEntity"))]


def as_things(value: Any) -> list[Thing]:
    """Return a property's value as a list of things, since any property may have one or several."""
    values = value if isinstance(value, list) else [value]
    return [thing for thing in values if isinstance(thing, dict)]


def is_a(thing: Thing, *endings: str) -> bool:
    """Return whether a type of the thing has such an ending, as `NewsArticle` has `Article`."""
    kinds = thing.get("@type")
    kinds = kinds if isinstance(kinds, list) else [kinds]
    return any(isinstance(kind, str) and kind.endswith(endings) for kind in kinds)


def text_of(thing: Thing, name: str) -> str:
    """Return a property that is text or a number, on one line, or else an empty string."""
    value = thing.get(name)
    if not isinstance(value, str | int | float):
        return ""
    return " ".join(unescape(str(value)).encode(errors="replace").decode().split())
