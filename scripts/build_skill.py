#!/usr/bin/env python3
"""Build the skill ZIP from a finished crawl and its metadata."""

import sys

from web_to_skill.cli.main import run

if __name__ == "__main__":
    sys.exit(run("build_skill"))
