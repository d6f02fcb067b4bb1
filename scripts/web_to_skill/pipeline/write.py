"""Putting a skill in its place: never over another kind of file, or over a better skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from web_to_skill import files
from web_to_skill.corpus.exported import ExportedCorpus
from web_to_skill.corpus.loss_guard import refuse_loss
from web_to_skill.pipeline.alerts import alerts
from web_to_skill.pipeline.owners_questions import OwnersQuestions
from web_to_skill.runtime import limits
from web_to_skill.skill import corrections
from web_to_skill.skill.archive.skill_zip import SkillZip, UnusableSkill
from web_to_skill.skill.checking.check import Checked
from web_to_skill.skill.comparing.changes import NO_CHANGES, Changes, compare
from web_to_skill.skill.describing.draft import draft
from web_to_skill.skill.describing.draft_file import Fields
from web_to_skill.skill.describing.metadata import Metadata
from web_to_skill.skill.pack import content_digest, pack
from web_to_skill.skill.report.history import History, check_history_path


@dataclass(frozen=True)
class Written:
    """The skill that is now in place, and how it differs from any that was there."""

    corpus: ExportedCorpus
    skill: SkillZip
    changes: Changes | None = None
    is_untouched: bool = False
    checked: Checked | None = None  # The recipe's questions, if it has any.
    alerts: Sequence[str] = ()  # Why the command is to fail, although the skill is in place.
    warnings: Sequence[str] = ()  # About corrections whose pages have changed or gone.
    metadata_file: Path | None = None
    metadata_review: str = ""  # Why the metadata needs another look, if it does.


def skill_at(path: Path) -> SkillZip | None:
    """Return the skill that a write to `path` would replace. Raises if something else is there."""
    if not (path.exists() and path.stat().st_size):
        return None
    try:
        return SkillZip(path)
    except UnusableSkill as error:
        raise files.not_overwritten(
            path, f"a skill that this version reads ({error.why})"
        ) from None


def write_skill(
    corpus: ExportedCorpus,
    metadata: Metadata,
    out: Path,
    force: bool,
    ignored_draft: str = "",
    drafted: Fields | None = None,
) -> Written:
    """Pack the corpus as `out`, unless the guard refuses it or nothing has changed.

    `ignored_draft` is the digest of a metadata file beside `out` that updates must not use.
    `drafted` is the corpus's draft of the metadata, if the caller has made it already.
    """
    old = skill_at(out)
    if old and not force:
        refuse_loss(old, corpus)
    check_history_path(out)
    questions = OwnersQuestions(corpus, None if force else old)
    old = old if old and old.manifest else None
    faults = alerts(old, corpus.coverage) if old and not force else []
    history = History.of(old) if old else History()
    if old and _is_current(old, corpus, metadata, ignored_draft):
        questions.ask(old.index)
        history = history.after_update(NO_CHANGES, old, is_new_zip=False)
        # A check from a file of the owner's choice is still true of this ZIP, so it stays.
        (history if history.check else history.with_check(questions.checked, "")).save(old)
        return Written(
            corpus,
            old,
            NO_CHANGES,
            is_untouched=True,
            warnings=corrections.warnings(old, old),
            checked=questions.checked,
            alerts=faults,
        )
    if old:
        old.load()
        _ = old.rows  # The comparison reads the titles once the file has been replaced.
    drafted = drafted or draft(corpus.rows, metadata.name, corpus.coverage.recipe, corpus.topics)
    pack(corpus, corpus.topics, metadata, drafted, out.resolve(), ignored_draft, questions.ask)
    new = SkillZip(out)
    changes = compare(old, new) if old else None
    if old and changes:
        history = history.after_update(changes, old, is_new_zip=True)
    history.with_check(questions.checked, "").save(new)
    return Written(
        corpus,
        new,
        changes,
        warnings=corrections.warnings(new, old),
        checked=questions.checked,
        alerts=faults,
    )


def report(written: Written, out: Path) -> None:
    """End a build with a report. Even one that changed nothing has that to tell."""
    from web_to_skill.pipeline.report import write_report  # Slow, and build_skill.py has no report.

    write_report(written.skill, out, History.of(written.skill), steps=written.corpus.steps)


def _is_current(
    old: SkillZip, corpus: ExportedCorpus, metadata: Metadata, ignored_draft: str
) -> bool:
    wanted = content_digest(corpus, metadata, old.path.resolve(), ignored_draft)
    is_same = old.manifest.get("content_digest") == wanted
    return is_same and corpus.coverage.had_old_skill and _is_recent(old)


def _is_recent(skill: SkillZip) -> bool:
    """Return whether the skill's dates are too new to be worth a rewrite."""
    # Writing it again would not renew the dates of unconfirmed pages, so they do not count.
    records = skill.record["pages"]
    confirmed = (row for row in skill.rows if records[row["url"]]["status"] != "unconfirmed")
    oldest = min((row["fetched_at"][:10] for row in confirmed), default="")
    return oldest > str(date.today() - timedelta(limits.IDLE_DAYS))
