"""The values of a template's variables, and the expressions and conditions that use them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from web_to_skill.convert.markdown_syntax.placeholders import has_gap, literal
from web_to_skill.net.misplaced_secrets import hide_likely_secrets
from web_to_skill.net.secret_values import is_credential_name, looks_random
from web_to_skill.sources.files.templates.syntax import STRING

Filters = Mapping[str, Callable[..., str]]  # Each takes the text, and then its own arguments.

UNKNOWN = "__unknown__"  # In place of a value that only the generator would know.

_TERM = rf"(?:{STRING}|[\w-]+(?:\.[\w-]+|\[(?:{STRING}|[\w.-]+)\])*)"
_FIRST_TERM = re.compile(_TERM)
_FILTER = re.compile(rf"\s*\|\s*(\w+)(?:\s*:\s*({_TERM}(?:\s*,\s*{_TERM})*))?")
_KEY = re.compile(rf"\[({STRING}|[\w.-]+)\]|([\w-]+)")
_COMPARISON = re.compile(rf"({_TERM})(?:\s*([=!]=)\s*({_TERM}))?")
_WORDS = {"true": True, "false": False, "nil": None, "null": None}
_LONGEST_VALUE = 1_000_000


class NotKnown(Exception):
    """Only the generator knows the value, or it may not go into a skill."""


class Parameters(dict[str, Any]):
    """The values that are given to an included file. Any other is known to be empty."""

    def __missing__(self, key: str) -> None:
        return None


class Variables(dict[str, Any]):
    """What a page has assigned. Any other name is looked up in what the generator gives it."""

    def __init__(self, given: Mapping[str, Any], assigned: Mapping[str, Any] | None = None) -> None:
        super().__init__(assigned or {})
        self.given = given

    def __missing__(self, key: str) -> Any:
        return look_up(self.given, [key])


def look_up(holder: Any, keys: list[str]) -> Any:
    """Return the value that the keys lead to. Raise NotKnown if there is none, or it is secret.

    >>> look_up({"plans": [{"price": 9}]}, ["plans", "0", "price"])
    9
    """
    for key in keys:
        is_own = isinstance(holder, Variables | Parameters)
        try:
            if isinstance(holder, Mapping):
                # The names in front matter, and all of Hugo's, are read in lower case.
                is_lowered = key not in holder and key.lower() in holder and not is_own
                holder = holder[key.lower() if is_lowered else key]
            elif isinstance(holder, list):
                holder = holder[int({"first": "0", "last": "-1"}.get(key, key))]
            else:
                raise NotKnown
        except (LookupError, ValueError):
            raise NotKnown from None
        if holder == UNKNOWN or (not is_own and _looks_secret(key, holder)):
            raise NotKnown
        if isinstance(holder, str) and not is_own:
            holder = literal(holder)
    return holder


def _looks_secret(key: str, value: Any) -> bool:
    if is_credential_name(key) or is_credential_name(key.removesuffix("s")):
        return True
    if not isinstance(value, str):
        return False
    is_key = key.lower().endswith("key") and looks_random(value)
    return is_key or hide_likely_secrets(value) != value


def as_shown(value: Any) -> str:
    """Return a value as a page shows it. Raise NotKnown for a list or a table of values."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping | list):
        raise NotKnown
    return "" if value is None else str(value)


def evaluate(expression: str, variables: Variables, filters: Filters) -> Any:
    """Return the value of a variable or a string, after its filters. Raise NotKnown otherwise.

    >>> evaluate("a.b | append: 's'", Variables({"a": {"b": "pot"}}), {"append": str.__add__})
    'pots'
    """
    if not (found := _FIRST_TERM.match(expression)):
        raise NotKnown
    value = _term(found[0], variables)
    while found.end() < len(expression):
        if not (found := _FILTER.match(expression, found.end())) or found[1] not in filters:
            raise NotKnown
        given = [_term(term, variables) for term in _FIRST_TERM.findall(found[2] or "")]
        texts = [as_shown(each) for each in (value, *given)]
        # Replacing can make a text as long as the two together, multiplied.
        if len(texts[0]) * len(texts[-1] if given[1:] else " ") > _LONGEST_VALUE:
            raise NotKnown
        try:
            value = filters[found[1]](*texts)
        except TypeError:  # It has too many arguments, or too few.
            raise NotKnown from None
    return value


def holds(condition: str, variables: Variables, is_true: Callable[[Any], bool]) -> bool:
    """Return whether a value is true, or two are equal. Raise NotKnown for any other condition."""
    if not (found := _COMPARISON.fullmatch(condition)):
        raise NotKnown
    sides = [_term(side, variables) for side in (found[1], found[3]) if side]
    if any(isinstance(side, str) and has_gap(side) for side in sides):
        raise NotKnown
    return (sides[0] == sides[1]) == (found[2] == "==") if found[2] else is_true(sides[0])


def _term(term: str, variables: Variables) -> Any:
    if term[0] in "\"'":
        return literal(term[1:-1])
    if re.fullmatch(r"-?[0-9]{1,20}", term):
        return int(term)
    if term in _WORDS:
        return _WORDS[term]
    keys = [name or as_shown(_term(inner, variables)) for inner, name in _KEY.findall(term)]
    return look_up(variables, keys)
