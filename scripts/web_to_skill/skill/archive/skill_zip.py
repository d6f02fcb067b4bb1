"""The skill ZIP: its layout, and the checks that one passes before anything in it is used."""

import gzip
import io
import json
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import IO, Any, BinaryIO

from web_to_skill.model.corpus import Row
from web_to_skill.model.coverage import Problem
from web_to_skill.model.recipe import Recipe, Source
from web_to_skill.net.url_tokens import tokens_in, without_tokens
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.search.index import Index
from web_to_skill.skill.archive.names import name_fault

FORMAT = 3
ROWS = "references/web-index.jsonl"
MANIFEST = "references/manifest.json"
SEARCH = "references/search.idx"
RECORD = "references/crawl.json.gz"  # Each page's evidence, and the pages that were not saved.
_TABLE_BYTES = 400_000_000
_UNSAFE = re.compile(r"^/|[\\:\0]|(^|/)\.\.?(/|$)|//")


class UnusableSkill(Failure):
    """A file is no skill that this version can use."""

    why = ""


def days(rows: list[Row]) -> list[int]:
    """Return when each page was last checked, in days since 1970; 0 where that is unknown."""

    def day(row: Row) -> int:
        try:
            return max(0, (date.fromisoformat(row["fetched_at"][:10]) - date(1970, 1, 1)).days)
        except (KeyError, TypeError, ValueError):
            return 0

    return list(map(day, rows))


class Writer:
    """Adds files so that the same content gives the same bytes. `folder` may be empty."""

    def __init__(self, file: BinaryIO, folder: str) -> None:
        self._zip, self._folder = zipfile.ZipFile(file, "w"), folder and f"{folder}/"

    def close(self) -> None:
        self._zip.close()

    @property
    def unpacked_bytes(self) -> int:
        return sum(entry.file_size for entry in self._zip.infolist())

    def add(self, path: str, content: bytes | str) -> None:
        self._zip.writestr(self._entry(path), content, compresslevel=2)

    def add_file(self, path: str, file: IO[bytes]) -> None:
        """Add the whole of an open file, without holding it all in memory."""
        file.seek(0)
        with self._zip.open(self._entry(path), "w") as entry:
            shutil.copyfileobj(file, entry)

    def _entry(self, path: str) -> zipfile.ZipInfo:
        entry = zipfile.ZipInfo(self._folder + path, (1980, 1, 1, 0, 0, 0))
        entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
        is_packed = path == SEARCH or path.endswith(".gz")
        entry.compress_type = zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED
        return entry

    def add_record(self, record: dict[str, Any]) -> None:
        self.add(RECORD, gzip.compress(json.dumps(record).encode(), 4, mtime=0))


class SkillZip:
    """A skill of ours, or another builder's in the same layout. It holds no file open.

    A published one has no folder around its files. `origin` is where a download came from.
    """

    def __init__(self, path: Path, origin: str = "") -> None:
        self.path, self.origin = path, origin or str(path)
        with self.opened() as archive:
            entries = archive.infolist()
        self._check(entries)
        files = [e for e in entries if not e.is_dir() and not e.filename.startswith("__MACOSX/")]
        is_flat = any(entry.filename == MANIFEST for entry in files)
        self.name = files[0].filename.partition("/")[0] if files and not is_flat else ""
        self.folder = "" if is_flat else f"{self.name}/"  # What each entry's name starts with.
        self.sizes = {e.filename.removeprefix(self.folder): e.file_size for e in files}
        if not all(e.filename.startswith(self.folder) for e in files) or ROWS not in self.sizes:
            raise self._refusal(f"it is not one folder that holds {ROWS}")
        self.manifest: dict[str, Any] = {}
        with self._reading(MANIFEST):
            if MANIFEST in self.sizes and SEARCH in self.sizes:
                self.manifest = json.loads(self.read(MANIFEST))
                if self.manifest["format"] > FORMAT:
                    raise self._refusal("a later version of web-to-skill built it", "Upgrade.")
            if is_flat:
                self.name = str(self.manifest["metadata"]["name"])
                self.require_valid_name()

    def _refusal(
        self, why: str, step: str = "Use an intact skill ZIP, or build afresh."
    ) -> Failure:
        error = UnusableSkill(f"{self.origin} cannot be used: {why}. {step}")
        error.why = why
        return error

    def _check(self, entries: list[zipfile.ZipInfo]) -> None:
        if len(entries) > limits.ZIP_ENTRIES:
            raise self._refusal(f"it has more than {limits.ZIP_ENTRIES:,} entries")
        if sum(entry.file_size for entry in entries) > limits.ZIP_UNPACKED_BYTES:
            raise self._refusal(f"it unpacks to more than {limits.ZIP_UNPACKED_BYTES:,} bytes")
        seen = set()
        for entry in entries:
            name = entry.orig_filename
            if _UNSAFE.search(name) or stat.S_ISLNK(entry.external_attr >> 16):
                raise self._refusal(f"its entry {name[:100]!r} is a link or leads out of it")
            if entry.file_size > _TABLE_BYTES:
                raise self._refusal(f"its entry {name[:100]!r} is over {_TABLE_BYTES:,} bytes")
            # Other methods can be made to unpack without bound in a single step.
            if entry.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise self._refusal("it is compressed by a method other than deflate")
            if name.lower() in seen:
                raise self._refusal(f"it holds {name[:100]!r} twice")
            seen.add(name.lower())

    @contextmanager
    def opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self.path) as archive:
                yield archive
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise self._refusal(f"it is cut short, damaged or no ZIP ({error})") from None

    @contextmanager
    def _reading(self, path: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, KeyError, TypeError, EOFError, gzip.BadGzipFile, zlib.error):
            raise self._refusal(f"its {path} is damaged") from None

    def read(self, path: str) -> bytes:
        with self.opened() as archive, archive.open(self.folder + path) as file:
            return file.read(self.sizes[path])

    def require_valid_name(self) -> None:
        if fault := name_fault(self.name):
            raise self._refusal(f"it is named {self.name[:80]!r}, but {fault}", "Build it afresh.")

    def require_ours(self) -> None:
        """Raise unless it has all that an update or a report needs."""
        self.require_index()
        if self.manifest.get("published"):
            why = "it is a published copy, which holds no recipe and no record of its crawl"
            raise self._refusal(why, "Use the ZIP that was built.")

    def require_index(self) -> None:
        if not self.manifest:
            step = "Build it with web-to-skill; crawl_urls.py --existing-skill can reuse its pages."
            raise self._refusal("it has no manifest or search index", step)

    def load(self) -> None:
        """Read now what a comparison needs, before the file is replaced."""
        _ = self.index, self.record

    @cached_property
    def recipe(self) -> Recipe:
        """What it was built from. Another builder's skill has one source, of nothing."""
        with self._reading(MANIFEST):
            return Recipe.from_json(self.manifest, self.path.parent)

    @property
    def sources(self) -> set[str]:
        """The addresses and files that it was built from."""
        return set(without_tokens(self.recipe.identity(self.path.parent)))

    @property
    def facts(self) -> dict[str, Any]:
        """The counts and flags of its crawl."""
        return dict(self.manifest.get("coverage", {}))

    @cached_property
    def private_sources(self) -> list[str]:
        """The names of the sources whose text is not for everyone. Empty for a public skill."""
        marked = self.facts.get("private", ())
        # Before 0.3, a token that was typed in an address was kept there, and set no mark.
        with_token = tokens_in(self.recipe.identity(self.path.parent))
        names = [*marked, *self.recipe.private, *with_token]
        return list(dict.fromkeys(names or ([self.name] if self.manifest.get("private") else [])))

    def is_private_page(self, row: Row) -> bool:
        """Return whether the page was read with a log-in, or from a source marked private."""
        evidence = self.record["pages"].get(row["url"], {}).get("evidence", {})
        if "private" in evidence:
            return bool(evidence["private"])
        # Before format 3, only the source had the mark.
        label = row.get("source")
        return label in self.private_sources if label else bool(self.private_sources)

    def pages_of(self, source: Source | None) -> list[str]:
        """Return the URLs of the pages that came from one of its recipe's sources."""
        is_only = len(self.recipe.sources) == 1
        return [
            row["url"]
            for row in self.rows
            if source and (is_only or row.get("source") == source.label)
        ]

    @cached_property
    def problems(self) -> list[Problem]:
        with self._reading(RECORD):
            return [Problem(**problem) for problem in self.record["problems"]]

    @cached_property
    def index(self) -> Index:
        self.require_index()
        index = Index(io.BytesIO(self.read(SEARCH)))
        index.days = index.days or days(self.rows)  # An index of format 1 has none.
        return index

    @cached_property
    def rows(self) -> list[Row]:
        with self._reading(ROWS):
            rows = [json.loads(line) for line in self.read(ROWS).splitlines() if line.strip()]
            rows = [row for row in rows if type(row["url"]) is str]
            return rows if self.manifest else [row | {"url": row["url"].strip()} for row in rows]

    @cached_property
    def record(self) -> dict[str, Any]:
        if not self.manifest or RECORD not in self.sizes:
            return {"pages": {}, "problems": []}
        with self._reading(RECORD), gzip.open(io.BytesIO(self.read(RECORD))) as file:
            return dict(json.loads(file.read(_TABLE_BYTES)))
