"""One HTTP exchange, behind the address guard and within a size and a time."""

import asyncio
import re
import socket
import ssl
import urllib.request
from collections.abc import Callable
from functools import cache

import aiohttp
from aiohttp.abc import ResolveResult
from yarl import URL
from zlib_ng import zlib_ng

from web_to_skill.net import urls
from web_to_skill.net.cookies import Cookies
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import PageError, redact, too_large
from web_to_skill.runtime.guard import Guard, endpoint, literal
from web_to_skill.runtime.messages import USER_AGENT, Request, Response, header_map

Accept = Callable[[Response], int]
"""Sees a response before its body is read. Gives the most bytes that it may have, or raises."""
LocalFiles = Callable[[str, int], Response | None]
"""Answers a URL from disk, within a size, or leaves it to the network."""

# aiohttp names this in each failure to connect, although it is never the cause.
_TLS_SETTING = re.compile(r" ssl:(<[^>]*>|default|True)")

aiohttp.set_zlib_backend(zlib_ng)  # It unpacks a compressed page in about half the time.


class _GuardedResolver(aiohttp.ThreadedResolver):
    """Checks the very addresses that will be connected to, so a name cannot change in between."""

    def __init__(self, guard: Guard) -> None:
        super().__init__()
        self._guard = guard

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        self._guard.check(host, port, [entry["host"] for entry in found])
        return found


@cache
def _tls() -> ssl.SSLContext:
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Transport:
    """Sends single requests, directly or through the user's proxy."""

    def __init__(self, guard: Guard, local: LocalFiles | None, keeps_cookies: bool = True) -> None:
        self._guard, self._local = guard, local
        self._proxies: dict[str, str | None] = {}
        self._cookies, self._keeps_cookies = Cookies(), keeps_cookies
        # A proxy is the user's own, so its address is not guarded; what it is asked for is.
        self._direct, self._proxied = (
            aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(
                    resolver=resolver, limit_per_host=limits.MOST_PARALLEL
                ),
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": USER_AGENT},
                max_field_size=65536,
            )
            for resolver in (_GuardedResolver(guard), None)
        )

    async def close(self) -> None:
        await self._direct.close()
        await self._proxied.close()

    async def send(
        self,
        request: Request,
        seconds: float,
        max_bytes: int,
        accept: Accept | None = None,
        truncate: bool = False,
    ) -> Response:
        if not urls.page_url(urls.origin(request.url)):
            raise PageError("address", f"{redact(request.url)[:200]} is not a public web URL")
        if self._local and (response := self._local(request.url, limits.FILE_BYTES)):
            if len(response.body) > (most := accept(response) if accept else max_bytes):
                raise too_large(most)
            return response
        host, port = endpoint(request.url)
        if literal(host):
            self._guard.check(host, port, [host])
        proxy = await self._proxy(request.url)
        try:
            async with (self._proxied if proxy else self._direct).request(
                request.method,
                URL(urls.without_fragment(request.url), encoded=True),
                headers=self._cookies.added_to(request),
                data=request.body,
                allow_redirects=False,
                proxy=proxy,
                ssl=_tls() if request.url.startswith("https") else True,
                timeout=aiohttp.ClientTimeout(total=max(seconds, 0.01), ceil_threshold=3600),
            ) as answer:
                headers = header_map(answer.headers.items())
                if self._keeps_cookies:
                    self._cookies.keep(request.url, headers)
                if accept:
                    max_bytes = accept(Response(request.url, answer.status, headers, b""))
                body = await _read(answer, max_bytes, truncate)
                return Response(request.url, answer.status, headers, body)
        except asyncio.TimeoutError:
            raise PageError("timeout", f"{host} sent no whole answer in {seconds:.3g} s") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            cause = redact(str(error).partition("\n")[0] or type(error).__name__)
            cause = _TLS_SETTING.sub("", cause)
            raise PageError("network", f"network error: {cause[:200]}") from None

    async def _proxy(self, url: str) -> str | None:
        # Not aiohttp's trust_env, which would also log in with the user's .netrc.
        origin = urls.origin(url)
        if origin not in self._proxies:
            host, port = endpoint(url)
            proxy = urllib.request.getproxies().get(url.partition(":")[0])
            if (
                not proxy
                or urls.is_this_machine(host)
                or urllib.request.proxy_bypass(f"{host}:{port}")
            ):
                self._proxies[origin] = None
            else:
                await asyncio.to_thread(self._guard.check_url, url)
                self._proxies[origin] = proxy if "://" in proxy else f"http://{proxy}"
        return self._proxies[origin]


async def _read(answer: aiohttp.ClientResponse, max_bytes: int, truncate: bool) -> bytes:
    if not truncate and answer.method != "HEAD" and (answer.content_length or 0) > max_bytes:
        raise too_large(max_bytes)
    chunks, size = [], 0
    async for chunk in answer.content.iter_any():
        chunks.append(chunk)
        size += len(chunk)
        if size > max_bytes:
            if not truncate:
                raise too_large(max_bytes)
            break
    return b"".join(chunks)
