"""The home page of a published site, from which people install its skills."""

import html
import io
import re
import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path

from web_to_skill import files
from web_to_skill.skill.archive.names import name_fault
from web_to_skill.skill.describing.draft import is_chinese
from web_to_skill.skill.sharing.agents import AGENTS
from web_to_skill.skill.sharing.site_folder import SiteFolder
from web_to_skill.skill.sharing.well_known import Entry
from web_to_skill.skill.templating import render

_UNKNOWN_URL = "https://YOUR-SITE/"
_MARK = '<meta name="generator" content="web-to-skill install page">'
# A host serves one of these only while there is no index.html.
_OTHER_HOME_PAGES = ("index.htm", "index.md", "index.php")
_MOST_TOPICS = 12


@dataclass(frozen=True, kw_only=True)
class Card:
    """What the page says of one skill. Of another tool's skill, only the index is known."""

    name: str
    title: str
    description: str
    commands: list[str]
    topics: list[str] = field(default_factory=list)
    date: str = ""
    pages: int = 0
    download: str = ""
    megabytes: float = 0
    is_chinese: bool = False


def install_commands(name: str, url: str) -> list[str]:
    site = shlex.quote(url or _UNKNOWN_URL)
    return [
        f"web-to-skill install {site} --name {name} --agent claude",
        f"npx skills add {site} --skill {name}",
    ]


def write_install_page(site: SiteFolder, entries: list[Entry], url: str) -> Path | None:
    """Write index.html, and return its path; or None, if the site has a home page of its own."""
    path = site.root / "index.html"
    old = files.start_of(path).decode(errors="replace") if path.is_file() else ""
    has_own_page = path.exists() or any((site.root / name).exists() for name in _OTHER_HOME_PAGES)
    if path.is_symlink() or (has_own_page and _MARK not in old):
        return None
    if not url and (earlier := re.search(r'<html [^>]*data-site="([^"]*)"', old)):
        url = html.unescape(earlier[1])
    cards = [_card(entry, site, url) for entry in entries]
    script = render("install.js")
    page = render(
        "install.html",
        mark=_MARK,
        url=url,
        cards=cards,
        agents=list(AGENTS),
        language="zh" if 2 * sum(card.is_chinese for card in cards) > len(cards) else "en",
        script=script,
    )
    site.write(path, io.BytesIO(page.encode(errors="replace")))
    return path


def _card(entry: Entry, site: SiteFolder, url: str) -> Card:
    name = entry["name"]
    # People paste these into a shell, so only a valid name may be in one.
    commands = [] if name_fault(name) else install_commands(name, url)
    description = str(entry.get("description", ""))
    card = Card(name=name, title=name, description=description, commands=commands[1:])
    if not (skill := site.skill_of(entry)):
        return card
    metadata = skill.manifest["metadata"]
    return replace(
        card,
        title=metadata["title"],
        commands=commands,
        topics=[group["name"] for group in metadata["topic_groups"][:_MOST_TOPICS]],
        date=skill.manifest["coverage"]["newest"],
        pages=len(skill.rows),
        download=skill.path.relative_to(site.root).as_posix(),
        megabytes=max(0.1, round(skill.path.stat().st_size / 1e6, 1)),
        is_chinese=is_chinese(skill.rows),
    )
