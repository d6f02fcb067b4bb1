"""The address that a caller gives, and the rights that it is fetched with."""

from __future__ import annotations

from dataclasses import dataclass

from web_to_skill.errors import Failure, redact
from web_to_skill.net import urls


@dataclass(frozen=True, kw_only=True)
class Rights:
    """What the operator allowed beyond public pages. Results are shared only between equals."""

    urls: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    ignore_robots: bool = False


def checked_url(url: str) -> str:
    try:
        return urls.normalise(url)
    except ValueError as why:
        shown = redact(url)[:200]
        raise Failure(f'Invalid URL "{shown}": {why}. Correct it and try again.') from None
