#!/usr/bin/env python3
"""Fetch one page as Chromium draws it, and print its HTML without scripts.

In a skill, it fetches only pages of that skill's own sites. It needs Playwright and the network.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import os
import sys
import urllib.request
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit
from urllib.robotparser import RobotFileParser

if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))

from web_to_skill import limits
from web_to_skill.errors import Failure, PageError, WrongCall, too_large
from web_to_skill.net.addresses import Guard, endpoint
from web_to_skill.net.messages import ROBOTS_NAME, USER_AGENT, Request, Response, header_map
from web_to_skill.net.rendering import Wishes
from web_to_skill.net.resources import Resources

_SELECT = """([html, selector, url]) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  page.querySelectorAll("script, style, link, noscript, svg, base").forEach((n) => n.remove());
  page.head.prepend(Object.assign(page.createElement("base"), { href: url }));
  try {
    return [...page.querySelectorAll(selector)].map((node) => node.outerHTML).join("\\n");
  } catch { return null; }
}"""


class _Sites:
    """A skill cannot count on the builder's HTTP library, so this asks through Python's own."""

    def __init__(self, origins: list[str], obey_robots: bool) -> None:
        self._endpoints, self._guard = set(map(endpoint, origins)), Guard(origins)
        self._obey_robots = obey_robots
        self._opener = urllib.request.OpenerDirector()  # It follows no redirect by itself.
        for kind in ("ProxyHandler", "HTTPHandler", "HTTPSHandler", "HTTPCookieProcessor"):
            self._opener.add_handler(getattr(urllib.request, kind)())

    async def send(self, request: Request) -> Response:
        return await asyncio.to_thread(self._send, request)

    def _send(self, request: Request) -> Response:
        parts = urlsplit(request.url)
        if parts.scheme not in {"http", "https"} or "@" in parts.netloc:
            raise PageError("address", "only public http and https addresses are fetched")
        self._guard.check_url(request.url)
        headers = {"User-Agent": USER_AGENT, **request.headers}
        asked = urllib.request.Request(request.url, request.body, headers, method=request.method)
        try:
            with self._opener.open(asked, timeout=limits.SETTLE_SECONDS) as answer:
                body = answer.read(limits.PAGE_BYTES + 1)
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            raise PageError(
                "network", f"the network or the site is out of reach ({cause})"
            ) from None
        if len(body) > limits.PAGE_BYTES:
            raise too_large(limits.PAGE_BYTES)
        return Response(request.url, answer.status, header_map(answer.headers.items()), body)

    def check(self, url: str) -> None:
        if endpoint(url) not in self._endpoints:
            raise Failure(f"{endpoint(url)[0]} is not one of this skill's sites, so it is refused.")

    async def page(self, url: str) -> Response:
        self.check(url)
        if self._obey_robots:
            rules, file = RobotFileParser(), await self.send(Request(urljoin(url, "/robots.txt")))
            if file.status >= 500:
                file.raise_for_status()
            text = file.body.decode("utf-8-sig", errors="replace") if file.status == 200 else ""
            rules.parse(text.splitlines())
            if not rules.can_fetch(ROBOTS_NAME, url):
                raise Failure("The site's robots.txt forbids this page. Give the user its URL.")
        return await self.send(Request(url))


async def _fetch(url: str, selector: str, sites: _Sites) -> str:
    try:
        from web_to_skill.net.browser import Browser
    except ImportError:
        raise Failure(
            "Playwright is missing. Run: pip install playwright && playwright install chromium"
        ) from None
    browser, resources = Browser(may_download=False), Resources(sites.send)
    try:
        for _ in range(limits.REDIRECTS):
            response = await sites.page(url)
            if response.location:
                url = urljoin(url, response.location)
                continue
            response.raise_for_status()
            page = await browser.render(response, resources, Wishes(), limits.PAGE_SECONDS)
            url = page.url
            if not page.redirect:
                found = await browser.evaluate(_SELECT, [page.html, selector, url])
                if found is None:
                    raise WrongCall(f"{selector!r} is not a CSS selector.")
                if not found:
                    raise Failure(
                        f"Nothing on the page matches {selector!r}. Leave --selector out."
                    )
                return str(found)
    finally:
        await browser.close()
    raise PageError("redirect_loop", "it keeps redirecting")


def _sites(script: str, url: str) -> _Sites:
    references = Path(script).resolve().parent.parent / "references"
    if not (references / "web-index.jsonl").is_file():
        return _Sites([url], obey_robots=True)  # Outside a skill, the operator names the site.
    rows = (references / "web-index.jsonl").read_bytes().splitlines()
    manifest = json.loads((references / "manifest.json").read_bytes())
    return _Sites([json.loads(row)["url"] for row in rows], not manifest["ignore_robots"])


def _run(args: argparse.Namespace, script: str) -> str:
    url = quote(args.url.strip(), safe="%/:?#[]@!$&'()*+,;=~")
    try:
        endpoint(url)
        usable = urlsplit(url).scheme in {"http", "https"} and "@" not in urlsplit(url).netloc
    except ValueError:
        usable = False
    if not usable:
        raise WrongCall("Give a whole http or https URL, without a user name or password.")
    sites = _sites(script, url)
    sites.check(url)
    try:
        html = asyncio.run(_fetch(url, args.selector, sites))
    except PageError as error:
        raise Failure(f"{url} cannot be fetched: {error}. {error.advice}") from None
    if not args.out:
        return html
    args.out.parent.mkdir(parents=True, exist_ok=True)
    args.out.write_text(html, encoding="utf-8-sig")  # The mark outranks the page's own charset.
    return str(args.out)


def main(script: str) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", metavar="URL")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write here, and print the path")
    parser.add_argument("--selector", default="html", metavar="CSS", help="only what this matches")
    try:
        sys.stdout.buffer.write(f"{_run(parser.parse_args(), script)}\n".encode())
    except (Exception, KeyboardInterrupt) as error:
        print(f"error: {str(error) or type(error).__name__}", file=sys.stderr)
        return error.exit_code if isinstance(error, Failure) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main(__file__))
