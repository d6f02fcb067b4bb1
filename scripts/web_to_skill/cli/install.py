"""Put a skill where an agent finds it, in place of any earlier build of that skill.

web-to-skill install example-docs.zip --agent claude
web-to-skill install https://example.com/ --agent claude --agents-md

A URL is that of a site that `publish` wrote, or of a ZIP; add #sha256=DIGEST to require one.
The copy remembers where it came from, and `refresh` brings it up to date.
"""

import argparse
import re
from pathlib import Path

from web_to_skill.cli import options
from web_to_skill.cli.output import print_note, print_text
from web_to_skill.net.misplaced_secrets import refuse_secret
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.sharing.agents import AGENTS, instructions_file, skills_folder
from web_to_skill.skill.sharing.install import Installed, Target, install_url, install_zip
from web_to_skill.skill.sharing.origin import origin_of


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("skill", metavar="ZIP_OR_URL")
    add("--agent", type=str.lower, choices=AGENTS, required=True)
    add("--project", action="store_true", help="for the project in this folder, not for the user")
    add("--name", default="", help="which skill, where a site has several")
    help = "also point to the skill in the agent's AGENTS.md, CLAUDE.md or GEMINI.md"
    add("--agents-md", action="store_true", help=help)
    add("--replace", action="store_true", help="replace another skill that has the same name")
    options.add_log_in(parser)


def run(args: argparse.Namespace) -> None:
    instructions = instructions_file(args.agent, args.project) if args.agents_md else None
    project = Path.cwd() if args.project else None
    target = Target(skills_folder(args.agent, args.project), args.name, project, args.replace)
    if re.match(r"\s*[a-zA-Z][\w+.-]+://", args.skill):
        installed = _install_from_site(args, target)
    else:
        if not Path(args.skill).exists():
            refuse_secret(args.skill)
        installed = install_zip(Path(args.skill), target)
    print_text(str(installed.folder))  # A script needs only this, so the rest goes to stderr.
    _say(installed.outcome.capitalize(), _summary(installed))
    for file in installed.edited:
        _say("Kept", f"your edited file, as {file}")
    if instructions:
        _point_to(installed, instructions, target)
    _say_next_steps(installed, args)


def _summary(installed: Installed) -> str:
    ending = ". It is current already." if installed.outcome == "unchanged" else "."
    return f"{installed.folder.name}: {installed.contents}{ending}"


def _install_from_site(args: argparse.Namespace, target: Target) -> Installed:
    import asyncio

    from web_to_skill.model.recipe import Recipe, Source
    from web_to_skill.pipeline import known_log_ins
    from web_to_skill.skill.sharing.download import checked_url

    url, headers = checked_url(args.skill), dict(args.header)
    installed = asyncio.run(install_url(url, target, headers, args.cookies))
    known_log_ins.remember(Recipe(sources=[Source(entries=[url], headers=headers)]))
    return installed


def _point_to(installed: Installed, instructions: Path, target: Target) -> None:
    from web_to_skill.skill.sharing.pointer import write_pointer

    guide = target.recorded(installed.folder / "SKILL.md")
    has_changed = write_pointer(instructions, installed.folder.name, installed.title, guide)
    _say("Pointer", f"{'written to' if has_changed else 'already in'} {instructions}")


def _say_next_steps(installed: Installed, args: argparse.Namespace) -> None:
    steps = []
    if installed.outcome != "unchanged":
        steps.append(f"Start a new session of your agent, and ask it about {installed.title}.")
    if installed.outcome == "installed" and not args.agents_md:
        steps.append("If the agent does not use the skill, install it again with --agents-md.")
    try:
        origin_of(installed.folder)
        flag = " --project" if args.project else ""
        steps.append(f"To get later versions: web-to-skill refresh{flag}")
    except Failure:
        steps.append("To get later versions, run this command again: its token is not stored.")
    for number, step in enumerate(steps):
        _say("" if number else "Next", step)


def _say(label: str, text: str) -> None:
    print_note(f"{label:10}{' '.join(text.splitlines())}")
