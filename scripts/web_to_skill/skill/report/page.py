"""Putting the report's one file together."""

import math
import shlex
from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from web_to_skill import files
from web_to_skill.model.coverage import Finding, Verdict
from web_to_skill.model.translation import in_every_language, listed, message
from web_to_skill.skill.archive.hosts import describe
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.describing.draft import is_chinese
from web_to_skill.skill.report import fingerprint
from web_to_skill.skill.report.contents import Contents, Listing
from web_to_skill.skill.report.history import History
from web_to_skill.skill.report.texts import packed_texts
from web_to_skill.skill.report.wording import phrase, script_words
from web_to_skill.skill.templating import render

MOST_BYTES = 10_000_000  # Mail makes a file a third larger, and many servers stop at 20 MB.
_LEAST_TEXT_BYTES, _FRAME_BYTES, _PLACE_BYTES = 1_000_000, 200_000, 30
_TEMPLATES = Path(__file__).parent.parent / "templates"
_SCRIPTS = ("words", "rows", "findings", "changes", "pages", "markdown", "reader", "main")


def report_script() -> str:
    return "\n".join((_TEMPLATES / f"report.{name}.js").read_text("utf-8") for name in _SCRIPTS)


def report_page(
    skill: SkillZip, verdict: Verdict, listings: list[Listing], history: History, whole: bool
) -> str:
    """Return the page. Unless it is to be `whole`, the saved text gets the room that is left."""
    contents, script = Contents(skill, whole), report_script()
    data = {
        "named": [contents.named(listing) for listing in listings],
        "tree": contents.tree(verdict),
        "changes": contents.changes(history),
        "questions": contents.questions(history, listings),
        "rows": contents.rows,
        "folding": skill.index.table("folding"),
        "words": script_words(script) | contents.words,
    }
    taken = len(files.json_line(data)) + _FRAME_BYTES + _PLACE_BYTES * len(skill.rows)
    room = math.inf if whole else max(MOST_BYTES - taken, _LEAST_TEXT_BYTES)
    texts = packed_texts(skill.index, room)
    shown_parts = filter(None, (history.changes, history.check))
    was_private = [name for part in shown_parts for name in part.get("private", ())]
    language = "zh" if is_chinese(skill.rows) else "en"

    def say(template: str, **values: object) -> Markup:
        return phrase(message(template, **values), language)

    def show(text: str | Mapping[str, str], tag: str = "span") -> Markup:
        return phrase(text, language, tag)

    return render(
        "report.html",
        language=language,
        say=say,
        show=show,
        message=message,
        listed=listed,
        advice_of=_advice_of,
        fingerprint=fingerprint(skill),
        metadata=skill.manifest["metadata"],
        facts=skill.manifest["coverage"],
        private=list(dict.fromkeys([*skill.private_sources, *was_private])),
        verdict=verdict,
        listings=listings,
        history=history,
        skill=describe(skill),
        zip_name=shlex.quote(skill.path.name),
        texts=texts,
        data=data | {"places": [texts.places[row["url"]] for row in skill.rows]},
        style=(_TEMPLATES / "report.css").read_text("utf-8"),
        script=script,
    )


def _advice_of(finding: Finding) -> dict[str, str]:
    """Return the words of a finding's step, without the command or the line that they lead to."""
    step = finding.command or finding.recipe_line
    texts = in_every_language(finding.next)
    return {language: text.removesuffix(step).strip() for language, text in texts.items()}
