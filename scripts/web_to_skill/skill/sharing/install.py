"""Installing a skill where an agent looks for it, from a ZIP or from a URL."""

import json
from collections.abc import Mapping, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from web_to_skill import files
from web_to_skill.model.recipe import stored_headers
from web_to_skill.net.secret_values import looks_random
from web_to_skill.net.url_tokens import split_token
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.messages import digest
from web_to_skill.skill.archive.skill_zip import MANIFEST, ROWS, SkillZip
from web_to_skill.skill.sharing import identity, skill_dir, well_known
from web_to_skill.skill.sharing.receipt import Origin, Receipt


@dataclass(frozen=True)
class Target:
    """Where to install, and what may be installed there."""

    parent: Path  # The agent's folder of skills.
    name: str = ""  # The skill's name, if a certain one is expected.
    project: Path | None = None  # Paths within it are recorded as relative ones.
    may_replace: bool = False  # Even another skill of the same name.

    def recorded(self, path: Path) -> str:
        """Return a path as a receipt keeps it. A project's own files move with the project."""
        path = path.absolute()
        if self.project and path.is_relative_to(self.project):
            return path.relative_to(self.project).as_posix()
        return str(path)


@dataclass(frozen=True)
class Installed:
    """A skill's folder, what was done to it, and where edited files in it were set aside."""

    folder: Path
    outcome: Literal["installed", "updated", "unchanged"]
    edited: Sequence[Path] = ()

    @property
    def title(self) -> str:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return str(json.loads((self.folder / MANIFEST).read_bytes())["metadata"]["title"])
        return self.folder.name

    @property
    def contents(self) -> str:
        """Return how many pages it has, and of what date."""
        rows = _rows_in(self.folder)
        date = max((str(row.get("fetched_at") or "")[:10] for row in rows), default="")
        pages = "1 page" if len(rows) == 1 else f"{len(rows):,} pages"
        return f"{pages} as of {date}" if date else pages


def install_zip(path: Path, target: Target) -> Installed:
    if not path.is_file():
        fault = "is a folder, not a skill's ZIP" if path.is_dir() else "does not exist"
        raise Failure(f"{path} {fault}. Check the path; an address starts with https://.")
    with path.open("rb") as file:
        archive_digest = well_known.digest_of(file)
    skill, location = SkillZip(path), target.recorded(path)
    place = digest(json.dumps([location, sorted(skill.sources)]))
    return _install(
        skill, Receipt(target.name, place, archive_digest, origin=Origin(location)), target
    )


async def install_url(
    url: str, target: Target, headers: Mapping[str, str], cookies: Path | None
) -> Installed:
    """Install from a site that lists skills, or from a ZIP's address."""
    from web_to_skill.net.credentials import Credentials
    from web_to_skill.skill.sharing.download import Downloader, checked_url

    url = checked_url(url)
    credentials = Credentials([url], headers, cookies) if headers or cookies else None
    async with aclosing(Downloader(url, credentials, target.parent)) as downloader:
        found = await downloader.skill(target.name)
    origin = Origin(
        location="" if _may_hold_token(url) else url,
        headers=stored_headers(headers),
        cookies=target.recorded(cookies) if cookies else "",
    )
    receipt = replace(found.receipt, name=found.receipt.name or target.name, origin=origin)
    if found.content is None:
        receipt.save(folder := target.parent / receipt.name)
        return Installed(folder, "unchanged")
    with TemporaryDirectory() as temporary:
        (path := Path(temporary, "skill.zip")).write_bytes(found.content)
        return _install(SkillZip(path, found.origin), receipt, target)


def _may_hold_token(url: str) -> bool:
    query = url.partition("#")[0].partition("?")[2]
    return bool(split_token(url)[1]) or any(map(looks_random, query.split("&")))


def _install(skill: SkillZip, receipt: Receipt, target: Target) -> Installed:
    """Unpack a skill into its folder. If the receipt has a name, the skill must have that name."""
    skill.require_valid_name()
    if receipt.name not in ("", skill.name):
        raise Failure(
            f"{skill.origin} holds the skill {skill.name}, not {receipt.name}. Check the name."
        )
    if "SKILL.md" not in skill.sizes:
        raise Failure(f"{skill.origin} has no SKILL.md, so no agent would find it. Build it again.")
    folder, receipt = target.parent / skill.name, replace(receipt, name=skill.name)
    with files.waiting_for(target.parent):
        before, existed = Receipt.of(folder), folder.exists()
        if before and before.digest == receipt.digest and skill_dir.is_intact(folder):
            receipt.save(folder)
            return Installed(folder, "unchanged")
        # A publisher may move all its pages, and the skill at its address is still the same one.
        if not (target.may_replace or (before and before.place == receipt.place)):
            _refuse_other_skill(skill, folder)
        edited = skill_dir.unpack(skill, target.parent, receipt.as_text())
    return Installed(folder, "updated" if existed else "installed", edited)


def _refuse_other_skill(skill: SkillZip, folder: Path) -> None:
    if not identity.is_same_skill(skill.rows, rows := _rows_in(folder)):
        raise Failure(
            f"{folder} is the skill of another site ({identity.first_page(rows)}). To keep both, "
            "build this one with another --name. To replace it, run install with --replace."
        )


def _rows_in(folder: Path) -> list[dict[str, Any]]:
    """Return the pages of an installed skill; none if they cannot be read."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        rows = map(json.loads, (folder / ROWS).read_bytes().splitlines())
        return [row for row in rows if isinstance(row["url"], str)]
    return []
