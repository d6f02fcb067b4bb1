"""In price lists from office programs, each value stays beside its own name."""

from itertools import product

import pytest

from tests.convert.pdf_maker import Sheet, blocks_of

XS = (72, 200, 300, 400)
CATALOG = "/MarkInfo << /Marked true >> /StructTreeRoot 7 0 R"


def bold(*texts):
    return tuple(("bold", text) for text in texts)


def grid(*rows, xs=XS):
    """Return a page with a ruled table. A row of one text spans all columns."""
    sheet = Sheet(y=200).rule(xs[0], 200, xs[-1], 200)
    for row in rows:
        walls = xs if len(row) > 1 else (xs[0], xs[-1])
        sheet.rows([row], walls[:-1]).rule(xs[0], sheet.y, xs[-1], sheet.y)
        for x in walls:
            sheet.rule(x, sheet.y - 20, x, sheet.y)
    return sheet


def read(*sheets, **options):
    """Return each table as its rows, and each other block as its text, without emphasis."""
    blocks = [block.replace("**", "") for block in blocks_of(*sheets, **options)]
    return [
        [
            tuple(cell.strip() for cell in line[1:-1].split("|"))
            for line in block.split("\n")
            if "---" not in line
        ]
        if block.startswith("|")
        else block
        for block in blocks
    ]


def read_tagged(*rows):
    """Read a table with tags and no rules. A cell is its x and its lines, or None if empty.

    The cells are painted from the last to the first, so only tags and places give their order.
    """
    sheet, y = Sheet(entries="/StructParents 0"), 200
    # The tree's root is object 7, the table is 8, and its rows and then its cells follow.
    row_objects, cell_objects, parents, painted = [], [], [], []
    for number, row in enumerate(rows, 9):
        kids = []
        for cell in row:
            own = 9 + len(rows) + len(cell_objects)
            kids.append(f"{own} 0 R")
            content = len(parents) if cell else ""
            cell_objects.append(f"<< /S /TD /P {number} 0 R /Pg 5 0 R /K [{content}] >>")
            if cell:
                parents.append(f"{own} 0 R")
                painted.append((content, y, cell))
        row_objects.append(f"<< /S /TR /P 8 0 R /Pg 5 0 R /K [{' '.join(kids)}] >>")
        y += 12 * max(len(cell) - 1 for cell in row if cell) + 4
    for content, top, (x, *lines) in reversed(painted):
        sheet.content += f"/P << /MCID {content} >> BDC "
        for place, line in enumerate(lines):
            sheet.at(x, top + 12 * place, line)
        sheet.content += "EMC "
    kids = " ".join(f"{9 + number} 0 R" for number in range(len(rows)))
    more = [
        f"<< /Type /StructTreeRoot /K [8 0 R] /ParentTree << /Nums [0 [{' '.join(parents)}]] >> >>",
        f"<< /S /Table /P 7 0 R /Pg 5 0 R /K [{kids}] >>",
        *row_objects,
        *cell_objects,
    ]
    return read(sheet, catalog=CATALOG, more=more)


def test_tagged_cells_that_are_listed_out_of_order_take_the_columns_of_their_places():
    items = [("Cut", "250/-"), ("Wash", "150/-"), ("Dye", "900/-")]
    (table,) = read_tagged(*([None, (160, price), (72, name)] for name, price in items))
    assert table == [("", ""), *items]


def test_tagged_rows_that_leave_out_their_empty_cells_keep_their_columns():
    assert read_tagged(
        [(72, "Item"), (120, "Work"), (260, "Amount")],
        [(72, "1"), (120, "Overhaul"), (260, "3,500")],
        [(120, "Travel")],
        [(120, "Spare parts"), (260, "Pending")],
    ) == [
        [
            ("Item", "Work", "Amount"),
            ("1", "Overhaul", "3,500"),
            ("", "Travel", ""),
            ("", "Spare parts", "Pending"),
        ]
    ]


def test_tagged_lists_side_by_side_become_a_table_each():
    assert read_tagged(
        [(72, ("bold", "Waxing")), (260, ("bold", "Bleach"))],
        [(72, "Arms"), (160, "150/-"), (260, "Fruit"), (350, "200/-")],
        [(72, "Legs"), (160, "250/-"), (260, "Oxy"), (350, "300/-")],
        [(72, "Back"), (160, "400/-")],
    ) == [
        [("Waxing", "Waxing"), ("Arms", "150/-"), ("Legs", "250/-"), ("Back", "400/-")],
        [("Bleach", "Bleach"), ("Fruit", "200/-"), ("Oxy", "300/-")],
    ]


def test_more_facts_about_one_item_are_no_second_list():
    rows = [
        ("Item", "Price", "Sent by", "Postage"),
        ("Lamp", "$20", "Post", "$4"),
        ("Desk", "$90", "Van", "$15"),
    ]
    assert read(grid(*rows, xs=(*XS, 500))) == [rows]


def test_a_list_of_names_beside_a_list_of_prices_becomes_rows_though_they_drift():
    names = ["Mouse", "Keyboard", "Screen", "Cable"]
    sheet = grid(bold("Part", "Price"), ("Case", "$30"), ("Fan", "$8"), xs=(72, 300, 400))
    for place, name in enumerate(names):
        sheet.at(76, 290 + 12 * place, name).at(304, 283 + 12 * place, f"${place + 1}9")
    sheet.at(76, 272, ("bold", "Devices")).rule(72, 335, 400, 335)
    for x in (72, 300, 400):
        sheet.rule(x, 260, x, 335)
    items = [(name, f"${place + 1}9") for place, name in enumerate(names)]
    assert read(sheet)[0][3:] == [("Devices", ""), *items]


def test_stacked_numbers_about_one_item_stay_in_its_row():
    sheet = grid(bold("Course", "School", "Goals"), ("Logic", "Arts", "1.1"), ("Law", "Arts", "3"))
    sheet.at(76, 284, "Algebra").rule(72, 302, 400, 302)
    for place, (school, goal) in enumerate([("School", "1.1"), ("Of", "1.4"), ("Maths", "2.3")]):
        sheet.at(204, 272 + 12 * place, school).at(304, 272 + 12 * place, goal)
    for x in XS:
        sheet.rule(x, 260, x, 302)
    assert read(sheet)[0][-1] == ("Algebra", "School Of Maths", "1.1 1.4 2.3")


def striped(rows, columns):
    """Shade every other row, in one patch for each column."""
    sheet = Sheet(y=200, content="0.9 g ")
    for place in range(0, len(rows), 2):
        for x, width in columns:
            sheet.patch(x, 214 + 14 * place, width, 14)
    sheet.content += "0 g "
    return sheet.rows(rows, [x for x, _ in columns], height=14)


@pytest.mark.parametrize("last", [305, 380], ids=["spacer column", "far apart"])
def test_a_price_beyond_the_shading_of_its_name_stays_in_its_row(last):
    rows = [("Acme", f"Inverter X{n}", f"{n}95,99 €") for n in range(1, 8)]
    assert read(striped(rows, [(72, 60), (132, 168), (last, 60)])) == [[("", "", ""), *rows]]


def test_a_header_of_several_lines_above_the_shading_heads_the_table():
    rows = [(f"{n}", f"Pack {n}", f"{n}00 €") for n in range(1, 8)]
    sheet = striped(rows, [(72, 100), (172, 100), (272, 100)])
    sheet.at(76, 173, "Panels").at(176, 173, "Type").at(276, 173, "Price").at(276, 185, "with tax")
    assert read(sheet) == [[("Panels", "Type", "Price with tax"), *rows]]


def test_a_line_of_a_menu_ends_with_its_price():
    sheet = Sheet().at(72, 200, "Beef soup with dumplings and herbs").at(260, 200, "3,80 €")
    sheet.at(72, 212, "Carpaccio of smoked ham from the valley")
    sheet.at(72, 224, "with cheese and toast").at(260, 224, "7,80 €")
    sheet.at(72, 236, "small toast with boiled ham and with pineapple").at(260, 248, "4,50 €")
    assert read(sheet) == [
        "Beef soup with dumplings and herbs 3,80 €",
        "Carpaccio of smoked ham from the valley with cheese and toast 7,80 €",
        "small toast with boiled ham and with pineapple 4,50 €",
    ]


def test_a_price_that_is_painted_apart_joins_its_name_among_whole_rows():
    sheet = Sheet().at(300, 260, "$40").at(72, 200, "Vanilla").at(300, 200, "$60")
    sheet.at(72, 230, "Espresso").at(300, 230, "$50").at(72, 260, "Lemon")
    assert read(sheet) == ["Vanilla $60", "Espresso $50", "Lemon $40"]


@pytest.mark.parametrize("space", [" ", ""], ids=["spaces kept", "spaces dropped"])
def test_words_that_a_narrow_cell_breaks_are_joined_only_if_spaces_show_it(space):
    sheet, xs = Sheet(), (72, 112, 152)
    cells = [(f"Max{space}", "Life"), ("Prude", "ntial"), (f"Up{space}", "to"), ("$9,00", "0/yr")]
    for place, lines in enumerate(cells):
        for number, line in enumerate(lines):
            sheet.at(xs[place % 2] + 6, 212 + 30 * (place // 2) + 12 * number, line)
    for y in (200, 230, 260):
        sheet.rule(72, y, 152, y)
    for x in xs:
        sheet.rule(x, 200, x, 260)
    joined = [("Max Life", "Prudential"), ("Up to", "$9,000/yr")]
    assert read(sheet) == [
        joined if space else [("Max Life", "Prude ntial"), ("Up to", "$9,00 0/yr")]
    ]


HEAD = ("Part", "Stock", "Price")
LAMPS = [("Desk", "3", "$20"), ("Floor", "5", "$45")]
CHAIRS = [("Oak", "2", "$80"), ("Pine", "9", "$35")]


def test_each_band_with_a_header_of_its_own_starts_a_table():
    sheet = grid(("Lamps",), bold(*HEAD), *LAMPS, ("Chairs",), bold(*HEAD), *CHAIRS)
    assert read(sheet) == ["# Lamps", [HEAD, *LAMPS], "# Chairs", [HEAD, *CHAIRS]]


def test_a_title_is_no_heading_if_a_later_part_has_none():
    other = ("Service", "Hours", "Fee")
    sheet = grid(("",), bold(*HEAD), *LAMPS, bold(*other), *CHAIRS)
    sheet.at(76, 216, ("bold", "Lamps"), size=16)
    assert read(sheet) == ["Lamps", [HEAD, *LAMPS], [other, *CHAIRS]]


def test_each_of_several_bands_heads_only_its_own_rows():
    tables = read(grid(bold("Lamps"), *LAMPS, bold("Chairs"), *CHAIRS))
    assert tables == [[("Lamps",) * 3, *LAMPS], [("Chairs",) * 3, *CHAIRS]]


def test_a_band_outside_the_rules_heads_its_table_as_the_other_bands_do():
    sheet = grid(*LAMPS).at(76, 186, "Our range").at(76, 197, ("bold", "Lamps"))
    tables = read(sheet, grid(bold("Chairs"), *CHAIRS).at(76, 150, "For the dining room"))
    assert tables[1::2] == [[("Lamps",) * 3, *LAMPS], [("Chairs",) * 3, *CHAIRS]]


def test_the_header_under_a_band_stays_a_header_in_lists_side_by_side():
    assert read_tagged(
        [(72, ("bold", "Facials")), (300, ("bold", "Bleach"))],
        [(72, "Kind"), (140, "Long"), (200, "Short"), (300, "Oxy"), (380, "200/-")],
        [(72, "Gold"), (140, "700/-"), (200, "450/-"), (300, "Milk"), (380, "250/-")],
        [(72, "Lotus"), (140, "800/-"), (200, "500/-"), (300, "Fruit"), (380, "150/-")],
    )[:2] == [
        "Facials",
        [("Kind", "Long", "Short"), ("Gold", "700/-", "450/-"), ("Lotus", "800/-", "500/-")],
    ]


def test_rows_after_a_blank_row_go_on_with_the_table_above_them():
    sheet = grid(bold(*HEAD), *LAMPS).at(76, 282, "Total").at(304, 282, "$65")
    assert read(sheet) == [[HEAD, *LAMPS, ("Total", "", "$65")]]


@pytest.mark.parametrize(("x", "y"), [(340, 282), (304, 320)], ids=["out of line", "far below"])
def test_an_amount_that_is_no_row_stays_out_of_the_table(x, y):
    sheet = grid(bold(*HEAD), *LAMPS).at(76, y, "Postage").at(x, y, "$5")
    assert read(sheet) == [[HEAD, *LAMPS], "Postage $5"]


def test_a_tagged_header_covers_the_empty_cells_that_its_text_runs_over():
    (table,) = read_tagged(
        [(72, "Item"), None, (150, "Printing in plastic")],
        [(72, "Track"), (160, "50"), (220, "1.5")],
        [(72, "Wheel"), (160, "17"), (220, "2.5")],
    )
    assert table[0] == ("Item", "Printing in plastic", "Printing in plastic")


def test_a_cells_text_that_spills_off_the_next_page_is_read_once():
    first = Sheet().at(480, 100, "Printing in plastic")
    second = Sheet().at(-40, 100, "Printing in plastic").at(72, 200, "Paid in May.")
    assert read(first, second) == ["Printing in plastic", "Paid in May."]


@pytest.mark.parametrize("font", ["plain", "mono"])
def test_labels_that_are_painted_apart_head_their_columns_of_prices(font):
    tables = {
        200: [("COFFEE", "HOT", "COLD"), ("Latte", "$3.10", "$4.50"), ("Mocha", "$3.95", "$4.60")],
        400: [("TEA", "CUP", "POT"), ("Green", "$2.10", "$3.50"), ("Black", "$2.20", "$3.60")],
    }
    sheet = Sheet()
    for numbers, size in (([0], 11), ([1, 2], 10)):
        for column, x in enumerate((72, 300, 400)):
            for (top, rows), number in product(tables.items(), numbers):
                sheet.at(x, top + 20 * number, (font, rows[number][column]), size=size)
    assert read(sheet) == list(tables.values())


def test_a_column_that_is_empty_on_the_next_page_keeps_its_place():
    more = [(name, "", price) for name, _, price in CHAIRS]
    assert read(grid(HEAD, *LAMPS), grid(*more)) == [[HEAD, *LAMPS], [HEAD, *more]]


def test_a_table_goes_on_past_a_footer_that_was_kept():
    pages = [grid(HEAD, *LAMPS), grid(*CHAIRS)]
    tables = read(*(page.at(72, 500, "Turn the page") for page in pages))
    assert tables[2] == [HEAD, *CHAIRS]


def test_a_title_and_a_header_at_the_foot_of_a_page_head_the_next():
    first = grid(bold(*HEAD), *LAMPS, ("Chairs",), bold("Wood", "Left", "Cost"))
    assert read(first, grid(*CHAIRS))[1:] == ["Chairs", [("Wood", "Left", "Cost"), *CHAIRS]]


def test_a_title_at_the_foot_of_a_page_goes_with_its_rows():
    pages = grid(bold(*HEAD), *LAMPS, bold("Chairs")), grid(bold(*HEAD), *CHAIRS)
    assert read(*pages) == [[HEAD, *LAMPS], "Chairs", [HEAD, *CHAIRS]]


def test_a_wrapped_header_over_one_row_of_prices_makes_a_table():
    xs = (72, 200, 300, 400)
    sheet = Sheet(y=200).rows(
        [("Messages a month", "Less than 10", "10 to 30", "More than 30")], xs
    )
    sheet.rows([("", "k", "k", "k")], xs, 12).rows([("Each", "$0.05", "$0.04", "$0.03")], xs, 28)
    assert read(sheet) == [
        [
            ("Messages a month", "Less than 10 k", "10 to 30 k", "More than 30 k"),
            ("Each", "$0.05", "$0.04", "$0.03"),
        ]
    ]


@pytest.mark.parametrize("gap", ["", " "])
def test_a_wrapped_chinese_unit_joins_its_number_as_the_document_sets_them(gap):
    sheet = grid(("Plan", "Limit"), ("Solo", ("song", f"10{gap}万")), ("Team", ""), xs=XS[:3])
    sheet.at(204, 248, ("song", "30"), size=8).at(204, 257, ("song", "万"), size=8)
    assert read(sheet)[0][-1] == ("Team", f"30{gap}万")


def test_the_last_item_of_a_column_is_read_before_the_next_column_though_painted_last():
    sheet = Sheet().at(72, 200, "Vanilla.").at(72, 220, "Lemon.")
    sheet.at(300, 200, "Cookies.").at(300, 220, "Chunky.").at(300, 245, "Chewy.")
    assert read(sheet.at(72, 240, "Carrot."))[:3] == ["Vanilla.", "Lemon.", "Carrot."]


def test_the_plain_header_of_a_comparison_is_repeated_on_the_next_page():
    head, xs = ("Feature", "Acme", "Bolt", "Crest"), (*XS, 500)
    first = [
        ("Cover", "Up to 2m", "Up to 1m", "Up to 3m"),
        ("Term", "5 years", "9 years", "1 year"),
    ]
    more = [("Claims", "Online", "By post", "Online"), ("Help", "Chat", "Phone", "Mail")]
    assert read(grid(head, *first, xs=xs), grid(*more, xs=xs))[1] == [head, *more]
