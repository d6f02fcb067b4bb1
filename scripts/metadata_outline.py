#!/usr/bin/env python3
"""Print at most 60 page summaries, spread over the crawl, to write the metadata from."""

import sys

from web_to_skill.cli.main import run

if __name__ == "__main__":
    sys.exit(run("metadata_outline"))
