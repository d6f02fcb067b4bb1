"""Inline content to Markdown.

What needs escaping, and whether emphasis can be written at all, depends on the neighbouring text.
So a line is first drafted with control characters, which the sanitiser took out of the page, in
place of its markup, and is finished as a whole.
"""

import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom, formulas

_EM, _STRONG, _END = "\1", "\2", "\3"
_RAW = "\4"  # On both sides of finished Markdown, which starts and ends with punctuation.
_CODE = "\5"  # On both sides of a code span's text, inside _RAW.
_BACKSLASH = "\6"
_CODE_START, _CODE_END = _RAW + _CODE, _CODE + _RAW
_BETWEEN_CODE = _CODE_END + _CODE_START

MAX_DEPTH = 100  # Deeper markup is written as its text, well within Python's stack.
BLOCK_TAGS = dom.word_set(
    "blockquote caption dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre"
    " section summary table tbody td tfoot th thead tr ul"
)
_CODE_TAGS = dom.word_set("code kbd samp")
_EMPHASIS = {"em": _EM, "i": _EM, "var": _EM, "strong": _STRONG, "b": _STRONG}
_NO_EMPHASIS = str.maketrans("", "", _EM + _STRONG + _END)
_EMPHASISED = re.compile(f"([{_EM}{_STRONG}])([^{_END}]*){_END}")
# Each alternative opens with a plain character, which lets the search skip all others at once.
_MARKUP = re.compile(
    r"\\(?![^\W_]| \S)|`|\*\**|__*|<(?![ =]|$)|&(?=#?\w+;)|~(?=~)|~(?<=~~)|\](?=[\x01-\x03]*\()"
)
_LINE_START = re.compile(
    r"^(?:(?=#{1,6}(?: |$)|>|[-+*](?: |$)|[:| ]*[-=][-=:| ]*$|[_ ]{3,}$|\[[^\n]*\]:)"
    r"|\d{1,9}(?=[.)](?: |$)))",
    re.M,
)
_UNSAFE_IN_ADDRESS = re.compile(r"[\s()<>\\|`&](?:(?<!&)|(?=#?\w+;))")
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,8}")
_SPACE = " \n\xa0\u3000"


def draft(node: LexborNode, tag: str, depth: int) -> str:
    """Return one inline element as unfinished Markdown. A line break is a newline."""
    if tag in _CODE_TAGS or tag == "pre":
        return _code(node)
    if tag == "br":
        return "\n"
    if tag == "img":
        return _image(node)
    if tag == "ol" and depth < MAX_DEPTH:
        return _numbered(node, depth + 1)
    inner = draft_children(node, depth + 1)
    if tag in BLOCK_TAGS:
        return f"\n{'• ' if tag == 'li' else ''}{inner.strip(_SPACE)}\n"
    core = inner.strip(_SPACE)
    if not core:
        return inner
    if tag == "a":
        marked = _link(core, dom.attribute(node, "href"))
    elif tag in _EMPHASIS:
        plain = without_emphasis(core)
        is_code = plain.startswith(_CODE_START) and plain.endswith(_CODE_END)
        marked = core if is_code or "\n" in core else _EMPHASIS[tag] + plain + _END
    elif tag in ("del", "s"):
        marked = f"{_RAW}~~{_RAW}{core}{_RAW}~~{_RAW}"
    else:
        marked = _script(tag, core)
    return marked if len(core) == len(inner) else inner.replace(core, marked, 1)


def draft_children(node: LexborNode, depth: int) -> str:
    if depth > MAX_DEPTH:
        return " ".join(node.text(separator=" ").split())
    parts = []
    child = node.first_child
    while child is not None:
        text = child.text_content
        parts.append(draft(child, child.tag or "", depth) if text is None else text)
        child = child.next
    return "".join(parts)


def item_numbers(ordered_list: LexborNode) -> Iterator[int]:
    """Yield the number that a browser shows for each item of the list."""
    items = [child for child in ordered_list.iter() if child.tag == "li"]
    is_reversed = "reversed" in ordered_list.attrs
    number = _whole_number(ordered_list, "start", len(items) if is_reversed else 1)
    for item in items:
        number = _whole_number(item, "value", number)
        yield number
        number += -1 if is_reversed else 1


def _whole_number(node: LexborNode, name: str, default: int) -> int:
    found = _WHOLE_NUMBER.fullmatch(dom.attribute(node, name).strip())
    return int(found[0]) if found else default


def _numbered(node: LexborNode, depth: int) -> str:
    """Draft a numbered list where there can be no blocks, as in a table's cell."""
    numbers, lines = item_numbers(node), []
    for child in node.iter(include_text=True):
        if child.tag == "li":
            lines.append(f"{next(numbers)}. {draft_children(child, depth + 1).strip(_SPACE)}")
        else:
            text = child.text_content
            lines.append(draft(child, child.tag or "", depth) if text is None else text)
    return "\n".join(["", *lines, ""])


def finish(text: str, line_break: str = "  \n", *, starts_line: bool = True) -> str:
    """Return drafted text as Markdown."""
    if _RAW not in text:
        return _finish_prose(text, line_break, starts_line)
    parts = text.replace(_BETWEEN_CODE, "").split(_RAW)
    if any(prose := parts[::2]):
        parts[::2] = _finish_prose(_RAW.join(prose), line_break, starts_line).split(_RAW)
    for index in range(1, len(parts), 2):
        raw = parts[index]
        if raw[0] == _CODE:
            parts[index] = _code_span(raw[1:-1])
        elif raw == "[" and parts[index - 1].endswith("!"):
            parts[index - 1] = parts[index - 1][:-1] + "\\!"
    return "".join(parts)


def _finish_prose(prose: str, line_break: str, starts_line: bool) -> str:
    """Tidy the white space, escape what would read as markup, and write the emphasis."""
    prose = prose.replace("\xa0", " ").strip()
    while "  " in prose:
        prose = prose.replace("  ", " ")
    if "\n" in prose:
        prose = "\n".join(filter(None, (line.strip() for line in prose.split("\n"))))
    prose = _MARKUP.sub(_escape, prose)
    if _END in prose:
        prose = _EMPHASISED.sub(_emphasise, prose)
    if starts_line and ("\n" in prose or _LINE_START.match(prose)):
        prose = _LINE_START.sub(r"\g<0>\\", prose)
    return prose.replace("\n", line_break).replace(_BACKSLASH, "\\")


def without_emphasis(text: str) -> str:
    return text.translate(_NO_EMPHASIS) if _END in text else text


def bare_link(href: str) -> str:
    return f"<{_address(href)}>" if "://" in href else finish(href)


def fence_for(text: str, shortest: int) -> str:
    """Return a run of backticks longer than any in `text`."""
    longest = max(map(len, re.findall("`+", text))) if "`" in text else 0
    return "`" * max(shortest, longest + 1)


def _escape(match: re.Match[str]) -> str:
    run, text = match[0], match.string
    before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
    if run[0] in "*_" and before == after == " ":
        return run
    if run[0] == "_" and before.isalnum() and after.isalnum():
        return run
    if run == "]" and before == _BACKSLASH:
        return run
    return "\\" + "\\".join(run)


def _emphasise(match: re.Match[str]) -> str:
    """Stars only where CommonMark reads them as emphasis: it does not in `**注意：**这里`."""
    inner, text = match[2], match.string
    before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
    if before == _END or not (_flanks(inner[0], before) and _flanks(inner[-1], after)):
        return inner
    stars = "*" if match[1] == _EM else "**"
    return stars + inner + stars


def _flanks(inside: str, outside: str) -> bool:
    if inside.isalnum():
        return True
    if inside.isspace():
        return False
    return not outside or outside in " \n" + _RAW or unicodedata.category(outside)[0] == "P"


def _code(node: LexborNode) -> str:
    if (text := dom.lone_text(node)) is None:
        for line_break in node.css("br"):
            line_break.replace_with("\n")
        for power in node.css("sup"):
            power.insert_before("^")
        text = node.text()
    text = text.replace("\xa0", " ")
    if not text.isprintable():
        lines = re.sub("[\0-\6]", "", text).split("\n")
        return "\n".join(map(_code_draft, lines))
    kind = node.attributes.get("class")
    if kind in (formulas.INLINE, formulas.DISPLAY) and text.strip():
        # TeX ignores the space, and Markdown then sees no tag or link.
        tex = re.sub(r"(<(?=[A-Za-z/!?])|\](?=\())", r"\1 ", text.strip())
        return f"\n{_RAW}$${tex}$${_RAW}\n" if kind == formulas.DISPLAY else f"{_RAW}${tex}${_RAW}"
    return _code_draft(text)


def _code_draft(text: str) -> str:
    core = text.strip()
    return text.replace(core, f"{_CODE_START}{core}{_CODE_END}", 1) if core else text


def _code_span(text: str) -> str:
    if "`" not in text:
        return f"`{text}`"
    fence = fence_for(text, 1)
    return f"{fence} {text} {fence}"


def _address(url: str) -> str:
    return _UNSAFE_IN_ADDRESS.sub(_escape_in_address, url)


def _escape_in_address(unsafe: re.Match[str]) -> str:
    return "\\&" if unsafe[0] == "&" else quote(unsafe[0])


def _link(text: str, href: str) -> str:
    if not href:
        return text
    if "[" in text or "]" in text or "\n" in text:
        parts = text.split(_RAW)
        parts[::2] = [re.sub(r"[\[\]]", _BACKSLASH + r"\g<0>", part) for part in parts[::2]]
        text = _RAW.join(parts).replace("\n", " ")
    return f"{_RAW}[{_RAW}{text}{_RAW}]({_address(href)}){_RAW}"


def _image(node: LexborNode) -> str:
    alt, source = dom.attribute(node, "alt"), dom.attribute(node, "src")
    if not source:
        return alt
    alt = re.sub(r"[\\\[\]`<*]", r"\\\g<0>", alt)
    return f"{_RAW}![{alt}]({_address(source)}){_RAW}"


def _script(tag: str, text: str) -> str:
    """Mark a superscript or a subscript.

    Without a sign, 2 to the 31st would read as 231.
    """
    if tag not in ("sup", "sub") or text in ("st", "nd", "rd", "th"):
        return text
    if text.startswith((_RAW + "[", "[", "(", "®", "™", "*", "†")):
        return text
    sign = "^" if tag == "sup" else "_"
    return sign + (text if without_emphasis(text).lstrip("-−").isalnum() else f"({text})")
