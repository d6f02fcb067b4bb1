"""An OpenAPI spec as an article: an overview, the operations by tag, then what they share."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from web_to_skill.convert.converted import Converted
from web_to_skill.convert.markdown_syntax.amount import shown_characters
from web_to_skill.convert.markup import bullets, code, heading, link, without_tags
from web_to_skill.convert.openapi import access, anchors, keys
from web_to_skill.convert.openapi.data import (
    Node,
    as_dict,
    as_list,
    as_text,
    encodable,
    entries,
    load,
)
from web_to_skill.convert.openapi.examples import example
from web_to_skill.convert.openapi.fields import Fields
from web_to_skill.convert.openapi.internal import remove_internal_parts
from web_to_skill.convert.openapi.operations import Operation, OperationWriter, operations_of
from web_to_skill.convert.openapi.references import Parsed, References, is_prose_file, mappings
from web_to_skill.convert.openapi.spec import Shared, Spec
from web_to_skill.convert.yaml_data import too_deep
from web_to_skill.runtime.errors import PageError

MAX_CHARS = 30_000_000  # Of a spec and the files that it refers to, together.

_BLANK = "\ufeff \t\r\n"
_VERSION = r"""["']?(?:openapi["']?\s*:\s*["']?3|swagger["']?\s*:\s*["']?2)(?:\.\d|["'\s,])"""
_IN_JSON = re.compile(_VERSION.removeprefix("""["']?"""))
_IN_YAML = re.compile(f"^{_VERSION}", re.M)
_HAS_INFO = re.compile(r"""(?:info|paths)["']?\s*:""")
_OPENS_WITH_VERSION = re.compile(rf"\{{\s*{_VERSION}")
_HEADING = re.compile(r"<h([1-6])(?: [^>]*)?>(.*?)</h\1>", re.S)


def is_openapi(text: str) -> bool:
    """Return whether the text is meant as a spec. A damaged one is, so that its fault is named."""
    if not may_be_openapi(text):
        return False
    text = text.lstrip(_BLANK)
    if not text.startswith("{") or _OPENS_WITH_VERSION.match(text) or len(text) > MAX_CHARS:
        return True
    try:
        return is_spec(load(text))  # The version may belong to an object deep inside it.
    except PageError:
        return True


def may_be_openapi(text: str) -> bool:
    """Return whether the text has the words of a spec, without parsing it."""
    text = text.lstrip(_BLANK)
    if text.startswith("{"):
        return bool(_IN_JSON.search(text) and _HAS_INFO.search(text))
    # A fence at the margin shows Markdown that quotes a spec.
    return bool(_IN_YAML.search(text) and _HAS_INFO.search(text)) and "\n```" not in text


def no_spec() -> PageError:
    return PageError("not_page", "it is JSON or YAML, but no OpenAPI spec")


def parse_part(text: str, url: str) -> Parsed | None:
    """Parse a file that a spec refers to. Return None if it is prose, or cannot be parsed."""
    if is_prose_file(url) or len(text) > MAX_CHARS:
        return None
    try:
        return Parsed(data := load(text), len(text), References(data, url, {}).other_files())
    except PageError:
        return None


def read_if_whole(text: str, url: str, viewer: str = "") -> Converted | Parsed:
    """Convert a spec that is all in one file. Return any other parsed, with the files it names."""
    if not may_be_openapi(text):
        raise no_spec()
    root = _parse(text, len(text))
    references = References(root, url, {})
    if named := references.other_files():
        return Parsed(root, len(text), named)
    return _convert(Spec(root, url, references, len(text)), viewer)


def read_openapi(
    spec: str | Parsed, url: str, others: Mapping[str, str | Parsed], viewer: str = ""
) -> Converted:
    """Convert a spec. `others` holds the files that it refers to, by their addresses."""
    files = (spec, *others.values())
    length = sum(len(file) if isinstance(file, str) else file.length for file in files)
    root = _parse(spec, length)
    return _convert(Spec(root, url, References(root, url, others), length), viewer)


def _parse(spec: str | Parsed, length_with_others: int) -> Node:
    if length_with_others > MAX_CHARS:
        raise PageError("too_large", f"it is longer than the limit of {MAX_CHARS:,} characters")
    if not is_spec(root := load(spec) if isinstance(spec, str) else spec.data):
        raise no_spec()
    return as_dict(root)


def _convert(spec: Spec, viewer: str) -> Converted:
    remove_internal_parts(spec)
    info = spec.part(spec.root.get("info"))
    title = as_text(info.get("title")) or "API reference"
    try:
        html = "".join(map(encodable, _Article(spec, viewer).parts(title, info)))
    except RecursionError:  # Aliases can nest an example deeper than any one part of the text.
        raise too_deep() from None
    summary = as_text(info.get("summary"))
    return Converted(
        title=encodable(title),
        html=html,
        description=encodable(summary),
        unread=spec.unread.parts(),
        source_characters=_prose_characters(spec.root),
    )


def _prose_characters(root: Node) -> int:
    """Return the number of letters and digits in the descriptions under the spec's paths."""
    texts = {as_text(node.get("description")) for node in mappings(root.get("paths"))}
    return sum(map(shown_characters, texts))


def is_spec(root: Any) -> bool:
    """Return whether parsed data states the version of OpenAPI at its top."""
    return any(as_text(as_dict(root).get(key)) for key in ("openapi", "swagger"))


class _Article:
    """Puts the sections of one spec in order."""

    def __init__(self, spec: Spec, viewer: str) -> None:
        self._spec, self._viewer = spec, viewer
        self._fields = Fields(spec)
        self._paths = spec.part(spec.root.get("paths"))
        self._webhooks = spec.part(spec.root.get("webhooks") or spec.root.get("x-webhooks"))
        self._schemas = spec.component("schemas", "definitions")

    def parts(self, title: str, info: Node) -> Iterator[str]:
        spec = self._spec
        spec.sharing.count(
            [*self._paths.values(), *self._webhooks.values()], self._schemas.values()
        )
        yield heading(1, escape(title))
        yield from self._overview(info)
        yield access.authentication_section(spec)
        yield from self._operations()
        yield from self._shared_sections()
        if marks := spec.unmarked_references():
            yield heading(2, "Other parts that could not be read", spec.anchors.unique("unread"))
            yield marks

    def _overview(self, info: Node) -> Iterator[str]:
        spec = self._spec
        yield spec.unresolved(info) + spec.prose(info.get("summary"))
        facts = (
            [f"API version: {escape(as_text(info.get('version')))}"] if "version" in info else []
        )
        for key, words in (("contact", "Contact"), ("license", "Licence")):
            given = [
                as_text(as_dict(info.get(key)).get(part))
                for part in ("name", "identifier", "email", "url")
            ]
            facts += [f"{words}: {escape(', '.join(filter(None, given)))}"] if any(given) else []
        if terms := as_text(info.get("termsOfService")):
            facts.append(link(terms, "Terms of service"))
        opening, rest = self._introduction(info.get("description"), 2)
        yield from (opening, access.server_list(spec), bullets(facts))
        yield spec.unknown_keys(spec.root, keys.ROOT) + spec.unknown_keys(info, keys.INFO)
        yield from (spec.further_reading(spec.root), rest)

    def _introduction(self, description: Any, top: int) -> tuple[str, str]:
        """Split a description at its first heading, which is given the level `top`."""
        html = self._spec.markdown(description)
        highest = min((int(found[1]) for found in _HEADING.finditer(html)), default=1)
        parent: list[str] = []

        def lowered(found: re.Match[str]) -> str:
            depth, title = int(found[1]) - highest, without_tags(found[2])
            parent[:] = parent if depth else [title]
            wanted = anchors.introduction_anchor(
                self._viewer, [*parent, title] if depth else parent
            )
            # A tag's own headings are cited by the tag, as are those too deep for a viewer's menu.
            anchor = self._spec.anchors.unique(wanted) if top == 2 and depth < 2 else ""
            return heading(min(top + depth, 6), found[2], anchor)

        start = first.start() if (first := _HEADING.search(html)) else len(html)
        return html[:start], _HEADING.sub(lowered, html[start:])

    def _operations(self) -> Iterator[str]:
        spec, writer = self._spec, OperationWriter(self._spec, self._fields)
        listed = map(spec.part, as_list(spec.references.resolved(spec.root.get("tags"))))
        tags = {as_text(tag.get("name")): tag for tag in listed}
        groups: dict[str, list[Operation]] = {name: [] for name in tags}
        for operation in self._all_operations():
            groups.setdefault(next(iter(operation.tags), ""), []).append(operation)
        for name, operations in groups.items():
            tag = tags.get(name, {})
            about = "".join(self._introduction(tag.get("description"), 3))
            if about or operations:
                anchor = anchors.tag_anchor(self._viewer, name) or "operations"
                title = (
                    as_text(tag.get("x-displayName") or tag.get("summary")) or name or "Operations"
                )
                yield heading(2, escape(title), spec.anchors.unique(anchor))
                parent = as_text(tag.get("parent"))
                yield f"<p>Part of: {escape(parent)}.</p>" if parent else ""
                yield about + spec.further_reading(tag) + spec.unknown_keys(tag, keys.TAG)
            for operation in operations:
                anchor = anchors.operation_anchor(
                    self._viewer,
                    tag=name,
                    method=operation.method,
                    path=operation.path,
                    operation_id=as_text(operation.node.get("operationId")),
                    is_webhook=operation.is_webhook,
                )
                yield writer.section(operation, 3, spec.anchors.unique(anchor))
        notes = [spec.unresolved(self._paths), spec.unresolved(self._webhooks)]
        for path, item in entries(self._paths) + entries(self._webhooks):
            item = spec.part(item)
            if path != "$ref" and (
                note := spec.unresolved(item) + spec.unknown_keys(item, keys.PATH_ITEM)
            ):
                notes.append(f"<p>{code(path)}:</p>{note}")
        if any(notes):
            yield heading(2, "Paths that could not be read", spec.anchors.unique("unread-paths"))
            yield from notes

    def _all_operations(self) -> Iterator[Operation]:
        for path, item in entries(self._paths):
            yield from operations_of(self._spec, path, item, is_webhook=False)
        for name, item in entries(self._webhooks):
            yield from operations_of(self._spec, name, item, is_webhook=True)

    def _shared_sections(self) -> Iterator[str]:
        """Write what the operations link to, and then the schemas that none of them uses."""
        spec, written = self._spec, self._write_queued()
        for name, value in self._schemas.items():
            node = spec.references.followed(value)
            if isinstance(node, dict) and id(node) not in spec.described:
                spec.share(node, "Schema", name)
                written += self._write_queued()
        if written:
            yield heading(2, "Schemas and examples", spec.anchors.unique("schemas"))
        for shared, html in written:
            yield heading(3, escape(f"{shared.kind} {shared.name}"), shared.anchor)
            yield f"<p>Used by: {escape(', '.join(shared.users))}.</p>" if shared.users else ""
            yield html

    def _write_queued(self) -> list[tuple[Shared, str]]:
        spec, written = self._spec, []
        while spec.unwritten:
            shared = spec.unwritten.popleft()
            spec.section = shared.name
            if shared.kind == "Example":
                html = example(spec, shared.node)
            elif shared.kind == "Description":
                html = spec.prose(shared.node.get("description"))
            else:
                html = self._fields.body([shared.node], own=shared.node)
            spec.spend(len(html))
            written.append((shared, html))
        return written
