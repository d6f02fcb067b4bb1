"""A spreadsheet gives its rows under their header, with values as the sheet shows them."""

import csv
import io
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from web_to_skill.convert.archives import pack
from web_to_skill.convert.converted import to_article
from web_to_skill.convert.registry import convert_file
from web_to_skill.convert.sheets import cells, write
from web_to_skill.convert.sheets.number_formats import show_number, show_text
from web_to_skill.model.file_types import CSV, EXCEL
from web_to_skill.runtime.errors import PageError

PRICES = (Path(__file__).parents[1] / "fixtures/office/prices.xlsx").read_bytes()
EPOCH = datetime(1899, 12, 30)
TEA = "| Item | Price |\n| --- | --- |\n| Tea | 3,50 |\n| Cake | 4 |"


def article(data, file_type=CSV):
    return to_article(convert_file(data.encode() if isinstance(data, str) else data, file_type), "")


def markdown(data, file_type=CSV):
    return article(data, file_type).markdown.strip()


def workbook(rows, change=lambda sheet: None):
    book, buffer = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(buffer)
    return buffer.getvalue()


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    assert any(old in xml for xml in parts.values())
    return pack({name: xml.replace(old, new) for name, xml in parts.items()}).getvalue()


def test_a_saved_workbook_reads_as_it_is_shown():
    found = article(PRICES, EXCEL)
    assert found.markdown.split("\n\n") == [
        "## Prices",
        "### Lantern price list",
        "Valid from: · 1 Mar 2025",
        "| Group | Plan | Price / Monthly | Price / Yearly | Discount |\n"
        "| --- | --- | --- | --- | --- |\n"
        "| Personal | Solo | $9.50 | $114.00 | 0.0% |\n"
        "| Personal | Family | $19.00 | $228.00 | 12.5% |\n"
        "| Business | [Team](https://lantern.example/team) | $120.00 | $1,440.00 | 20.0% |",
        *("## 常见问题", "### 如何退款", "七天内联系客服。  \n退款原路返回。", "分类: 付款"),
        *("### 忘记密码怎么办", "在登录页点击“重置密码”。", "分类: 账号\n"),
    ]
    assert [(part.kind, part.count) for part in found.unread] == [("hidden_part", 3)]
    assert not any(hidden in repr(found) for hidden in ("Salaries", "Unannounced", "Our cost"))


@pytest.mark.parametrize(
    "text",
    [
        'Item,Price\nTea,"3,50"\nCake,4',
        "\ufeffItem;Price\r\nTea;3,50\r\nCake;4\r\n;\r\n",
        "Item\tPrice\rTea\t3,50\rCake\t4",
        "sep=|\nItem|Price\nTea|3,50\nCake|4",
        '\n,Item, Price,\n\n,Tea, "3,50",\n,,,\n,Cake, 4,\n',
    ],
)
def test_a_csv_file_reads_the_same_however_it_was_saved(text):
    assert markdown(text) == TEA


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Menu;\nItem;Price\nTea;3,50\nCake;4\n\nWith tax.", f"## Menu\n\n{TEA}\n\nWith tax."),
        (
            "a;b\n1;2\n\nItem;Price\nTea;3,50\nCake;4",
            f"| a | b |\n| --- | --- |\n| 1 | 2 |\n\n{TEA}",
        ),
        ("Item;Price\nTea;3,50\nCake;4\n\nPie;Ask us", f"{TEA}\n| Pie | Ask us |"),
        ("Q,A\nRefunds,In nine days.", "## Refunds\n\nIn nine days."),
        ("Question,A,B,Answer\nHow long?,1,9,B", "## How long?\n\nB\n\nA: 1; B: 9"),
        ("Ask,Solo,Team\nCalls?,Not at all,Yes", "## Calls?\n\nSolo: Not at all; Team: Yes"),
        ("Frage,Antwort\nWie lange?,Neun Tage.", "## Wie lange?\n\nNeun Tage."),
        ("How long?,Nine days.\nFree?,Yes.", "## How long?\n\nNine days.\n\n## Free?\n\nYes."),
        ("One line\n<b>Another", "One line\n\n\\<b>Another"),
    ],
)
def test_titles_notes_tables_and_questions_are_told_apart(text, expected):
    assert markdown(text) == expected


def test_a_header_too_long_to_repeat_names_each_value():
    names = [f"The name of column number {number}" for number in range(60)]
    assert markdown(f"{','.join(names)}\nred,,blue{',x' * 57}").startswith(
        "The name of column number 0: red; The name of column number 2: blue;"
    )


def test_a_bold_line_names_a_group_of_rows_under_the_same_header():
    def make_bold(sheet):
        sheet["A2"].font = sheet["A4"].font = Font(bold=True)

    rows = [["Item", "Price"], ["Drinks"], ["Tea", 3], ["Food"], ["Cake", 4]]
    header = "| Item | Price |\n| --- | --- |"
    assert markdown(workbook(rows, make_bold), EXCEL) == (
        f"## Sheet\n\n### Drinks\n\n{header}\n| Tea | 3 |\n\n### Food\n\n{header}\n| Cake | 4 |"
    )


def test_a_long_sheet_keeps_its_rows_and_sections_across_pieces(monkeypatch):
    monkeypatch.setattr(write, "_ROWS_IN_A_PIECE", 2)
    found = article("Q,A\n" + "".join(f"问{number},Yes\n" for number in range(5)))
    assert [found.markdown[mark[0] :].split("\n")[0] for mark in found.marks] == [
        f"## 问{number}" for number in range(5)
    ]
    assert markdown("a,b\n1,2\n3,4\n5,6").endswith(
        "| 3 | 4 |\n\n| a | b |\n| --- | --- |\n| 5 | 6 |"
    )


@given(st.lists(st.lists(st.sampled_from(["", "w", "9", "w?"]), max_size=5), max_size=12))
def test_no_cell_is_lost_whatever_the_layout(shape):
    rows = [
        [kind and f"{number:02}{column}".join(("7", kind)) for column, kind in enumerate(row)]
        for number, row in enumerate(shape)
    ]
    csv.writer(text := io.StringIO()).writerows(rows)
    found = markdown(text.getvalue())
    assert [cell for row in rows for cell in row if cell not in found] == []


@pytest.mark.parametrize(
    ("number", "code", "expected"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (13812345678, "General", "13812345678"),
        (1.005, "0.00", "1.01"),
        (-0.001, "0.0", "0.0"),
        (-1234.5, "#,##0.00 [$€-407]", "-1,234.50 €"),
        (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$-"),
        (1250000, '0.0,,"M"', "1.3M"),
        (501, "00000", "00501"),
        (5551234, "[<=9999999]###\\-####;0", "555-1234"),
        (45366, "0.00E+00", "4.54E+04"),
        (1.5, "# ?/?", "1 1/2"),
        (7, ";;;", ""),
        (45366.75, 'yyyy"年"m"月"d"日" aaaa', "2024年3月15日 星期五"),
        (45366.75, "[$-409]ddd, mmm d h:mm AM/PM", "Fri, Mar 15 6:00 PM"),
        (-1.5, "[h]:mm", "-36:00"),
    ],
)
def test_a_number_is_shown_by_its_format(number, code, expected):
    assert show_number(number, code, EPOCH) == expected


@given(st.floats(-1e20, 1e20), st.text('0#?.,%;"\\[]<>=$-+Ee/ ymdhs@_*1', max_size=12))
def test_any_format_gives_some_text(number, code):
    assert isinstance(show_number(number, code, EPOCH) + show_text("a", code), str)


def test_a_file_as_wps_saves_it_is_read():
    def set_format(sheet):
        sheet["B2"].number_format = "0.00"

    data = workbook([["事项", "日期"], ["上线", 45366]], set_format)
    data = rewritten(data, b'numFmtId="2"', b'numFmtId="31"')
    data = rewritten(data, b"</fills>", b"<fill/></fills>")
    data = rewritten(data, b'<dimension ref="A1:B2"', b'<dimension ref="A1"')
    assert markdown(data, EXCEL).endswith("| 上线 | 2024年3月15日 |")


def test_a_chart_and_a_formula_with_no_result_are_gaps():
    def add_chart(sheet):
        (chart := BarChart()).add_data(Reference(sheet, 2, 2))
        sheet.add_chart(chart)

    found = article(workbook([["Item", "Price"], ["Tea", "=1+2"]], add_chart), EXCEL)
    assert [part.kind for part in found.unread] == ["unresolved_reference", "embedded_part"]
    assert "| Tea | [Not read: a formula with no saved result] |" in found.markdown


@pytest.mark.parametrize(
    ("data", "file_type", "reason", "cause"),
    [
        ('a,b\n1,2\n3,"4\n5,6', CSV, "damaged", "line 3 is never closed"),
        ("a,b\n" * 21, CSV, "too_large", "over 20 rows"),
        (PRICES, CSV, "damaged", "not what its name says"),
        (workbook([[1]] * 21), EXCEL, "too_large", "over 20 rows"),
        (PRICES[:3000], EXCEL, "damaged", "cut short"),
        (rewritten(PRICES, b"<sheetData>", b"<sheetData"), EXCEL, "damaged", "save it again"),
        (b"\xd0\xcf\x11\xe0", EXCEL, "damaged", "old .xls format"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), EXCEL, "locked", "password"),
    ],
    ids=["quote", "long csv", "misnamed", "long sheet", "cut", "bad xml", "old", "locked"],
)
def test_a_bad_file_is_refused_with_its_cause(monkeypatch, data, file_type, reason, cause):
    monkeypatch.setattr(cells, "MAX_ROWS", 20)
    with pytest.raises(PageError, match=cause) as error:
        article(data, file_type)
    assert error.value.reason == reason


def test_a_sheet_that_is_one_chart_is_a_gap():
    def add_chart_sheet(sheet):
        (chart := BarChart()).add_data(Reference(sheet, 1, 1))
        sheet.parent.create_chartsheet("Trend").add_chart(chart)

    found = article(workbook([[1]], add_chart_sheet), EXCEL)
    assert found.markdown.endswith("## Trend\n\n[Not read: a chart or diagram]\n")


def test_a_column_that_only_widens_merged_cells_is_dropped():
    def merge(sheet):
        for row in (1, 2, 3):
            sheet.merge_cells(f"B{row}:D{row}")

    rows = [["Item", "Price"], ["Tea", "3,50"], ["Cake", 4]]
    assert markdown(workbook(rows, merge), EXCEL).endswith(TEA)


def test_text_that_is_struck_out_or_raised_keeps_its_meaning():
    def change(sheet):
        sheet["B2"].font = sheet["B3"].font = Font(strike=True)
        sheet["B3"] = CellRichText("$20", TextBlock(InlineFont(b=True), " $15"))
        sheet["B4"] = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "2"))

    rows = [["Item", "Price"], ["Tea", 9], ["Cake"], ["Pie"]]
    lines = markdown(workbook(rows, change), EXCEL).splitlines()
    assert lines[-3:] == ["| Tea | ~~9~~ |", "| Cake | ~~$20~~ $15 |", "| Pie | 10^2 |"]


@pytest.mark.parametrize(("second", "gaps"), [(b"0", 2), (b"7", 0)])
def test_the_zeros_that_a_script_saves_for_its_formulas_are_no_results(second, gaps):
    data = workbook([["Item", "Price"], ["Tea", "=1+2"], ["Cake", "=3+4"]])
    for formula, result in ((b"1+2", b"0"), (b"3+4", second)):
        data = rewritten(data, formula + b"</f><v></v>", formula + b"</f><v>" + result + b"</v>")
    found = article(data, EXCEL)
    assert sum(part.count for part in found.unread) == gaps
    assert ("| Tea | 0 |" in found.markdown) == (not gaps)


@pytest.mark.parametrize(
    ("text", "headers"),
    [
        ("Item,Price,,Item,Price\nTea,3,,Pie,5", ["Item Price", "Item Price"]),
        (
            "Item,Price,,Shop,Opens\nTea,3,,Bonn,9\nPie,5,,Ulm,8\n,,,Kiel,7\n,,,Jena,9",
            ["Item Price", "Shop Opens"],
        ),
        ("Task,Due,,Done by,On\nA,1,,Ann,2\nB,3,,,\nC,4,,,", ["Task Due Done by On"]),
        ("Kind,Tax,,Item,Price\nHot,1,,A,2\n,,,B,2\nCold,3,,C,4\n,,,D,2", ["Kind Tax Item Price"]),
    ],
)
def test_tables_side_by_side_are_read_apart_where_the_sheet_shows_that(text, headers):
    found = markdown(text)
    firsts = [table.partition("\n")[0].replace("|", "").split() for table in found.split("\n\n")]
    assert [" ".join(words) for words in firsts] == headers
    assert all(cell in found for cell in text.replace("\n", ",").split(","))
