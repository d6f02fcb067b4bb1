"""Making sources of what a user gives: addresses as typed, files, folders."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from web_to_skill import files
from web_to_skill.convert import ocr
from web_to_skill.model.file_names import type_of_file
from web_to_skill.model.file_types import names_of_read_types, type_of
from web_to_skill.model.recipe import Source
from web_to_skill.net import links, urls
from web_to_skill.net.misplaced_secrets import refuse_secret
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import ADVICE, WrongCall
from web_to_skill.runtime.guard import literal
from web_to_skill.sources.files.citations import label_for
from web_to_skill.sources.files.git_address import check_git_source, git_address
from web_to_skill.sources.recipes import addresses
from web_to_skill.sources.recipes.patterns import with_patterns_as_typed

LABEL = re.compile(r"\w[\w.-]{0,39}")
_STEP_FOR_EMPTY_FOLDER = (
    "To read those, pass --include '*'. A site's built HTML goes with --base-url."
)
_LOOKS_LIKE_PATH = re.compile(r"[./~\\]|[A-Za-z]:\\|[^/]*\.list$|[^./:]+(/|$)")


def typed_urls(texts: list[str]) -> list[str]:
    for text in texts:
        refuse_secret(text)
        if _looks_like_file(text) and not text.startswith("localhost"):
            raise WrongCall(f"{text} is neither a file nor an address such as example.com/docs.")
    return addresses.checked((("", urls.with_scheme(text)) for text in texts), WrongCall)


def _looks_like_file(text: str) -> bool:
    """Return whether the text was meant as a path, and not as an address with no scheme."""
    ending = text.rpartition(".")[2]
    file_type = type_of(text)
    is_download = file_type.is_download and file_type.group == "unread_document"
    # Two letters may be a country's domain, as in `example.md`.
    is_document = (file_type.group == "read" or is_download) and len(ending) > 2
    return bool(_LOOKS_LIKE_PATH.match(text)) or (is_document and "/" not in text)


def base_url(text: str) -> str:
    return links.location(typed_urls([text])[0]).rstrip("/") + "/"


def require_readable(path: Path, source: Source) -> None:
    """Raise if the file is of a type that is not read, or the folder holds nothing that is."""
    from web_to_skill.sources.files.listing import shareable_files

    if path.is_file() and (file_type := type_of_file(path.name)).group not in ("read", "picture"):
        step = file_type.step or f"Give a {names_of_read_types()} file."
        raise WrongCall(f"{path.name} is of a type that is not read ({file_type.name}). {step}")
    if not path.is_dir():
        return
    steps = Counter[str]()
    for file in shareable_files(source, path.resolve()):
        if (file_type := type_of_file(file.name)).group == "read":
            return
        if file_type.group == "picture" and ocr.may_hold_text(file.name):
            if ocr.is_installed():
                return
            steps[f"It holds pictures. {ADVICE['scanned']}"] += 1
        if file_type.group == "unread_document":
            steps[f"Its documents are of another type ({file_type.name}). {file_type.step}"] += 1
    step = max(steps, key=steps.__getitem__, default=_STEP_FOR_EMPTY_FOLDER)
    raise WrongCall(
        f"{path} holds no {names_of_read_types()} file, or only hidden and ignored ones. {step}"
    )


def with_paths(source: Source, paths: list[Path], start: Path) -> Source:
    """Return the source that reads these paths. Its patterns were typed in the folder `start`.

    A folder of HTML with a base URL is read as its site, and its other documents as files.
    """
    from web_to_skill.sources.files.catalogue import catalogue
    from web_to_skill.sources.files.folder import is_built_site, site_pages

    source = replace(source, paths=[path.resolve() for path in paths])
    if source.base_url and len(paths) == 1 and paths[0].is_dir():
        typed, root = with_patterns_as_typed(source, start), source.paths[0]
        pages = list(filter(links.may_be_page, site_pages(typed, root)))
        if pages and is_built_site(typed, root):
            entry = min(pages, key=_distance_from_front_page)
            source = replace(source, entries=[entry], folder=root)
    source = with_patterns_as_typed(source, start)
    if not source.folder:
        return source
    # `update` reads a built site from the web. It needs the folder only for other documents.
    with catalogue(source) as found:
        return replace(source, paths=[]) if all(file.not_read for file in found) else source


def _distance_from_front_page(url: str) -> tuple[int, bool]:
    """Rank a page: the highest folder first, and in it the folder's own page."""
    return url.count("/"), not url.endswith("/")


def with_repository(source: Source, text: str, start: Path) -> Source:
    """Return the source that reads this git repository. A local one counts from `start`."""
    source = replace(source, git=git_address(text, start))
    check_git_source(source)
    return with_patterns_as_typed(source, start)


def labelled(sources: list[Source]) -> list[Source]:
    """Give a label to each source that has none, where there are several.

    It comes from the source's own name. Two of one name are told apart by what lies above them,
    so that their order does not matter.
    """
    if len(sources) == 1:
        return sources
    names = {n: _name_parts(source) for n, source in enumerate(sources) if not source.label}
    taken = {source.label.lower() for source in sources}
    uses = Counter([*taken, *(label_for(parts[-1]) for parts in names.values())])
    named = list(sources)
    for number in sorted(names, key=names.__getitem__):
        stem = label_for(names[number][-1])
        if uses[stem] > 1:
            stem = label_for("-".join(names[number][-2:]))
        choices = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        taken.add(label := next(label for label in choices if label not in taken))
        named[number] = replace(sources[number], label=label)
    return named


def _name_parts(source: Source) -> list[str]:
    """Return the names that lead to a source. The last one is its own."""
    if source.git:
        return [source.ref or source.git_path, source.git_name]
    if local := source.local_paths:
        return [local[0].parent.name, local[0].stem] if len(local) == 1 else ["files"]
    url = source.addresses[0]
    host = urls.host(url)
    site = "site" if literal(host) else host.removeprefix("www.").partition(".")[0]
    path = unquote(links.path_of(url))
    return [site, *(name for name in path.split("/") if name and "htm" not in name)]


def read_corrections(path: Path) -> str:
    """Return a corrections file without its comments. A faulty one is refused before any crawl."""
    from web_to_skill.skill.corrections_file import parse, without_comments

    parse(text := files.read_typed(path, limits.METADATA_BYTES))
    return without_comments(text)
