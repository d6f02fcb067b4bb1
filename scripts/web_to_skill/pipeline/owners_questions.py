"""A recipe's questions, which a new skill must answer as well as the one that it replaces."""

from web_to_skill.corpus.exported import ExportedCorpus
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.search.index import Index
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.checking.check import Checked, check

_NAMED = 10


class OwnersQuestions:
    """Asks the old and the new skill today's questions, so an edited list looks like no loss."""

    def __init__(self, corpus: ExportedCorpus, old: SkillZip | None) -> None:
        self._coverage, self._old = corpus.coverage, old
        self.checked: Checked | None = None

    def ask(self, index: Index) -> None:
        """Ask the new index the recipe's questions. Raise if fewer pass than with the old skill."""
        if not (questions := self._coverage.recipe.questions):
            return
        self.checked = now = check(index, questions, self._coverage.problems, self._coverage.recipe)
        if now.passed == now.judged or not (self._old and self._old.manifest):
            return
        if index is self._old.index:  # An update that changed nothing cannot have lost an answer.
            return
        before = check(self._old.index, questions)
        if now.passed < before.passed:
            pairs = zip(before.results, now.results, strict=True)
            lost = [
                f"  {new.question[:150]} ({new.miss.why})"
                for was, new in pairs
                if was.passed and new.miss
            ]
            raise Failure(
                f"Only {now.passed} of {now.judged} questions pass, where {before.passed} did. "
                f"{self._old.path} is kept as it was. These no longer pass:\n"
                + "\n".join(lost[:_NAMED])
                + "\nCorrect the pages or the questions, or pass --force."
            )
