"""Write one HTML page that shows what a skill holds, what it lacks and why.

web-to-skill report example-docs.zip
"""

from __future__ import annotations

import argparse
from pathlib import Path

from web_to_skill.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_skill(parser)
    help = "default: NAME.report.html, beside the ZIP"
    parser.add_argument("--out", type=options.file_to_write, metavar="FILE", help=help)
    parser.add_argument("--since", type=Path, metavar="OLD.zip", help="show what changed since it")


def run(args: argparse.Namespace) -> None:
    from web_to_skill.formats.skill_zip import SkillZip
    from web_to_skill.skill.changes import compare
    from web_to_skill.skill.report import report_path, write_report

    skill, out = SkillZip(args.skill), args.out or report_path(args.skill)
    write_report(skill, out, compare(SkillZip(args.since), skill) if args.since else None)
    print(out)
