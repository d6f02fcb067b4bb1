"""Bring a skill ZIP up to date with its sources. The ZIP knows where it came from.

web-to-skill update example-docs.zip
"""

import argparse

from web_to_skill.cli import options
from web_to_skill.cli.output import showing_progress
from web_to_skill.cli.summary import fail_if_it_needs_a_look, print_summary
from web_to_skill.model.recipe import RunOptions


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_skill(parser)
    options.add_force(parser)
    options.add_trust_cache(parser)
    options.add_ignore_robots(parser)
    options.add_log_in(parser)
    help = "read the local files that the ZIP names, although it was built on another machine"
    parser.add_argument("--allow-files", action="store_true", help=help)
    options.add_parallel(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    from web_to_skill.cli.sources import with_credentials
    from web_to_skill.pipeline.build import build
    from web_to_skill.pipeline.stored import stored_recipe
    from web_to_skill.skill.archive.skill_zip import SkillZip
    from web_to_skill.skill.sharing.origin import refuse_folder

    refuse_folder(args.skill)
    flags, old = RunOptions(trust_cache=args.trust_cache, force=args.force), SkillZip(args.skill)
    with showing_progress() as progress:
        recipe = stored_recipe(
            old,
            progress,
            given_headers=dict(args.header),
            given_cookies=args.cookies,
            allow_files=args.allow_files,
        )
        recipe = with_credentials(recipe, args)
        recipe = recipe.with_settings(ignore_robots=args.ignore_robots, parallel=args.parallel)
        written = build(recipe, flags, progress, out=args.skill, name=old.name, is_update=True)
    print_summary(written, args.json, is_update=True)
    fail_if_it_needs_a_look(written, args.force, is_update=True)
