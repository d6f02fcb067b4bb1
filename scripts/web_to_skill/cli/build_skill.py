"""Build the skill ZIP from a finished crawl and its metadata.

  build_skill.py --index workspace/crawl/index.jsonl --metadata workspace/skill-metadata.json \\
      --zip-out workspace/example-docs.zip
"""

import argparse
from dataclasses import asdict
from pathlib import Path

from web_to_skill.cli import options
from web_to_skill.cli.output import print_json
from web_to_skill.cli.summary import fail_if_it_needs_a_look, owners_view, warn_of_name


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_index(parser)
    parser.add_argument(
        "--metadata",
        type=Path,
        required=True,
        metavar="FILE",
        help="the skill's name, description and topics",
    )
    parser.add_argument(
        "--expected-name",
        default="",
        metavar="NAME",
        help="fail if the metadata gives another name",
    )
    parser.add_argument(
        "--zip-out",
        type=options.file_to_write,
        required=True,
        metavar="FILE",
        help="where to write the skill",
    )
    options.add_force(parser)


def run(args: argparse.Namespace) -> None:
    from web_to_skill.corpus.exported import ExportedCorpus
    from web_to_skill.pipeline import known_files
    from web_to_skill.pipeline.write import write_skill
    from web_to_skill.skill.archive.hosts import describe
    from web_to_skill.skill.describing import metadata
    from web_to_skill.skill.describing.draft_file import DraftFile

    crawl = ExportedCorpus(args.index)
    fields = metadata.validated(metadata.read(args.metadata), crawl.urls, args.expected_name)
    ignored_draft = DraftFile(args.zip_out).digest_unless(args.metadata)
    written = write_skill(crawl, fields, args.zip_out, args.force, ignored_draft)
    known_files.remember(written.skill, crawl.coverage.recipe.paths_to_read)
    warn_of_name(fields.name)
    print_json(describe(written.skill) | {"verdict": asdict(crawl.verdict)} | owners_view(written))
    fail_if_it_needs_a_look(written, args.force)
