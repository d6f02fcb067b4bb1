"""Make every code block `<pre><code class="language-x">` with its exact text."""

import re
from html import unescape
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex
from web_to_skill.convert.markup import language_name

_GUTTERS = dom.word_set(
    "gutter linenos lineno linenodiv linenum linenums linenumber linenumbers ln lnr lnt lntd no nos"
    " num nums number numbers numbering"
)
_LINE_NUMBER = re.compile(
    r"gutter|line[-_]?(no|num)|(^|[\s_-])(ln|lnt|lntd|lnr)($|[\s_-])|blob-num|pre-numbering", re.I
)
_CLEAN_BLOCK = re.compile(r"<pre><code[^>]*>([^<]*)")
_DEEPEST_TREE = 40
_ONLY_NUMBERS = re.compile(r"[\d\s.:|]*")
_NOT_CODE = (
    "button,svg,style,summary,[role=button],[role=tooltip],[hidden],.copybutton,.sr-only,a.tooltip,"
    "[style*='display:none'],[style*='display: none']"
)
LINE_CLASS = "code-line"
# Inside a rule of dashes, as under a printed table's head, it is part of no name, and may stay.
_ZERO_WIDTH = re.compile("(?<!--)[\u200b\u2060\ufeff]|[\u200b\u2060\ufeff](?![-+])")
_LINE_CLASSES = dom.word_set("line token-line code-line highlight-line cm-line")
_LINES = "div,p,li,tr,[data-line]," + ",".join(f".{name}" for name in sorted(_LINE_CLASSES))
_UNSELECTABLE = "[style*=select],[data-nosnippet],[aria-hidden=true],.select-none"
_NEEDS_WORK = f"br,pre pre,code+code,{_UNSELECTABLE},{_NOT_CODE},{_LINES}"
_LANGUAGE = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-source-|highlight-|src-|brush:\s*|sourceCode\s+"
    r"|highlight\s+(?=[a-z]+$))(?!sourceCode)([\w+#.-]+)"
)
_NO_LANGUAGE = dom.word_set(
    "default none text plain plaintext txt undefined nohighlight notranslate highlight auto en zh"
)
_BARE_LANGUAGE = dom.word_set(
    "bash c cpp csharp css go html java javascript js json mermaid php python ruby rust sh shell"
    " sql toml typescript xml yaml"
)


def normalise_code(root: LexborNode, elements: ElementIndex) -> None:
    _drop_line_numbers(root, elements)
    _adopt_other_blocks(elements)
    for pre in dom.select(root, "pre"):
        if _has_markup(pre) and pre.css_first(_NEEDS_WORK) is not None:
            _restore_lines(pre)
        language = _language(pre)
        for holder in [up for up in dom.ancestors(pre) if up.tag == "code"]:
            holder.unwrap()
        _drop_language_badge(pre, language)
        set_code(_outermost_wrapper(pre, root), pre.text(), language)


def _has_markup(pre: LexborNode) -> bool:
    """Return whether a block holds any element but a bare `span`. Most blocks hold none."""
    return any(part.tag != "span" or part.attributes for part in islice(pre.traverse(), 1, None))


def _outermost_wrapper(pre: LexborNode, root: LexborNode) -> LexborNode:
    """Highlighters wrap a block in layers that say nothing more."""
    node = pre
    while (parent := node.parent) is not None and parent.mem_id != root.mem_id:
        is_layer = parent.tag == "div" and "highlight" in dom.attribute(parent, "class")
        if not is_layer or dom.neighbour(node, after=False) or dom.neighbour(node, after=True):
            break
        node = parent
    return node


def set_code(node: LexborNode, text: str, language: str) -> None:
    """Replace `node` by a code block."""
    # Editors indent with no-break spaces, which no compiler takes.
    text = text.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
    text = (text if text.isascii() else _ZERO_WIDTH.sub("", text)).rstrip().lstrip("\n")
    if not text:
        node.decompose()
        return
    language = language_name(language)
    name = f"language-{language}" if language and language not in _NO_LANGUAGE else ""
    pre = dom.element(node, "pre")
    pre.insert_child(dom.element(node, "code", text, name), move=True)
    dom.replace(node, pre)


def restore_served_code(root: LexborNode, served_html: str) -> None:
    """Put back code blocks as they were served.

    Where a script changed only a block's white space, it was a highlighter's mistake.
    """
    served = set(map(unescape, _CLEAN_BLOCK.findall(served_html)))
    if by_content := {"".join(text.split()): text for text in sorted(served)}:
        for code in root.css("pre>code"):
            text = code.text()
            if text not in served and (before := by_content.get("".join(text.split()))):
                dom.remove_children(code)
                code.insert_child(before)


def join_lines(lines: list[LexborNode]) -> str:
    """Return the text of an editor's line elements, which pad empty lines with a zero-width
    space.
    """
    return "\n".join(line.text().replace("\u200b", "").rstrip("\n") for line in lines)


def _drop_line_numbers(root: LexborNode, elements: ElementIndex) -> None:
    tables = []
    for cell in elements.select("td:first-child:has(+ td:last-child pre)"):
        numbers, code = cell.text().split(), dom.neighbour(cell, after=True)
        lines = code.text().strip("\n").count("\n") + 1 if code is not None else 0
        # A table of numbered examples has one number a row. A gutter has one a line, in a `pre`.
        is_gutter = len(numbers) > 1 or cell.css_first("pre") is not None
        if (
            is_gutter
            and all(map(str.isdecimal, numbers))
            and abs(len(numbers) - lines) <= 1 + lines // 10
        ):
            tables += [up for up in islice(dom.ancestors(cell), 3) if up.tag == "table"]
            cell.decompose()
    for node in elements.nodes(_GUTTERS):
        if not _LINE_NUMBER.search(dom.attribute(node, "class")):
            continue
        if _ONLY_NUMBERS.fullmatch(node.text()) and _is_beside_code(node):
            if node.tag == "td":
                tables += [up for up in islice(dom.ancestors(node), 3) if up.tag == "table"]
            node.decompose()
    for table in tables:
        if table.parent is not None and table.mem_id != root.mem_id:
            _unwrap_code_table(table)


def _is_beside_code(node: LexborNode) -> bool:
    """Return whether the element stands beside code.

    A column of numbers in a table of data is content, whatever its class.
    """
    holder = node.parent
    is_line = node.tag == "code" or not _LINE_CLASSES.isdisjoint(dom.classes(node))
    if holder is None or is_line or (node.tag == "td" and not dom.neighbour(node, after=True)):
        return False
    if dom.is_inside(node, ("pre", "code"), levels=6):
        return node.tag != "table"
    if holder.tag == "tr":
        return holder.css_first("th") is None and holder.css_first("pre,[class*=code]") is not None
    sides = (dom.neighbour(node, after=False), dom.neighbour(node, after=True))
    has_code = any(s is not None and s.is_element_node and s.css_first("pre") for s in sides)
    return has_code and not _is_numbered_block(node)


def _is_numbered_block(node: LexborNode) -> bool:
    """Prism's `pre.line-numbers` is the code itself, which may well be only a number."""
    return node.css_first("pre>code") is not None and not node.text().lstrip().startswith("1\n")


def _unwrap_code_table(table: LexborNode) -> None:
    """Replace a table that only sets line numbers beside code by that code."""
    if dom.is_inside(table, ("pre",)):
        return
    rows = table.css("tr")
    if len(rows) == 1 and table.css_first("pre") is not None:
        for part in dom.select(table, "tbody,tr,td"):
            dom.rename(part, "div")
        dom.rename(table, "div")
    elif all(len(row.css("td")) == 1 for row in rows):
        lines = table.css("div.line") or table.css("td")
        set_code(table, join_lines(lines), _language(table))


def _adopt_other_blocks(elements: ElementIndex) -> None:
    """Find the code that is not in a `pre`."""
    for editor in elements.select(".cm-content,.CodeMirror-code,div.fragment"):
        if lines := editor.css(".cm-line,.CodeMirror-line,div.line"):
            for number in dom.select(editor, ".lineno"):
                number.decompose()
            set_code(editor, join_lines(lines), _language(editor))
    for tree in elements.select("code:has(> ul)"):
        if not dom.is_inside(tree, ("pre",)):
            text = _tree_text(tree, 0)
            set_code(tree, text, "json" if text[:1] in "{[" else "")
    for diagram in elements.select("div.mermaid:not(:has(svg))"):
        set_code(diagram, diagram.text(), "mermaid")
    for node in elements.select("xmp,listing,[style*=white-space],div>code:only-child"):
        style = dom.attribute(node, "style")
        if node.tag == "code":
            alone = dom.neighbour(node, after=False) is dom.neighbour(node, after=True) is None
            is_block = alone and "\n" in node.text().strip() and node.css_first("br") is None
        else:
            is_block = not style or (node.tag == "div" and _is_styled_as_code(style))
        if is_block and not dom.is_inside(node, ("pre",)):
            dom.wrap(node, dom.element(node, "pre"))


def _tree_text(node: LexborNode, depth: int) -> str:
    """Return the text of a JSON viewer, which draws each level as a list that can be folded."""
    parts = []
    for child in node.iter(include_text=True):
        if child.tag == "ul" and depth < _DEEPEST_TREE:
            items = (
                _tree_text(item, depth + 1).strip() for item in child.iter() if item.tag == "li"
            )
            parts += [*(f"\n{'  ' * (depth + 1)}{item}" for item in items), f"\n{'  ' * depth}"]
        elif child.is_element_node and child.css_first("ul") is not None and depth < _DEEPEST_TREE:
            parts.append(_tree_text(child, depth))
        elif child.tag != "button" and not child.is_comment_node:
            parts.append(child.text().replace("\n", " "))
    return "".join(parts)


def _is_styled_as_code(style: str) -> bool:
    return bool(re.search(r"white-space:\s*pre\s*(;|$)", style))


def _restore_lines(pre: LexborNode) -> None:
    """Write out the line ends that a highlighter left to the style sheet."""
    for node in dom.select(pre, _NOT_CODE):
        if node.tag != "span" or "role" not in node.attrs or not node.text().strip():
            node.decompose()
    for node in dom.select(pre, _UNSELECTABLE):
        if node.text().strip().isdigit():
            node.decompose()
    for line_break in pre.css("br"):
        line_break.replace_with("\n")
    lines = list(dom.select(pre, f"{_LINES},pre,pre>code"))
    _drop_counting_cells(lines)
    for line in reversed(lines):
        text = line.text()
        if line.parent is None or text.endswith("\n") or not _ends_a_line(line, text):
            continue
        if not _next_text(line, pre).startswith("\n"):
            line.insert_after("\n")


def _drop_counting_cells(lines: list[LexborNode]) -> None:
    """Remove first cells that only count the lines.

    Where class names are hashed, a gutter shows as a first cell that counts the lines.
    """
    cells = [
        cell
        for line in lines
        if (cell := line.first_child) is not None and cell.tag in ("div", "td", "span")
        if cell.next is not None and cell.next.tag in ("div", "td")
    ]
    if cells and all(cell.text().strip() == str(n) for n, cell in enumerate(cells, 1)):
        for cell in cells:
            cell.decompose()


def _ends_a_line(node: LexborNode, text: str) -> bool:
    if node.tag == "code":
        return node.next is not None and node.next.tag == "code"
    if node.tag == "div" and not text:  # An empty line, unless it only held a button or number.
        return not node.attrs or "line" in dom.attribute(node, "class").lower()
    return "token" not in dom.classes(node)


def _next_text(node: LexborNode, pre: LexborNode) -> str:
    """Return the text right after a line, or nothing if another line element starts there."""
    while node.next is None and node.parent is not None and node.parent.mem_id != pre.mem_id:
        node = node.parent
    following = node.next
    while following is not None and following.is_comment_node:
        following = following.next
    return following.text() if following is not None and following.is_text_node else ""


def _language(pre: LexborNode) -> str:
    code = pre.css_first("code")
    near = [pre] if code is None else [code, pre]
    for node in (*near, *islice(dom.ancestors(pre), 3)):
        attributes = node.attributes
        for name in ("data-language", "data-lang", "language", "data-code-language", "syntax"):
            if value := attributes.get(name):
                return value
        if match := _LANGUAGE.search(attributes.get("class") or ""):
            return match[1]
    return next((name for node in near for name in dom.classes(node) if name in _BARE_LANGUAGE), "")


def _drop_language_badge(pre: LexborNode, language: str) -> None:
    badge = dom.neighbour(pre, after=False) if language else None
    if badge is not None and badge.is_element_node and badge.tag in ("span", "div"):
        named = badge.css_first("[class*=lang]") is not None
        if named and dom.text_of(badge).lower() == language.lower():
            badge.decompose()
