"""A presentation gives one section for each visible slide, in reading order."""

import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from pptx import Presentation
from pptx.chart.data import XyChartData
from pptx.enum.chart import XL_CHART_TYPE

from web_to_skill.convert.converted import to_article
from web_to_skill.convert.slides import read
from web_to_skill.convert.slides.order import Box, in_reading_order
from web_to_skill.runtime.errors import PageError

TRAINING = (Path(__file__).parents[1] / "fixtures/office/training.pptx").read_bytes()


def one_slide(fill):
    presentation, buffer = Presentation(), io.BytesIO()
    fill(presentation.slides.add_slide(presentation.slide_layouts[1]).shapes)
    presentation.save(buffer)
    return to_article(read.read_slides(buffer.getvalue()), "")


def test_a_saved_presentation_reads_as_it_is_shown():
    article = to_article(read.read_slides(TRAINING), "")
    assert article.title == "Lantern training"
    assert article.markdown.split("\n\n") == [
        "## Lantern training",
        "- Create a check\n  - Give its address\n- Choose who is told",
        *("**Notes**", "A check runs every 30 seconds."),
        *("## Before and after", "Before", "Customers tell you.", "After", "You get a call."),
        "## Plans",
        "| Plan | Checks |\n| --- | --- |\n| Solo | 10 |\n| Team | 200 |",
        "| Chart: Uptime | Uptime |\n| --- | --- |\n| May | 0.995 |\n| June | 0.999 |",
        '[Not read: a picture, described as "A lantern"]\n',
    ]
    assert [mark[3] for mark in article.marks] == ["slide=1", "slide=2", "slide=4"]
    assert [(part.kind, part.where) for part in article.unread] == [
        ("hidden_part", "slide 3"),
        ("picture", "slide 4"),
    ]


def test_what_is_off_the_slide_or_cannot_be_read_is_counted():
    def fill(shapes):
        shapes.title.text = "Growth"
        shapes.add_textbox(-900, 0, 500, 500).text = "An old price"
        (data := XyChartData()).add_series("Load").add_data_point(1, 2)
        shapes.add_chart(XL_CHART_TYPE.XY_SCATTER, 0, 0, 500, 500, data)
        tree = shapes.title.element.getparent()
        etree.SubElement(tree, etree.QName(tree, "contentPart"))

    article = one_slide(fill)
    assert article.markdown == "## Growth\n\n[Not read: a chart]\n\n[Not read: a picture]\n"
    assert {part.kind for part in article.unread} == {"picture", "hidden_part", "embedded_part"}


def test_a_list_may_start_below_the_top_level():
    def fill(shapes):
        shapes.placeholders[1].text = "One\nTwo"
        for paragraph in shapes.placeholders[1].text_frame.paragraphs:
            paragraph.level = 1

    assert one_slide(fill).markdown == "## Slide 1\n\n- One\n- Two\n"


def test_labels_stay_with_the_text_beside_them():
    places = {"d": (22, 30), "a": (0, 0), "c": (0, 30), "b": (22, 0)}
    boxes = [Box(name, left, top, 20, 10) for name, (left, top) in places.items()]
    assert [box.html for box in in_reading_order(boxes)] == ["a", "b", "c", "d"]


@given(st.lists(st.builds(Box, st.just(""), *[st.integers(0, 50)] * 4), max_size=12))
def test_ordering_keeps_every_box(boxes):
    assert sorted(map(id, in_reading_order(boxes))) == sorted(map(id, boxes))


def test_a_bad_file_is_refused_with_its_cause(monkeypatch):
    with pytest.raises(PageError, match="hold no text"):
        one_slide(lambda shapes: None)
    with pytest.raises(PageError, match="cut short"):
        read.read_slides(TRAINING[:3000])
    monkeypatch.setattr(read, "MAX_SLIDES", 3)
    with pytest.raises(PageError, match="over 3 slides"):
        read.read_slides(TRAINING)


def test_every_box_among_the_notes_is_read():
    def fill(shapes):
        shapes.title.text = "Plans"
        notes = shapes.parent.notes_slide
        notes.notes_text_frame.text = "Say this."
        box = notes.shapes._spTree.add_textbox(99, "Box", 0, 0, 9, 9)
        box.txBody.add_p().append_text("And this.")

    assert one_slide(fill).markdown.split() == [
        "##",
        "Plans",
        "**Notes**",
        "Say",
        "this.",
        "And",
        "this.",
    ]


def test_a_slide_that_is_only_its_background_counts_as_a_picture():
    def fill(shapes):
        shapes.parent.notes_slide.notes_text_frame.text = "Say this."
        shapes.parent.background.fill.solid()
        for colour in shapes.parent.element.iterfind("*/{*}bg/*/{*}solidFill"):
            colour.tag = colour.tag.replace("solidFill", "blipFill")

    assert [part.kind for part in one_slide(fill).unread] == ["picture"]
