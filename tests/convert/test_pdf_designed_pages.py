"""Flyers, slides and sheets keep each text whole, and beside what it belongs to."""

from tests.convert.pdf_maker import Sheet, blocks_of
from tests.convert.test_pdf_price_lists import CATALOG, read

SLANT = "0.94 0.34 -0.34 0.94"


def text_box(sheet, number, x, y, *lines, size=10):
    """Paint lines as one marked text, as Canva does."""
    sheet.content += f"/P << /MCID {number} >> BDC "
    for place, line in enumerate(lines):
        sheet.at(x, y + 1.4 * size * place, line, size=size)
    sheet.content += "EMC "
    return sheet


def read_with_tree(sheet, elements, parents):
    """Read a page whose tags are objects from 8 on. The first holds all the others."""
    sheet.entries = "/StructParents 0"
    owners = " ".join(f"{number} 0 R" for number in parents)
    root = f"<< /Type /StructTreeRoot /K [8 0 R] /ParentTree << /Nums [0 [{owners}]] >> >>"
    tags = [f"<< /S /{role} /P {up} 0 R /Pg 5 0 R /K [{kids}] >>" for role, up, kids in elements]
    return read(sheet, catalog=CATALOG, more=[root, *tags])


def read_with_table(sheet, rows):
    """Read a page whose first marked texts are the cells of a tagged table with two columns."""
    cells = range(9 + rows, 9 + 3 * rows)
    elements = [
        ("Table", 7, " ".join(f"{9 + row} 0 R" for row in range(rows))),
        *(("TR", 8, f"{cell} 0 R {cell + 1} 0 R") for cell in cells[::2]),
        *(("TD", 9 + number // 2, number) for number in range(2 * rows)),
    ]
    return read_with_tree(sheet, elements, cells)


def test_a_slanted_sticker_is_read():
    sheet = Sheet().lines("A haircut is $30.").at(72, 200, "20% off in May", size=14, matrix=SLANT)
    assert blocks_of(sheet) == ["A haircut is $30.", "20% off in May"]


def test_a_tiled_slanted_text_is_kept_once():
    sheet = Sheet().lines("A haircut is $30.")
    for y in (200, 400, 600):
        sheet.at(72, y, "Internal copy", matrix=SLANT)
    assert blocks_of(sheet) == ["A haircut is $30.", "Internal copy"]


def test_a_letter_that_is_painted_twice_is_read_once():
    sheet = Sheet()
    for place, digit in enumerate("$100"):
        sheet.at(72 + 5.56 * place, 200, digit).at(
            72 + 5.56 * place, 200, ("bold", digit), size=10.02
        )
    assert blocks_of(sheet) == ["$100"]


def test_spaced_letters_in_a_fixed_font_make_words_and_those_of_a_listing_do_not():
    sheet = Sheet().at(72, 300, ("mono", "a b c d e f"))
    for place, letter in enumerate("PRICES"):
        sheet.at(72 + 9 * place, 200, ("mono", letter))
    text = "\n".join(blocks_of(sheet))
    assert "PRICES" in text and "a b c d e f" in text


def test_a_name_that_touches_its_price_stays_in_its_own_cell():
    sheet = Sheet()
    for row, (name, price) in enumerate([("Shave", "50"), ("Head Massage", "100")]):
        text_box(sheet, 2 * row, 72, 200 + 14 * row, name)
        text_box(sheet, 2 * row + 1, 138, 200 + 14 * row, price)
    assert read_with_table(sheet, 2)[0][-2:] == [("Shave", "50"), ("Head Massage", "100")]


def test_the_rules_of_a_page_do_not_join_a_tagged_table_to_the_text_beside_it():
    rows = [("Item", "Price"), ("Ring", "$65"), ("Stud", "$90"), ("Hoop", "$120")]
    sheet = Sheet().rule(72, 185, 500, 185).rule(72, 270, 500, 270).rule(72, 290, 500, 290)
    for row, (name, price) in enumerate(rows):
        text_box(sheet, 2 * row, 72, 200 + 20 * row, name)
        text_box(sheet, 2 * row + 1, 180, 200 + 20 * row, price)
    for row, text in enumerate(["Steel", "$35 a pair", "Gold", "$40 a pair"]):
        text_box(sheet, 8 + row, 350, 200 + 20 * row, text)
    blocks = read_with_table(sheet.at(72, 284, "Ask us").at(350, 284, "Tax included"), 4)
    assert blocks[0][-4:] == rows and "$35 a pair" in " ".join(blocks[1:])


def test_two_tagged_paragraphs_stay_apart_where_the_first_fills_its_line():
    lines = [
        "Unit 1: how to set up the tools for the rest of the course (2 hours)",
        "Unit 2: loops",
    ]
    sheet = text_box(text_box(Sheet(), 0, 72, 200, lines[0]), 1, 72, 212, lines[1])
    elements = [("Document", 7, "9 0 R 10 0 R"), ("P", 8, 0), ("P", 8, 1)]
    assert read_with_tree(sheet, elements, [9, 10]) == lines


def test_a_text_box_is_not_cut_by_one_that_is_painted_later():
    lines = ["Our partners show the product", "to their own", "readers, which", "wins new users."]
    sheet = text_box(Sheet(), 0, 350, 200, *lines)
    text_box(sheet, 1, 72, 233, "Strategy")
    assert sorted(blocks_of(sheet)) == [" ".join(lines), "Strategy"]


def test_figures_that_are_painted_apart_join_the_labels_on_their_right():
    sheet, rows = Sheet(), [("42%", "Owners"), ("$710", "Value"), ("5.3%", "Growth")]
    for column, x in ((1, 110), (0, 72)):
        for place, row in enumerate(rows):
            sheet.at(x, 200 + 30 * place, row[column])
    assert blocks_of(sheet) == [" ".join(row) for row in rows]


def test_centred_names_side_by_side_each_keep_their_caption():
    sheet = Sheet().at(100, 200, "Ann Lee", size=14).at(300, 200, "Bob Ray", size=14)
    sheet.at(116, 216, "CEO").at(285, 216, "General Manager")
    texts = [block.lstrip("# ") for block in blocks_of(sheet)]
    assert texts == ["Ann Lee", "CEO", "Bob Ray", "General Manager"]


def test_a_grid_that_is_one_very_long_path_gives_a_table():
    sheet = Sheet(y=200).rows([("Plan", "Price"), ("Solo", "$5")], (72, 200))
    level = "".join(f"0 {-y} m 228 {-y} l " for y in (0, 20, 40))
    upright = "".join(f"{x} 0 m {x} -40 l " for x in (0, 128, 228))
    sheet.draw(72, 200, (level + upright) * 200 + "S")
    assert read(sheet) == [[("Plan", "Price"), ("Solo", "$5")]]


def test_text_between_a_table_and_the_rule_of_the_footer_is_no_row():
    rows = [("Plan", "Price"), ("Solo", "$5"), ("Team", "$9")]
    sheet = Sheet(y=200).rows(rows, (72, 300)).at(76, 280, "Call us").at(76, 500, "Thank you")
    for y in (200, 220, 240, 260, 510):
        sheet.rule(72, y, 500, y)
    assert read(sheet) == [rows, "Call us", "Thank you"]


def test_a_small_title_is_no_heading_over_a_table_with_a_larger_title():
    sheet = Sheet().lines("Polishing", font="bold").lines("Instant and relaxing, on request.")
    sheet.at(76, 215, ("bold", "Pedicure"), size=11)
    sheet.y = 220
    sheet.rows([(("bold", "Kind"), ("bold", "Price")), ("Normal", "250")], (72, 200))
    sheet.rows([(("bold", "Extras"), ("bold", "Each")), ("Gel", "90")], (72, 200))
    for y in range(200, 301, 20):
        sheet.rule(72, y, 300, y)
    sheet.rule(72, 200, 72, 300).rule(200, 220, 200, 300).rule(300, 200, 300, 300)
    assert blocks_of(sheet)[0] == "**Polishing**"
