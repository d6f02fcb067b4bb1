"""Take out what the finished document does not show, and keep what mammoth would lose."""

import re

from lxml import etree

from web_to_skill.convert.docx.styles import Styles
from web_to_skill.convert.docx.xml import (
    Element,
    W,
    element,
    find,
    number,
    remove,
    text_of,
    text_run,
    value,
)

_CONTENTS_STYLE = re.compile(r"(toc|目录|目錄|contents) ?(\d|heading)|toc ?标题")
_HISTORY = ("rPrChange", "pPrChange", "tblPrChange", "trPrChange", "tcPrChange", "commentReference")
# How the parts of a formula are written in one line.
_FORMULAS = {
    "f": "({})/({})",
    "sSup": "{}^({})",
    "sSub": "{}_({})",
    "sSubSup": "{}_({})^({})",
    "sPre": "_({})^({}){}",
    "limLow": "{}_({})",
    "limUpp": "{}^({})",
    "bar": "bar({})",
}


def drop_unseen(root: Element, styles: Styles) -> None:
    etree.strip_elements(root, *(W + name for name in _HISTORY), with_tail=False)
    for change in list(root.iter(W + "del", W + "moveFrom")):
        if len(change):  # An empty one marks a paragraph's end or a row, which mammoth reads.
            remove(change)
    for cell in list(root.iter(W + "tc")):
        if find(cell, "tcPr", "cellDel") is not None:
            remove(cell)
    for about in list(root.iter("{*}docPr")):
        if about.get("hidden") in ("1", "true"):
            remove(next(about.iterancestors(W + "drawing"), None))
    for paragraph in list(root.iter(W + "p")):
        if _CONTENTS_STYLE.fullmatch(styles.names(value(paragraph, "pPr", "pStyle"))[0]):
            remove(paragraph)
            continue
        runs = list(paragraph.iter("{*}r"))  # An equation has runs of its own.
        hidden = [run for run in runs if styles.run_is(run, paragraph, "vanish")]
        for run in hidden:
            # A field's marks stay, so that a link still ends where it should.
            run[:] = [part for part in run if part.tag == W + "fldChar"]


def keep_readable(root: Element) -> None:
    """mammoth drops these elements with all their text."""
    for field in root.iter(W + "fldSimple"):  # A caption's number, a cross-reference, a link.
        if re.match(r"\s*HYPERLINK", instruction := value(field, attribute="instr")):
            _as_complex_field(field, instruction)
    etree.strip_elements(root, W + "rt", W + "rubyPr", W + "customXmlPr", with_tail=False)
    etree.strip_tags(
        root, *(W + name for name in ("fldSimple", "ruby", "rubyBase", "dir", "bdo", "customXml"))
    )
    for choices in list(root.iter(W + "ddList")):  # A form's drop-down list has no text.
        entries = choices.findall(W + "listEntry")
        chosen = entries[number(choices, "result", default=number(choices, "default")) :][:1]
        if chosen and (run := next(choices.iterancestors(W + "r"), None)) is not None:
            run.addprevious(text_run(value(chosen[0])))
    for line_end in root.iter(W + "cr"):
        line_end.tag = W + "br"
    for formula in list(root.iter("{*}oMath")):
        formula.addprevious(text_run(formula_in_one_line(formula)))
        remove(formula)
    etree.strip_tags(root, "{*}oMathPara")


def join_drop_caps(root: Element) -> None:
    """Word keeps a large first letter in a paragraph of its own, before the rest of its word."""
    for paragraph in list(root.iter(W + "p")):
        is_cap = value(paragraph, "pPr", "framePr", attribute="dropCap") in ("drop", "margin")
        if is_cap and (rest := next(paragraph.itersiblings(W + "p"), None)) is not None:
            rest.insert(int(find(rest, "pPr") is not None), text_run(text_of(paragraph)))
            remove(paragraph)


def _as_complex_field(field: Element, instruction: str) -> None:
    def mark(kind: str) -> Element:
        return element("fldChar", fldCharType=kind)

    (code := element("instrText")).text = instruction
    field[:] = [mark("begin"), code, mark("separate"), *field, mark("end")]


def formula_in_one_line(node: Element) -> str:
    """Return an equation as text, such as `x^(2)` and `(a)/(b)`."""
    name = etree.QName(node).localname
    if name == "t":
        return node.text or ""
    signs = {
        etree.QName(n).localname: "".join(map(str, n.attrib.values())) for n in node.iterfind("*/*")
    }
    parts = [
        formula_in_one_line(part) for part in node if not etree.QName(part).localname.endswith("Pr")
    ]
    if _FORMULAS.get(name, "").count("{}") == len(parts) > 0:
        return _FORMULAS[name].format(*parts)
    if name == "d":
        return signs.get("begChr", "(") + ", ".join(parts) + signs.get("endChr", ")")
    if name == "acc":  # Its sign is a combining character, and a circumflex by default.
        return "".join(parts) + signs.get("chr", "\u0302")
    if name == "rad" and len(parts) == 2:
        return f"({parts[1]})^(1/{parts[0]})" if parts[0] else f"√({parts[1]})"
    if name == "nary" and len(parts) == 3:
        return "{}_({})^({}) {}".format(signs.get("chr", "∫"), *parts)
    return {"m": "; ", "mr": ", ", "eqArr": "; ", "func": " "}.get(name, "").join(parts)
