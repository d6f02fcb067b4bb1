"""The questions in a server's log that got no answer, grouped and written as a question file."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from web_to_skill import files
from web_to_skill.runtime.errors import Failure, printable
from web_to_skill.skill.checking.question_log import TEXT_CHARS, Asked
from web_to_skill.skill.checking.questions import NOTE_COLUMNS, as_text_cell, read_questions
from web_to_skill.skill.checking.words import telling_words

_HEADER = ("question", "page", "contains", "not_contains", "search", "source", *NOTE_COLUMNS)
_LEAST_LIKENESS = 0.65  # The share of the longer question's words that the shorter must have.
_GROUPS_TRIED = 30  # For each word. It keeps the work in proportion to the log.
_OTHER_WORDINGS = 5


@dataclass
class Unanswered:
    """One question, in all the ways that it was put."""

    wordings: Counter[str] = field(default_factory=Counter)  # How often each was asked.
    last_asked: str = ""
    source: str = ""

    @property
    def times(self) -> int:
        return sum(self.wordings.values())


def unanswered_questions(log: Iterable[Asked]) -> list[Unanswered]:
    """Return the questions that are still open, the most frequent first."""
    by_words: defaultdict[frozenset[str], list[Asked]] = defaultdict(list)
    for asked in sorted(log, key=lambda asked: asked.time):
        if not asked.question.replace("|", "").strip():
            continue
        words = frozenset(telling_words(asked.question) or [asked.question.casefold()])
        by_words[words].append(asked)
    failures = {words: found for words, each in by_words.items() if (found := _still_open(each))}
    questions = [
        _summed([asked for words in group for asked in failures[words]])
        for group in _like_groups(sorted(failures, key=lambda words: -len(failures[words])))
    ]
    return sorted(questions, key=lambda question: -question.times)


def _still_open(history: list[Asked]) -> list[Asked]:
    """Return the failures of one question that nothing has made good since."""
    reports: list[Asked] = []
    searches: list[Asked] = []
    for asked in history:
        if asked.outcome == "reported":
            reports.append(asked)
        elif asked.outcome == "not_found":
            searches.append(asked)
        else:
            searches = []
            # Passages come whether or not they answer, so only a correction settles a report.
            reports = [] if asked.outcome == "corrected" else reports
    return searches + reports


def _like_groups(questions: list[frozenset[str]]) -> list[list[frozenset[str]]]:
    """Put each question with the first earlier one that has nearly the same words."""
    groups: list[list[frozenset[str]]] = []
    groups_with: defaultdict[str, list[int]] = defaultdict(list)
    for words in questions:
        rarest = sorted(words, key=lambda word: (len(groups_with[word]), word))
        # Two like questions share most words, so they share one of any half of them.
        tried = {
            number
            for word in rarest[: len(words) // 2 + 1]
            for number in groups_with[word][:_GROUPS_TRIED]
        }
        for number in sorted(tried):
            if _are_alike(words, groups[number][0]):
                groups[number].append(words)
                break
        else:
            for word in words:
                groups_with[word].append(len(groups))
            groups.append([words])
    return groups


def _are_alike(one: frozenset[str], other: frozenset[str]) -> bool:
    """Tell whether one question only adds a few words to the other.

    A word in another's place, as in "CSV export" and "PDF export", makes another question.
    """
    shorter, longer = sorted((one, other), key=len)
    return shorter <= longer and len(shorter) >= _LEAST_LIKENESS * len(longer)


def _summed(failures: list[Asked]) -> Unanswered:
    """Count how often a question was asked.

    For one question an agent sends several different queries, and then a report. So a wording
    counts as often as it was reported, or as one same query was sent, whichever is more.
    """
    last = max(failures, key=lambda asked: asked.time)
    source = next((asked.source for asked in failures if asked.source), "")
    found = Unanswered(last_asked=last.time[:10], source=source)
    for (wording, _), times in Counter((each.question, each.query) for each in failures).items():
        found.wordings[wording] = max(found.wordings[wording], times)
    return found


def question_table(questions: Iterable[Unanswered]) -> str:
    """Return a question file as CSV, in which the owner fills in `page` or `contains`."""
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(_HEADER)
    for each in questions:
        first, *others = (text for text, _ in each.wordings.most_common(1 + _OTHER_WORDINGS))
        notes = (str(each.times), each.last_asked, " | ".join(others))
        cells = (first, "", "", "", "", each.source, *notes)
        writer.writerow(as_text_cell(printable(cell[: 4 * TEXT_CHARS])) for cell in cells)
    return table.getvalue()


def save_table(table: str, path: Path) -> None:
    """Write a question file, but never over one that someone has worked on."""
    files.refuse_overwrite(path, "an unedited file from `gaps`", _is_untouched)
    with files.replacing(path, 0o600) as file:
        # Without a byte order mark, Excel garbles any text that is not ASCII.
        file.write(table.encode("ascii" if table.isascii() else "utf-8-sig", errors="replace"))


def _is_untouched(path: Path) -> bool:
    header, _, rows = files.start_of(path).decode("utf-8-sig", errors="replace").partition("\n")
    if header != ",".join(_HEADER):
        return False
    try:
        questions = read_questions(path).questions if rows else []
        return not any(each.is_judged or each.search for each in questions)
    except Failure:
        return False
