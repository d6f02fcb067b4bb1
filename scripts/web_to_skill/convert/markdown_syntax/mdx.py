"""Block rules for MDX. Each tag stands for itself, so one left open takes nothing with it."""

import re
from textwrap import dedent

from markdown_it import rules_block

from web_to_skill.convert.markdown_syntax import javascript
from web_to_skill.convert.markdown_syntax.components import code_language
from web_to_skill.convert.markdown_syntax.state import Lines
from web_to_skill.convert.markdown_syntax.tags import EVALUATED_FENCE, Tag
from web_to_skill.convert.markup import code_block

_RAW_TEXT = ("pre", "script", "style", "textarea", "svg")
_SPACES = re.compile(r"[ \t]*")
_TAG_OR_CODE = re.compile(r"(`+)[^`]+\1|<(?=/?[A-Za-z])|\{(?=%|\{[<%])")
_CODE_COMPONENTS = ("CodeBlock", "Code", "highlight")
_FENCE = re.compile(r"(`{3,})[^`]*")
# As Notion writes a page's properties. Joined to one line, they could not be told apart.
_PROPERTY = re.compile(r"[^\W_a-z][\w ()/-]{0,40}(?:: |：)")
_UNDERLINE = re.compile(r"(?:=+|-+)[ \t]*")
_WRAPPER = re.compile(rf"(`{{3,}}){EVALUATED_FENCE}\s*")


def esm(state: Lines, line: int, end: int, silent: bool) -> bool:
    """Drop an import or export. MDX allows them only at the margin, outside all other blocks."""
    if state.level or state.sCount[line]:
        return False
    start = stop = state.start(line)
    while found := javascript.IMPORT.match(state.src, stop):
        stop = found.end()
    if stop == start and javascript.EXPORT.match(state.src, start):
        stop = state.document.tags.scanner.statement_end(state.src, start)
    if stop <= start:
        return False
    for name, value in javascript.CONSTANT.findall(state.src, start, stop):
        state.document.constants[name] = javascript.string_value(value) or value
    state.document.imported_files.update(javascript.DEFAULT_IMPORT.findall(state.src, start, stop))
    state.document.is_mdx = True
    state.line = state.line_at(stop) + 1
    return True


def evaluated_fence(state: Lines, line: int, end: int, silent: bool) -> bool:
    """Docusaurus runs the MDX in an `mdx-code-block` fence, which only hides it from formatters."""
    if line not in state.skipped:
        if state.is_code_block(line) or not (fence := _WRAPPER.fullmatch(state.text(line))):
            return False
        if not silent:
            fences = (n for n in range(line + 1, end) if state.text(n).startswith(fence[1]))
            if state.text(last := next(fences, line)).rstrip() == fence[1]:
                state.skipped.add(last)
    if not silent:
        state.line = line + 1
    return True


def tag_line(state: Lines, line: int, end: int, silent: bool) -> bool:
    """Tags and comments with a line to themselves. What follows them is Markdown."""
    at, tags = state.start(line), []
    if state.src[at : at + 1] not in ("<", "{") or state.is_code_block(line):
        return False
    while at < len(state.src) and state.src[at] != "\n":
        if state.src.startswith("{/*", at):
            at = state.document.tags.scanner.expression_end(state.src, at)
        elif tag := state.document.tags.read(state.src, at):
            tags.append(tag)
            at = tag.end
        else:
            return False
        if not at:
            return False
        at = _after_spaces(state, at)
    if not all(_holds_markdown(state, tag) for tag in tags) or state.line_at(at) >= end:
        return False
    if silent:  # An icon or image on a line of its own does not end a sentence.
        return state.in_component or not all(tag.opens and tag.closes for tag in tags)
    for tag in tags:
        state.note(tag)
        state.push_tag(tag)
    state.line = state.line_at(at) + 1
    return True


def code_component(state: Lines, line: int, end: int, silent: bool) -> bool:
    """Code between tags: a `CodeBlock` round a template literal, or a `highlight` block."""
    start = state.start(line)
    if state.src[start : start + 1] not in ("<", "{") or state.is_code_block(line):
        return False
    tag = state.document.tags.read(state.src, start)
    if tag is None or tag.name not in _CODE_COMPONENTS or tag.closes:
        return False
    closer = re.compile(rf"(?:</|\{{[%<{{ -]+(?:/|end)){tag.name}\b[^\n]*")
    found = closer.search(state.src, tag.end)
    if not found or state.line_at(found.end()) >= end:
        return False
    source, language = state.src[tag.end : found.start()], tag.attributes.get("title", "")
    if tag.name != "highlight":
        literal, language = source.strip(), code_language(tag)
        if not (source := (literal[:1] == "{" and javascript.string_value(literal[1:-1])) or ""):
            return False
    if not silent:
        if tag.name != "highlight":
            state.push_tag(Tag(name="code", closes=True, attributes=tag.attributes))
        state.push_html(code_block(dedent(source), language))
        state.line = state.line_at(found.end()) + 1
    return True


def raw_html(state: Lines, line: int, end: int, silent: bool) -> bool:
    """CommonMark's HTML block, but only for HTML: in MDX, a line's text is still Markdown."""
    text = state.text(line)
    if not text.startswith("<"):
        return False
    if not text.startswith(("<!", "<?")):
        tag = state.document.tags.read(state.src, state.start(line))
        if tag is None or not tag.is_html:
            return False
        if _holds_markdown(state, tag):
            return silent and rules_block.html_block(state, line, end, True)
    return rules_block.html_block(state, line, end, silent)


def paragraph(state: Lines, line: int, end: int, silent: bool) -> bool:
    """Read a paragraph that may open or close a component. In one, an indented block ends it."""
    parent, state.parentType = state.parentType, "paragraph"
    stop, noted = line + 1, _note_tags(state, state.start(line), line)
    while stop < end and not state.isEmpty(stop):
        if _UNDERLINE.fullmatch(state.text(stop)) and 0 <= state.sCount[stop] - state.blkIndent < 4:
            break
        is_in_tag, is_lazy = noted > state.start(stop), state.sCount[stop] < 0
        if not (is_in_tag or is_lazy) and _ends_paragraph(state, stop, end):
            break
        stop, noted = stop + 1, _note_tags(state, max(noted, state.start(stop)), stop)
    if not rules_block.lheading(state, line, min(stop + 1, end), False):
        lines = list(map(state.text, range(line, stop)))
        between = "  \n" if all(map(_PROPERTY.match, lines)) else "\n"
        state.push_inline("paragraph", "p", between.join(lines))
        state.line = stop
    state.parentType = parent
    return True


def _ends_paragraph(state: Lines, line: int, end: int) -> bool:
    if state.is_code_block(line) and (fence := _FENCE.fullmatch(state.text(line))):
        # An indented fence straight after a line of text, as docstrings have it.
        for last in range(line + 1, end):
            if state.text(last).rstrip() == fence[1]:
                state.indented_fences |= {line, last}
            is_outside = state.sCount[last] < state.sCount[line] and not state.isEmpty(last)
            if is_outside or state.text(last).startswith("```"):
                break
    enders = state.md.block.ruler.getRules("paragraph")
    return any(rule(state, line, end, True) for rule in enders) or _opens(state, line)


def _opens(state: Lines, line: int) -> bool:
    """Return whether the line holds a whole component, as each of a row of `<Card>` lines does."""
    tag = state.document.tags.read(state.src, state.start(line))
    return bool(
        tag and tag.opens and not tag.is_html and state.text(line).endswith(f"</{tag.name}>")
    )


def _note_tags(state: Lines, at: int, line: int) -> int:
    """Count the tags that start on a line, and return where the last one ends."""
    while found := _TAG_OR_CODE.search(state.src, at, state.eMarks[line]):
        tag = None if found[1] else state.document.tags.read(state.src, found.start())
        if tag and _holds_markdown(state, tag):
            state.note(tag)
        at = tag.end if tag else found.end()
    return at


def _holds_markdown(state: Lines, tag: Tag) -> bool:
    if not tag.is_html:
        return True
    is_jsx = bool(tag.expressions) or "classname" in tag.attributes
    is_marked = is_jsx or "markdown" in tag.attributes  # The latter is MkDocs's way.
    return tag.name not in _RAW_TEXT and (is_marked or state.document.is_mdx or state.in_component)


def _after_spaces(state: Lines, at: int) -> int:
    spaces = _SPACES.match(state.src, at)
    return spaces.end() if spaces else at
