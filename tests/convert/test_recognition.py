"""Text in scans and pictures is read, laid out as a PDF's is, and marked as machine-read."""

import re
import tracemalloc
from io import BytesIO
from itertools import pairwise

import numpy as np
import pypdfium2
import pytest
from PIL import ImageChops, ImageDraw, ImageOps

from tests.convert.pdf_maker import Sheet, make_pdf, with_small_shapes
from tests.convert.picture_maker import blank, drawn, joined, saved, scan_of
from web_to_skill.convert.converted import to_article
from web_to_skill.convert.ocr import pictures, reading
from web_to_skill.convert.ocr.ink import measure
from web_to_skill.convert.ocr.models import read_line
from web_to_skill.convert.ocr.pictures import read_picture
from web_to_skill.convert.ocr.scans import read_pdf_with_scans
from web_to_skill.convert.ocr.straighten import straightened
from web_to_skill.convert.pdf.icon_shapes import name_icon
from web_to_skill.runtime.errors import PageError

ROWS = [("Plan", "Sites", "Price"), ("Solo", "3", "$11"), ("Team", "500", "$1000")]
TABLE = "| Plan | Sites | Price |\n| --- | --- | --- |\n| Solo | 3 | $11 |\n| Team | 500 | $1000 |"
XS = (20, 120, 200)
SENTENCE = "Returns are free within 30 days of delivery."
NOTE = drawn(Sheet().at(20, 40, SENTENCE), 260, 70)
MARK = "[Machine-read from a picture]"


def blocks_of(converted):
    return to_article(converted, "a").markdown.strip().split("\n\n")


def table(rows, is_ruled):
    sheet = Sheet(y=20).rows(rows, XS)
    for y in (20, 40, 60, 80) if is_ruled else ():
        sheet.rule(20, y, 280, y)
    for x in (*XS, 280) if is_ruled else ():
        sheet.rule(x, 20, x, 80)
    return sheet


@pytest.mark.parametrize("is_ruled", [True, False])
def test_a_pictured_table_comes_out_as_a_table(is_ruled):
    assert blocks_of(read_picture(saved(drawn(table(ROWS, is_ruled), 300, 100)))) == [MARK, TABLE]


def test_ticks_in_a_pictured_table_are_read():
    sheet = table([("Part", "Desk", "Floor"), ("Radio", "", ""), ("Timer", "", "")], is_ruled=True)
    tick, cross = "1.5 w 0 4 m 3 0 l 9 9 l S", "1.5 w 0 0 m 8 8 l S 0 8 m 8 0 l S"
    sheet.draw(140, 55, tick).draw(220, 55, cross).draw(220, 75, tick)
    rows = blocks_of(read_picture(saved(drawn(sheet, 300, 100))))[1].split("\n")
    assert rows[2:] == ["| Radio | ✓ | ✗ |", "| Timer |  | ✓ |"]


def test_a_struck_price_in_a_picture_is_marked():
    sheet = Sheet().at(20, 40, "Was $250 now $190", size=14).rule(50, 35.5, 84, 35.5)
    assert blocks_of(read_picture(saved(drawn(sheet, 200, 70))))[1] == "Was ~~$250~~ now $190"


def test_a_pale_struck_price_beside_a_larger_one_is_marked():
    old = drawn(Sheet().at(20, 40, "$250", size=11).rule(20, 36.5, 45, 36.5), 200, 70)
    new = drawn(Sheet().at(52, 40, "$190", size=20), 200, 70)
    both = ImageChops.darker(old.point(lambda shade: max(shade, 150)), new)
    assert re.findall("<del>(.*?)</del>", read_picture(saved(both)).html) == ["$250"]


def test_each_struck_price_of_a_line_is_marked():
    sheet = Sheet().at(20, 40, "$250 $190 or $350 $290", size=14)
    sheet.rule(20, 35.5, 51, 35.5).rule(106, 35.5, 138, 35.5)
    text = blocks_of(read_picture(saved(drawn(sheet, 200, 70))))[1]
    assert text == "~~$250~~ $190 or ~~$350~~ $290"


def test_a_line_that_runs_on_past_the_text_strikes_nothing():
    sheet = Sheet().at(80, 40, "Total 250", size=14).rule(5, 35.5, 215, 35.5)
    assert blocks_of(read_picture(saved(drawn(sheet, 220, 70))))[1] == "Total 250"


def test_strokes_that_just_touch_strike_nothing():
    image = drawn(Sheet().at(20, 40, "Was $250 now $190", size=14), 200, 70)
    pen = ImageDraw.Draw(image)
    pen.line((100, 71, 166, 71), "black", 2)
    for x in (117, 133, 148):  # Between the digits.
        pen.line((x, 70, x, 73), (120, 120, 120))
    assert "<del>" not in read_picture(saved(image)).html


def test_no_digit_of_a_repeat_is_lost():
    lines = ["6000000", "Up to 1111111 users", "Call 400-8888888-5555 today", "$900000.00"]
    sheet = Sheet(y=10).lines(*lines, x=20, size=9, font="italic")
    sheet.lines(*lines, x=20, size=9, font="mono")
    html = read_picture(saved(drawn(sheet, 200, 130), "JPEG", quality=50)).html
    assert re.findall(r"\d{3,}", html) == re.findall(r"\d{3,}", " ".join(2 * lines))


def test_a_dashed_rule_near_a_line_is_not_taken_for_its_letters():
    ink = np.zeros((28, 60), bool)
    ink[9:19, 10:50:8] = True
    ink[25:28] = np.arange(60) % 6 < 4
    assert measure(ink, "1630")[:2] == (9, 19)


def light_on_nothing():
    image = blank(*NOTE.size)
    image.putalpha(ImageOps.invert(NOTE.convert("L")))
    return image


VARIANTS = {
    "tilted": lambda: NOTE.rotate(3, expand=True, fillcolor="white", resample=3),
    "on its side": lambda: NOTE.rotate(90, expand=True),
    "upside down": lambda: NOTE.rotate(180),
    "light on dark": lambda: ImageOps.invert(NOTE),
    "light on nothing": light_on_nothing,
}


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_picture_is_read_however_it_was_taken(variant):
    assert blocks_of(read_picture(saved(variant()))) == [MARK, SENTENCE]


def test_small_print_on_a_large_sheet_is_read():
    lines = [SENTENCE, "Gift cards and worn goods are not taken back.", "The buyer pays postage."]
    sheet = Sheet()
    for place, line in enumerate(2 * lines):
        sheet.at(20, 20 + 11 * place, f"{line} {lines[place % 3 - 2]}")
    large = blank(2200, 2200)
    large.paste(drawn(sheet, 480, 100), (300, 300))
    html = read_picture(saved(large.rotate(0.7, fillcolor="white", resample=3), "JPEG")).html
    assert [html.count(line) for line in lines] == [4, 4, 4]


def test_a_tall_picture_is_read_whole_and_once_across_its_tiles():
    tall = blank(520, 2000)
    tops = (0, 830, 1850)  # The second line lies on the border of two tiles.
    for top in tops:
        tall.paste(NOTE, (0, top))
    assert blocks_of(read_picture(saved(tall))) == [MARK, *[SENTENCE] * len(tops)]


def test_doubtful_text_is_left_out_and_counted(monkeypatch):
    def unsure_of_digits(picture, *squeeze, **how):
        read = read_line(picture, *squeeze, **how)
        return [c._replace(confidence=0.4) if c.text.isdigit() else c for c in read]

    monkeypatch.setattr(reading, "read_line", unsure_of_digits)
    converted = read_picture(saved(NOTE))
    assert SENTENCE.replace("30", "[Not read: unclear text]") in converted.html
    assert [(part.kind, part.count) for part in converted.unread] == [("doubtful_text", 1)]


def test_scanned_pages_are_read_in_their_place_and_a_blank_one_is_no_gap():
    data = joined(make_pdf(Sheet().lines("Typed cover.")), scan_of(NOTE, blank(520, 140)))
    converted = read_pdf_with_scans(data)
    assert blocks_of(converted) == ["Typed cover.", MARK, SENTENCE]
    assert '<hr id="page=2">' in converted.html and converted.unread == ()


def test_each_frame_of_a_tiff_is_a_page():
    converted = read_picture(saved(NOTE, "TIFF", save_all=True, append_images=[NOTE]))
    assert converted.html.count(SENTENCE) == 2 and '<hr id="page=2">' in converted.html


REFUSED = {
    "no picture": (b"<svg/>", "damaged", "formats"),
    "cut": (saved(NOTE)[:400], "damaged", "cut short"),
    "icon": (saved(blank(64, 64)), "no_text", "icon"),
    "blank": (saved(blank(300, 100)), "no_text", "shows no text"),
}


@pytest.mark.parametrize(("data", "reason", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_picture_that_cannot_be_read_names_the_cause(data, reason, cause):
    with pytest.raises(PageError, match=cause) as raised:
        read_picture(data)
    assert raised.value.reason == reason


def test_a_picture_past_the_limit_of_pixels_is_refused(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 1000)
    with pytest.raises(PageError, match="over 1,000 pixels"):
        read_picture(saved(NOTE))


def test_a_word_that_the_quick_reading_doubts_is_read_again(monkeypatch):
    def loses_each_i_if_quick(pixels, squeeze=1, is_quick=False):
        read = read_line(pixels, squeeze, is_quick=is_quick)
        if not is_quick:
            return read
        doubted = [c._replace(rival=float(after.text == "i")) for c, after in pairwise(read)]
        return [c for c in (*doubted, read[-1]) if c.text != "i"]

    monkeypatch.setattr(reading, "read_line", loses_each_i_if_quick)
    assert blocks_of(read_picture(saved(NOTE))) == [MARK, SENTENCE]


def test_no_number_is_taken_from_the_quick_reading(monkeypatch):
    def misreads_digits_if_quick(pixels, squeeze=1, is_quick=False):
        read = read_line(pixels, squeeze, is_quick=is_quick)
        return [c._replace(text="8") if is_quick and c.text.isdigit() else c for c in read]

    monkeypatch.setattr(reading, "read_line", misreads_digits_if_quick)
    assert blocks_of(read_picture(saved(NOTE))) == [MARK, SENTENCE]


def test_the_quantised_reader_reads_nearly_as_the_exact_one():
    line = np.asarray(NOTE.crop((34, 58, 440, 88)))
    exact, quick = read_line(line), read_line(line, is_quick=True)
    assert "".join(c.text for c in quick).strip() == SENTENCE
    # Equal scores would mean that no layer of the model was understood, and so none is quicker.
    assert [c.confidence for c in quick] != [c.confidence for c in exact]


def test_huge_letters_are_read_from_a_smaller_copy():
    poster = drawn(Sheet().at(20, 110, "Only $25", size=90), 420, 150)
    assert straightened(np.asarray(poster))[0].shape[1] < poster.width / 2
    assert blocks_of(read_picture(saved(poster))) == [MARK, "Only $25"]


def test_a_picture_on_a_page_with_no_text_is_read_by_default():
    document = pypdfium2.PdfDocument(scan_of(NOTE))
    document[0].set_mediabox(0, -600, 600, 70)
    document.save(file := BytesIO())
    assert SENTENCE in blocks_of(read_pdf_with_scans(file.getvalue()))


def test_exact_text_is_kept_if_the_shapes_beside_it_give_no_sure_text():
    sheet = with_small_shapes(Sheet(entries="/MediaBox [0 680 400 800]").at(72, 40, "Price list"))
    converted = read_pdf_with_scans(make_pdf(sheet))
    assert blocks_of(converted)[-1] == "Price list" and MARK not in converted.html


def test_a_pattern_as_large_as_a_page_takes_little_memory():
    stripes = np.full((2000, 1500, 3), 255, np.uint8)
    stripes[20:-20, 20:-20][:, np.arange(1460) % 400 < 200] = 0
    tracemalloc.start()
    name = name_icon(stripes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert name.endswith("icon]") and peak < 50_000_000
