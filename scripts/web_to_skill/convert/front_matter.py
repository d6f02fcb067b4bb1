"""The YAML or TOML fields at the top of a Markdown file."""

import re
import sys
from collections.abc import Mapping
from typing import Any

from web_to_skill.convert.yaml_data import load_yaml
from web_to_skill.runtime.errors import PageError

_BLOCK = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$\n?", re.S | re.M)
_FIELD = re.compile(r"^([A-Za-z_][\w-]*)[ \t]*[:=](.*)", re.M)


def front_matter(text: str) -> dict[str, Any]:
    """Return the fields, by their names in lower case.

    >>> front_matter("+++\\nSlug = 'setup'\\ndraft = true\\n+++\\nText")
    {'slug': 'setup', 'draft': True}
    """
    return split_front_matter(text)[0]


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Return the fields, and the Markdown after them."""
    text = text.lstrip("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    if not (block := _BLOCK.match(text)):
        return {}, text
    try:
        fields = _load_toml(block[2]) if block[1] == "+++" else load_yaml(block[2])
    except (PageError, ValueError, RecursionError):
        # A slip such as `title: Setup: Linux` must not publish a draft.
        fields = {name: value.strip(" \t\"'") for name, value in _FIELD.findall(block[2])} or ""
    if not isinstance(fields, dict) and (fields is not None or block[2].startswith("\n#")):
        return {}, text  # It is prose between two rules.
    return {name.lower(): value for name, value in (fields or {}).items()}, text[block.end() :]


def settings_fields(text: str) -> dict[str, Any]:
    """Return the fields of a whole TOML, YAML or JSON file, as `front_matter` does."""
    fence = "+++" if re.search(r"(?m)^\w+ *=|^\[+[\w.-]+\]+\s*$", text) else "---"
    return front_matter(f"{fence}\n{text.strip().removeprefix('---')}\n{fence}\n")


def text_field(fields: Mapping[str, Any], name: str) -> str:
    """Return a field that should be text, as `title: 404` is, or "" if it is anything else."""
    value = fields.get(name)
    is_text = isinstance(value, str | int | float) and not isinstance(value, bool)
    return str(value).strip() if is_text else ""


def is_draft(fields: Mapping[str, Any]) -> bool:
    """Return whether a generator would leave the file out of the published site."""
    # After a slip in the front matter, a value still has its comment.
    values = (str(fields.get(name)).partition("#")[0] for name in ("draft", "published"))
    draft, published = (value.strip().lower() for value in values)
    return draft in ("true", "yes", "on", "1") or published in ("false", "no", "off", "0")


def _load_toml(text: str) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    return tomllib.loads(text)
