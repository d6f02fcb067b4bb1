"""Check a crawl's snapshots, and print its counts with samples of what went wrong.

validate_crawl.py --index workspace/crawl/index.jsonl
"""

from __future__ import annotations

import argparse

from web_to_skill.cli import options
from web_to_skill.cli.output import print_json

configure = options.add_index


def run(args: argparse.Namespace) -> None:
    from web_to_skill.crawl.validate import summary
    from web_to_skill.formats.crawl_dir import Crawl

    print_json(summary(Crawl(args.index)))
