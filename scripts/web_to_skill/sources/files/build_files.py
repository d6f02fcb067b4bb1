"""Recognising the files that configure a build or come out of one. They are never content."""

import os
import re
from contextlib import suppress
from pathlib import Path

from web_to_skill import files
from web_to_skill.model.file_types import CSV, SPEC, TEXT, UNKNOWN, type_of
from web_to_skill.net.content import text_of
from web_to_skill.net.cookie_file import looks_like_cookies
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.report import is_report

_BESIDE_A_SKILL = (".metadata.json", ".report.json")
_START_BYTES = 20_000  # One cookie may take 4,096.
_QUESTION_COLUMNS = {"question", "page", "contains", "not_contains", "search", "source"}


def is_our_output(path: Path) -> bool:
    """Return whether it is a skill ZIP, a file that we wrote beside one, or a crawl's folder."""
    name = path.name
    with suppress(OSError, Failure):
        if name.endswith(".report.html"):
            return is_report(path)
        if name.endswith(".zip"):
            return bool(SkillZip(path))
        if name.endswith(_BESIDE_A_SKILL):
            return path.with_suffix("").with_suffix(".zip").exists()
        if os.path.isdir(path):
            is_workspace = name == "workspace" and any(path.glob("*/.web-to-skill.lock"))
            return is_workspace or b'"stage": ' in files.start_of(path / "crawl.log")
    return False


def looks_like_build_file(path: Path) -> bool:
    """Return whether a text file holds cookies, or questions for `check`.

    The recipe names such files too, but one that another build uses may lie in the same folder.
    """
    file_type = type_of(path.name)
    if file_type not in (TEXT, CSV, SPEC, UNKNOWN):
        return False
    text = text_of(files.start_of(path, _START_BYTES)).lstrip("\ufeff")
    columns = set(re.split(r"\W+", text.strip().partition("\n")[0].lower())) - {""}
    is_question_file = "question" in columns and len(columns) > 1 and columns <= _QUESTION_COLUMNS
    return (is_question_file and file_type is not SPEC) or looks_like_cookies(text, path.name)
