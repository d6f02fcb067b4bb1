"""Where each agent looks for skills."""

from __future__ import annotations

from pathlib import Path

from web_to_skill.errors import Failure
from web_to_skill.formats import skill_dir
from web_to_skill.formats.skill_zip import SkillZip
from web_to_skill.skill.names import name_fault

FOLDERS = {  # Under the user's home, and under a project.
    "claude": (".claude/skills", ".claude/skills"),
    "codex": (".agents/skills", ".agents/skills"),
    "cursor": (".cursor/skills", ".cursor/skills"),
    "gemini": (".gemini/skills", ".gemini/skills"),
    "openclaw": (".openclaw/skills", "skills"),
    "generic": (".agents/skills", ".agents/skills"),
}


def install(path: Path, agent: str, project: bool) -> Path:
    skill = SkillZip(path)
    if fault := name_fault(skill.name):
        raise Failure(f"{path} holds a folder {skill.name[:80]!r}, but {fault}. Build it afresh.")
    user, local = FOLDERS[agent]
    return skill_dir.unpack(skill, Path.cwd() / local if project else Path.home() / user)
