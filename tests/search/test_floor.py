"""A floor under ranking: a change that ruins it fails here.

The help centre is invented, and its questions are model-written and model-labelled. Raise a floor
when ranking gains; lower one only for a gain on real sets (`python -m tests.benchmarks answers`).
"""

import csv
import re
from pathlib import Path

import pytest

from web_to_skill.model.question import Question
from web_to_skill.processes import workers
from web_to_skill.runtime.search.answer import answer
from web_to_skill.skill.checking.check import check
from web_to_skill.skill.checking.searches import search_all

FOLDER = Path(__file__).parent / "floor"


@pytest.fixture(scope="module")
def site(page, indexed):
    text = (FOLDER / "site.md").read_text("utf-8").replace("](", "](https://docs.example/")
    found = re.findall(r"(?s)<!-- (\S+) \| (.+?) -->\n(.*?)(?=<!--|\Z)", text)
    return indexed(*(page(path, f"# {title}\n\n{body}") for path, title, body in found))


@pytest.mark.parametrize(
    ("parts", "first", "passed"),
    [(["question"], 25, 31), (["question", "terms", "guess"], 34, 35)],
    ids=["typed", "in three parts"],
)
def test_enough_questions_are_answered(site, parts, first, passed):
    with (FOLDER / "questions.csv").open(encoding="utf-8", newline="") as file:
        questions = [
            Question(
                text=" | ".join(map(row.get, parts)), pages=(row["page"],), contains=row["contains"]
            )
            for row in csv.DictReader(file)
        ]
    checked = check(site, questions)
    misses = [result.question for result in checked.results if result.rank != 1]
    assert checked.judged == 35
    assert checked.first >= first and checked.passed >= passed, (
        checked.first,
        checked.passed,
        misses,
    )


def test_many_searches_give_the_same_results_in_several_processes(site, monkeypatch):
    with (FOLDER / "questions.csv").open(encoding="utf-8", newline="") as file:
        searches = [(row[key], "") for row in csv.DictReader(file) for key in ("question", "terms")]
    monkeypatch.setattr(workers, "CORES", 3)
    assert search_all(site, searches) == [answer(site, query)["results"] for query, _ in searches]
