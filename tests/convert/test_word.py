"""A Word file gives what its finished document shows."""

import io
import zipfile

import pytest

from web_to_skill.convert.converted import to_article
from web_to_skill.convert.docx import archive
from web_to_skill.convert.word import read_word
from web_to_skill.runtime.errors import PageError

OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:m="{OFFICE}/officeDocument/2006/math"'
    f' xmlns:r="{OFFICE}/officeDocument/2006/relationships"'
    f' xmlns:wp="{OFFICE}/drawingml/2006/wordprocessingDrawing"'
    f' xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:pic="{OFFICE}/drawingml/2006/picture"'
)
STYLES = {
    "a1": '<w:name w:val="标题"/>',
    "a2": '<w:name w:val="标题 2"/>',
    "own": '<w:name w:val="Mine"/><w:basedOn w:val="a2"/>',
    "outline": '<w:name w:val="章"/><w:pPr><w:outlineLvl w:val="2"/></w:pPr>',
    "code": '<w:name w:val="代码"/>',
    "secret": '<w:name w:val="Aside"/><w:rPr><w:vanish/></w:rPr>',
    "toc": '<w:name w:val="toc 1"/>',
}
FORMATS = {1: ("decimal", "%1."), 2: ("decimal", "%1."), 3: ("chineseCounting", "第%1条")}


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return buffer.getvalue()


def docx(body):
    roots = {
        "document": f"<w:body>{body}</w:body>",
        "styles": "".join(f'<w:style w:styleId="{k}">{v}</w:style>' for k, v in STYLES.items()),
        "footnotes": f'<w:footnote w:id="2">{p("Small print.")}</w:footnote>',
        "comments": f'<w:comment w:id="0">{p("Remark")}</w:comment>',
        "numbering": "".join(
            f'<w:abstractNum w:abstractNumId="{n}"><w:lvl w:ilvl="0"><w:numFmt w:val="{form}"/>'
            f'<w:lvlText w:val="{text}"/></w:lvl></w:abstractNum>'
            f'<w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>'
            for n, (form, text) in FORMATS.items()
        ),
    }
    parts = {f"word/{k}.xml": f"<w:{k} {NAMESPACES}>{v}</w:{k}>" for k, v in roots.items()}
    parts["word/_rels/document.xml.rels"] = (
        f'<Relationships xmlns="{OFFICE}/package/2006/relationships">'
        '<Relationship Id="web" Type="t" Target="https://a.example/"/>'
        '<Relationship Id="disk" Type="t" Target="C:/Users/me/a.png"/></Relationships>'
    )
    return zipped(parts)


def r(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(content, style="", items=0):
    properties = f'<w:pStyle w:val="{style}"/><w:numPr><w:numId w:val="{items}"/></w:numPr>'
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else r(content)}</w:p>"


def table(*rows):
    def cell(text, properties=""):
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{p(text)}</w:tc>"

    lines = ("".join(cell(*c) if isinstance(c, tuple) else cell(c) for c in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{line}</w:tr>" for line in lines) + "</w:tbl>"


START, MERGED = '<w:vMerge w:val="restart"/>', ("", "<w:vMerge/>")
LARGE = '<w:sz w:val="96"/>'
PICTURE = (
    '<w:r><w:drawing><wp:inline><wp:docPr descr="A map"/><a:graphic><a:graphicData><pic:pic>'
    '<pic:blipFill><a:blip r:link="disk"/></pic:blipFill></pic:pic></a:graphicData></a:graphic>'
    "</wp:inline></w:drawing></w:r>"
)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (p("A", "own") + p("B", "outline") + p("C", "a2", 3), "## A\n\n### B\n\n## 第一条 C"),
        (p(r("Big", '<w:sz w:val="32"/>')) + p("The body text."), "# Big\n\nThe body text."),
        (
            p("a", items=1) + p("Note") + p("b", items=1) + p("c", items=2),
            "1. a\n\nNote\n\n2. b\n\n1. c",
        ),
        (
            f'<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{r("O", LARGE)}</w:p>{p("nce more.")}',
            "Once more.",
        ),
        (
            table(["Task", "Steps", "Who"], ["Reset", "Hold.", "You"]).replace(
                p("Hold."), p("Hold.", items=1) + p("Repeat 1.", items=1)
            ),
            "| Task | Steps | Who |\n| --- | --- | --- |\n| Reset | 1. Hold.<br>2. Repeat 1. | You |",
        ),
        (p(r("$9", "<w:dstrike/>") + r(" $5")), "~~$9~~ $5"),
        (p(r("a") + PICTURE.replace("<wp:docPr", '<wp:docPr hidden="1"')), "a"),
        (p(r("a") + "<m:oMath><m:r><w:rPr><w:vanish/></w:rPr><m:t>no</m:t></m:r></m:oMath>"), "a"),
        (p("<m:oMath><m:acc><m:e><m:t>x</m:t></m:e></m:acc></m:oMath>"), "x\u0302"),
        (
            p(
                f'{r("Plan: ")}<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList>'
                '<w:result w:val="1"/><w:listEntry w:val="Solo"/><w:listEntry w:val="Team"/>'
                '</w:ddList></w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'
            ),
            "Plan: Team",
        ),
        (p("if a:", "code") + p("", "code") + p("  b()", "code"), "```\nif a:\n\n  b()\n```"),
        (p(r("Run ") + r("ls", '<w:rFonts w:ascii="Consolas"/>')), "Run `ls`"),
        (
            p(
                f"{r('a')}<w:del>{r('no')}</w:del><w:ins>{r('b')}</w:ins>{r('no', '<w:vanish/>')}"
                f'<w:moveFrom>{r("no")}</w:moveFrom><w:r><w:commentReference w:id="0"/></w:r>'
            )
            + p("no", "secret")
            + p("no", "toc"),
            "ab",
        ),
        (p(r("A") + '<w:r><w:footnoteReference w:id="2"/></w:r>'), "A[1]\n\n1. Small print."),
        (p(f'<w:hyperlink r:id="web">{r("a")}</w:hyperlink>'), "[a](https://a.example/)"),
        (
            p(f'<w:hyperlink r:id="disk">{r("a")}</w:hyperlink>{PICTURE}'),
            'a [Not read: a picture, described as "A map"]',
        ),
        (p(f'{r("Table ")}<w:fldSimple w:instr="SEQ T">{r("3")}</w:fldSimple>'), "Table 3"),
        (
            p(f'<w:fldSimple w:instr="HYPERLINK https://b.example/">{r("b")}</w:fldSimple>'),
            "[b](https://b.example/)",
        ),
        (
            p(
                "<m:oMath><m:f><m:num><m:t>a</m:t></m:num><m:den><m:t>b</m:t></m:den></m:f></m:oMath>"
            ),
            "(a)/(b)",
        ),
        (
            table(
                [("Plan", START), ("Price", '<w:gridSpan w:val="2"/>')],
                [MERGED, "Month", "Year"],
                [("Solo", START), "1", "10"],
                [MERGED, "2", "20"],
            ),
            "| Plan | Price / Month | Price / Year |\n| --- | --- | --- |\n"
            "| Solo | 1 | 10 |\n| Solo | 2 | 20 |",
        ),
    ],
)
def test_a_document_shows_what_word_shows(body, expected):
    assert to_article(read_word(docx(body)), "a.docx").markdown.strip() == expected


def test_the_title_and_links_to_headings():
    target = p(f'<w:bookmarkStart w:name="_Ref1"/>{r("Set up")}', "a2")
    link = p(f'<w:hyperlink w:anchor="_Ref1">{r("see")}</w:hyperlink>')
    article = to_article(read_word(docx(p("手册", "a1") + link + target + target)), "a.docx")
    assert article.title == "手册" and "[see](#set-up-1)" in article.markdown
    assert [mark[3] for mark in article.marks] == ["手册", "set-up", "set-up-1"]


OLD = b"\xd0\xcf\x11\xe0" + bytes(500)
MAIN = "word/document.xml"


@pytest.mark.parametrize(
    ("make", "reason", "cause"),
    [
        (lambda: OLD + "EncryptedPackage".encode("utf-16-le"), "locked", "password"),
        (lambda: OLD, "damaged", "old .doc"),
        (lambda: b"<html>", "damaged", "no Word file"),
        (lambda: docx(p("a"))[:-30], "damaged", "cut short"),
        (lambda: zipped({"xl/workbook.xml": "<a/>"}), "damaged", "no Word document"),
        (lambda: docx("<w:p>"), "damaged", "not valid XML"),
        (lambda: docx(p('<w:hyperlink r:id="none"/>')), "damaged", "do not fit"),
        (lambda: zipped({MAIN: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged", "DTD"),
        (lambda: zipped({MAIN: bytes(archive.WORD.max_bytes + 1)}), "too_large", "unpacks"),
        (lambda: docx("<w:p/>" * archive.MAX_ELEMENTS), "too_large", "elements"),
        (lambda: docx("<w:ins>" * 3000 + "</w:ins>" * 3000), "too_large", "nested"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, reason, cause):
    with pytest.raises(PageError, match=cause) as error:
        read_word(make())
    assert error.value.reason == reason


def font(name):
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>'


def drawing(content):
    return (
        f"<w:r><w:drawing><wp:inline><a:graphic>{content}</a:graphic></wp:inline></w:drawing></w:r>"
    )


@pytest.mark.parametrize(
    ("body", "expected", "unread"),
    [
        (p(r("50 ") + r("m", font("Symbol")) + r("A")), "50 μA", {}),
        (p(r("\uf0fc\xfb(", font("Wingdings"))), "✓✗☎", {}),
        (p(drawing(f"<w:txbxContent>{p('In a box.')}</w:txbxContent>")), "In a box.", {}),
        (f"<w:customXml>{p('Tagged.')}</w:customXml>", "Tagged.", {}),
        (p(r("Line.") + drawing("") + '<w:permStart w:id="1"/>'), "Line.", {}),
        (p(PICTURE), '[Not read: a picture, described as "A map"]', {"picture": 1}),
        (
            p(r("Map") + drawing("<pic:pic/>"), "a2"),
            "## Map\n\n[Not read: a picture]",
            {"picture": 1},
        ),
        (p(drawing("<a:chart/>")), "[Not read: a chart]", {"embedded_part": 1}),
        ('<w:altChunk r:id="web"/>', "[Not read: an inserted document]", {"embedded_part": 1}),
        (
            p(f"{r('See ')}<w:novel>{r('this')}</w:novel>"),
            "See [Not read: the element novel]",
            {"unknown_markup": 1},
        ),
        (
            p('<w:r><w:sym w:font="Acme" w:char="F041"/></w:r>'),
            "[Not read: a symbol of Acme]",
            {"unmapped_font": 1},
        ),
    ],
)
def test_each_part_is_read_or_marked_and_counted(body, expected, unread):
    article = to_article(read_word(docx(body)), "")
    assert article.markdown.strip().replace("\\", "") == expected
    assert {part.kind: part.count for part in article.unread} == unread


def test_levels_that_state_no_index_keep_their_numbers():
    with zipfile.ZipFile(io.BytesIO(docx(p("a", items=1) + p("b", items=1)))) as file:
        parts = {name: file.read(name).replace(b' w:ilvl="0"', b"") for name in file.namelist()}
    assert to_article(read_word(zipped(parts)), "").markdown == "1. a\n2. b\n"
