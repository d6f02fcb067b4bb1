"""What is shown with the best passage, so that the reader need not make another call."""

import pytest

from web_to_skill.runtime.search.answer import answer
from web_to_skill.runtime.search.results import GAP

PADDING = "Nothing of note is said in this sentence, which only takes up room. "
OTHER = "# Weather\n\nIt often rains in spring.\n"


@pytest.fixture
def ask(page, indexed):
    def first_result(markdown, query):
        index = indexed(page("a", markdown), page("b", OTHER))
        return answer(index, query, brief=True)["results"][0]

    return first_result


def test_a_table_that_the_passage_begins_comes_whole(ask):
    rows = "".join(
        f"| E{n} | Something number {n} went wrong in the machine |\n" for n in range(50)
    )
    table = f"# Pump\n\nThese are all the fault codes.\n\n| Code | Meaning |\n|---|---|\n{rows}"
    assert ask(table, "Which fault codes are there?")["passage"].endswith(rows.rstrip())


def test_one_item_of_a_long_reference_comes_without_the_rest(ask):
    items = [f"- `option{n}`: {PADDING}\n" for n in range(70)]
    items[35] = "- `quiet`: Turns the buzzer off.\n"
    passage = ask("# Options\n\n" + "".join(items), "turn the buzzer off")["passage"]
    assert "Turns the buzzer off" in passage and GAP in passage
    assert "option0`" not in passage


def test_a_heading_that_the_question_names_brings_its_subsections(ask):
    parts = "".join(f"### {name}\n\nUse {name.lower()}.\n\n" for name in ("Card", "Cash", "Wire"))
    markdown = f"# Shop\n\n## Payment methods\n\nWe take several.\n\n{parts}## Staff\n\nTwo.\n"
    passage = ask(markdown, "Which payment methods are there?")["passage"]
    assert passage == f"We take several.\n\n{parts}".rstrip()


def test_likely_sections_come_with_those_between_and_the_best_is_cited(ask):
    markdown = (
        "# Guide\n\n## Prepare\n\nGet a token for the webhook.\n\n"
        f"## Wait\n\n{PADDING * 9}\n\n## Finish\n\nPaste the token to enable the webhook.\n"
    )
    found = ask(markdown, "webhook token paste")
    assert found["url"].endswith("#finish")
    assert found["passage"].endswith(markdown.removeprefix("# Guide\n\n").rstrip())


def test_sections_without_anchors_are_named_after_the_best(page, indexed):
    plans = page("a", "# Plans\n\n## Lamp Yearly\n\n$9.\n\n## Lamp Lifetime\n\n$90.\n")
    index = indexed(plans._replace(marks=tuple((*mark[:3], "") for mark in plans.marks)))
    found = answer(index, "lamp lifetime or yearly, lifetime cost | lifetime $90")["results"][0]
    assert found["section"] == "Lamp Lifetime"
    assert "## Lamp Yearly\n\n$9.\n\n## Lamp Lifetime\n\n$90." in found["passage"]
