"""A procedure, or a list that answers, is shown whole."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from web_to_skill.convert.html.markdown_writer import to_markdown
from web_to_skill.runtime.search.answer import answer
from web_to_skill.runtime.search.lists import list_spans
from web_to_skill.runtime.search.read import read

FORMS = {
    "numbered": "{n}. {text}\n",
    "bullets": "- {text}\n",
    "in a quote": "> {n}. {text}\n",
    "with code": "{n}. {text}\n\n   ```\n   - run {n}\n   ```\n\n",
    "with paragraphs between": "{n}. {text}\n\nThe screen changes.\n\n",
    "nested": "{n}. {text}\n   - One way.\n   - Another way.\n",
    "headings": "### Step {n}\n\n{text}\n\n",
}


def manual(form, steps, special=0):
    texts = (
        f"Do task{n}x{' with the flange' * (n == special)}, and wait until the lamp beside the "
        "handle has stopped blinking before you go on to the next thing."
        for n in range(1, steps + 1)
    )
    items = "".join(form.format(n=n, text=text) for n, text in enumerate(texts, 1))
    return f"# Pump\n\n## Replace the filter\n\nTo replace it:\n\n{items}\n## Other\n\nUnrelated.\n"


def tasks(found):
    return [
        [int(number) for number in re.findall(r"task(\d+)x", result["passage"])]
        for result in found["results"]
    ]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("query", ["How do I replace the filter?", "flange"])
def test_every_step_is_shown_in_order(page, indexed, form, query):
    found = answer(indexed(page("a", manual(FORMS[form], 20, special=12))), query)
    assert list(range(1, 21)) in tasks(found)


def test_the_values_that_an_option_announces_are_shown_and_read(indexed, page):
    values = "".join(
        f"<dt id=v{n}>kind{n}<dd>It writes task{n}x. {'Nothing else happens then. ' * 6}"
        for n in range(1, 6)
    )
    html = (
        f"<dl><dt id=log>LogType<dd>The logging mechanism. Its values are:<dd><dl>{values}</dl>"
        "<dt id=next>Port<dd>It writes task9x.</dl>"
    )
    markdown, marks = to_markdown(LexborHTMLParser(html).body)
    index = indexed(page("a", markdown, marks=marks))
    assert tasks(answer(index, "LogType logging mechanism")) == [[1, 2, 3, 4, 5]]
    assert re.findall(r"task(\d)x", read(index, "https://docs.example/a#log")) == list("12345")
    assert re.findall(r"task(\d)x", read(index, "https://docs.example/a#v2")) == ["2"]


def test_a_short_step_between_two_shown_ones_is_shown_too(indexed, page):
    filler = "Other matters are told here at length, and they have no bearing at all. " * 30
    text = (
        f"# Access\n\n{filler}\n\nTo let `wheel_group` in, add the module.\n\n"
        "Then edit its file, as task1x says.\n\n"
        f"Another way to let `wheel_group` in is a list of users.\n\n{filler}\n"
    )
    found = answer(indexed(page("a", text)), "let admins in | wheel_group")
    assert tasks(found) == [[1]] and len(found["results"][0]["passage"]) < 1500


def test_a_list_past_the_limit_is_unbroken_and_marked_as_cut(page, indexed):
    found = answer(indexed(page("a", manual(FORMS["numbered"], 90))), "replace the filter")
    (shown,) = tasks(found)
    assert shown == list(range(1, len(shown) + 1)) and len(shown) >= 30
    assert found["results"][0]["passage"].endswith("[…]")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.integers(2, 40), st.integers(1, 40)), min_size=1, max_size=3),
    st.sampled_from(["numbered", "bullets", "with code", "nested"]),
    st.sampled_from(["flange", "replace filter", "lamp handle flange"]),
    st.integers(400, 7000),
)
def test_no_result_skips_an_item(page, indexed, shapes, form, query, max_chars):
    pages = (page(f"{n}", manual(FORMS[form], *shape)) for n, shape in enumerate(shapes))
    for shown in filter(None, tasks(answer(indexed(*pages), query, max_chars=max_chars))):
        assert shown == list(range(shown[0], shown[-1] + 1))


def test_lists_end_where_other_text_or_other_numbers_begin():
    text = b"- a\n- b\n\nText.\n\n1. c\n2. d\n\nText.\n\n1. e\n\n```\n- no\n```\n"
    assert [text[a:b] for a, b in list_spans(text)] == [b"- a\n- b\n", b"1. c\n2. d\n", b"1. e\n"]


def test_a_short_list_in_a_further_result_is_shown_whole(indexed, page):
    best = "# Rows\n\nRepeat the invoice number for each line item.\n"
    steps = (
        "# Files\n\n1. Do task1x: choose a file, and wait until the lamp has stopped blinking.\n"
        "2. Do task2x: the invoice number must be the same in each line item.\n"
        "3. Do task3x: press the green button, and wait until the lamp has stopped blinking.\n"
    )
    index = indexed(page("a", best), page("b", steps), page("c", "# Other\n\nNothing.\n"))
    assert tasks(answer(index, "invoice number for each line item")) == [[], [1, 2, 3]]
