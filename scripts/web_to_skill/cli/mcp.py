"""Serve live pages, and the search of built skills, to an MCP host over stdio.

web-to-skill mcp --skill example-docs.zip
web-to-skill mcp --skill example-docs.zip --http 8000 --log questions.log

With --http it serves a team, and offers only the tools for skills. If the variable
WEB_TO_SKILL_MCP_TOKEN is set, clients must send it as a bearer token.
"""

import argparse
import os
import re
from pathlib import Path

from web_to_skill.runtime.errors import Failure, WrongCall, redact


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--skill",
        action="append",
        default=[],
        type=Path,
        metavar="NAME.zip",
        help="also offer tools that search and read this skill (repeatable)",
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="HOST",
        help="let tools reach this private HOST or HOST:PORT (repeatable)",
    )
    add = parser.add_argument
    help = "append what is asked to FILE, for `gaps`, and offer the tool report_unanswered"
    add("--log", type=Path, metavar="FILE", help=help)
    add("--http", type=int, metavar="PORT", help="serve by streamable HTTP; 0 takes a free port")
    help = "with --http, listen here (default: 127.0.0.1); any but loopback needs the token"
    add("--host", metavar="ADDRESS", help=help)
    help = "with --http, let this site's pages call the server from a browser (repeatable)"
    add("--allow-origin", action="append", default=[], metavar="ORIGIN", help=help)


def run(args: argparse.Namespace) -> None:
    import asyncio
    from importlib.util import find_spec

    hosts = list(map(_host, args.allow_host))
    skills = [path.expanduser() for path in args.skill]
    log = args.log and args.log.expanduser()
    if log and not skills:
        raise WrongCall("--log records the searches of skills, so it needs --skill NAME.zip.")
    if args.http is None and (args.host is not None or args.allow_origin):
        raise WrongCall("--host and --allow-origin go with --http PORT.")
    if args.http is not None and (hosts or not skills):
        raise WrongCall("--http serves only skills: give --skill NAME.zip, and no --allow-host.")
    if not find_spec("mcp"):
        raise Failure(
            'The MCP server needs an extra. In the project\'s folder, run: pip install ".[mcp]"'
        )
    if args.http is None:
        from web_to_skill.mcp.server import serve

        asyncio.run(serve(hosts, skills, log))
    else:
        from web_to_skill.mcp.http import serve_http
        from web_to_skill.mcp.server import TOKEN_VARIABLE

        token, origins = os.environ.get(TOKEN_VARIABLE), list(map(_origin, args.allow_origin))
        serve_http(skills, args.host or "127.0.0.1", args.http, token, origins, log)


def _origin(given: str) -> str:
    from web_to_skill.net import urls

    url = urls.page_url(given)
    if not url or url != f"{urls.origin(url)}/" or "*" in given:
        raise WrongCall(f"--allow-origin takes such as https://chat.example, not {redact(given)}.")
    return urls.origin(url)


def _host(given: str) -> str:
    """Return HOST or HOST:PORT as the guard spells it. A pasted origin is taken too."""
    from web_to_skill.net import urls
    from web_to_skill.runtime.guard import endpoint, literal

    text = given.strip().rstrip("/")
    text = f"[{text}]" if ":" in text and literal(text) else text
    url = urls.page_url(text if "://" in text else f"http://{text}")
    if not url or url != f"{urls.origin(url)}/" or re.search("[*,]", text):
        raise WrongCall(f"--allow-host takes one HOST or HOST:PORT, not {redact(given)}.")
    host, port = endpoint(url)
    return f"{host}:{port}" if "://" in text or re.search(r":\d+$", text) else host
