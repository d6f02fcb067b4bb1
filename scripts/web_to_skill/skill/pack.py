"""Packing a finished corpus and its metadata into the skill ZIP."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO

from web_to_skill import __version__, files, runtime
from web_to_skill.index.writer import write_index
from web_to_skill.model.corpus import FinishedCorpus, Row, TextRow
from web_to_skill.model.document import EXTRACTOR_VERSION
from web_to_skill.model.recipe import Recipe
from web_to_skill.net import urls
from web_to_skill.net.domains import registrable_domain
from web_to_skill.runtime.messages import digest
from web_to_skill.runtime.search.index import Index, IndexedPage
from web_to_skill.skill import corrections
from web_to_skill.skill.archive import hosts, skill_zip
from web_to_skill.skill.archive.snapshot_files import PLAIN_SKILL_BYTES, SnapshotFiles
from web_to_skill.skill.describing.guide import coverage_note, guide_files
from web_to_skill.skill.describing.metadata import Metadata, validated
from web_to_skill.skill.describing.sections import by_site, searched_sources
from web_to_skill.skill.describing.topics import Topic

_COMMANDS = ("search_index.py", "fetch_rendered_html.py")
_DATA_FILES = (skill_zip.ROWS, skill_zip.SEARCH, skill_zip.RECORD)


def pack(
    corpus: FinishedCorpus,
    topics: Topic,
    metadata: Metadata,
    drafted: dict[str, Any],
    out: Path,
    ignored_draft: str,
    approve: Callable[[Index], None],
) -> None:
    """Write the ZIP. `approve` sees the new index, and may raise to leave `out` as it is."""
    manifest = _manifest(corpus, metadata, drafted, out, ignored_draft)
    note = coverage_note(manifest["coverage"], corpus.verdict)
    texts = guide_files(metadata, corpus.coverage.recipe, corpus.rows, note, topics)
    texts |= _runtime_files()
    texts[skill_zip.MANIFEST] = files.json_text(manifest)
    room = hosts.MOST_FILES - len(texts) - len(_DATA_FILES)
    with files.replacing(out) as file:
        for must_compress in (False, True):  # The second time only if the estimate was too low.
            snapshots = SnapshotFiles(corpus, room, must_compress)
            with (
                closing(skill_zip.Writer(file, metadata.name)) as archive,
                TemporaryFile(dir=out.parent) as index,
            ):
                _add_pages(archive, corpus, metadata, snapshots, index)
                for path, text in texts.items():
                    archive.add(path, text.encode(errors="replace"))
                if snapshots.is_compressed or archive.unpacked_bytes <= PLAIN_SKILL_BYTES:
                    approve(Index(index))
                    return
            file.seek(0)
            file.truncate()


def _add_pages(
    archive: skill_zip.Writer,
    corpus: FinishedCorpus,
    metadata: Metadata,
    snapshots: SnapshotFiles,
    index: BinaryIO,
) -> None:
    """Add the snapshots, the rows, the search index and the record of the crawl."""
    rows = [_row_in_skill(row, *snapshots.place(n)) for n, row in enumerate(corpus.rows)]
    records: dict[str, dict[str, Any]] = {}
    aliases = [[alias.canonical, *alias.aliases] for alias in metadata.aliases]
    sources = _source_table(corpus.coverage.recipe, rows)
    pages, add_snapshots = _indexed(corpus, rows, records), partial(snapshots.add_to, archive)
    corrected = corrections.for_index(corpus.coverage.recipe.corrections, records)
    write_index(pages, aliases, index, sources, skill_zip.days(rows), corrected, add_snapshots)
    for url, fingerprint in snapshots.digests.items():
        records[url]["snapshot"] = fingerprint
    archive.add(skill_zip.ROWS, b"".join(map(files.json_line, rows)))
    archive.add_file(skill_zip.SEARCH, index)
    known, kept = corpus.coverage.to_json(), ("problems", "listings", "unreliable_validators")
    archive.add_record({"pages": records} | {key: known[key] for key in kept})


def _row_in_skill(row: Row, html_path: str, html_anchor: str) -> Row:
    """Return a crawl's row as web-index.jsonl has it, with the place of its snapshot."""
    kept: Row = {
        "url": row["url"],
        "title": row["title"],
        "description": row["description"],
        "keywords": row["keywords"],
        "place": row["place"],
        "fetched_at": row["fetched_at"],
        "fetched_with": row["fetched_with"],
    }
    if "source" in row:
        kept["source"] = row["source"]
    if "dates" in row:
        kept["dates"] = row["dates"]
    kept["html_path"] = html_path
    if html_anchor:
        kept["html_anchor"] = html_anchor
    return kept


def content_digest(
    corpus: FinishedCorpus, metadata: Metadata, out: Path, ignored_draft: str
) -> str:
    """Return a digest of the skill that ignores its dates, and how its pages were confirmed."""
    known, versions = corpus.coverage, [__version__, EXTRACTOR_VERSION, skill_zip.FORMAT]
    problems = sorted((p.url, p.status, p.reason, p.was_in_skill) for p in known.problems)
    state = [
        known.content,
        known.recipe.to_json(out.parent),
        known.unreliable_validators,
        known.facts["private"],
        known.facts.get("commits"),  # Kept even if no page changed, to spare the next fetch.
        corpus.verdict.headline,
    ]
    return digest(json.dumps([*state, problems, metadata.as_json(), ignored_draft, versions]))


def _source_table(recipe: Recipe, rows: list[Row]) -> list[tuple[str, int, int, bool]]:
    """Return each source's label, its range of rows, and whether it is searched on request."""
    sizes, table, first = Counter(row.get("source") for row in rows), [], 0
    for source in searched_sources(recipe, rows):
        table.append((source.label, first, first := first + sizes[source.label], source.on_request))
    return table


def _runtime_files() -> dict[str, str]:
    """Return all of `runtime`, with its two commands where SKILL.md says that they are."""
    folder = Path(runtime.__path__[0])
    found = {}
    for file in (folder.parent / "__init__.py", *sorted(folder.rglob("*.[pj][ys]"))):
        path = file.relative_to(folder if file.name in _COMMANDS else folder.parents[1])
        found[f"scripts/{path.as_posix()}"] = file.read_text("utf-8")
    return found


def _indexed(
    corpus: FinishedCorpus, rows: list[Row], records: dict[str, dict[str, Any]]
) -> Iterator[IndexedPage]:
    """Yield the pages for the search index. Reading them also fills in `records`."""
    thin = {url for found in corpus.coverage.doubtful.values() for url in found}
    for row, crawled, text in zip(rows, corpus.rows, corpus.texts(), strict=True):
        records[row["url"]] = _record(crawled, text) | {"thin": row["url"] in thin}
        where = (tuple(row["place"]), row["html_path"], row.get("html_anchor", ""))
        marks = tuple((at, level, title, anchor) for at, level, title, anchor in text["marks"])
        yield IndexedPage(
            row["url"], row["title"], *where, text["markdown"], marks, _notes(crawled)
        )


def _record(row: Row, text: TextRow) -> dict[str, Any]:
    """Return what an update needs to know of a page, beside its row and its text."""
    record = {
        "status": row["status"],
        "lang": row["lang"],
        "site_name": row["site_name"],
        "edges": text["edges"],
        "aliases": text["aliases"],
        "evidence": text["evidence"],
        "linked_from": text["linked_from"],
    }
    rare = {"unread": text["unread"], "footer": text["footer"]}
    return record | {key: value for key, value in rare.items() if value}


def _notes(row: Row) -> tuple[tuple[str, str | bool], ...]:
    """Return what a search result must say about this page, beside its text."""
    dates = tuple(sorted(row.get("dates", {}).items()))
    return (*dates, ("unconfirmed", True)) if row["status"] == "unconfirmed" else dates


def _manifest(
    corpus: FinishedCorpus,
    metadata: Metadata,
    drafted: dict[str, Any],
    out: Path,
    ignored_draft: str,
) -> dict[str, Any]:
    fields, dates = metadata.as_json(), sorted(row["fetched_at"][:10] for row in corpus.rows)
    sites = filter(None, by_site(corpus.rows))
    drafted = validated(drafted, None).as_json()
    return {
        "format": skill_zip.FORMAT,
        "extractor": EXTRACTOR_VERSION,
        "builder": f"web-to-skill {__version__}",
        **corpus.coverage.recipe.summary(),
        **corpus.coverage.recipe.to_json(out.parent),
        "private": bool(corpus.coverage.facts["private"]),
        "domains": sorted({registrable_domain(urls.host(site)) for site in sites}),
        "metadata": fields,
        "drafted": [key for key in drafted if key != "name" and drafted[key] == fields[key]],
        "coverage": corpus.coverage.facts | {"oldest": dates[0], "newest": dates[-1]},
        "content_digest": content_digest(corpus, metadata, out, ignored_draft),
        **({"ignored_draft": ignored_draft} if ignored_draft else {}),
    }
