"""Turn sites, files and folders into a skill ZIP, with a report beside it.

web-to-skill build example.com/docs
web-to-skill build --entry example.com/product --entry help.example.com --exclude '/blog/*'
web-to-skill build manual.pdf openapi.yaml notes/ --name example-docs
web-to-skill build site/ --base-url https://docs.example.com/
web-to-skill build https://git.example.com/acme/docs.git --base-url https://docs.example.com/
web-to-skill build --recipe recipe.yaml
"""

import argparse
from pathlib import Path

from web_to_skill.cli import options
from web_to_skill.cli.output import showing_progress
from web_to_skill.cli.source_options import add_source_options
from web_to_skill.cli.summary import fail_if_it_needs_a_look, print_summary
from web_to_skill.model.recipe import RunOptions
from web_to_skill.runtime.errors import WrongCall


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a URL, file, folder or git repository. Give one URL, and the site's other pages "
        "are found. Give several, or a file of URLs, and only those are read",
    )
    add_source_options(parser)
    add(
        "--reset-excludes",
        action="store_true",
        help="do not keep the --exclude patterns of the skill that this build replaces",
    )
    add(
        "--out",
        type=options.file_to_write,
        metavar="ZIP",
        help="where to write the skill (default: NAME.zip)",
    )
    add("--name", default="", help="the skill's name (default: made from the site's name)")
    add(
        "--metadata",
        type=Path,
        metavar="FILE",
        help="your own title, description and topics, as JSON (default: a draft)",
    )
    options.add_log_in(parser)
    options.add_parallel(parser)
    options.add_render(parser)
    options.add_ignore_robots(parser)
    options.add_force(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    from web_to_skill.cli.sources import recipe_from, whole_sites_hint
    from web_to_skill.pipeline.build import build
    from web_to_skill.skill.archive.names import name_fault

    if args.name and (fault := name_fault(args.name)):
        raise WrongCall(f"--name {args.name!r} cannot be used: {fault}.")
    recipe = recipe_from(args, args.sources).with_settings(
        render=args.render, parallel=args.parallel
    )
    with showing_progress() as progress:
        flags = RunOptions(force=args.force)
        written = build(
            recipe,
            flags,
            progress,
            out=args.out,
            name=args.name,
            metadata_file=args.metadata,
            reset_excludes=args.reset_excludes,
        )
        if hint := whole_sites_hint(recipe):
            progress.note(hint)
    print_summary(written, args.json)
    fail_if_it_needs_a_look(written, args.force)
