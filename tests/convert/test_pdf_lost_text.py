"""What a page shows is in the article, or has a mark. It does not vanish, or fall into letters."""

import pytest

from tests.convert.pdf_maker import LEFT, Sheet, blocks_of, make_pdf, markdown_of
from web_to_skill.convert.pdf.fonts import Font, decode_name
from web_to_skill.convert.pdf.read import read_pdf
from web_to_skill.model.unread import UnreadPart

FULL = "The agent checks each of your sites from three regions and reports what it has found to"
PROSE = (FULL, "the team.")
JOINED = " ".join(PROSE)


def headed(titles, size):
    return [Sheet().at(LEFT, 50, title, size=size).lines(*PROSE) for title in titles]


def without_prose(sheets):
    return [block for block in blocks_of(*sheets) if block != JOINED]


@pytest.mark.parametrize("size", [9, 10, 11])
def test_a_title_that_some_slides_share_heads_the_first_of_them(size):
    titles = ["Powders"] * 3 + ["Grains"] * 2 + ["Powders"] * 2
    assert without_prose(headed(titles, size)) == ["# Powders", "# Grains", "# Powders"]


def test_a_slides_own_title_is_a_heading_although_its_text_mentions_it():
    titles = ["Powders"] * 3 + ["Regions"]
    assert without_prose(headed(titles, 11.1)) == ["# Powders", "# Regions"]


@pytest.mark.parametrize("size", [14, 30])
def test_a_large_title_on_every_page_is_kept_once(size):
    sheets = headed(["Price List 2021"] * 4, size)
    assert without_prose(sheets) == ["# Price List 2021"]
    assert read_pdf(make_pdf(*sheets)).title == "Price List 2021"


def test_headers_that_take_turns_are_each_kept_once_and_are_no_headings():
    assert without_prose(headed(["Acme Ltd", "Terms"] * 3, 9)) == ["Acme Ltd", "Terms"]


def test_a_header_that_repeats_a_heading_is_not_kept():
    sheets = [Sheet().lines("Alerts", size=16).lines(*PROSE), *headed(["Alerts"] * 3, 9)]
    assert without_prose(sheets) == ["# Alerts"]


def test_a_footer_is_kept_once_without_its_page_number_and_cuts_no_paragraph():
    sheets = [Sheet(y=600).lines(FULL, FULL), Sheet().lines("the team."), Sheet().lines(*PROSE)]
    for number, sheet in enumerate(sheets, 1):
        sheet.at(LEFT, 770, "Prices of version 2.3 include tax").at(500, 770, f"{number} / 3")
    assert blocks_of(*sheets) == [f"{FULL} {JOINED}", "Prices of version 2.3 include tax", JOINED]


def test_large_words_at_the_foot_of_a_page_are_no_title():
    sheet = Sheet().lines(*[FULL] * 8).lines("Please turn over", size=14)
    assert read_pdf(make_pdf(sheet)).title == ""


def test_a_phones_status_bar_is_no_title():
    sheet = Sheet().lines("9:08 KB/s", size=20).lines("Members", size=14).lines(*PROSE)
    assert read_pdf(make_pdf(sheet)).title == "Members"


def test_glyphs_that_give_no_character_leave_a_mark():
    to_spaces = (
        "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <44> <0020> endbfchar"
    )
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /ToUnicode 7 0 R >>"
    plain = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
    sheet = Sheet(entries=f"/Resources << /Font << /italic {font} /plain {plain} >> >>")
    sheet.lines(*PROSE).at(200, 160, ("italic", "D")).at(212, 160, ("italic", "DD"))
    stream = f"<< /Length {len(to_spaces)} >>\nstream\n{to_spaces}\nendstream"
    converted = read_pdf(make_pdf(sheet, more=[stream]))
    assert converted.html.count("[Not read: a formula or other characters]") == 1
    assert converted.unread == (UnreadPart("unmapped_font", 1, "page 1"),)


def test_text_that_is_painted_twice_to_look_bold_leaves_no_mark():
    assert blocks_of(Sheet().at(LEFT, 100, "Prices").at(LEFT + 0.2, 100, "Prices")) == ["Prices"]


@pytest.mark.parametrize(("kinds", "is_marked"), [(5, True), (1, False)])
def test_a_line_of_letters_drawn_as_shapes_is_a_picture_but_a_row_of_stars_is_not(kinds, is_marked):
    sheet = Sheet().lines(*PROSE)
    for place in range(14):
        curves = "2 1 4 1 5 0 c 6 3 6 6 5 9 c 4 8 2 8 0 9 c 1 6 1 3 0 0 c "
        sheet.draw(LEFT + 7 * place, 200, f"0 0 m {curves}{'1 1 l 2 1 l ' * (place % kinds)}f")
    assert ("[Not read: a picture]" in markdown_of(sheet)) == is_marked


def test_italic_letters_that_are_set_wide_apart_make_an_address():
    sheet, x = Sheet(), LEFT
    for piece, width in [
        *((c, 5.56) for c in "ada0"),
        ("9@n", 22),
        *((c, 5.56) for c in "obepa"),
    ]:
        sheet.at(x, 100, ("italic", piece))
        x += width + 3
    assert blocks_of(sheet) == ["*ada09@nobepa*"]


def test_a_chinese_label_that_is_spread_out_is_one_word():
    sheet = Sheet()
    for y, pieces, step in ((100, ("姓", "名："), 40), (130, ("联", "系", "人："), 20)):
        for place, piece in enumerate(pieces):
            sheet.at(LEFT + step * place, y, ("song", piece))
    markdown = markdown_of(sheet)
    assert "姓名：" in markdown and "联系人：" in markdown


def test_the_latin_letters_of_a_font_with_a_chinese_name_are_no_code():
    widths = dict.fromkeys("filAPW", 0.5)
    assert Font("Unknown", widths=widths).monospaced
    assert not Font(decode_name("宋体".encode("gbk")), widths=widths).monospaced
