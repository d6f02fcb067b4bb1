"""A skill's snapshot files: which pages share one, and whether they are stored compressed."""

from collections.abc import Iterator
from itertools import groupby

from zlib_ng import zlib_ng

from web_to_skill.model.corpus import FinishedCorpus
from web_to_skill.runtime.messages import digest
from web_to_skill.runtime.search.snapshot import COMPRESSED
from web_to_skill.skill.archive import snapshot
from web_to_skill.skill.archive.skill_zip import Writer

PLAIN_SKILL_BYTES = 25_000_000  # No larger skill has plain snapshots.
_GZIP_LEVEL, _GZIP_FORMAT = 4, 31
_ROW_BYTES = 700
_INDEX_SHARE = 1.7  # A search index's size, over that of the compressed snapshots.
_SAMPLES, _SAMPLE_CHARS = 24, 1 << 16


class SnapshotFiles:
    """Each page has its own file while that fits; then neighbours share.

    The search index names the files while they are being written, so their form is chosen first,
    from an estimate of the skill's size.
    """

    def __init__(self, corpus: FinishedCorpus, most_files: int, must_compress: bool) -> None:
        self._corpus, pages = corpus, len(corpus.rows)
        self._files = [number * min(most_files, pages) // pages + 1 for number in range(pages)]
        self._is_shared = pages > most_files
        self.digests: dict[str, str] = {}  # By these an update knows that a page is untouched.
        self.is_compressed = must_compress or self._estimate() > PLAIN_SKILL_BYTES

    def place(self, page: int) -> tuple[str, str]:
        """Return the path of a page's snapshot, and its anchor if pages share that file."""
        return self._path(self._files[page]), self._anchor(page)

    def add_to(self, archive: Writer) -> None:
        for file, content in enumerate(self._documents(), 1):
            if self.is_compressed:
                content = zlib_ng.compress(content, _GZIP_LEVEL, _GZIP_FORMAT)
            archive.add(self._path(file), content)

    def _path(self, file: int) -> str:
        return f"references/html/{file:03}.html{COMPRESSED if self.is_compressed else ''}"

    def _anchor(self, page: int) -> str:
        return snapshot.anchor_of(page + 1) if self._is_shared else ""

    def _documents(self) -> Iterator[bytes]:
        for _, in_file in groupby(enumerate(self._corpus.rows), lambda pair: self._files[pair[0]]):
            members, sections = list(in_file), []
            for page, row in members:
                url, fragment = row["url"], self._corpus.fragment(row)
                self.digests[url] = digest(fragment)
                anchor = self._anchor(page)
                sections.append(snapshot.section(url, row["fetched_at"], fragment, anchor))
            first = members[0][1]
            yield snapshot.document(first["title"], first["lang"], sections)

    def _estimate(self) -> float:
        """Estimate the skill's size with plain snapshots."""
        corpus, rows = self._corpus, self._corpus.rows
        frame = len(snapshot.document("", "", []))  # Pages that share a file share its frame.
        size = sum(map(corpus.snapshot_bytes, rows)) - frame * (len(rows) - self._files[-1])
        spread = rows[:: len(rows) // _SAMPLES + 1]
        sample = "".join(corpus.fragment(row)[:_SAMPLE_CHARS] for row in spread).encode(
            errors="replace"
        )
        packed = size * len(zlib_ng.compress(sample, 2)) / max(len(sample), 1)
        return size + _INDEX_SHARE * packed + _ROW_BYTES * len(rows)
