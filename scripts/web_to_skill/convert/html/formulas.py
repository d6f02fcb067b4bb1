"""Keep each formula once, as TeX, however it was typeset."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex

INLINE, DISPLAY = "math-inline", "math-display"

_TYPESET = "mjx-container,math,.katex-display,.katex,.mwe-math-element,span.MathJax"
_MATHJAX_OUTPUT = (
    ".MathJax_Preview,.MathJax_Display,.MathJax_SVG_Display,.MJXc-display,"
    "span.MathJax,.MathJax_SVG,.MathJax_CHTML"
)
_DELIMITED = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$|(\\begin\{.*\})", re.S)
_BARE = re.compile(r"(\\\(.{1,2000}?\\\)|\\\[.{1,2000}?\\\]|\$\$.{1,2000}?\$\$)", re.S)
_MATHML = {
    "mfrac": r"\frac{%s}{%s}",
    "mroot": r"{%s}^{1/{%s}}",
    "msub": "%s_{%s}",
    "munder": "%s_{%s}",
    "msup": "%s^{%s}",
    "mover": "%s^{%s}",
    "msubsup": "%s_{%s}^{%s}",
    "munderover": "%s_{%s}^{%s}",
}
_MATHML_DEPTH = 40


def normalise_formulas(elements: ElementIndex) -> None:
    if sources := list(elements.select("script[type^='math/tex']")):
        for output in elements.select(_MATHJAX_OUTPUT):
            output.decompose()
        for script in sources:
            if script.parent is not None:
                _set(script, script.text(), display="display" in dom.attribute(script, "type"))
    for node in elements.select(_TYPESET):
        if tex := _tex(node):
            shown = node.css_first(".katex-display,[display=block],[display=true]") is not None
            _set(node, tex, display=shown)
    for node in elements.select(".math,.arithmatex"):
        if node.tag == "img":
            _set(node, dom.attribute(node, "alt"), display=False)
            continue
        for number in dom.select(node, ".eqno"):
            node.insert_before(number, move=True)
        if node.tag != "code" and (match := _DELIMITED.fullmatch(node.text().strip())):
            _set(node, match[match.lastindex or 0], display=match.lastindex in (2, 3, 5))


def find_bare_formulas(root: LexborNode) -> None:
    """Mark TeX that stands in the prose with only its delimiters, as a typesetter would find it."""
    for node in list(root.traverse(include_text=True)):
        text = node.text_content
        if not text or len(parts := _BARE.split(text)) == 1:
            continue
        if dom.is_inside(node, ("pre", "code", "script")):
            continue
        for index, part in enumerate(parts):
            is_tex = index % 2
            piece = _formula(node, part[2:-2], display=part[1] != "(") if is_tex else part
            node.insert_before(piece, move=True)
        node.decompose()


def _set(node: LexborNode, tex: str, *, display: bool) -> None:
    dom.replace(node, _formula(node, tex, display=display))


def _formula(near: LexborNode, tex: str, *, display: bool) -> LexborNode:
    formula = dom.element(near, "code", " ".join(_uncommented(tex).split()))
    formula.attrs["class"] = DISPLAY if display else INLINE
    return formula


def _uncommented(tex: str) -> str:
    """Return the TeX without its comments.

    On one line, a TeX comment would swallow the rest of the formula.
    """
    return re.sub(r"(?<!\\)%[^\n]*\n", "\n", tex)


def _tex(node: LexborNode) -> str:
    if annotation := node.css_first("annotation[encoding*=tex i]"):
        return annotation.text()
    for name in ("data-tex", "data-latex", "alttext"):
        if tex := dom.attribute(node.css_first(f"[{name}]"), name):
            return tex
    math = node.css_first("math")
    return _from_mathml(math, 0) if math is not None else ""


def _from_mathml(node: LexborNode, depth: int) -> str:
    children = dom.children(node)
    if not children or depth > _MATHML_DEPTH:
        return node.text().strip().replace("\u2061", " ").replace("\u2062", " ")
    parts = [_from_mathml(c, depth + 1) for c in children if "annotation" not in (c.tag or "")]
    pattern = _MATHML.get(node.tag or "", "")
    if pattern and pattern.count("%s") == len(parts):
        if not pattern.startswith(("\\", "{")) and len(parts[0]) > 1:
            parts[0] = f"{{{parts[0]}}}"
        return pattern % tuple(parts)
    if node.tag == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    joined = (" & " if node.tag == "mtr" else "").join(parts)
    return rf"\sqrt{{{joined}}}" if node.tag == "msqrt" else joined
