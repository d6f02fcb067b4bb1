"""Tell a host's model what the served skills cover, within the length that hosts keep."""

import textwrap
from collections.abc import Sequence

from web_to_skill.model.unread import shorten
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.describing.example import example_query
from web_to_skill.skill.describing.sections import searched_sources

HOST_CHARS = 2048  # Claude Code cuts a tool's description, and a server's instructions, here.
_LEAST_SUBJECT_CHARS = 30


def in_full(skills: Sequence[SkillZip]) -> str:
    """Return each skill's name, subject, sources, owner's instructions and an example query."""
    lines = []
    for skill in skills:
        lines.append(f"- {skill.name}: {_subject(skill)}")
        if sources := searched_sources(skill.recipe, skill.rows):
            listed = (
                source.label
                + (f" ({' '.join(source.description.split())})" if source.description else "")
                + (" (only when `source` names it)" if source.on_request else "")
                for source in sources
            )
            lines.append(f"  Sources: {', '.join(listed)}")
        if skill.recipe.instructions:
            lines.append(f"  Its owner says: {' '.join(skill.recipe.instructions.split())}")
        if example := example_query(skill.rows):
            lines.append(f"  Example query: {example}")
    return "\n".join(lines)


def in_brief(skills: Sequence[SkillZip], room: int) -> str:
    """Return each skill's name, and as much of its subject as fits in `room` characters."""
    names = [skill.name for skill in skills]
    for_each = (room - sum(len(f"- {name}: \n") for name in names)) // len(names)
    if for_each < _LEAST_SUBJECT_CHARS:
        joined = ", ".join(names)
        return textwrap.shorten(joined, room, placeholder=" and more", break_on_hyphens=False)
    return "\n".join(f"- {skill.name}: {shorten(_subject(skill), for_each)}" for skill in skills)


def _subject(skill: SkillZip) -> str:
    return " ".join(skill.manifest["metadata"].get("description", "").split())
