"""Follow `$ref` within a spec and into the files that it names."""

from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from web_to_skill.convert.openapi.data import Node, load
from web_to_skill.convert.yaml_data import MAX_DEPTH, too_deep
from web_to_skill.runtime.errors import PageError

MAX_HOPS = 50  # References that lead only to further references.

_PROSE_FILES = (".md", ".markdown", ".txt")
_NAMED_IN = ("schemas", "definitions", "$defs", "parameters", "examples", "responses", "headers")


class Parsed(NamedTuple):
    """One file of a spec, as it is handed from one process to the next without a second parse."""

    data: Any
    length: int  # Of its text.
    named_files: list[str]


def is_prose_file(url: str) -> bool:
    return url.lower().endswith(_PROSE_FILES)


class References:
    """The files of one spec, each parsed when a reference first leads to it."""

    def __init__(self, root: Any, url: str, others: Mapping[str, str | Parsed]) -> None:
        self._others = others
        self._places: dict[str, Any] = {}  # By address: files, and what has an `$id` or `$anchor`.
        self._file_of: dict[int, str] = {}  # For each node with a `$ref`, by its identity.
        self._faults: dict[str, str] = {}
        self._targets: dict[tuple[str, str], Any] = {}
        self._names: dict[int, str] = {}
        self._named_files: dict[str, None] = {}
        self._add(url.partition("#")[0], root)

    def other_files(self) -> list[str]:
        return [address for address in self._named_files if address not in self._places]

    def name(self, node: Any) -> str:
        """Return the name that references give a node, such as `Pet`, or "" if it has none."""
        return self._names.get(id(node), "")

    def target(self, node: Any) -> Any:
        """Return what the node's `$ref` names, or None if it has none or it leads nowhere."""
        if (file := self._file_of.get(id(node))) is None:
            return None
        if (key := (file, node["$ref"])) not in self._targets:
            self._targets[key] = self._find(*key)
        return self._targets[key]

    def followed(self, node: Any) -> Any:
        """Return the node that a bare reference stands for. Return any other node as it is."""
        end = node
        for _ in range(MAX_HOPS):
            if not is_reference(end) or len(end) > 1 or (target := self.target(end)) is None:
                return end
            end = target
        return node

    def resolved(self, node: Any) -> Any:
        """Follow a `$ref`, and lay the fields beside it over its target's.

        The result still has a `$ref` only if that could not be resolved.
        """
        end = self.followed(node)
        beside: Node = {}
        for _ in range(MAX_HOPS):
            if not is_reference(end) or (target := self.target(end)) is None:
                return end | beside if beside and isinstance(end, dict) else end
            beside = {key: value for key, value in end.items() if key != "$ref"} | beside
            end = target
        return node

    def fault(self, node: Node) -> str:
        """Return why a node's reference could not be resolved."""
        file = _file_address(self._file_of.get(id(node), ""), node["$ref"])
        if file in self._places:
            return "it leads nowhere" if self.target(node) is None else "it leads round in a circle"
        return self._faults.get(file, "its file was not read")

    def _add(self, url: str, document: Any) -> None:
        self._places[url] = document
        if isinstance(document, dict) and isinstance(own := document.get("$self"), str):
            self._places.setdefault(_file_address(url, own) or url, document)
        for node in mappings(document):
            if is_reference(node):
                self._file_of[id(node)] = url
                if address := _file_address(url, node["$ref"]):
                    self._named_files[address] = None
            if isinstance(own := node.get("$id"), str):
                self._places.setdefault(_file_address(url, own) or url, node)
            if isinstance(anchor := node.get("$anchor"), str):
                self._places.setdefault(f"{url}#{anchor}", node)

    def _find(self, origin: str, reference: str) -> Any:
        file, pointer = _file_address(origin, reference), unquote(reference.partition("#")[2])
        if file not in self._places and file in self._others and file not in self._faults:
            try:
                if isinstance(other := self._others[file], Parsed):
                    self._add(file, other.data)
                else:
                    self._add(file, other if is_prose_file(file) else load(other))
            except PageError as error:
                self._faults[file] = error.detail
        if pointer and not pointer.startswith("/"):
            node, steps = self._places.get(f"{file}#{pointer}"), [pointer]
        else:
            steps = [s.replace("~1", "/").replace("~0", "~") for s in pointer.split("/")[1:]]
            node = _descend(self._places.get(file), [] if steps == [""] else steps)
        if isinstance(node, dict) and (len(steps) < 2 or steps[-2] in _NAMED_IN):
            name = steps[-1] if steps else PurePosixPath(unquote(urlsplit(file).path)).stem
            self._names.setdefault(id(node), name[:200])
        return node


def is_reference(node: Any) -> bool:
    return isinstance(node, dict) and isinstance(node.get("$ref"), str)


def _file_address(origin: str, reference: str) -> str:
    """Return the file that a reference names, or "". A site's spec cannot name a local one."""
    if not (path := reference.partition("#")[0].strip()):
        return origin
    try:
        address = urljoin(origin, path.replace(" ", "%20"))
        parts = urlsplit(address)
    except ValueError:
        return ""
    is_local = parts.scheme == "file" and origin.startswith("file:") and not parts.netloc
    return address if parts.scheme in ("http", "https") or is_local else ""


def _descend(node: Any, steps: list[str]) -> Any:
    for step in steps:
        if isinstance(node, list) and step.isdecimal() and len(step) < 9 and int(step) < len(node):
            node = node[int(step)]
        else:
            node = node.get(step) if isinstance(node, dict) else None
    return node


def mappings(document: Any) -> Iterator[Node]:
    """Yield each mapping once, in the order in which they are written."""
    waiting, seen = [(document, 0)], set()
    while waiting:
        node, depth = waiting.pop()
        if not isinstance(node, dict | list) or id(node) in seen:
            continue
        if depth > MAX_DEPTH:
            raise too_deep()
        seen.add(id(node))
        if isinstance(node, dict):
            yield node
        children = node.values() if isinstance(node, dict) else node
        waiting += [(child, depth + 1) for child in reversed(children)]
