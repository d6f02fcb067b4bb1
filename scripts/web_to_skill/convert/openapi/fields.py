"""A schema as a flat list of fields.

Each line gives the field's whole path and the variant that it belongs to, because a search may
return any few lines of a long list.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from web_to_skill.convert.markup import bullets, code, without_tags
from web_to_skill.convert.openapi import keys
from web_to_skill.convert.openapi.constraints import constraints, flags
from web_to_skill.convert.openapi.data import Node, as_dict, as_list, as_text, literal
from web_to_skill.convert.openapi.examples import examples
from web_to_skill.convert.openapi.merging import Merged, merge
from web_to_skill.convert.openapi.spec import Spec

MAX_LEVELS = 8  # What lies deeper goes on in a section of its own.

_PREVIEW_CHARS = 400
_STOPS = (".", "!", "?", "。", ";", ",", "！")
_CONDITIONS = {
    "not": "must not match",
    "if": "if",
    "then": "then",
    "else": "otherwise",
    "contains": "at least one item",
    "additionalItems": "each further item",
    "unevaluatedItems": "each further item",
    "propertyNames": "each field's name",
    "unevaluatedProperties": "each further field",
    "contentSchema": "once decoded",
}
_NESTED = {*_CONDITIONS, "additionalProperties", "patternProperties", "prefixItems", "items"}
_NESTED |= {"dependentSchemas"}


@dataclass(frozen=True)
class _Place:
    """Where a value stands in a body."""

    path: str = ""
    variants: tuple[str, ...] = ()
    level: int = 0

    def below(self, step: str) -> "_Place":
        joint = "." if self.path and not step.startswith("[") else ""
        return _Place(f"{self.path}{joint}{step}", self.variants, self.level + 1)


class Fields:
    """Writes the schemas of one spec."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._outlines: dict[int, Merged] = {}

    def body(self, schemas: list[Any], own: Node | None = None) -> str:
        """Write a whole body or a shared schema: what it is, and then its fields."""
        layers = self._layers(merge(self._spec, schemas, own=own))
        facts = ", ".join(filter(None, [self._type(layers, _Place()), *flags(layers[0].keywords)]))
        html = f"<p>Type: {facts}.</p>" if facts not in ("", "object") else ""
        html += "".join(map(self._preview, layers[-1].linked))
        fields = bullets(list(self._children(layers, _Place())))
        # A whole body's example reads best after the fields.
        return html + self._details(layers) + fields + self._examples(layers)

    def lines(self, name: str, schemas: list[Any], facts: Sequence[str]) -> list[str]:
        """Write the list items for a parameter or a header, and for any fields that it has."""
        return list(self._lines(schemas, _Place(name), facts))

    def _lines(
        self, schemas: list[Any], place: _Place, facts: Sequence[str] = (), role: str = ""
    ) -> Iterator[str]:
        merged = merge(self._spec, schemas)
        if place.level > MAX_LEVELS and _has_parts(merged):
            nodes = map(self._spec.references.followed, schemas)
            merged = Merged(linked=[node for node in nodes if isinstance(node, dict)])
        layers = self._layers(merged)
        if merged.keywords.get("required") is True and "required" not in facts:
            facts = [*facts, "required"]
        all_facts = [self._type(layers, place), *facts, *flags(merged.keywords)]
        if outer := place.variants[: -1 if role else None]:
            all_facts.append(f"in {escape(' / '.join(outer))}")
        head = f"{code(place.path) if place.path else ''} {role}".strip()
        if any(all_facts):
            head += f" ({', '.join(filter(None, all_facts))})"
        details = self._details(layers) + self._examples(layers)
        # The paragraphs at its start join the line, which keeps the list compact.
        if details.startswith("<p>"):
            text, _, rest = details[3:].partition("</p>")
            while rest.startswith("<p>") and not text.endswith(":"):
                more, _, rest = rest[3:].partition("</p>")
                is_ended = text.endswith("</code>") or without_tags(text[-200:]).endswith(_STOPS)
                text += f" {more}" if is_ended else f". {more}"
            line = f"<p>{head}: {text}</p>{rest}"
        else:
            line = f"<p>{head}</p>{details}"
        self._spec.spend(len(line))
        yield line
        yield from self._children(layers, place)

    def _layers(self, merged: Merged) -> list[Merged]:
        """Return a schema with the items of its arrays, which are described together."""
        is_array = merged.items and not merged.properties and not merged.choices
        return [merged, merge(self._spec, merged.items)] if is_array else [merged]

    def _type(self, layers: list[Merged], place: _Place) -> str:
        words: list[str] = []
        for merged in layers:
            outlines = [self._outline(node) for node in merged.linked]
            kinds = next(filter(None, (part.types for part in (merged, *outlines))), [])
            text = escape(" or ".join(kinds))
            if form := as_text(merged.keywords.get("format")):
                text += f" as {escape(form)}"
            if merged.name and (merged.properties or merged.choices):
                text += f" {escape(merged.name)}"
            fallback = f"{self._spec.section} {place.path}".strip()
            if links := [self._spec.link_to(node, "Schema", fallback) for node in merged.linked]:
                text += f"{' with all of' if merged.properties else ''} {' and '.join(links)}"
            for choice, options in merged.choices:
                if plain := self._plain_types(options):
                    text = " or ".join(dict.fromkeys(plain))
                else:
                    text += f"{',' if text else ''} {choice} {len(options)} variants"
            words.append(text.strip() or ("any" if words else ""))
        return " of ".join(words)

    def _details(self, layers: list[Merged]) -> str:
        html: list[str] = []
        for merged in layers:
            html += map(self._spec.unresolved, merged.broken)
            html += map(self._spec.prose, merged.descriptions)
            if not merged.descriptions and not _has_parts(merged):
                html.append(self._spec.prose(_own_title(merged)))
            sentences = constraints(merged.keywords)
            if others := [name for name in merged.required if name not in merged.properties]:
                sentences.append(f"Requires {', '.join(map(code, others))}.")
            if sentences:
                each = "Each item: " if merged is not layers[0] else ""
                html.append(f"<p>{each}{' '.join(sentences)}</p>")
            html.append(self._spec.further_reading(merged.keywords))
            html.append(self._spec.unknown_keys(merged.keywords, keys.SCHEMA))
        return "".join(dict.fromkeys(html))

    def _examples(self, layers: list[Merged]) -> str:
        return "".join(examples(self._spec, merged.keywords) for merged in layers)

    def _children(self, layers: list[Merged], place: _Place) -> Iterator[str]:
        merged, keywords = layers[-1], layers[-1].keywords
        if len(layers) > 1:
            place = replace(place, path=f"{place.path}[]")
        for name, schemas in merged.properties.items():
            facts = ["required"] if name in merged.required else []
            yield from self._lines(schemas, place.below(name), facts)
        if as_dict(others := keywords.get("additionalProperties")):
            yield from self._lines([others], place.below("{any name}"))
        for pattern, schema in as_dict(keywords.get("patternProperties")).items():
            yield from self._lines([schema], place.below(f"{{{pattern}}}"))
        in_order = keywords.get("prefixItems") or keywords.get("items")
        for index, schema in enumerate(in_order if isinstance(in_order, list) else ()):
            yield from self._lines([schema], place.below(f"[{index}]"))
        if merged.items:
            yield from self._lines(merged.items, place.below("[]"))
        for role, schema in self._variants(merged):
            inner = _Place(place.path, (*place.variants, role), place.level + 1)
            yield from self._lines([schema], inner, role=escape(role))

    def _variants(self, merged: Merged) -> Iterator[tuple[str, Any]]:
        for _, options in merged.choices:
            for number, option in enumerate([] if self._plain_types(options) else options, 1):
                yield f"variant {self._variant_name(option) or number}", option
        for key, words in _CONDITIONS.items():
            if as_dict(merged.keywords.get(key)):
                yield words, merged.keywords[key]
        for name, schema in as_dict(merged.keywords.get("dependentSchemas")).items():
            yield f"if {name[:80]} is given", schema

    def _plain_types(self, options: list[Any]) -> list[str]:
        """Return the variants' types, if they state nothing else and so need no own lines."""
        nodes = [as_dict(option) for option in options]
        is_plain = all(node.keys() == {"type"} and as_text(node["type"]) for node in nodes)
        return [escape(as_text(node["type"])) for node in nodes] if is_plain else []

    def _variant_name(self, option: Any) -> str:
        """Return a variant's name, its title, or the field with one value that marks it."""
        node = as_dict(self._spec.references.followed(option))
        names = [self._spec.references.name(node), as_text(node.get("title"))]
        for name, schema in as_dict(node.get("properties")).items():
            if len(only := as_list(as_dict(schema).get("const", as_dict(schema).get("enum")))) == 1:
                names.append(f"{name}={literal(only[0])}")
        return next(filter(None, names), "")[:80]

    def _outline(self, node: Node) -> Merged:
        if id(node) not in self._outlines:
            self._outlines[id(node)] = merge(self._spec, [node], own=node)
        return self._outlines[id(node)]

    def _preview(self, node: Node) -> str:
        """Name the first fields of a linked schema, so that an operation is of use without it."""
        outline = self._outline(node)
        names: list[str] = []
        size = 0
        for name in sorted(outline.properties, key=lambda name: name not in outline.required):
            if (size := size + len(name) + 4) > _PREVIEW_CHARS:
                names.append(f"and {len(outline.properties) - len(names)} more")
                break
            names.append(code(name))
        self._spec.spend(len(outline.properties))
        count = sum(name in outline.required for name in outline.properties)
        groups = {"Required fields": names[:count], "Optional fields": names[count:]}
        text = " ".join(f"{title}: {', '.join(group)}." for title, group in groups.items() if group)
        return f"<p>{text}</p>" if text else ""


def _has_parts(merged: Merged) -> bool:
    nested = (merged.keywords.get(key) for key in _NESTED)
    has_nested = any(isinstance(value, dict | list) for value in nested)
    return bool(merged.properties or merged.choices or has_nested)


def _own_title(merged: Merged) -> str:
    """Return a field's title, since some specs describe a field by that alone."""
    title = as_text(merged.keywords.get("title"))
    return title if " " in title or not title.isascii() else ""
