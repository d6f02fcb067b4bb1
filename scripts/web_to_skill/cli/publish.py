"""Write skills as files for any static host, so that everyone installs them from its URL.

web-to-skill publish example-docs.zip --to public

It also writes index.html, a page to install from, unless the folder has a home page of its own.
Other skills that the folder lists stay. The recipe, its questions and the record of the crawl
are not published.
"""

import argparse
from dataclasses import asdict
from pathlib import Path

from web_to_skill.cli import options
from web_to_skill.cli.output import print_json, print_note, print_text
from web_to_skill.net import urls
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.sharing.install_page import install_commands
from web_to_skill.skill.sharing.provenance import READ_FROM, Provenance, sources_of
from web_to_skill.skill.sharing.publish import Publication, publish, publishable_skills

_NPX_BYTES = 25 * 2**20


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("skills", type=Path, nargs="+", metavar="NAME.zip")
    add("--to", type=Path, required=True, metavar="DIR", help="the folder that the host serves")
    add("--url", type=_site_url, help="where DIR is served, for the install commands")
    help = "publish pages that were read with a log-in, or are marked as private"
    add("--allow-private", action="store_true", help=help)
    add("--replace", action="store_true", help="replace another skill that has the same name")
    options.add_json(parser)


def _site_url(text: str) -> str:
    url = urls.page_url(urls.with_scheme(text))
    if not url or "?" in text or "#" in text:
        raise argparse.ArgumentTypeError(
            "give the site's plain address, such as https://example.com/skills/. It is shown to "
            "everyone, so it can have no password and no query"
        )
    return url


def run(args: argparse.Namespace) -> None:
    skills, url = publishable_skills(args.skills, args.allow_private), args.url or ""
    sources = {skill.name: sources_of(skill) for skill in skills}
    if not args.json:
        for skill in skills:
            _print_sources(skill, sources[skill.name])
    publication = publish(skills, args.to, url, args.replace)
    for each in publication.skills:
        if each.unpacked_bytes > _NPX_BYTES:
            print_note(f"warning: npx skills may refuse {each.name}: over 25 MiB.")
    if args.json:
        _print_as_json(publication, sources, url)
    else:
        _print_result(publication, args.to, url)


def _print_sources(skill: SkillZip, sources: list[Provenance]) -> None:
    print_text(f"Sources   of {skill.name}")
    for each in sources:
        pages = "1 page" if each.pages == 1 else f"{each.pages:,} pages"
        print_text(f"{'':10}{each.source}: {pages}, {READ_FROM[each.read_from]}")
    if corrections := skill.index.corrections():
        print_text(f"{'':10}your corrections: {len(corrections)}, NOT from the public web")


def _print_result(publication: Publication, folder: Path, url: str) -> None:
    for skill in publication.skills:
        print_text(f"{'Published' if skill.changed else 'Unchanged'} {skill.archive}")
        first, second = install_commands(skill.name, url)
        print_text(f"Install   {first}\n{'':10}{second}")
    no_page = f"none was written, because {folder} has a home page of its own"
    print_text(f"Page      {publication.page or no_page}")
    print_text(f"Next      Serve {folder}, with its folder .well-known.")


def _print_as_json(
    publication: Publication, sources: dict[str, list[Provenance]], url: str
) -> None:
    skills = [
        asdict(skill)
        | {
            "archive": str(skill.archive),
            "install": install_commands(skill.name, url),
            "sources": list(map(asdict, sources[skill.name])),
        }
        for skill in publication.skills
    ]
    print_json({"skills": skills, "page": publication.page and str(publication.page)})
