"""Ask a skill ZIP your customers' questions, and see which it answers.

web-to-skill check example-docs.zip questions.csv --at-least 0.9

QUESTIONS is a CSV file with these columns, or a text file with one question a line:
  question      as a customer puts it
  page          optional: the URL, or its end, of the page that answers; several are split by |
  contains      optional: words that must come, from that page or from a correction
  not_contains  optional: words that must not come, such as an old price; several are split by |
  search        optional: what an agent would send, where that differs
  source        optional: the label that an agent would pass as --source
"""

from __future__ import annotations

import argparse
import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from web_to_skill.cli import options
from web_to_skill.cli.output import padded, print_json, print_note, print_text
from web_to_skill.model.translation import for_user, listed, message, sentences
from web_to_skill.model.unread import shorten
from web_to_skill.runtime.errors import Failure

if TYPE_CHECKING:
    from web_to_skill.skill.archive.skill_zip import SkillZip
    from web_to_skill.skill.checking.check import Checked, Result

_QUESTION_CHARS = 150


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_skill(parser)
    parser.add_argument("questions", type=Path, metavar="QUESTIONS")
    help = "exit 1 if less than this share passes, such as 0.9 or 90%% (default: 1)"
    parser.add_argument("--at-least", type=_share, metavar="SHARE", help=help)
    options.add_json(parser)


def _share(text: str) -> float:
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise argparse.ArgumentTypeError("give a share from 0 to 1, such as 0.9, or 90%")
    return share


def run(args: argparse.Namespace) -> int:
    from web_to_skill.skill.archive.skill_zip import SkillZip
    from web_to_skill.skill.checking.check import check
    from web_to_skill.skill.checking.questions import read_questions

    file, skill = read_questions(args.questions), SkillZip(args.skill)
    if file.unused_columns:
        _note(message("Columns not used: {names}.", names=listed(file.unused_columns)))
    if args.at_least and not any(each.is_judged for each in file.questions):
        raise Failure(
            f"No question in {args.questions} can be judged, so --at-least would prove nothing. "
            "Give some a `page` or `contains`."
        )
    checked = check(skill.index, file.questions, skill.problems, skill.recipe)
    share = 1 if args.at_least is None else args.at_least
    if args.json:
        counts = {"judged": checked.judged, "passed": checked.passed, "first": checked.first}
        print_json(counts | asdict(checked))
    else:
        print_text("\n".join([*map(_readable, checked.results), "", _summary(checked, share)]))
    _renew_report(skill, checked, args.questions)
    return not checked.reaches(share)


def _renew_report(skill: SkillZip, checked: Checked, questions: Path) -> None:
    """Add this check to the report. If that cannot be written, warn; the check still counts."""
    from web_to_skill.pipeline.report import write_report
    from web_to_skill.skill.report import report_path
    from web_to_skill.skill.report.history import History

    history, out = History.of(skill).with_check(checked, questions.name), report_path(skill.path)
    try:
        history.save(skill)
        write_report(skill, out, history)
        _note(message("The report shows this check: {file}", file=out))
    except (Failure, OSError) as error:
        _note(message("warning: the report does not show this check. {error}", error=error))


def _note(text: str) -> None:
    print_note(for_user(text))


def _readable(result: Result) -> str:
    """Return the lines on one question, in the user's language."""
    miss, lines = result.miss, []
    if miss:
        lines.append(message("expected: {words}", words=miss.expected))
    if result.rank:
        lines.append(message("rank {rank}: {url}", rank=result.rank, url=result.url))
    if not result.passed:
        came = [
            message("came: {title}, {url}", title=each.title, url=each.url) for each in result.came
        ]
        lines += came or [message("nothing came")]
    if miss and miss.passage:
        lines.append(message("passage: {text}", text=miss.passage))
    details = map(for_user, [*lines, miss.why, miss.remedy] if miss else lines)
    outcome = {True: message("pass"), False: message("FAIL"), None: "-"}[result.passed]
    question = shorten(result.question, _QUESTION_CHARS)
    where = f" {for_user(message('(line {number})', number=result.line))}" if miss else ""
    heading = f"{padded(for_user(outcome), 6)}{question}{where}"
    return f"{heading}\n" + textwrap.indent("\n".join(details), " " * 6)


def _summary(checked: Checked, share: float) -> str:
    parts = []
    if checked.judged:
        parts.append(
            message(
                "{passed} of {judged} passed ({percent}%), {first} with the first result.",
                passed=checked.passed,
                judged=checked.judged,
                percent=100 * checked.passed // checked.judged,
                first=checked.first,
            )
        )
    if not checked.reaches(share):
        parts.append(message("That is under the {percent}% asked for.", percent=f"{100 * share:g}"))
    if unjudged := len(checked.results) - checked.judged:
        parts.append(message("{count} not judged, having no `page` or `contains`.", count=unjudged))
    return for_user(sentences(*parts))
