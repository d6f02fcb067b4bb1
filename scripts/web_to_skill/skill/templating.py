"""Filling in our templates, so that a site's or a user's text stays text."""

import base64
import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from web_to_skill.model.invisible import only_visible

_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufeff\ufffe\uffff]+")
# Beside Markdown's own: some hosts run !`command`, fill in $ARGUMENTS and attach @file.
_ACTIVE = re.compile(r"[\\*\[\]<>|]|(?<!\w)[_@]|^[#+=~-]")


def _one_line(text: str) -> str:
    return _BLANKS.sub(" ", only_visible(text)).strip()


def _prose(text: str) -> str:
    """Return text for one line of Markdown, in which nothing acts as markup or as a command."""
    plain = re.sub(r"\$(?=ARGUMENTS|\{|\d)", "＄", _one_line(text).replace("`", "'"))
    return _ACTIVE.sub(r"\\\g<0>", plain)


def _address(url: str) -> str:
    return "<" + re.sub(r"[`$<> ]", lambda found: f"%{ord(found[0]):02X}", url) + ">"


def _yaml(text: str) -> str:
    """Return a YAML string that every host takes. Some stop at ---, and some refuse < and >."""
    safe = re.sub("-{3,}", "—", _one_line(text)).translate(str.maketrans("<>`", "‹›'"))
    return json.dumps(safe, ensure_ascii=False)


def _script_hash(script: str) -> str:
    """Return the digest by which a page's Content-Security-Policy allows its one script."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def render(template: str, **values: Any) -> str:
    """Fill in the file `templates/<template>.j2`."""
    return _environment().get_template(f"{template}.j2").render(values)


@cache
def _environment() -> Environment:
    """Return the one environment, which compiles each template only once."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=select_autoescape(["html.j2"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"prose": _prose, "address": _address, "yaml": _yaml}
    environment.filters["script_hash"] = _script_hash
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment
