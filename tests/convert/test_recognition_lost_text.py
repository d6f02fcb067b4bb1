"""Recognition loses no text without a mark, and adds none that a picture lacks."""

import numpy as np
import pytest
from PIL import ImageDraw

from tests.convert.pdf_maker import Sheet, make_pdf
from tests.convert.picture_maker import blank, drawn, saved
from web_to_skill.convert.ocr import last_character, models, reading, upright, words
from web_to_skill.convert.ocr.ink import darkness_of
from web_to_skill.convert.ocr.models import Character, LineArea
from web_to_skill.convert.ocr.pictures import picture_html, read_picture
from web_to_skill.convert.ocr.scans import read_pdf_with_scans
from web_to_skill.convert.ocr.strikes import find_strikes
from web_to_skill.convert.pdf.fonts import Font
from web_to_skill.convert.pdf.machine_read import DOUBTFUL_MARK
from web_to_skill.convert.pdf.records import Box, Word

SENTENCE = "Returns are free within 30 days of delivery."


def characters(text, start, step, confidence=1.0):
    return [Character(each, start + step * place, confidence) for place, each in enumerate(text)]


@pytest.mark.parametrize("matrix", ["0 1 -1 0", "0 -1 1 0"])
def test_a_line_on_its_side_is_read_beside_level_text(matrix):
    sheet = Sheet(y=20).lines(SENTENCE, SENTENCE, x=70, gap=0)
    sheet.at(30, 130 if matrix.startswith("0 1") else 40, "Price index", size=14, matrix=matrix)
    html = read_picture(saved(drawn(sheet, 300, 150))).html
    assert "Price index" in html and html.count("Returns are free") == 2


def test_digits_that_stand_under_each_other_do_not_become_one_number(monkeypatch):
    monkeypatch.setattr(upright, "read_line", lambda _: characters("357", 10, 30))
    line = upright.read_upright(np.asarray(blank(100, 200)), LineArea(50, 100, 30, 120, 0))
    assert line.text == DOUBTFUL_MARK


@pytest.mark.parametrize(("space", "first"), [(425, 421), (425, 440)])
def test_no_digit_is_lost_where_two_readings_see_it_at_different_places(monkeypatch, space, first):
    quick = [*characters("until", 340, 18), *characters(" 30.01", space, 15)]
    again = characters("30.01", first - round(space - 24), 15)
    monkeypatch.setattr(reading, "read_line", lambda *_, is_quick=0: quick if is_quick else again)
    read = reading.read_characters(np.asarray(blank(611, 48)), np.zeros((48, 611), bool))
    assert "".join(character.text for character in read) == "until 30.01"


@pytest.mark.parametrize(("others", "expected"), [(0.7, DOUBTFUL_MARK), (1, "1.50")])
def test_a_weak_point_in_a_number_is_doubted_in_an_unsure_line(monkeypatch, others, expected):
    read = [*characters("pesos ", 50, 10, others), *characters("1.50", 120, 10)]
    read[7] = read[7]._replace(confidence=0.6)
    monkeypatch.setattr(words, "read_characters", lambda *_: read)
    pixels = np.asarray(drawn(Sheet().at(20, 40, "pesos 1.50", size=12), 100, 70))
    assert words.read_words(pixels, LineArea(100, 72, 200, 36, 0)).words[-1].text == expected


@pytest.mark.parametrize(("x", "expected"), [(22, "口"), (60, None)])
def test_a_character_that_wraps_alone_is_found_under_its_line(monkeypatch, x, expected):
    monkeypatch.setattr(last_character, "read_line", lambda _: characters("漱口", 10, 30))
    image = blank(300, 120)
    ImageDraw.Draw(image).rectangle((x, 62, x + 24, 86), outline="black", width=3)
    line = words.ReadLine([Word("早餐之前先漱", 20, 200, 44, 30, Font())], 30, 2)
    found = last_character.last_character(np.asarray(image), line, [line.box])
    assert (found and found.text) == expected
    taken = [line.box, Box(20, 60, 200, 90)]
    assert last_character.last_character(np.asarray(image), line, taken) is None


@pytest.mark.parametrize(("scale", "is_struck"), [(1, False), (2, True)])
def test_chinese_whose_strokes_join_is_struck_only_if_it_is_large(scale, is_struck):
    image = blank(60, 20)
    pen = ImageDraw.Draw(image)
    pen.line((18, 9, 42, 9), "black")
    for x in range(19, 42, 3):
        pen.line((x, 4, x, 14), "black")
    pixels = np.asarray(image).repeat(scale, axis=0).repeat(scale, axis=1)
    area, rows = LineArea(30, 10, 60, 20, 0).scaled(scale), slice(4 * scale, 16 * scale)
    read = characters("全国", 24 * scale, 12 * scale)
    found = find_strikes(pixels, area, darkness_of(pixels), rows, read)
    assert bool(found) == is_struck


@pytest.mark.parametrize(("text", "is_kept"), [("G1 222", False), ("$222", True), ("Danger", True)])
def test_a_few_stray_characters_in_a_large_picture_are_no_text(text, is_kept):
    picture = saved(drawn(Sheet().at(100, 100, text, size=10), 300, 200))
    assert (text in picture_html(picture)) == is_kept


def test_a_pages_own_text_is_not_read_again_where_it_reaches_into_a_picture():
    sheet = Sheet().draw(200, 200, "200 0 0 150 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID ~ EI")
    sheet.lines(f"{SENTENCE} Ask for materials", size=12)
    html = read_pdf_with_scans(make_pdf(sheet), read_images=True).html
    assert html.count("materials") == 1 and "Machine-read" not in html


def test_words_that_stand_far_apart_gain_and_lose_no_letter():
    text = "Container  packing  scales  for  powdery  materials"
    image = drawn(Sheet().at(4, 14, ("mono", text), size=12), 380, 19)
    assert " ".join(text.split()) in picture_html(saved(image))


def test_a_bracket_that_may_be_wide_or_narrow_is_in_no_doubt(monkeypatch):
    alphabet = models._alphabet()
    scores = np.zeros((2, len(alphabet)), np.float32)
    scores[0, alphabet.index("月")] = 0.95
    scores[1, [alphabet.index("）"), alphabet.index(")")]] = 0.5, 0.45
    monkeypatch.setattr(models, "_run", lambda *_: scores)
    read = models.read_line(np.asarray(blank(34, 24)))
    assert [(each.text, round(each.confidence, 2)) for each in read] == [("月", 0.95), ("）", 0.95)]
