"""Tags in Markdown: HTML, JSX, and the `{% tag %}` and `{{< tag >}}` of template languages."""

import re
from dataclasses import dataclass, field
from html import unescape

from markdown_it.common.html_blocks import block_names

from web_to_skill.convert.html.dom import word_set
from web_to_skill.convert.markdown_syntax.javascript import Scanner, string_value

EVALUATED_FENCE = "mdx-code-block"

_VOID = word_set("area br col embed hr img input link meta source track wbr")
_END_IMPLIED = word_set("a dd dt li option p tbody td tfoot th thead tr")
_HTML = frozenset(block_names) | _VOID
_HTML |= word_set(
    "a abbr audio b big button cite code del em font i ins kbd label mark math object picture pre q"
    " s samp script select small span strike strong style sub sup svg template textarea tt u var"
    " video"
)
TAKES_ALL_AFTER_IT = word_set(
    "iframe noframes object script select style svg template textarea title"
)
_SELF_CONTAINED = word_set("embed file openapi-operation")

_NAME = r"[A-Za-z][\w-]*(?:\.[A-Za-z]\w*)*"
_START = re.compile(rf"<(/?)({_NAME}(?=[\s/>])|(?=>))")
_ATTRIBUTE = re.compile(
    r"""\s*(?:(/?)>|(?=\{)|([\w:@#.$-]+)"""
    r"""(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(?=(\{))|((?:[^\s"'<>`/]|/(?!>))+)))?)"""
)
_FOLDERS = r"(?:/[a-z][\w-]*)*"  # Hugo names a shortcode by its path, as in `theme/card`.
_TEMPLATE = re.compile(
    rf"\{{(?:%-?|\{{[<%]) *(/|end)?([a-z][\w-]*{_FOLDERS})"
    r"((?:[^\n]|\n(?![ \t]*(?:\n|\{[{%]))){0,2000}?)(/?)(?:-?%\}\}?|>\}\})"
)
_TEMPLATE_ATTRIBUTE = re.compile(r"""(?:([\w-]+)=)?(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_CLOSER = re.compile(rf"(?:</|\{{(?:%-?|\{{[<%]) *(?:/|end))({_NAME}{_FOLDERS})")
FENCE_LINE = re.compile(r"^[ \t>]*(?:[-*+] +|\d+[.)] +)?(`{3,}|~{3,})([^`\n]*)$", re.M)
_SPAN = re.compile(r"`[^`\n]+`")
_MOST_ATTRIBUTES = 100


@dataclass(frozen=True, kw_only=True)
class Tag:
    """An opening or closing tag; one that closes itself is both."""

    name: str
    opens: bool = True
    closes: bool = False
    is_html: bool = False
    attributes: dict[str, str] = field(default_factory=dict)  # Names are in lower case.
    expressions: dict[str, str] = field(default_factory=dict)  # Attributes that are code.
    end: int = 0


class TagReader:
    """Reads the tags of one document. What nothing closes, as in `List<String>`, is only text."""

    def __init__(self, document: str) -> None:
        self.scanner = Scanner()
        self._closed = set(_CLOSER.findall(_SPAN.sub("", _without_fenced_code(document))))

    def read(self, text: str, start: int) -> Tag | None:
        if found := _START.match(text, start):
            return self._element(text, found)
        if found := _TEMPLATE.match(text, start):
            return self._template(found)
        return None

    def is_sloppy_html(self, text: str, start: int) -> bool:
        """Return whether a tag that `read` refused is still one that a browser would accept."""
        found = _START.match(text, start)
        return bool(found and found[2].lower() in _HTML - TAKES_ALL_AFTER_IT)

    def _element(self, text: str, start: re.Match[str]) -> Tag | None:
        name, at = start[2], start.end()
        attributes: dict[str, str] = {}
        expressions: dict[str, str] = {}
        for _ in range(_MOST_ATTRIBUTES):
            if not (found := _ATTRIBUTE.match(text, at)):
                return None
            key, at = (found[2] or "").lower(), found.end()
            if found[1] is not None:
                break
            if key and not found[5]:
                attributes[key] = unescape(found[3] or found[4] or found[6] or "")
                continue
            if not (at := self.scanner.expression_end(text, at)):
                return None
            source = text[found.end() + 1 : at - 1].strip()
            value = string_value(source)
            if value is None and not re.fullmatch(r"true|false|-?[\d.]+", source):
                expressions[key] = source
            else:
                attributes[key] = source if value is None else value
        else:
            return None
        is_html = name in _HTML or (name.isupper() and name.lower() in _HTML)
        closes = bool(start[1] or found[1]) or (is_html and name.lower() in _VOID)
        is_closed = name in self._closed or (is_html and name.lower() in self._closed)
        if not (closes or is_closed or name in _END_IMPLIED) or not name:
            return None
        return Tag(
            name=name.lower() if is_html else name,
            opens=not start[1],
            closes=closes,
            is_html=is_html,
            attributes=attributes,
            expressions=expressions,
            end=at,
        )

    def _template(self, found: re.Match[str]) -> Tag | None:
        name = found[2]
        is_alone = bool(found[4]) or name not in self._closed
        if is_alone and not found[4] and name not in _SELF_CONTAINED:
            return None
        attributes = {
            key.lower() or "title": "".join(values)
            for key, *values in reversed(_TEMPLATE_ATTRIBUTE.findall(found[3]))
        }
        if name in ("if", "for", "unless", "include"):  # Logic that only its generator can run.
            return None
        return Tag(
            name=name,
            opens=not found[1],
            closes=bool(found[1]) or is_alone,
            attributes=attributes,
            end=found.end(),
        )


def shortcode_at(text: str, start: int) -> str:
    """Return the Hugo shortcode that starts here, which may take several lines, or ""."""
    found = _TEMPLATE.match(text, start) if text.startswith("{{", start) else None
    return found[0] if found else ""


def _without_fenced_code(text: str) -> str:
    parts, done, start, marks = [], 0, 0, ""
    for fence in FENCE_LINE.finditer(text):
        if not marks:
            start, marks = fence.start(), fence[1]
            is_evaluated = fence[2].strip() == EVALUATED_FENCE
        elif fence[1].startswith(marks) and not fence[2].strip():
            parts.append(text[done : fence.end() if is_evaluated else start])
            done, marks = fence.end(), ""
    return "".join(parts) + text[done:]


def is_void(name: str) -> bool:
    return name in _VOID
