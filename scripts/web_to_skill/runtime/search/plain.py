"""Print an answer as plain text, which takes fewer characters than its JSON.

A line that begins with `§` is ours. A page's own line that begins so is indented.
"""

from __future__ import annotations

import re
from urllib.parse import unquote

from web_to_skill.runtime.errors import printable
from web_to_skill.runtime.search.listing import one_line
from web_to_skill.runtime.search.notices import CORRECTION, UNCONFIRMED, disarmed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LABELS = ("source", "published", "updated", "offer_ends")
_HEADINGS = 2  # The innermost ones say enough of where a passage is.


def to_plain_text(found: dict[str, Any]) -> str:
    """Return an answer as text: each result under its address, then the other fields."""
    parts, titled = [], set()
    for result in found["results"]:
        page = result["url"].partition("#")[0], result["title"]
        lines = disarmed(printable(result["passage"])).splitlines()
        passage = "\n".join(f" {line}" if line.startswith("§") else line for line in lines)
        parts.append(f"§ {_name(result, with_title=page not in titled)}\n{passage}\n")
        titled.add(page)
    parts += (f"§ also: {_pointer(each)}" for each in found.get("also", ()))
    parts += (f"§ {key}: {found[key]}" for key in ("age", "note") if key in found)
    parts += (
        f"§ nearest: {each['url']} {one_line(each['title'])}" for each in found.get("nearest", ())
    )
    if "respelt" in found:
        parts.append("§ respelt: " + " ".join(map("=".join, found["respelt"].items())))
    if "not_on_site" in found:
        parts.append("§ not_on_site: " + " ".join(found["not_on_site"]))
    return printable("\n".join(parts)) + "\n"


def _name(result: dict[str, Any], with_title: bool) -> str:
    """Return a result's address, where it is in the site, and the notes on its page."""
    headings = result["section"].split(" > ")[-_HEADINGS:]
    page = [result.get("place", "").rpartition(" > ")[2], result["title"]] if with_title else []
    path = " > ".join(dict.fromkeys(filter(None, page + headings)))
    words = [one_line(f"{result['url']} {path}{_labels(result)}")]
    if "machine_read" in result:
        words.append("[machine_read]")
    if "unconfirmed" in result:
        words.append(f"{UNCONFIRMED}]")
    if "correction" in result:
        words.insert(0, f"{CORRECTION}]")
    if "corrects" in result:
        words += ("corrects", *result["corrects"])
    return " ".join(words)


def _pointer(pointer: dict[str, str]) -> str:
    """Return the address of a further place, and its name unless the address spells that out."""
    in_address = set(_words(unquote(pointer["url"])))
    names = [name for name in pointer["section"].split(" > ") if not _words(name) <= in_address]
    return one_line(f"{pointer['url']} {' > '.join(names)}{_labels(pointer)}")


def _labels(entry: dict[str, Any]) -> str:
    return "".join(f" [{key}: {entry[key]}]" for key in _LABELS if key in entry)


def _words(text: str) -> set[str]:
    """Return a text's words, without numbers and without a last word that is cut short."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"[a-z]*…$", "", text.casefold())))
