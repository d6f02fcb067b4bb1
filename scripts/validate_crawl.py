#!/usr/bin/env python3
"""Check a crawl's snapshots, and print its counts with samples of what went wrong."""

import sys

from web_to_skill.cli.main import run

if __name__ == "__main__":
    sys.exit(run("validate_crawl"))
