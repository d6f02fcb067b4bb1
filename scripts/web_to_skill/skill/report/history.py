"""What a report shows that the ZIP does not hold: its last changes and check, and earlier runs."""

import json
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

from web_to_skill import files
from web_to_skill.model.translation import in_every_language
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.checking.check import Checked
from web_to_skill.skill.comparing.changes import NO_CHANGES, Changes
from web_to_skill.skill.report import fingerprint

_KIND = "web-to-skill history 1"
MOST_RUNS = 10
Fields = dict[str, Any]


def history_path(skill: Path) -> Path:
    return skill.with_suffix(".report.json")


def check_history_path(skill: Path) -> None:
    files.refuse_overwrite(
        history_path(skill),
        "a skill's history",
        lambda file: b'"web-to-skill history' in files.start_of(file, 50),
    )


@dataclass(frozen=True)
class History:
    """A skill's last changes, last check and recent runs, kept in a file beside the ZIP.

    It counts only for the ZIP that it was saved with. An update hands it on to the new ZIP.
    """

    changes: Fields | None = None  # Of the last update that changed any page.
    check: Fields | None = None
    # Oldest first. Each has `date` and `kind`; an update has its counts, and a check its passes.
    runs: list[Fields] = field(default_factory=list)

    @classmethod
    def of(cls, skill: SkillZip) -> "History":
        """Return the ZIP's history. It is empty if the file is missing, damaged or another's."""
        try:
            saved = json.loads(history_path(skill.path).read_bytes())
            if (saved["kind"], saved["zip"]) == (_KIND, fingerprint(skill)):
                changes = saved["changes"] and {"moved": {}, "date": ""} | saved["changes"]
                return cls(changes, saved["check"], saved.get("runs", []))
        except (OSError, ValueError, KeyError, TypeError):
            pass
        return cls()

    @property
    def are_changes_stale(self) -> bool:
        """Return whether an update after the one of `changes` has found nothing new."""
        updates = [run for run in self.runs if run["kind"] == "update"]
        return bool(updates) and not any(updates[-1]["counts"].values())

    def after_update(self, changes: Changes, old: SkillZip, is_new_zip: bool) -> "History":
        """Return the history with one more update. The last changes stay until there are others."""
        counts = {name: len(pages) for name, pages in vars(changes).items()}
        counts["edited"] = sum(move.is_edited for move in changes.moved.values())
        history = self._with_run({"kind": "update", "counts": counts})
        if is_new_zip and self.check:
            # Its passages are the old ZIP's, so what was private then makes the report private.
            private = [*self.check.get("private", ()), *old.private_sources]
            earlier = {"is_of_earlier_zip": True, "private": list(dict.fromkeys(private))}
            history = replace(history, check=self.check | earlier)
        return history if changes == NO_CHANGES else history.with_changes(changes, old)

    def with_changes(self, changes: Changes, old: SkillZip) -> "History":
        # The old text is shown too, so what was private then makes the report private.
        then = {"since": old.manifest["coverage"]["newest"], "private": old.private_sources}
        return replace(self, changes=_plain(changes) | then | {"date": str(date.today())})

    def with_check(self, checked: Checked | None, file_name: str) -> "History":
        """Return the history with one more check. The recipe's questions have no `file_name`."""
        if not checked:
            return self
        counts = {"judged": checked.judged, "passed": checked.passed, "from": file_name}
        check: Fields = _plain(checked) | counts | {"date": str(date.today())}
        for result, saved in zip(checked.results, check["results"], strict=True):
            if miss := result.miss:
                texts = {"why": miss.why, "remedy": miss.remedy, "expected": miss.expected}
                saved["miss"] |= {key: in_every_language(text) for key, text in texts.items()}
        history = replace(self, check=check)
        return history._with_run({"kind": "check"} | counts) if checked.judged else history

    def _with_run(self, run: Fields) -> "History":
        """Add a run. One that repeats the last of its kind only renews its date."""
        runs = list(self.runs)
        earlier = [each for each in runs if each["kind"] == run["kind"]]
        is_idle = not any(run.get("counts", {}).values())
        # Otherwise a nightly job would soon push every real change off the list.
        if is_idle and earlier and earlier[-1] | {"date": ""} == run | {"date": ""}:
            runs = [each for each in runs if each is not earlier[-1]]
        return replace(
            self, runs=[*runs, run | {"date": f"{datetime.now():%Y-%m-%d %H:%M}"}][-MOST_RUNS:]
        )

    def save(self, skill: SkillZip) -> None:
        check_history_path(skill.path)
        path = history_path(skill.path)
        if not (self.changes or self.check or self.runs):
            path.unlink(missing_ok=True)
            return
        with files.replacing(path) as file:
            file.write(files.json_line({"kind": _KIND, "zip": fingerprint(skill)} | vars(self)))


def _plain(record: object) -> Fields:
    """Return a record as it will be read back from the file."""
    return dict(json.loads(json.dumps(record, default=vars)))
