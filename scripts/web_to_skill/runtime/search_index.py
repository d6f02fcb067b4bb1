#!/usr/bin/env python3
"""Search this skill's pages, or read one. Works offline and writes nothing.

search_index.py --query TEXT [--brief] [--source LABEL] [--limit N] [--max-chars N] [--index FILE]
search_index.py --read URL[#anchor] [--sections] [--offset N] [--max-chars N] [--index FILE]
search_index.py --grep TEXT [--pages PREFIX] [--source LABEL] [--offset N] [--max-chars N]
search_index.py --pages [PREFIX] [--source LABEL] [--offset N] [--max-chars N]
search_index.py --snapshot URL [--index FILE]

--query TEXT    'question | the site's terms | a guessed answer'; prints the best passages as JSON
--brief         with --query: print fewer passages, as plain text; for an agent that can read on
--source LABEL  search only this source of several; join labels with commas
--limit N       at most N results from pages
--read URL      print a page, or the section that its anchor names, as Markdown
--sections      list the sections of that page or section instead
--grep TEXT     print every line that has this exact text, in any letter case; | joins several
--pages PREFIX  list the pages under a navigation group or a path; alone, list the top groups
--offset N      go on from where the last part was cut
--snapshot URL  print the whole of a page's saved HTML
--max-chars N   print at most N characters (6000)
--index FILE    another skill's ZIP, folder, references/web-index.jsonl or references/search.idx
"""

from __future__ import annotations

import gc
import os
import sys

if __name__ == "__main__":
    gc.disable()  # The process is over in a moment.
    sys.dont_write_bytecode = True
    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))  # python -I leaves it out.

from web_to_skill.runtime.errors import Failure, WrongCall, printable
from web_to_skill.runtime.search.index import Index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_INDEX = "references/search.idx"
_OPTIONS = [
    "query=",
    "source=",
    "read=",
    "grep=",
    "pages=",
    "snapshot=",
    "limit=",
    "offset=",
    "max-chars=",
    "index=",
    "sections",
    "brief",
    "help",
]
_ACTIONS = ("--query", "--read", "--grep", "--pages", "--snapshot")
# An agent keeps --brief in its next command, where it does no harm. An error would cost a call.
_GOES_WITH = {
    "--limit": ["--query"],
    "--source": ["--query", "--grep", "--pages"],
    "--offset": ["--read", "--grep", "--pages"],
    "--sections": ["--read"],
    "--max-chars": ["--query", "--read", "--grep", "--pages"],
}


def index_path(given: str) -> str:
    """The index file of a skill, given that file, the skill's folder or its page list."""
    if os.path.isdir(given):
        path = os.path.join(given, "references", "search.idx")
    elif os.path.basename(given) == "web-index.jsonl":
        path = os.path.join(os.path.dirname(given), "search.idx")
    else:
        path = given
    if not os.path.isfile(path):
        raise Failure(
            f"There is no search index at {path}. "
            "Give --index an unpacked skill's folder or its references/web-index.jsonl."
        )
    return path


def _open(given: str, path: str = _INDEX) -> BinaryIO:
    """A file of the skill that --index names, by its path within the skill."""
    if not given.lower().endswith(".zip"):
        index = index_path(given)
        if path == _INDEX:
            return open(index, "rb")
        return open(os.path.join(os.path.dirname(index), "html", os.path.basename(path)), "rb")
    import io
    import zipfile

    try:
        with zipfile.ZipFile(given) as skill:
            name = next(name for name in skill.namelist() if f"/{name}".endswith(f"/{path}"))
            return io.BytesIO(skill.read(name))
    except (zipfile.BadZipFile, StopIteration):
        raise Failure(f"{given} is no skill ZIP with {path}. Build it again.") from None


def _options(arguments: list[str]) -> dict[str, str]:
    from getopt import GetoptError, gnu_getopt  # argparse would add a tenth to a search's time.

    # The value of --pages may be left out, which getopt cannot express.
    arguments = [
        "--pages=" if argument == "--pages" and following.startswith("--") else argument
        for argument, following in zip(arguments, [*arguments[1:], "--"])  # noqa: B905 (Python 3.9)
    ]
    try:
        pairs, rest = gnu_getopt(arguments, "h", _OPTIONS)
    except GetoptError as error:
        raise WrongCall(f"{error}. See --help.") from None
    if rest:
        raise WrongCall(f"Unexpected argument {rest[0]!r}. Put a text of several words in quotes.")
    options = dict(pairs)
    if len(options) < len(pairs):
        raise WrongCall("An option is given twice. Join phrasings with | in one --query.")
    return options


def _run(arguments: list[str], script: str) -> str:
    options = _options(arguments)
    if "--help" in options or "-h" in options:
        return __doc__
    actions = options.keys() & _ACTIONS
    if len(actions) != 1 and actions != {"--grep", "--pages"}:
        raise WrongCall(
            "Give either --query TEXT or --read URL, or one of --grep, --pages and --snapshot. "
            "See --help."
        )
    for option, needs in _GOES_WITH.items():
        if option in options and options.keys().isdisjoint(needs):
            raise WrongCall(f"{option} goes with {' or '.join(needs)}.")
    numbers = {}
    for option in options.keys() & {"--limit", "--offset", "--max-chars"}:
        try:
            numbers[option[2:].replace("-", "_")] = int(options[option])
        except ValueError:
            raise WrongCall(f"{option} takes a whole number.") from None
    skill = options.get("--index", os.path.dirname(os.path.dirname(os.path.realpath(script))))
    source, prefix = options.get("--source", ""), options.get("--pages", "")
    with _open(skill) as file:
        # Nothing is cached between runs, so each call compiles only the part that it needs.
        if "--query" in options:
            from web_to_skill.runtime.search.answer import answer
            from web_to_skill.runtime.search.results import to_json

            brief = "--brief" in options
            found = answer(Index(file), options["--query"], source=source, brief=brief, **numbers)
            if not brief:
                return to_json(found) + "\n"
            from web_to_skill.runtime.search.plain import to_plain_text

            return to_plain_text(found)
        if "--grep" in options:
            from web_to_skill.runtime.search.grep import grep

            return grep(Index(file), options["--grep"], prefix, source, **numbers)
        if "--pages" in options:
            from web_to_skill.runtime.search.pages import pages

            return pages(Index(file), prefix, source, **numbers)
        from web_to_skill.runtime.search.read import find, read, sections

        if "--snapshot" in options:
            from web_to_skill.runtime.search.snapshot import page_alone, text_of

            page, _ = find(Index(file), options["--snapshot"])
            with _open(skill, page.html_path) as saved:
                return page_alone(text_of(saved, page.html_path), page.html_anchor, page.title)
        reader = sections if "--sections" in options else read
        return reader(Index(file), options["--read"], **numbers)


def main(arguments: list[str], script: str) -> int:
    """Run the command and return its exit code. The default index is that of `script`'s skill."""
    stream, code = sys.stderr, 1
    try:
        text = _run(arguments, script)
        stream, code = sys.stdout, 0
    except Failure as error:
        text, code = f"error: {error}\n", error.exit_code
    except OSError as error:
        text = f"error: Cannot read a file of the skill: {error}\n"
    except KeyboardInterrupt:
        text = "error: Interrupted.\n"
    except Exception as error:
        text = f"error: The search failed ({error!r}). Unpack the skill again, or rebuild it.\n"
    try:
        # Bytes, so that Windows changes neither the encoding nor the line ends.
        stream.buffer.write(printable(text).encode("utf-8", "replace"))
        stream.flush()
    except OSError:  # The reader has gone: keep Python from flushing again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return 1
    return code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], __file__))
