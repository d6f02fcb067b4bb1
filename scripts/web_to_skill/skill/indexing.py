"""The skill's search index: made afresh, or the old skill's if that would come out the same."""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from web_to_skill import search
from web_to_skill.formats import skill_zip
from web_to_skill.formats.crawl_dir import Crawl, staging
from web_to_skill.search.index import IndexedPage
from web_to_skill.search.terms import encode
from web_to_skill.skill.metadata import Metadata


def search_index(
    crawl: Crawl, metadata: Metadata, pages: Callable[[], Iterable[IndexedPage]], out: BinaryIO
) -> str:
    """Write the index to `out`. Gives a digest of it with all that it was made from."""
    aliases = [[alias.canonical, *alias.aliases] for alias in metadata.aliases]
    old = staging(crawl.folder) / metadata.name
    if crawl.is_all_old:
        with suppress(OSError, ValueError, LookupError, TypeError):
            known: str = json.loads((old / skill_zip.MANIFEST).read_bytes())["index_digest"]
            with (old / skill_zip.SEARCH).open("rb") as index:
                shutil.copyfileobj(index, out)
            made = _Inputs(aliases)
            for page in pages():
                made.add(page)
            if made.digest(out) == known:
                return known
    from web_to_skill.search.writer import write_index

    out.seek(0)
    out.truncate()
    made = _Inputs(aliases)
    write_index(map(made.add, pages()), aliases, out)
    return made.digest(out)


class _Inputs:
    """They include the code that indexes, so that no change to it needs remembering here."""

    def __init__(self, aliases: list[list[str]]) -> None:
        self._hash = hashlib.sha256(json.dumps(aliases).encode())
        for module in sorted(Path(search.__file__).parent.glob("*.py")):
            self._hash.update(module.read_text("utf-8").encode())

    def add(self, page: IndexedPage) -> IndexedPage:
        self._hash.update(json.dumps(page._replace(markdown="")).encode())
        self._hash.update(encode(page.markdown) + b"\xff")
        return page

    def digest(self, index: BinaryIO) -> str:
        index.seek(0)
        while part := index.read(1 << 20):
            self._hash.update(part)
        return self._hash.hexdigest()[:24]
