"""`python -m web_to_skill`, the same as `web-to-skill`."""

import sys

from web_to_skill.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
