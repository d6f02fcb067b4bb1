#!/usr/bin/env python3
"""Write the list of URLs to crawl."""

import sys

from web_to_skill.cli.main import run

if __name__ == "__main__":
    sys.exit(run("prepare_urls"))
