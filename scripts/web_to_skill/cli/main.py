"""Runs a command: only its own module is imported, and no error becomes a traceback.

A command's module has `configure(parser)` and `run(args)`, and its docstring is its help.
"""

import argparse
import gc
import importlib
import io
import os
import re
import sys
from typing import NoReturn

from web_to_skill import __version__
from web_to_skill.runtime.errors import Failure, printable

COMMANDS = {
    "build": "turn sites and files into a skill ZIP",
    "update": "bring a skill ZIP up to date",
    "login": "sign in to a private site, and save its cookies",
    "search": "ask a skill ZIP a question",
    "check": "ask a skill ZIP a file of questions, and say which it answers",
    "gaps": "list what a server was asked and could not answer",
    "publish": "write a static site that others install skills from",
    "install": "put a skill where an agent finds it, from a ZIP or a URL",
    "refresh": "bring every installed copy of a skill up to date",
    "report": "write a page that shows what a skill holds and lacks",
    "fetch": "read one live page, as an article or as typed fields",
    "mcp": "serve pages and skills to an MCP client",
    "demo": "build a small example skill, and ask it some questions",
}
_FLAG = re.compile(r"--[a-z-]{1,30}(?==|$)|-[A-Za-z]")
_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.dirname(__file__))))


class _Parser(argparse.ArgumentParser):
    """An argument parser whose errors repeat no secret that is among the arguments."""

    def error(self, message: str) -> NoReturn:
        super().error(_safe_to_print(message))

    def parse_all(self, arguments: list[str] | None) -> argparse.Namespace:
        """Parse as `parse_args` does, but name only the flags among any unknown arguments."""
        args, unknown = self.parse_known_args(arguments)
        if unknown:
            self._refuse_unknown(unknown, can_sign_in="cookies" in args)
        return args

    def _refuse_unknown(self, unknown: list[str], can_sign_in: bool) -> NoReturn:
        from web_to_skill.net.misplaced_secrets import HOW_TO_SIGN_IN

        # What follows an unknown flag may be a password, which no rule could recognise.
        flags = [found[0] for found in map(_FLAG.match, unknown) if found]
        if not flags:
            self.error("there are too many arguments. Put quotes around any text with spaces.")
        advice = HOW_TO_SIGN_IN if can_sign_in else ""
        self.error(f"unrecognized arguments: {' '.join(flags)}. See --help. {advice}".strip())


def _safe_to_print(message: str) -> str:
    from web_to_skill.net.misplaced_secrets import hide_secrets

    return printable(hide_secrets(message, sys.argv[1:]))


def main() -> int:
    """Run `web-to-skill` with the process's arguments, and return its exit code."""
    if sys.argv[1:2] and sys.argv[1] in COMMANDS:
        return run(sys.argv[1], f"web-to-skill {sys.argv[1]}", sys.argv[2:])
    description = "Turn sites and files into an Agent Skill that answers with its sources."
    parser = _Parser(prog="web-to-skill", description=description)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_all(None)
    return 2


def run(name: str, program: str | None = None, arguments: list[str] | None = None) -> int:
    """Run one command, print any error as one message, and return the exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(20_000)  # We make many objects and few cycles.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads for nothing.
    try:
        command = importlib.import_module(f"web_to_skill.cli.{name}")
        formatter = argparse.RawDescriptionHelpFormatter
        parser = _Parser(program, description=command.__doc__, formatter_class=formatter)
        command.configure(parser)
        code = command.run(parser.parse_all(arguments))
        sys.stdout.flush()
        return int(code or 0)
    except BrokenPipeError:  # Whoever was reading has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (Exception, KeyboardInterrupt) as error:
        if os.environ.get("WEB_TO_SKILL_TRACEBACK"):
            raise
        message = _explain(error)
        # Hiding secrets needs our dependencies, and a module's name is no secret.
        if not isinstance(error, ModuleNotFoundError):
            message = _safe_to_print(message)
        print(f"error: {message}", file=sys.stderr)
        return error.exit_code if isinstance(error, Failure) else 1
    finally:
        gc.freeze()  # The process is about to end, and need not sort its objects first.


def _explain(error: BaseException) -> str:
    again = "the same command goes on where it stopped."
    if isinstance(error, Failure):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return f"Interrupted. Nothing is lost: {again}"
    if isinstance(error, ModuleNotFoundError):
        project = f'"{_ROOT}"' if os.path.exists(f"{_ROOT}/pyproject.toml") else error.name
        return f"The module {error.name} is missing. Run: python -m pip install {project}"
    if isinstance(error, FileNotFoundError):
        return f"{error.filename} does not exist. Check the path."
    if isinstance(error, OSError) or type(error).__module__ == "sqlite3":
        return (
            f"A file cannot be read or written ({error}). "
            f"Check its path, its permissions and the free disk space; {again}"
        )
    return (
        f"Unexpected {type(error).__name__}: {error}. "
        "Set WEB_TO_SKILL_TRACEBACK=1 and run it again, to see where, for a bug report."
    )
