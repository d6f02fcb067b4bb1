"""Sign in to a site in a visible browser, and save its cookies for build and update.

web-to-skill login https://wiki.example.com/ --cookies wiki-cookies.json
"""

import argparse
from pathlib import Path

from web_to_skill.cli import options
from web_to_skill.cli.output import print_note, print_text
from web_to_skill.runtime.errors import Failure


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="a page of the site")
    help = "where to save the cookies. Only you can read this file"
    parser.add_argument(
        "--cookies", type=_cookie_file_to_write, required=True, metavar="FILE", help=help
    )


def run(args: argparse.Namespace) -> None:
    import asyncio

    from web_to_skill import files
    from web_to_skill.net.cookie_file import holds_cookies
    from web_to_skill.net.sign_in import sign_in
    from web_to_skill.sources.recipes.given import typed_urls

    (url,) = typed_urls([args.url])
    files.refuse_overwrite(args.cookies, "a file of cookies", holds_cookies)
    print_note("Sign in in the browser's window. Then close it, or press Enter here.")
    if not (cookies := asyncio.run(sign_in(url))):
        raise Failure(
            "The site set no cookie, so nothing was saved. If it takes a token, use --header."
        )
    with files.replacing(args.cookies, 0o600) as file:
        file.write(files.json_text({"cookies": cookies, "origins": []}).encode())
    print_text(str(args.cookies))


def _cookie_file_to_write(text: str) -> Path:
    options.cookie_file(text, must_exist=False)
    return options.file_to_write(text)
