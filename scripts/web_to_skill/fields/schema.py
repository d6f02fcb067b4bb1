"""The fields file: what to read from a page."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic
import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    ValidationError,
    field_validator,
    model_validator,
)

from web_to_skill.errors import Failure
from web_to_skill.fields.job import MOST_SECONDS, Render
from web_to_skill.fields.patterns import compile_pattern
from web_to_skill.fields.selectors import Css, compile_xpath

FILE_BYTES = 200_000
MOST_FIELDS = 200

Kind = Literal["string", "url", "number", "boolean", "datetime"]
_KIND_AFTER: dict[str | None, Kind] = {"absolute_url": "url", "relative_time_to_iso": "datetime"}
_CHOICES = {"type", "post_process", "render_mode", "date_order", "attribute", "required"}
_LOCATORS = {"selector", "xpath", "regex"}


def _accepted_by(compiler: Callable[[str], object]) -> AfterValidator:
    def check(source: str) -> str:
        compiler(source)
        return source

    return AfterValidator(check)


Selector = Annotated[str, _accepted_by(Css)]
XPath = Annotated[str, _accepted_by(compile_xpath)]
Regex = Annotated[str, _accepted_by(compile_pattern)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, given: Any) -> Any:
        """Letter case and stray spaces do not matter, and a key with no value is not there."""
        if not isinstance(given, dict):
            return given
        tidy = _without_repeats([(str(key).strip().lower(), value) for key, value in given.items()])
        for key, value in tidy.items():
            if key == "post_process" and isinstance(value, list) and len(value) < 2:
                tidy[key] = value = value[0] if value else None
            if key in _CHOICES and isinstance(value, str):
                tidy[key] = value.strip().lower()
            if key in {*_LOCATORS, "items"} and value == "":
                raise ValueError(f"{key} is empty (in YAML, quote a value that starts with #)")
        return {key: value for key, value in tidy.items() if value not in (None, "")}


class Target(_Part):
    url: str | None = None
    render_mode: Render | None = None
    timeout_seconds: float | None = pydantic.Field(default=None, gt=0, le=MOST_SECONDS)


class Field(_Part):
    selector: Selector | None = None
    xpath: XPath | None = None
    regex: Regex | None = None
    attribute: str | None = None
    type: Kind = "string"
    required: bool = True
    post_process: Literal["absolute_url", "relative_time_to_iso"] | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None

    @property
    def kind(self) -> Kind:
        return _KIND_AFTER.get(self.post_process, self.type)

    @property
    def locator(self) -> str:
        return self.selector or self.xpath or self.regex or ""

    @model_validator(mode="after")
    def _is_consistent(self) -> Field:
        if not self.locator:
            raise ValueError("give a selector, xpath or regex (the selector :scope is the item)")
        if self.selector and self.xpath:
            raise ValueError("give a selector or an xpath, not both")
        if self.attribute and not (self.selector or self.xpath):
            raise ValueError("an attribute needs a selector or an xpath")
        if self.type not in ("string", self.kind):
            raise ValueError(f"{self.post_process} does not give a {self.type}")
        return self


class Schema(_Part):
    target: Target = pydantic.Field(default_factory=Target)
    items: Selector | None = None
    fields: dict[str, Field] = pydantic.Field(default_factory=dict, max_length=MOST_FIELDS)

    @field_validator("fields", mode="before")
    @classmethod
    def _expand(cls, given: Any) -> Any:
        """`title: h1` is short for `title: {selector: h1}`."""
        if not isinstance(given, dict):
            return given
        return {name: {"selector": v} if isinstance(v, str) else v for name, v in given.items()}

    @model_validator(mode="after")
    def _asks_for_something(self) -> Schema:
        if not self.fields and (self.items or not self.target.url):
            raise ValueError("it names no fields")
        return self


def read_schema(path: Path) -> Schema:
    try:
        with path.open("rb") as file:
            content = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    return parse_schema(content, str(path))


def parse_schema(given: bytes | str | dict[str, Any], origin: str) -> Schema:
    """A schema from YAML or JSON, or from what that holds. The map of fields alone will do."""
    try:
        found = given if isinstance(given, dict) else _load(given)
        if not isinstance(found, dict):
            raise ValueError("it must be a mapping with the key `fields`")
        return Schema.model_validate({"fields": found} if _is_bare(found) else found)
    except ValidationError as error:
        why = name_faults(error)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        why = f"{error.problem} on line {mark.line + 1 if mark else 1} (quote selectors in YAML)"
    except (yaml.YAMLError, UnicodeError):
        why = "it is not UTF-8 text"
    except RecursionError:
        why = "it is nested too deeply"
    except ValueError as error:
        why = str(error)
    if isinstance(given, bytes) and re.search(b"(?m)(:|^ *)\xc2\xa0", given):
        why += "; it has no-break spaces where plain ones belong"
    raise Failure(f"Cannot use {origin}: {why}. Correct it and try again.")


def name_faults(error: ValidationError) -> str:
    """Every fault on one line, each after the path of its key."""
    faults = []
    for fault in error.errors()[:20]:
        says = fault["msg"].removeprefix("Value error, ")
        says = {"extra_forbidden": "unknown key", "model_type": "it must be a mapping"}.get(
            fault["type"], says[:1].lower() + says[1:]
        )
        where = ".".join(map(str, fault["loc"]))[:120]
        faults.append(f"{where}: {says}" if where else says)
    return "; ".join(faults)


def _is_bare(found: dict[str, Any]) -> bool:
    """Whether this is the map of fields alone. One of them may be named `items`."""

    def is_field(name: str, value: Any) -> bool:
        if not isinstance(value, dict):
            return name not in Schema.model_fields
        if any(isinstance(part, dict) for part in value.values()):
            return False
        return name not in Schema.model_fields or not _LOCATORS.isdisjoint(value)

    return all(is_field(str(key).strip().lower(), value) for key, value in found.items())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).most_common(1):
        if count > 1:
            raise ValueError(f"the key {key[:80]} is given twice")
    return dict(pairs)


class _Loader(yaml.SafeLoader):
    """Leaves plain values as text, so that a field named `no` or `2026` keeps its name."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [rule for rule in rules if rule[0].endswith((":null", ":merge"))]
        for first, rules in yaml.SafeLoader.yaml_implicit_resolvers.items()
        if first
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        _without_repeats([(key.value, 0) for key, _ in node.value if isinstance(key.value, str)])
        return super().construct_mapping(node, deep)


def _load(content: bytes | str) -> Any:
    if len(content) > FILE_BYTES:
        raise ValueError(f"it is larger than {FILE_BYTES:,} bytes")
    try:  # YAML would refuse JSON that is indented with tabs.
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError:
        return yaml.load(content, _Loader)
