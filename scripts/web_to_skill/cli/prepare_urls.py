"""Write the list of URLs to crawl.

Give one URL, and the script finds the site's other pages. Give several, and it lists only those.

prepare_urls.py --out workspace/crawl/url-list.txt https://docs.example.com/
prepare_urls.py --out workspace/crawl/url-list.txt --recipe recipe.yaml
"""

import argparse

from web_to_skill.cli import options
from web_to_skill.cli.output import showing_progress
from web_to_skill.cli.source_options import add_source_options
from web_to_skill.model.recipe import RunOptions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="*", metavar="SOURCE", help="a URL, file, folder or git repository"
    )
    parser.add_argument(
        "--out",
        type=options.file_to_write,
        required=True,
        metavar="FILE",
        help="where to write the list",
    )
    add_source_options(parser)
    options.add_log_in(parser)
    options.add_ignore_robots(parser)


def run(args: argparse.Namespace) -> None:
    from web_to_skill.cli.sources import recipe_from
    from web_to_skill.pipeline.prepare import prepare

    recipe = recipe_from(args, args.sources)
    with showing_progress() as progress:
        listed = prepare(recipe, args.out, RunOptions(is_chain=True), progress)
        has_files = any(source.has_files for source in recipe.sources)
        also = " The crawl also reads the files." if has_files else ""
        progress.note(f"URLs listed: {len(listed.lines)}.{also}")
    print(args.out)
