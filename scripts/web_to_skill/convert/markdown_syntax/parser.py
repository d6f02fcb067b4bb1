"""markdown-it, set up with the rules of this package."""

from collections.abc import Callable, Mapping
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt, rules_core
from markdown_it.rules_core import StateCore
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from web_to_skill.convert.front_matter import text_field
from web_to_skill.convert.markdown_syntax import containers, directives, inline, mdx, table
from web_to_skill.convert.markdown_syntax.components import Components, is_callout
from web_to_skill.convert.markdown_syntax.home_page import home_page_html
from web_to_skill.convert.markdown_syntax.quoted_shortcodes import quoted_shortcode, unquote_in_code
from web_to_skill.convert.markdown_syntax.renderer import (
    Renderer,
    name_headings,
    nest_headings_in_releases,
    take_own_anchors,
)
from web_to_skill.convert.markdown_syntax.site_code import count_vue_expressions
from web_to_skill.convert.markdown_syntax.state import Document, Lines
from web_to_skill.convert.markdown_syntax.tags import shortcode_at
from web_to_skill.model.unread import UnreadParts
from web_to_skill.runtime.errors import PageError

MAX_NESTING = 100  # A list in a list takes two levels.

_ENDS_A_PARAGRAPH = ["paragraph", "reference", "blockquote", "list"]


def render(
    text: str,
    fields: Mapping[str, Any] | None = None,
    unread: UnreadParts | None = None,
    runs_vue: bool = False,
) -> str:
    """Return HTML that is not yet clean.

    `fields` is the front matter, which the text may quote. With `unread`, each include and each
    unknown component is counted there, and leaves a mark. With `runs_vue`, so is each expression
    that Vue would compute, but it stays as it is written.
    """
    constants = {
        f"{holder}.{name}": value
        for name in fields or ()
        if (value := text_field(fields or {}, name))
        for holder in ("frontMatter", "frontmatter", "$frontmatter")
    }
    document = Document(text, constants, unread)
    parser, environment = _parser(), _environment(document, depth=0)
    tokens = parser.parse(text, environment)
    if unread and runs_vue:
        count_vue_expressions(tokens, unread)
    body = str(parser.renderer.render(tokens, parser.options, environment))
    return home_page_html(fields or {}) + body


def _environment(document: Document, depth: int) -> dict[str, Any]:
    def render_title(text: str) -> str:
        if not text or depth > 1:
            return ""
        title = Document(text, document.constants)
        return str(_parser().renderInline(text, _environment(title, depth + 1)))

    return {"document": document, "components": Components(render_title, document)}


@cache
def _parser() -> MarkdownIt:
    # markdown-it drops what is nested past its own limit, so ours has to be reached first.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 10}, renderer_cls=Renderer)
    parser.enable("strikethrough")
    parser.use(footnote_plugin).use(tasklists_plugin).use(deflist_plugin)
    parser.disable(["footnote_inline", "html_inline"])  # The first would take `^[a-z]`.
    parser.add_render_rule("footnote_ref", Renderer.footnote_ref)
    parser.add_render_rule("footnote_anchor", lambda *_: "")

    parser.core.ruler.at("block", _parse_blocks)
    parser.core.ruler.push("unquote_shortcodes", lambda state: unquote_in_code(state.tokens))
    parser.core.ruler.push("name_headings", lambda state: name_headings(state.tokens))

    # Each rule, the one that it runs before, and the blocks that it may end.
    rules: list[tuple[Callable[..., bool], str, list[str]]] = [
        (_refuse_deep_nesting, "table", []),
        (_unread_directive, "table", _ENDS_A_PARAGRAPH),
        (mdx.evaluated_fence, "table", _ENDS_A_PARAGRAPH),
        (mdx.code_component, "table", _ENDS_A_PARAGRAPH),
        (mdx.tag_line, "table", _ENDS_A_PARAGRAPH),
        (containers.fenced, "table", _ENDS_A_PARAGRAPH),
        (containers.indented, "table", _ENDS_A_PARAGRAPH),
        (mdx.esm, "table", []),
        (table.table, "table", ["paragraph", "reference"]),
        (containers.contents_mark, "reference", []),
        (mdx.raw_html, "html_block", _ENDS_A_PARAGRAPH),
        (mdx.paragraph, "lheading", []),
    ]
    for rule, before, ended in rules:
        parser.block.ruler.before(before, f"own_{rule.__name__}", rule, {"alt": ended})
    parser.disable("html_block")
    parser.inline.ruler.before("link", "alert", inline.alert)
    for inline_rule in (
        quoted_shortcode,
        inline.tag,
        inline.unknown_shortcode,
        inline.expression,
        inline.formula,
    ):
        parser.inline.ruler.push(inline_rule.__name__, inline_rule)
    return parser


def _parse_blocks(state: StateCore) -> None:
    if state.inlineMode:
        rules_core.block(state)
        return
    lines = Lines(state.src, state.md, state.env, state.tokens)
    state.md.block.tokenize(lines, 0, lines.lineMax)
    take_own_anchors(state.tokens)
    nest_headings_in_releases(state.tokens)
    if lines.document.unread:
        directives.mark_includes_in_code(state.tokens, lines.document.unread)


def _unread_directive(state: Lines, line: int, end: int, silent: bool) -> bool:
    """Put a mark in place of a line that only the site's generator could fill."""
    unread, text = state.document.unread, state.text(line).rstrip()
    if not unread or state.is_code_block(line):
        return False
    is_computed = _is_computed_block(state, line, text)
    shortcode = shortcode_at(state.src, state.start(line))
    last = line + shortcode.count("\n")
    is_long = line < last < end and state.text(last).rstrip().endswith("}}")
    if is_long:  # Its last line may start with `>`, which would otherwise open a quotation.
        text = " ".join(state.src[state.start(line) : state.eMarks[last]].split())
    if not (
        kind := "unknown_markup" if is_computed or is_long else directives.directive_kind(text)
    ):
        return False
    if kind == "unknown_markup" and state.document.tags.read(state.src, state.start(line)):
        return False  # It is written as a component.
    if not silent:
        state.push_html(f"<p>{escape(unread.mark(kind, text))}</p>")
        state.line = (last if is_long else line) + 1
        while is_computed and state.line < end and state.sCount[state.line] > state.sCount[line]:
            state.line += 1  # Its options.
    return True


def _is_computed_block(state: Lines, line: int, text: str) -> bool:
    """Return whether a line such as `::: acme.Client` stands for text that a plug-in writes."""
    if not (found := directives.COMPUTED_BLOCK.fullmatch(text)):
        return False
    is_closed_later = state.document.last_container_end.get(":", 0) > state.start(line)
    return bool(found["dotted"]) or not (is_closed_later or is_callout(found["name"]))


def _refuse_deep_nesting(state: Lines, line: int, end: int, silent: bool) -> bool:
    if state.level > MAX_NESTING:
        raise PageError("too_large", f"its blocks are nested over {MAX_NESTING} deep")
    return False
