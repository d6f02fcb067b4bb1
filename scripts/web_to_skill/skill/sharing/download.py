"""Finding a skill at a URL, and downloading it unless the installed copy is current."""

import io
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from web_to_skill.net import urls
from web_to_skill.net.client import redirect_target
from web_to_skill.net.credentials import Credentials
from web_to_skill.net.transport import Transport
from web_to_skill.runtime.errors import Failure, PageError, WrongCall, redact
from web_to_skill.runtime.guard import Guard
from web_to_skill.runtime.messages import Request, ResourceVersion, Response, digest
from web_to_skill.runtime.redirects import Redirect, follow_redirects
from web_to_skill.skill.sharing import skill_dir, well_known
from web_to_skill.skill.sharing.receipt import Receipt

DOWNLOAD_BYTES = 200_000_000
_ASK_SECONDS, _DOWNLOAD_SECONDS = 60, 1800
_NAMED = 20
_ASK_PUBLISHER = "Give the address of a site that `publish` wrote, or of a skill's ZIP."
_TRY_LATER = "The site may be changing to a new version. Try again later, or tell its publisher."


@dataclass(frozen=True)
class Download:
    """A skill's ZIP. `content` is None if the receipt is that of the installed copy."""

    origin: str  # For messages.
    receipt: Receipt
    content: bytes | None = None


class Downloader:
    """Downloads a skill from one URL. Only that host may be private, or get the user's log-in."""

    def __init__(self, url: str, credentials: Credentials | None, parent: Path) -> None:
        """`parent` is the folder that skills are installed in."""
        self._parent = parent
        self._url, _, fragment = url.partition("#")
        self._pinned = fragment.lower().replace("=", ":") if fragment.startswith("sha256") else ""
        self._transport, self._credentials = Transport(Guard([url]), None), credentials
        # A query may be a signature: it is neither shown nor kept.
        self._place = digest(_shown(url).removesuffix(well_known.INDEX).rstrip("/"))

    async def aclose(self) -> None:
        await self._transport.close()

    async def skill(self, name: str) -> Download:
        """Download the named skill of the site. `name` may be empty if there is only one."""
        address, mark, query = self._url.partition("?")
        if address.lower().endswith(".zip"):
            return await self._archive(name)
        is_index = address.lower().endswith(".json")
        folder = address.rstrip("/").removesuffix(f"/{well_known.INDEX.rpartition('/')[0]}")
        url = self._url if is_index else f"{folder}/{well_known.INDEX}{mark}{query}"
        try:
            response = await self._get(Request(url, headers={"Cache-Control": "no-cache"}))
            index = well_known.parse_index(response.body, _shown(url), _ASK_PUBLISHER)
        except Failure as error:
            if not (is_index or (isinstance(error, _Unavailable) and error.is_transient)):
                with suppress(_Unavailable):  # A download link need not end in .zip.
                    found = await self._archive(name)
                    if found.content is None or found.content.startswith(b"PK"):
                        return found
            raise
        return await self._listed(_chosen(index["skills"], name), response.url)

    async def _listed(self, entry: well_known.Entry, index_url: str) -> Download:
        name, expected = entry["name"], str(entry.get("digest"))
        url = isinstance(entry.get("url"), str) and urls.join(index_url, entry["url"])
        if entry.get("type") != "archive":
            raise Failure(f"{name[:80]} was not built by web-to-skill. Use: npx skills add URL")
        if not (url and re.fullmatch("sha256:[0-9a-f]{64}", expected)):
            raise Failure(f"The index has no url or no digest for {name[:80]}. Tell its publisher.")
        _verify(expected, self._pinned, url)
        receipt = Receipt(name, self._place, expected)
        if self._installed(name, lambda each: each.digest == expected):
            return Download(_shown(url), receipt)
        _require_https(index_url, url)
        content = (await self._get(Request(url), is_archive=True, is_listed=True)).body
        _verify(well_known.digest_of(io.BytesIO(content)), expected, url)
        return Download(_shown(url), receipt, content)

    async def _archive(self, name: str) -> Download:
        """Download a ZIP that no index lists, unless the server says that it is unchanged."""
        origin, asked = _shown(self._url), digest(self._url)
        known = None if self._pinned else self._installed(name, lambda each: each.url == asked)
        if self._pinned and (same := self._installed(name, lambda e: e.digest == self._pinned)):
            return Download(origin, same)
        if known and known.stamp and not known.etag:
            # Not If-Modified-Since, which takes a return to an older file for no change.
            with suppress(_Unavailable):
                if _stamp((await self._get(Request(self._url, "HEAD"))).headers) == known.stamp:
                    return Download(origin, known)
        conditions = ResourceVersion("", "", known.etag if known else "").conditions
        response = await self._get(Request(self._url, headers=conditions), is_archive=True)
        if known and response.status == 304:
            return Download(origin, known)
        found = well_known.digest_of(io.BytesIO(response.body))
        _verify(found, self._pinned, self._url)
        etag, stamp = response.headers.get("etag", ""), _stamp(response.headers)
        return Download(origin, Receipt("", self._place, found, asked, etag, stamp), response.body)

    def _installed(self, name: str, fits: Callable[[Receipt], bool]) -> Receipt | None:
        """Return the receipt of a copy that fits, and whose files are all as they were unpacked."""
        for folder in self._parent.glob("*/"):
            receipt = Receipt.of(folder) if name in ("", folder.name) else None
            if receipt and fits(receipt) and skill_dir.is_intact(folder):
                return receipt
        return None

    async def _get(
        self, request: Request, is_archive: bool = False, is_listed: bool = False
    ) -> Response:
        if self._credentials:
            self._credentials.add_listed([request.url])  # A skill may be named `watch`.
        send = partial(
            self._transport.send,
            seconds=_DOWNLOAD_SECONDS if is_archive else _ASK_SECONDS,
            max_bytes=DOWNLOAD_BYTES if is_archive else well_known.INDEX_BYTES,
        )

        async def step(url: str) -> Response:
            hop = replace(request, url=url)
            response = await (self._credentials.send(hop, send) if self._credentials else send(hop))
            if response.location:
                _require_https(url, target := redirect_target(url, response.location))
                raise Redirect(target)
            response.raise_for_status()
            return response

        try:
            return await follow_redirects(request.url, step)
        except PageError as error:
            raise _Unavailable(request.url, error, is_listed) from None


class _Unavailable(Failure):
    """A request failed."""

    def __init__(self, url: str, error: PageError, is_listed: bool) -> None:
        steps = {
            "not_found": _TRY_LATER if is_listed else _ASK_PUBLISHER,
            "address": "If you trust it, download the ZIP yourself, and install that.",
            "too_large": "Download the ZIP yourself, and install that.",
        }
        step = steps.get(error.reason) or error.advice
        super().__init__(f"{_shown(url)} cannot be downloaded: {error}. {step}")
        self.is_transient = error.is_transient


def checked_url(given: str) -> str:
    try:
        urls.normalise(given)
    except ValueError as why:
        raise WrongCall(f"{_shown(given)} cannot be used: {why}.") from None
    return urls.join(given.strip(), given.strip()) or given


def _chosen(entries: list[well_known.Entry], name: str) -> well_known.Entry:
    fitting = [entry for entry in entries if name in ("", entry["name"])]
    if fitting and (name or len(fitting) == 1):
        return fitting[0]
    if not entries:
        raise Failure("The site's index lists no skill. Tell its publisher.")
    names = ", ".join(entry["name"][:80] for entry in entries[:_NAMED])
    fault = f"no skill named {name}" if name else f"{len(entries)} skills"
    more = ", …" if len(entries) > _NAMED else ""
    raise Failure(f"The site has {fault}. Choose one with --name: {names}{more}.")


def _verify(found: str, expected: str, url: str) -> None:
    if expected and found != expected:
        raise Failure(
            f"The digest of {_shown(url)} is {found}, where {expected[:80]} was expected. "
            "Nothing was installed. Try again later, or tell its publisher."
        )


def _require_https(before: str, url: str) -> None:
    if before.startswith("https:") and not url.startswith("https:"):
        raise Failure(
            f"{_shown(before)} leads to {_shown(url)}, which is not https. An agent runs a "
            "skill's scripts, so that is refused. Tell its publisher."
        )


def _stamp(headers: Mapping[str, str]) -> str:
    modified = headers.get("last-modified")
    return f"{modified} {headers.get('content-length')}" if modified else ""


def _shown(url: str) -> str:
    return redact(re.split("[?#]", url)[0])[:300]
