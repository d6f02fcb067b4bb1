"""List the questions that a server could not answer, the most frequent first.

web-to-skill gaps questions.log --out open-questions.csv

LOG is a file that `web-to-skill mcp --log` wrote. The result is a question file: fill in `page` or
`contains`, and give it to `web-to-skill check`.
"""

import argparse
from pathlib import Path

from web_to_skill.cli.output import print_note, print_text
from web_to_skill.model.unread import shorten

_SHOWN, _SHOWN_CHARS = 20, 150


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG")
    help = "write the question file here (default: print it)"
    parser.add_argument("--out", type=Path, metavar="CSV", help=help)


def run(args: argparse.Namespace) -> None:
    from web_to_skill.skill.checking.question_log import read_log
    from web_to_skill.skill.checking.questions import MOST_QUESTIONS
    from web_to_skill.skill.checking.unanswered import (
        question_table,
        save_table,
        unanswered_questions,
    )

    log = []
    for path in {path.resolve(): path for path in args.logs}.values():
        entries, damaged = read_log(path)
        log += entries
        if damaged:
            print_note(f"warning: damaged lines in {path} were passed over: {damaged}.")
    questions = unanswered_questions(log)
    table = question_table(questions[:MOST_QUESTIONS])
    if args.out:
        save_table(table, args.out)
        for question in questions[:_SHOWN]:
            wording = question.wordings.most_common(1)[0][0]
            print_text(f"{question.times:4}  {shorten(wording, _SHOWN_CHARS)}")
    else:
        print(table, end="")
    reports = sum(asked.outcome == "reported" for asked in log)
    print_note(
        f"Searches: {len(log) - reports}. Reports: {reports}. Open questions: {len(questions)}."
    )
    if len(questions) > MOST_QUESTIONS:
        print_note(
            f"Only the {MOST_QUESTIONS:,} most frequent are listed, as `check` takes no more."
        )
    if args.out and questions:
        print_note(f"Next: fill in `page` or `contains` in {args.out}, and give it to `check`.")
