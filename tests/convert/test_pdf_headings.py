"""A heading stands before its own text, other text is no heading, and a title names the whole."""

import pytest

from tests.convert.pdf_maker import Sheet, blocks_of, make_pdf
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.layout import lay_out
from web_to_skill.convert.pdf.read import read_pdf
from web_to_skill.convert.pdf.records import Box, Line, Page, Word

TEXT = "Each of these is made by hand in our own kitchen, from what the season gives."


def section(sheet, title, size=16):
    return sheet.lines(title, size=size, font="bold").lines(TEXT).lines(TEXT)


def title_of(*sheets):
    return read_pdf(make_pdf(*sheets)).title


def headings_of(*sheets):
    return [block for block in blocks_of(*sheets) if block.startswith("#")]


@pytest.mark.parametrize(
    ("left_top", "place"), [(200, 0), (400, 2)], ids=["level columns", "figure on the left"]
)
def test_a_title_over_the_right_column_comes_first_if_both_columns_start_under_it(left_top, place):
    sheet = Sheet(y=left_top).lines("Juniper.").lines("Lime.")
    sheet.at(330, 150, ("bold", "World Gins"), size=14)
    sheet.at(330, 212, "Damson.").at(330, 234, "Yuzu.").at(330, 440, "Orange.")
    assert blocks_of(sheet).index("# World Gins") == place


def test_numbered_lines_with_no_text_between_them_are_a_list():
    sheet = Sheet().lines(TEXT).lines("1. Open the app", size=12).lines("2. Sign in", size=12)
    assert blocks_of(sheet.lines(TEXT))[1] == "1. Open the app\n2. Sign in"


def test_numbered_lines_with_text_of_their_own_are_headings():
    sheet = section(section(Sheet(), "1. Soups"), "2. Salads")
    assert headings_of(sheet) == ["# 1. Soups", "# 2. Salads"]


@pytest.mark.parametrize(("name", "is_heading"), [("", False), ("Hei", True)])
def test_another_font_makes_a_heading_only_if_it_has_a_name(name, is_heading):
    text, other = Font("Song"), Font(name)
    texts = [("文" * 45 + "。", 100, text), ("打开平台", 140, other), ("字" * 45 + "。", 160, text)]
    lines = [Line([Word(t, 72, 72 + 10 * len(t), y, 10, font)]) for t, y, font in texts]
    html = lay_out([Page(number=1, box=Box(0, 0, 600, 800), lines=lines)]).html
    assert ("<h1" in html) == is_heading


def test_a_large_description_under_a_dish_is_no_heading():
    sheet = Sheet().lines("Roast Beef", size=14, font="bold").lines("with red wine gravy", size=14)
    assert headings_of(sheet.lines(TEXT)) == ["# Roast Beef"]


def test_a_large_note_at_the_end_of_a_section_is_no_heading():
    sheet = section(Sheet(), "Starters")
    sheet.lines("Add a bowl of soup or a house salad for $3", size=13, font="bold")
    assert headings_of(section(sheet, "Mains")) == ["# Starters", "# Mains"]


def test_a_letter_from_a_typewriter_is_no_code():
    sheet = Sheet().lines("Dear guest,", font="mono").lines("We open at nine.", font="mono")
    assert blocks_of(sheet) == ["Dear guest,", "We open at nine."]


def test_a_printout_of_a_program_is_code():
    sheet = Sheet().lines("import os", "print(os.name)", font="mono")
    assert blocks_of(sheet) == ["```\nimport os\nprint(os.name)\n```"]


def test_the_first_of_several_equal_sections_gives_no_title():
    assert title_of(section(section(Sheet(), "Draught"), "Bottled")) == ""


@pytest.mark.parametrize("gap", [10, 40])
def test_a_title_that_is_set_like_the_sections_is_not_joined_to_the_first(gap):
    sheet = Sheet().lines("Lunch Menu", size=16, font="bold", gap=gap)
    assert title_of(section(section(sheet, "Starters"), "Mains")) == "Lunch Menu"


def test_a_covers_title_may_be_set_like_the_chapters():
    cover = Sheet().lines("Field Guide", size=16, font="bold").lines("Second edition")
    assert title_of(cover, section(Sheet(), "Birds")) == "Field Guide"


def test_the_main_heading_is_the_title_although_it_is_not_large():
    assert title_of(section(Sheet(), "Fees for 2025", size=10.5)) == "Fees for 2025"


def test_an_address_at_the_foot_of_a_cover_is_no_title():
    cover = Sheet(y=700).lines("11 Market Street", "Leeds", size=14)
    assert title_of(cover, section(Sheet(), "Rate List", size=20)) == "Rate List"
