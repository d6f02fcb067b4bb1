"""Publishing skills as files that any static host can serve."""

import io
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from web_to_skill import files
from web_to_skill.net.url_tokens import tokens_in
from web_to_skill.runtime.errors import Failure, WrongCall
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.sharing import identity, well_known
from web_to_skill.skill.sharing.install_page import write_install_page
from web_to_skill.skill.sharing.public_archive import write_archive
from web_to_skill.skill.sharing.site_folder import SiteFolder, archive_name, is_our_entry
from web_to_skill.skill.sharing.well_known import Entry


@dataclass(frozen=True)
class Published:
    """One skill on the site."""

    name: str
    archive: Path
    digest: str
    changed: bool
    unpacked_bytes: int


@dataclass(frozen=True)
class Publication:
    """What one run has published."""

    skills: list[Published]
    page: Path | None  # None if the site has a home page of its own.


def publishable_skills(paths: Sequence[Path], allow_private: bool) -> list[SkillZip]:
    """Open the ZIPs. Raises if any of them must not be published."""
    skills = [SkillZip(path) for path in {path.resolve(): path for path in paths}.values()]
    for skill in skills:
        skill.require_index()
        skill.require_valid_name()
        _refuse_token(skill)
        if skill.private_sources and not allow_private:
            raise Failure(
                f"{skill.path} is private: it was read with a log-in, or is marked as private "
                f"({', '.join(skill.private_sources)}). Whoever can reach the site could read it "
                "all. If only its readers can, pass --allow-private."
            )
    for name, count in Counter(skill.name for skill in skills).items():
        if count > 1:
            raise WrongCall(f"Two skills are named {name}. Give only one of them.")
    return skills


def _refuse_token(skill: SkillZip) -> None:
    """Raise if an address has a token, which releases before 0.3 saved all through the skill."""
    if tokens_in(url for source in skill.recipe.sources for url in source.addresses):
        raise Failure(
            f"{skill.path} is private, and holds the token that was in its address, which "
            "--allow-private does not cover. Build it again under another --out: this version "
            "saves no token."
        )


def publish(
    skills: Sequence[SkillZip], root: Path, url: str = "", may_replace: bool = False
) -> Publication:
    """Publish all the skills, or none. `url` is where `root` is served, if that is known."""
    site = SiteFolder(root)
    with ExitStack() as stack:
        archives = [stack.enter_context(TemporaryFile()) for _ in skills]
        sizes = list(map(write_archive, skills, archives))
        stack.enter_context(files.waiting_for(root))
        index = site.read_index()
        before = {entry["name"]: entry for entry in index["skills"]}
        for skill in skills:
            if skill.name in before and not may_replace:
                _refuse_other_skill(skill, before[skill.name], site)
        site.remove_leftovers()
        # An archive is named for its content, and is in place before the index names it.
        # So whichever index a client has read, it never gets a file with another digest.
        new, written = {}, set()
        for skill, archive in zip(skills, archives, strict=True):
            new[skill.name] = entry = _entry_for(skill, archive)
            if site.write(site.archives / entry["url"], archive):
                written.add(skill.name)
        others = [entry for entry in index["skills"] if entry["name"] not in new]
        entries = sorted([*others, *new.values()], key=lambda entry: entry["name"])
        changed = [name for name in new if name in written or new[name] != before.get(name)]
        if changed:
            text = files.json_text(index | {"skills": entries})
            site.write(site.index_file, io.BytesIO(text.encode(errors="replace")))
        page = write_install_page(site, entries, url)
        site.remove_old_archives(new)
    published = [
        Published(name, site.archives / entry["url"], entry["digest"], name in changed, size)
        for (name, entry), size in zip(new.items(), sizes, strict=True)
    ]
    return Publication(published, page)


def _refuse_other_skill(skill: SkillZip, entry: Entry, site: SiteFolder) -> None:
    if not is_our_entry(entry):
        other = "which web-to-skill did not publish"
    elif (old := site.skill_of(entry)) and not identity.is_same_skill(skill.rows, old.rows):
        other = f"with pages such as {identity.first_page(old.rows)}"
    else:
        return
    raise Failure(
        f"{site.root} has another skill named {skill.name}, {other}. To keep both, build this one "
        "with another --name. To replace it for all who have installed it, pass --replace."
    )


def _entry_for(skill: SkillZip, archive: IO[bytes]) -> Entry:
    digest = well_known.digest_of(archive)
    return {
        "name": skill.name,
        "type": "archive",
        "description": skill.manifest["metadata"]["description"],
        "url": archive_name(skill.name, digest),
        "digest": digest,
    }
