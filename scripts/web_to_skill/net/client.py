"""The one HTTP client: redirects, robots.txt, pace and retries, over the guarded transport."""

import asyncio
import json
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from web_to_skill.net import urls
from web_to_skill.net.content import decode, file_type, page_type
from web_to_skill.net.credentials import Credentials
from web_to_skill.net.pace import Pace, RequestTurns
from web_to_skill.net.transport import Accept, LocalFiles, Transport
from web_to_skill.net.url_tokens import UrlTokens, split_token
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import PageError, redact
from web_to_skill.runtime.guard import Guard
from web_to_skill.runtime.messages import Request, Response
from web_to_skill.runtime.redirects import Redirect, follow_redirects
from web_to_skill.runtime.robots import Robots

T = TypeVar("T")

_ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8"
_ROUNDS_WHILE_BUSY = 2
_SIGN_IN = r"(log[-_]?in|sign[-_]?in|sso|authorize|unauthenticated)(\.\w+|/)?"
# A manual has pages about logging in too, so a log-in page is known by more than its last word.
_LOGIN = re.compile(
    rf"^\w+://((accounts?|auth|login|passport|signin|sso)\.|[^/]+(/(users?|accounts?))?/{_SIGN_IN}$)"
    rf"|/{_SIGN_IN}\?|captcha\w*\?",
    re.IGNORECASE,
)


@dataclass(frozen=True, kw_only=True)
class RequestPolicy:
    """How many requests a host gets, and how quickly. The defaults are the crawl's."""

    at_once: int = 1
    gap: float = 0.0
    tries: int = 2
    obey_robots: bool = True
    takes_files: bool = True  # PDF, Word and OpenAPI, beside pages.


class Client:
    """Requests pages, files and a rendered page's resources under one policy."""

    def __init__(
        self,
        guard: Guard,
        policy: RequestPolicy,
        on_retry: Callable[[str, PageError], None] = lambda url, error: None,
        local: LocalFiles | None = None,
        tokens: dict[str, str] | None = None,
        credentials: Credentials | None = None,
    ) -> None:
        self._tokens = UrlTokens(tokens or {})
        self.policy, self._credentials = policy, credentials
        self.is_signed_in = bool(credentials)
        self.robots = Robots(self._robots_file)
        self._transport = Transport(guard, local, keeps_cookies=not credentials)
        self.refused_at: dict[str, str] = {}  # Where an address led, if that was then refused.
        self._on_retry = on_retry
        self._paces: defaultdict[str, Pace] = defaultdict(lambda: Pace(policy.at_once, policy.gap))
        self._turns = RequestTurns(policy.at_once)

    async def close(self) -> None:
        await self._transport.close()

    def add_listed(self, pages: Iterable[str]) -> None:
        """Allow pages that the site lists, even if a signed-in client takes them for actions."""
        if self._credentials:
            self._credentials.add_listed(pages)

    def is_listed(self, url: str) -> bool:
        return bool(self._credentials and self._credentials.is_listed(url))

    async def page(
        self, url: str, headers: Mapping[str, str] | None = None, seconds: float | None = None
    ) -> Response:
        """Request a page once, and follow its redirects.

        The response has the final address, normalised, and the status 2xx or 304.
        """
        request = Request(url, headers={"Accept": _ACCEPT, **(headers or {})})
        return await self._send_and_follow(request, seconds, limits.PAGE_BYTES, self._size_limit)

    def _size_limit(self, head: Response) -> int:
        """Return the most bytes that a response may have. Raise if it is of a type not read."""
        if self.policy.takes_files and file_type(head):
            return limits.FILE_BYTES
        if head.status == 200:
            page_type(head)
        return limits.PAGE_BYTES

    async def file(self, url: str, max_bytes: int = limits.PAGE_BYTES) -> Response:
        """Download a file, such as a sitemap, and retry if that fails."""
        return await self.retrying(
            url, lambda: self._send_and_follow(Request(url), None, max_bytes, None)
        )

    async def call_api(self, url: str) -> Response:
        """Ask a platform's API. HTTP 429 is usual in a long job there, so it is waited out."""
        self.add_listed([url])  # Our own call of an API is never an action.
        for _ in range(_ROUNDS_WHILE_BUSY):
            try:
                return await self.file(url, limits.FILE_BYTES)
            except PageError as error:
                if error.reason != "rate_limited":
                    raise
        return await self.file(url, limits.FILE_BYTES)

    async def json(self, url: str) -> Any:
        """Ask a platform's API, and return its answer as parsed JSON."""
        try:
            return json.loads(decode(await self.call_api(url)))
        except (ValueError, RecursionError):
            raise PageError("http_error", f"{url} did not answer with JSON") from None

    async def resource(self, request: Request) -> Response:
        """Send one request for a page that is being rendered. The browser follows its redirects."""
        if request.frame and self.policy.obey_robots:
            await self.robots.admit(request.url)
        async with self._turns.take("resource"):
            return await self._send(request, limits.SETTLE_SECONDS, limits.PAGE_BYTES)

    async def retrying(self, url: str, attempt: Callable[[], Awaitable[T]]) -> T:
        """Call `attempt` until it succeeds, as often as the policy allows."""
        for _ in range(self.policy.tries - 1):
            try:
                return await attempt()
            except PageError as error:
                await self.before_retry(url, error)
        try:
            return await attempt()
        except PageError as error:
            error.retried = True
            raise

    async def before_retry(self, url: str, error: PageError) -> None:
        """Pause for another try, or raise the error if it is not worth one."""
        if not error.worth_retry:
            raise error
        self._on_retry(url, error)
        await asyncio.sleep(limits.RETRY_SECONDS)

    async def _send_and_follow(
        self,
        request: Request,
        seconds: float | None,
        max_bytes: int,
        accept: Accept | None,
    ) -> Response:
        """Send a request and follow its redirects. Each step obeys robots.txt and the pace."""
        left = seconds or limits.PAGE_SECONDS  # Waiting for a turn does not count.

        async def step(url: str) -> Response:
            nonlocal left
            delay = await self.robots.admit(url) if self.policy.obey_robots else 0.0
            pace = self._paces[urls.host(url)]
            async with pace.slot(delay), self._turns.take("page"):
                start = time.monotonic()
                response = await self._send(replace(request, url=url), left, max_bytes, accept)
                left -= time.monotonic() - start
                pace.note(response, start)
            if response.location:
                raise Redirect(_checked_target(url, response.location))
            if response.status in (401, 403) and url != request.url:
                self.refused_at[request.url] = url
            response.raise_for_status()
            return replace(response, url=urls.page_url(url) or url)

        async def step_past_log_in(url: str) -> Response:
            """Take one step, and pass through a log-in page only if it sends us on.

            A public page may send a new reader through its log-in host, for a guest's cookie.
            """
            if not _leads_to_log_in(request.url, url):
                try:
                    return await step(url)
                except PageError as error:
                    if error.reason == "address" and url != request.url:
                        error.target = split_token(urls.page_url(url) or "")[0]
                    raise
            if "captcha" not in url.lower():
                with suppress(PageError):
                    await step(url)  # It raises Redirect if it sends the reader on.
            raise _not_public()

        return await follow_redirects(request.url, step_past_log_in)

    async def _send(
        self,
        request: Request,
        seconds: float,
        max_bytes: int,
        accept: Accept | None = None,
    ) -> Response:
        send = partial(self._transport.send, seconds=seconds, max_bytes=max_bytes, accept=accept)
        signed = partial(self._credentials.send, send=send) if self._credentials else send
        return await self._tokens.send(request, signed)

    async def _robots_file(self, first: str) -> Response:
        async def step(url: str) -> Response:
            pace = self._paces[urls.host(url)]
            async with pace.slot(0.0):
                start = time.monotonic()
                response = await self._transport.send(
                    Request(url), limits.SETTLE_SECONDS, limits.ROBOTS_BYTES, truncate=True
                )
            pace.note(response, start)
            return _raise_unless_final(response)

        return await self.retrying(first, lambda: follow_redirects(first, step))


def _raise_unless_final(response: Response) -> Response:
    """Return the response. Raise Redirect for a redirect, and PageError for an error."""
    if response.location:
        raise Redirect(redirect_target(response.url, response.location))
    response.raise_for_status()
    return response


def redirect_target(url: str, location: str) -> str:
    """Return where a redirect leads. Raise if that is a log-in page, or no web address."""
    if _leads_to_log_in(url, target := _checked_target(url, location)):
        raise _not_public()
    return target


def _leads_to_log_in(url: str, target: str) -> bool:
    return bool(_LOGIN.search(urls.without_fragment(target)) and not _LOGIN.search(url))


def _not_public() -> PageError:
    return PageError("not_public", "it is not public: it redirects to a log-in or captcha page")


def _checked_target(url: str, location: str) -> str:
    """Return the whole address of a redirect's target. Raise if it cannot be crawled."""
    # A server that writes a path's bytes unescaped is understood, as in a browser.
    location = re.sub("[\udc80-\udcff]", lambda byte: f"%{ord(byte[0]) & 255:02X}", location)
    target = urls.join(url, location) or location
    try:
        urls.normalise(target)
    except ValueError as why:
        shown = redact(target)[:200]
        raise PageError("address", f"it redirects to {shown}, but {why}") from None
    return target + ("" if "#" in target else "".join(url.partition("#")[1:]))
