"""Which skill hosts take a ZIP."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from web_to_skill.model.translation import message
from web_to_skill.skill.archive.names import RESERVED
from web_to_skill.skill.archive.skill_zip import SkillZip

MOST_FILES = 200


@dataclass(frozen=True)
class Host:
    """A service that takes skills, and its limits in files and bytes."""

    name: str
    files: int
    unpacked: int | None
    one_file: int | None = None
    zipped: int | None = None
    reserves_names: bool = False

    def refusal(self, name: str, sizes: Collection[int], zipped: int) -> str:
        """Return why the host would refuse the skill, or "" if it takes it."""
        if self.reserves_names and (word := RESERVED.search(name)):
            return message("the name holds the reserved word '{word}'", word=word[0])
        if len(sizes) > self.files:
            return message("more than {count} files", count=self.files)
        for what, size, most in (
            (message("unpacked"), sum(sizes), self.unpacked),
            (message("in one file"), max(sizes), self.one_file),
            (message("zipped"), zipped, self.zipped),
        ):
            if most and size >= most:
                return message("over {size} MB {what}", size=f"{most / 1e6:.3g}", what=what)
        return ""


HOSTS = (
    Host("claude.ai", MOST_FILES, 30_000_000, zipped=30_000_000, reserves_names=True),
    Host("Claude API", MOST_FILES, 30_000_000, reserves_names=True),
    Host("OpenAI API", 500, None, one_file=25_000_000, zipped=50_000_000),
    Host("OpenClaw import", 256, 8 * 2**20, one_file=2**20),
)


def verdicts(name: str, sizes: Collection[int], zipped: int) -> dict[str, str]:
    return {host.name: host.refusal(name, sizes, zipped) for host in HOSTS}


def describe(skill: SkillZip) -> dict[str, Any]:
    """Return a skill's count of pages, its size, and the hosts that take it."""
    zipped = skill.path.stat().st_size
    refusals = verdicts(skill.name, skill.sizes.values(), zipped)
    return {
        "zip": str(skill.path),
        "name": skill.name,
        "pages": skill.manifest["coverage"]["succeeded"],
        "files": len(skill.sizes),
        "zip_bytes": zipped,
        "unpacked_bytes": sum(skill.sizes.values()),
        "hosts_that_take_it": [
            message("local agents"),
            *(host for host, why in refusals.items() if not why),
        ],
        "hosts_that_refuse_it": {host: why for host, why in refusals.items() if why},
    }
