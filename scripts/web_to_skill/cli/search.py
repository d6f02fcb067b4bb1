"""Ask a skill ZIP a question, and see what an agent would get.

web-to-skill search example-docs.zip "How do I reset my password?"
"""

import argparse
from pathlib import Path
from typing import Any

from web_to_skill.cli import options
from web_to_skill.cli.output import print_text
from web_to_skill.runtime.search.notices import CORRECTION, disarmed

_DATES = {"published": "published", "updated": "updated", "offer_ends": "offer ends"}


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_skill(parser)
    parser.add_argument("question", help="best in three parts: question | terms | guessed answer")
    parser.add_argument("--source", default="", metavar="LABEL", help="search only this source")
    parser.add_argument("--limit", type=int, metavar="N", help="at most N results")
    parser.add_argument("--max-chars", type=int, default=6000, metavar="N", help="default: 6000")
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    from web_to_skill.runtime.search.results import to_json

    found = ask(args.skill, args.question, args.limit, args.max_chars, args.source)
    print_text(to_json(found) if args.json else readable(found))


def ask(
    skill: Path, question: str, limit: int | None, max_chars: int = 6000, source: str = ""
) -> dict[str, Any]:
    from web_to_skill.runtime.search.answer import answer
    from web_to_skill.skill.archive.skill_zip import SkillZip

    return answer(SkillZip(skill).index, question, limit, max_chars, source)


def readable(found: dict[str, Any]) -> str:
    blocks = [found[key] for key in ("age", "note") if key in found]
    if respelt := found.get("respelt"):
        blocks.append("Read as: " + ", ".join(f"{new} for {old}" for old, new in respelt.items()))
    if absent := found.get("not_on_site"):
        blocks.append(f"On no page: {', '.join(absent)}")
    for number, result in enumerate(found["results"], 1):
        heading = " > ".join(dict.fromkeys((result["title"], result["section"] or result["title"])))
        heading = f"[{result['source']}] {heading}" if "source" in result else heading
        heading += " (unconfirmed: it may be out of date)" if "unconfirmed" in result else ""
        heading += " (machine-read: it may have mistakes)" if "machine_read" in result else ""
        heading = disarmed(heading)
        if "correction" in result:
            heading = f"{CORRECTION}] {heading}"
        dates = (f"{words} {result[key]}" for key, words in _DATES.items() if key in result)
        corrects = (f"corrects {url}" for url in result.get("corrects", ()))
        about = ", ".join([result["url"], *dates, *corrects])
        passage = "\n".join(f"   {line}".rstrip() for line in result["passage"].splitlines())
        blocks.append(f"{number}. {heading}\n   {about}\n\n{disarmed(passage)}")
    if also := found.get("also"):
        blocks.append("\n".join(["Also:", *(f"   {a['section']}: {a['url']}" for a in also)]))
    if nearest := found.get("nearest"):
        blocks.append(
            "\n".join(["Nearest sections:", *(f"   {n['title']}: {n['url']}" for n in nearest)])
        )
    return "\n\n".join(blocks)
