#!/usr/bin/env python3
"""Save each listed page, one at a time."""

import sys

from web_to_skill.cli.main import run

if __name__ == "__main__":
    sys.exit(run("crawl_urls"))
