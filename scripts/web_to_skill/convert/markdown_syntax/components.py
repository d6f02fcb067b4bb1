"""What a reader sees of a component: a callout's kind, a tab's label, a field's name and type."""

import re
from collections.abc import Callable, Iterator
from html import escape
from textwrap import dedent

from web_to_skill.convert.html.dom import word_set
from web_to_skill.convert.markdown_syntax import javascript
from web_to_skill.convert.markdown_syntax.state import Document
from web_to_skill.convert.markdown_syntax.tags import Tag, is_void
from web_to_skill.convert.markup import code, code_block, heading, label, link, slug, without_tags
from web_to_skill.model.unread import shorten

_KINDS = word_set(
    "abstract attention bug caution check danger error example failure important info note"
    " question quote success tip warn warning"
)
_CALLOUTS = _KINDS - {"example"} | word_set("admonition alert aside banner callout hint notice")
_FIELDS = word_set("paramfield responsefield param property field")
_FIELD_PLACES = ("path", "query", "body", "header")
_TABS = word_set("tab tabitem")
_LINKS = word_set("link nuxtlink routerlink")
_ICONS = word_set("icon check cross")
_UNSEEN = word_set("head comment")
_PICTURES = word_set("image img themedimage figure")
_INLINE = _LINKS | _ICONS | _UNSEEN | _PICTURES | word_set("badge tooltip kbd inlinecode")
# Two words, a word in a script without spaces, or a sum of money.
_READS_AS_TEXT = re.compile(r"[^\W\d_],? [^\W_]|\d [^\W\d_]|[\u3040-\u9fff]|[$€£¥] ?\d|\d ?€")
# Attributes that set how a component looks or works, or that are written out elsewhere.
_SETTING = re.compile(
    r"class|style|colou?r|icon|default|aria|id$|"
    r"^(alt|allow|sandbox|rel|sizes|srcset|value|code|command|cmd|src|href|to|url|link)$"
)
_CLASS_NAMES = re.compile(r"(?=.*[a-z]-)[a-z\d :/_-]+")  # As in "row text-center".
_TITLES = ("title", "label", "heading", "summary", "header", "caption", "filename", "text")
_ADDRESSES = ("href", "to", "url", "link", "src")
_PATHS = ("file", "path")
# Decoration, spacing, and lists of the page's headings or of the site's other pages.
_SHOWS_NO_CONTENT = re.compile(
    r"(?i:icon|logo|spacer|divider|separator|doccardlist|^(br|hr|toc|tocinline|tableofcontents)$)"
)
_DEEPEST_ROW = 12
RELEASE_LEVEL = 2
_HTML_NAMES = {"classname": "class"}


def is_callout(name: str) -> bool:
    """Return whether it is the name of a block such as `warning` or `tip`."""
    return name.lower() in _CALLOUTS


class Components:
    """Writes the tags of one document, in their order, as plain HTML."""

    def __init__(self, inline: Callable[[str], str], document: Document) -> None:
        self._document = document
        self._inline = inline  # A title may hold Markdown.
        self._endings: dict[str, list[str]] = {}
        self._tab_labels: Iterator[str] = iter(())
        self._tab_values: dict[str, str] = {}
        self._step = 0

    def html(self, tag: Tag, following: Tag | None = None) -> str:
        """Return a tag's HTML. `following` is the next tag, if nothing stands between the two."""
        if tag.is_html:
            return _element(tag)
        endings = self._endings.setdefault(tag.name, [])
        if not tag.opens:
            return endings.pop() if endings else ""
        start, ending = self._component(tag)
        is_closed_at_once = following and following.name == tag.name and not following.opens
        if (tag.closes or is_closed_at_once) and not (start or ending):
            start = self._mark(tag)
        start += self._other_text(tag, start)
        if tag.closes:
            return start + ending
        endings.append(ending)
        return start

    def _other_text(self, tag: Tag, shown: str) -> str:
        """Return the attributes that read as text and are not in `shown`, each after its name."""
        if _name_of(tag) in _INLINE or _SHOWS_NO_CONTENT.search(tag.name):
            return ""
        seen = without_tags(shown).split()
        unseen = {
            key: html
            for key, value in tag.attributes.items()
            if not (_SETTING.search(key) or _CLASS_NAMES.fullmatch(value))
            if key == "name" or _READS_AS_TEXT.search(value)
            if not set(without_tags(html := self._inline(value)).split()).issubset(seen)
        }
        lines = (f"<p>{escape(key)}: {html}</p>" for key, html in unseen.items())
        # A name alone is mostly an id. On a shortcode round some text, it may be that text's term.
        is_term = tag.name.islower() and not (tag.closes or unseen.get("name", "").islower())
        return "".join(lines) if is_term or unseen.keys() - {"name"} else ""

    def _mark(self, tag: Tag) -> str:
        """Return the mark for a component that has neither children nor text that we can read."""
        unread = self._document.unread
        if not unread or _SHOWS_NO_CONTENT.search(tag.name):
            return ""
        imported = self._document.imported_files.get(tag.name, "")
        path = imported if imported.endswith((".md", ".mdx")) else _first(tag.attributes, _PATHS)
        if "." in path:
            return escape(unread.mark("unresolved_reference", shorten(path)))
        return escape(unread.mark("unknown_markup", f"the component {shorten(tag.name)}"))

    def _component(self, tag: Tag) -> tuple[str, str]:
        """Return the HTML that stands before a component's children, and after them."""
        name, given = _name_of(tag), tag.attributes
        title = self._inline(_first(given, _TITLES))
        address = _first(given, _ADDRESSES)
        if name in _UNSEEN:
            return "<div hidden>", "</div>"
        if name in _ICONS and tag.closes and not title:  # In a table, a tick is the answer.
            icon = given.get("icon") or given.get("name") or name
            return "✓" if "check" in icon else "✗" if icon in ("cross", "x", "xmark") else "", ""
        if name in _CALLOUTS:
            kind = _first(given, ("type", "style", "variant", "kind")) or name
            return f"<blockquote>{label(_callout_title(kind, title))}", "</blockquote>"
        if name in _FIELDS and (field := _field(given)):
            return f"<ul><li><p>{field}</p>", "</li></ul>"
        if name in _LINKS and address:
            return f'<a href="{escape(address)}">{title}', "</a>"
        if name in _PICTURES and tag.closes:
            return _element(Tag(name="img", attributes=given)) + label(title), ""
        if name == "snippet" and given.get("text"):
            return code_block(given["text"]), ""
        if is_release(tag):
            anchor = slug(given["label"].replace(".", "-"))
            return heading(RELEASE_LEVEL, title, anchor) + self._content(tag), ""
        if name == "badge":
            return f" ({title}", ")"
        if name == "tooltip":
            return "", f" ({self._inline(given['tip'])})" if given.get("tip") else ""
        if name in ("kbd", "inlinecode"):
            return "<code>", "</code>"
        title = self._in_series(name, tag, title)
        if address and tag.closes and not title:
            return link(address, escape(given.get("alt") or address)), ""
        if name == "contentref":  # Its child is the same link.
            return "", ""
        return label(link(address, title) if title else "") + self._content(tag), (
            f" {link(address, escape(address))}" if address and not title else ""
        )

    def _in_series(self, name: str, tag: Tag, title: str) -> str:
        """Return the title of a tab or step, which may follow from the component round it."""
        if name == "tabs":
            listed = tag.expressions.get("items") or tag.expressions.get("values", "")
            tabs = [tab for _, tab in javascript.records(listed)]
            self._tab_values = {tab.get("value", ""): tab.get("label", "") for tab in tabs}
            self._tab_labels = iter(
                [t.get("label", "") for t in tabs] or javascript.strings(listed)
            )
        elif name in _TABS:
            value, in_order = tag.attributes.get("value", ""), next(self._tab_labels, "")
            named = self._tab_values.get(value) if value else ""
            return title or escape(named or tag.attributes.get("name") or value or in_order)
        elif name == "steps":
            self._step = 0
        elif name == "step" and title:
            self._step += 1
            return title if title[0].isdigit() else f"{self._step}. {title}"
        elif name in ("file", "folder"):
            return title or escape(tag.attributes.get("name", ""))
        return title

    def _content(self, tag: Tag) -> str:
        """Text, code and tables that a component takes as attributes."""
        given = tag.attributes
        html = "".join(
            f"<p>{self._inline(given[key])}</p>"
            for key in ("children", "description", "subtitle")
            if given.get(key)
        )
        if given.get("method") and (path := _first(given, ("path", "endpoint"))):
            html += f"<p>{code(given['method'].upper() + ' ' + path)}</p>"
        html += code_block(dedent(given.get("code", "")), code_language(tag))
        for key in ("command", "cmd"):
            html += code_block(given.get(key, ""))
        for source in tag.expressions.values():
            rows = javascript.records(source)
            is_list = source.startswith("[") and _name_of(tag) != "tabs"
            has_text = any(row.keys() & {"description", "title"} for _, row in rows)
            if is_list or has_text or "table" in tag.name.lower():
                html += self._rows(rows)
        return html

    def _rows(self, rows: list[tuple[int, dict[str, str]]]) -> str:
        """Return a list of properties or cards, nested as their data is."""
        parts: list[str] = []
        depths: list[int] = []
        for depth, row in rows:
            while depths and depths[-1] > min(depth, _DEEPEST_ROW):
                parts.append("</ul>")
                depths.pop()
            if not depths or depths[-1] < min(depth, _DEEPEST_ROW):
                parts.append("<ul>")
                depths.append(min(depth, _DEEPEST_ROW))
            parts.append(f"<li>{self._row(row)}")
        return "".join(parts) + "</ul>" * len(depths)

    def _row(self, row: dict[str, str]) -> str:
        shown = (
            "name",
            "type",
            "default",
            "required",
            "deprecated",
            "description",
            "title",
            "href",
        )
        title = link(row.get("href", ""), escape(row.get("title", "")))
        others = [f"{escape(key)}: {escape(row[key])}" for key in row if key not in shown]
        parts = [title, _field(row) or escape(row.get("type", ""))]
        return " — ".join(filter(None, [*parts, self._inline(row.get("description", "")), *others]))


def is_release(tag: Tag) -> bool:
    """Return whether the tag opens one release of a changelog, as Mintlify writes it."""
    return tag.name == "Update" and bool(tag.attributes.get("label"))


def _name_of(tag: Tag) -> str:
    """Return a component's own name in lower case: "tab" for `Tabs.Tab`."""
    return re.split("[./]", tag.name)[-1].lower().replace("-", "")


def _first(given: dict[str, str], keys: tuple[str, ...]) -> str:
    return next(filter(None, map(given.get, keys)), "")


def code_language(tag: Tag) -> str:
    return tag.attributes.get("language") or tag.attributes.get("lang", "")


def _callout_title(kind: str, title: str) -> str:
    """Return a callout's title with its kind, which a site shows only by colour."""
    kind = "Warning" if kind == "warn" else kind.capitalize() if kind.lower() in _KINDS else "Note"
    if not title:
        return kind
    return title if kind == "Note" or kind.lower() in title.lower() else f"{kind}: {title}"


def _field(given: dict[str, str]) -> str:
    place = next((place for place in _FIELD_PLACES if given.get(place)), "")
    if not (name := given.get(place or "name")):
        return ""
    facts = [escape(given.get("type", "")), place]
    facts += [flag for flag in ("required", "deprecated") if given.get(flag, "false") != "false"]
    if given.get("default"):
        facts.append(f"default {code(given['default'])}")
    return code(name) + (f" ({', '.join(filter(None, facts))})" if any(facts) else "")


def _element(tag: Tag) -> str:
    """Write an HTML element. In JSX it may close itself, or have code as an attribute."""
    if not tag.opens:
        return f"</{tag.name}>"
    attributes = dict(tag.attributes)
    if re.search(r"display\W+none", tag.expressions.get("style", "")):
        attributes["hidden"] = ""
    for key in ("src", "href"):  # As in `src={require("./a.png").default}`.
        for address in javascript.strings(tag.expressions.get(key, ""))[:1]:
            attributes[key] = address
    written = "".join(f' {_HTML_NAMES.get(k, k)}="{escape(v)}"' for k, v in attributes.items())
    ending = f"</{tag.name}>" if tag.closes and not is_void(tag.name) else ""
    return f"<{tag.name}{written}>{ending}"
