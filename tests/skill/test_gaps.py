"""The log of a server's questions, and what `web-to-skill gaps` makes of it."""

import csv
import io
import os
import random

import pytest

from tests.support import run
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.checking import question_log
from web_to_skill.skill.checking.question_log import Asked, QuestionLog, read_log
from web_to_skill.skill.checking.questions import read_questions
from web_to_skill.skill.checking.unanswered import question_table, save_table, unanswered_questions

TIME = "2024-05-06T07:08:09Z"


def reported(question):
    return Asked(TIME, "reported", question)


def searched(outcome, question, terms=""):
    return Asked(TIME, outcome, question, f"{question} | {terms}")


def counted(*log):
    return [(next(iter(each.wordings)), each.times) for each in unanswered_questions(log)]


def test_like_questions_are_one_and_the_most_frequent_is_first():
    asked = [
        "Can I export all yearly team invoices as CSV?",
        "Can I export all yearly team invoices as PDF?",
        "Do you support SAML?",
        "is saml supported",
        "Do you support SAML?",
        "请问怎么开发票？",
        "如何开具发票",
    ]
    assert counted(*map(reported, asked)) == [
        ("Do you support SAML?", 3),
        ("请问怎么开发票？", 2),
        ("Can I export all yearly team invoices as CSV?", 1),
        ("Can I export all yearly team invoices as PDF?", 1),
    ]


def test_an_agents_tries_and_its_report_count_once():
    tries = [searched("not_found", "SAML?", terms) for terms in ("sso", "okta", "login")]
    assert counted(*tries, reported("SAML?")) == [("SAML?", 1)]


def test_what_settles_a_question():
    failed, found, corrected = (
        searched(how, "SAML?") for how in ("not_found", "found", "corrected")
    )
    assert counted(found) == counted(failed, found) == counted(reported("SAML?"), corrected) == []
    assert counted(reported("SAML?"), found) == counted(corrected, reported("SAML?")) != []


@pytest.mark.parametrize("seed", range(10))
def test_every_report_is_counted_and_stays_text_on_its_way_to_check(seed, tmp_path):
    chance = random.Random(seed)
    pieces = [
        "=",
        "+",
        "-",
        "@",
        "'",
        '"',
        ",",
        ";",
        "\n",
        "\r",
        "\t",
        "\x1b[2J",
        "a",
        "发",
        " b",
        "|",
    ]
    log = QuestionLog(tmp_path / "log")
    for _ in range(40):
        log.add(reported("".join(chance.choices(pieces, k=4)) + chance.choice("xyz")))
    questions = unanswered_questions(read_log(log.path)[0])
    assert sum(each.times for each in questions) == 40
    table = question_table(questions)
    cells = [cell for row in csv.reader(io.StringIO(table)) for cell in row]
    assert "\x1b" not in table and not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    save_table(table, tmp_path / "q.csv")
    found = read_questions(tmp_path / "q.csv")
    wordings = [each.wordings.most_common(1)[0][0].replace("\x1b", "\\u001b") for each in questions]
    assert ([each.text for each in found.questions], found.unused_columns) == (wordings, [])


def test_the_log_is_private_bounded_and_holds_no_token(tmp_path, monkeypatch):
    monkeypatch.setattr(question_log, "MOST_BYTES", 3000)
    (path := tmp_path / "log").touch(0o644)
    log = QuestionLog(path, secrets=["the-servers-own-token"])
    for number in range(100):
        log.add(searched("found", f"Why is api_key=abc12345 bad {number}", "the-servers-own-token"))
        assert path.stat().st_size <= 3000
    entries, damaged = read_log(path)
    assert (entries[-1].question, damaged) == ("Why is api_key=*** bad 99", 0)
    assert "own-token" not in path.read_text()
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


def test_another_file_is_neither_logged_to_nor_read_as_a_log(tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    for use in (QuestionLog, read_log):
        with pytest.raises(Failure, match="not a log of questions"):
            use(path)
    assert path.read_text() == "mine"


def test_the_command_keeps_a_file_that_someone_has_filled_in(tmp_path):
    first, second, out = (
        QuestionLog(tmp_path / "a"),
        QuestionLog(tmp_path / "b"),
        tmp_path / "q.csv",
    )
    for log in (first, second):
        log.add(reported("SAML?"))
    with second.path.open("a") as file:
        file.write('{"time": "cut sh')
    done = run("web-to-skill", "gaps", first.path, second.path)
    assert done.stdout.splitlines()[1] == "SAML?,,,,,,2,2024-05-06," and "damaged" in done.stderr
    for _ in range(2):
        assert run("web-to-skill", "gaps", first.path, "--out", out).stdout == "   1  SAML?\n"
    blank = out.read_text()
    for cells in ("sso.html,,,", ",,,single sign-on"):
        out.write_text(filled := blank.replace("SAML?,,,,", f"SAML?,{cells}"))
        run("web-to-skill", "gaps", first.path, "--out", out, code=1)
        assert out.read_text() == filled
