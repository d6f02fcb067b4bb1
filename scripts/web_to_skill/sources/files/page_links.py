"""Leading a Markdown page's links to where their targets are published."""

import os
import re
from collections.abc import Iterable
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from web_to_skill.sources.files.local_file import LocalFile

_LOCAL = r"(?![\w+.-]+:|//)"  # A link to another site has a scheme.
# In the converter's HTML, only a tag can have `<`.
_IN_HTML = re.compile(rf'(<(?:a|img)\b[^<>]*? (?:href|src)="){_LOCAL}([^"#?]+)(#?)')
_IN_MARKDOWN = re.compile(rf"""(?:\]\(<?|\]: +|\b(?:href|to|src)=["']){_LOCAL}([^\s"'#?)>]+)""")
_ENDINGS = ("", ".md", ".mdx", "/index.md", "/index.mdx", "/_index.md", "/README.md")


def moved_links(markdown: str, origin: Path, page: Path) -> str:
    """Return included text whose links to the files beside `origin` work from `page` too."""

    def moved(link: re.Match[str]) -> str:
        target = origin.parent / unquote(link[1])
        if link[1].startswith("/") or not os.path.isfile(target):
            return link[0]
        path = Path(os.path.relpath(target, page.parent)).as_posix()
        return link[0].removesuffix(link[1]) + quote(path)

    return _IN_MARKDOWN.sub(moved, markdown) if origin.parent != page.parent else markdown


class PageLinks:
    """Knows the published address of each file of one source."""

    def __init__(self, files: Iterable[LocalFile], base_url: str) -> None:
        self._base_url = base_url
        self._published = {str(file.path): file.url for file in files if "://" in file.url}

    def published(self, html: str, page: LocalFile) -> str:
        """Return a page's HTML with the published address in each link to a file of the source."""

        def replaced(link: re.Match[str]) -> str:
            address = self._address(unescape(link[2]), page)
            # The route has taken the `#`, so Docsify writes a heading's anchor as `?id=`.
            return link[1] + escape(address) + ("?id=" if link[3] and "#/" in address else link[3])

        return _IN_HTML.sub(replaced, html)

    def targets(self, markdown: str, page: LocalFile) -> list[str]:
        """Return where a page's links lead, without converting it. Its text depends on that."""
        return [self._address(link, page) for link in _IN_MARKDOWN.findall(markdown)]

    def _address(self, link: str, page: LocalFile) -> str:
        project, is_from_root = page.project, link.startswith("/")
        base = urlsplit(self._base_url)
        if project.generator.is_jekyll and base.path != "/" and link.startswith(base.path):
            return urljoin(self._base_url, link)  # It is an address already, and names no file.
        beside, from_root = (
            os.path.normpath(os.path.join(folder, unquote(link).lstrip("/")))
            for folder in (page.path.parent, project.content)
        )
        target = from_root if is_from_root else beside
        # Docusaurus also looks for a Markdown file from the root of the pages.
        others = [from_root] if link.endswith((".md", ".mdx")) else []
        for name in (target, target.removesuffix(".html"), *others):
            for ending in _ENDINGS:
                if url := self._published.get(name + ending):
                    return url
        if not is_from_root:  # A picture lies beside its page's file, and not under its address.
            is_file = os.path.isfile(target)
            return (is_file and project.address_of(Path(target), self._base_url, None)) or link
        if not (root := project.site_root(self._base_url)):
            return urljoin(self._base_url, link)  # A page that is cited by its path has no host.
        has_base_path = link.startswith(urlsplit(root).path)  # Its author wrote that too.
        return link if has_base_path else root + link[1:]
