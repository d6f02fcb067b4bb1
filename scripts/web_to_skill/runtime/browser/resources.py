"""What a rendered page may load, and the copies that spare the site a second request."""

from __future__ import annotations

import re
from collections import OrderedDict
from collections.abc import Callable

from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.guard import endpoint
from web_to_skill.runtime.messages import Request, Response, Send, digest

STATIC = frozenset({"Script", "Stylesheet"})
_LOADED = STATIC | {"Document", "XHR", "Fetch", "Preflight"}
_EMBEDDED_FILE = re.compile(r"\.(svg|png|jpe?g|gif|webp|pdf|mp4)(\?|$)", re.IGNORECASE)
_NOT_FOR_THIS_PAGE = re.compile(r"(sec-)?purpose prefetch|\S*prefetch|accept text/event-stream")
_KEPT_BYTES, _SHARED_BYTES = 64_000_000, 20_000
_TRACKERS = re.compile(
    r"(^|\.)(google-analytics\.com|googletagmanager\.com|googlesyndication\.com|doubleclick\.net"
    r"|googleadservices\.com|facebook\.net|hotjar\.com|clarity\.ms|segment\.(com|io)|mixpanel\.com"
    r"|amplitude\.com|fullstory\.com|heapanalytics\.com|plausible\.io|usefathom\.com|posthog\.com"
    r"|cloudflareinsights\.com|sentry\.io|sentry-cdn\.com|nr-data\.net|hs-analytics\.net"
    r"|hs-scripts\.com|carbonads\.(com|net)|buysellads\.com|ethicalads\.io|wwads\.cn|cnzz\.com"
    r"|umeng\.com|mmstat\.com|51\.la|growingio\.com|(hm|cpro|pos)\.baidu\.com)$"
)


class Resources:
    """Answers the browser's requests. Scripts and styles are fetched once while this lives."""

    def __init__(self, send: Send, domain_of: Callable[[str], str]) -> None:
        """`domain_of` gives what the hosts of one site share."""
        self._send, self._domain_of = send, domain_of
        self._kept: OrderedDict[str, Response] = OrderedDict()
        self._size = 0
        self._digests: dict[str, tuple[str, str]] = {}
        self._silent: dict[str, PageError] = {}

    def same_site(self, url: str, other: str) -> bool:
        host, other_host = endpoint(url)[0], endpoint(other)[0]
        return host == other_host or self._domain_of(host) == self._domain_of(other_host)

    def wanted(self, kind: str, request: Request, page_url: str) -> bool:
        """Return whether a request of this DevTools resource type can add to the page's text."""
        headers = (f"{name} {value}".lower() for name, value in request.headers.items())
        if kind not in _LOADED or any(map(_NOT_FOR_THIS_PAGE.match, headers)):
            return False
        if kind == "Document" and _EMBEDDED_FILE.search(request.url):
            return False
        if self.same_site(request.url, page_url):
            return True
        return kind != "Document" and not _TRACKERS.search(endpoint(request.url)[0])

    def kept(self, url: str) -> Response | None:
        return self._kept.get(url)

    async def get(self, kind: str, request: Request, page_url: str) -> Response:
        if request.method == "GET" and (response := self._kept.get(request.url)):
            self._kept.move_to_end(request.url)
            return response
        host = endpoint(request.url)[0]
        if error := self._silent.get(host):
            raise PageError(error.reason, error.detail)
        try:
            response = await self._send(request)
        except PageError as error:
            # A CDN that cannot be reached from here would hold up every page.
            if error.reason == "timeout" and not self.same_site(request.url, page_url):
                self._silent[host] = error
            raise
        lasting = kind in STATIC or self._same_again(request, response, page_url)
        if lasting and response.status < 500 and response.status != 429:
            self._kept[request.url] = response
            self._size += len(response.body)
            while self._size > _KEPT_BYTES and self._kept:
                self._size -= len(self._kept.popitem(last=False)[1].body)
        return response

    def _same_again(self, request: Request, response: Response, page_url: str) -> bool:
        """Return whether this is a large file that every page asks for, such as a search index."""
        if request.method != "GET" or len(response.body) < _SHARED_BYTES:
            return False
        content = digest(response.body)
        first_page, first = self._digests.setdefault(request.url, (page_url, content))
        return first == content and first_page != page_url
