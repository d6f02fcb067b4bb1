"""A page's frames set into its HTML, without a browser."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from web_to_skill.errors import PageError
from web_to_skill.extract import dom
from web_to_skill.extract.nesting import parse
from web_to_skill.extract.sanitise import body_of
from web_to_skill.net import urls
from web_to_skill.net.addresses import same_site
from web_to_skill.net.client import decode
from web_to_skill.net.messages import Response

MOST_FRAMES = 10


class Frames:
    """Replaces each frame of the page's own site by `<div data-frame>`, as rendering does."""

    def __init__(self, download: Callable[[str], Awaitable[Response]]) -> None:
        self.faults: list[str] = []
        self._download = download
        self._left = MOST_FRAMES

    async def fill(self, html: str, url: str, *, framed: bool = False) -> str:
        tree = parse(html)
        base = urls.join(url, dom.attribute(tree.css_first("base[href]"), "href")) or url
        for name in ("href", "src") if framed else ():
            for node in tree.css(f"[{name}]"):
                node.attrs[name] = urls.join(base, dom.attribute(node, name)) or ""
        bodies = []
        for frame in tree.css("iframe, frame"):
            inner, source = dom.attribute(frame, "srcdoc"), dom.attribute(frame, "src")
            address = urls.resolve(base, source) if source and not inner else None
            if self._left and (inner or (address and same_site(address, url))):
                self._left -= 1
                try:
                    response = await self._download(address) if address else None
                    page = (decode(response), response.url) if response else (inner, base)
                    bodies.append(await self.fill(*page, framed=True))
                except PageError as error:
                    self.faults.append(f"Cannot read the frame {address}: {error}.")
                    continue
                holder = dom.element(frame, "div")
                holder.attrs["data-frame"] = ""
                holder.inner_html = bodies[-1]
                dom.replace(frame, holder)
        for frameset in tree.css("frameset")[::-1]:  # A parser drops all else that is in one.
            dom.rename(frameset, "div")
        if framed and tree.body is not None:
            return body_of(tree).inner_html or ""
        return (tree.html or "") if bodies else html
