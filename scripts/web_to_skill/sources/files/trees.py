"""The folders that a source's files are in: its own, or temporary ones for a commit or a ZIP."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from web_to_skill.convert.zip_members import members
from web_to_skill.model.discovery import Skip
from web_to_skill.model.recipe import Source
from web_to_skill.runtime.errors import Failure, PageError
from web_to_skill.sources.files.content import content_of
from web_to_skill.sources.files.listing import Listed, list_folder, listing_of
from web_to_skill.sources.files.unpacking import Unpacked, temporary_folder

_SKIP_BY_RULE = {"hidden": Skip.HIDDEN, "link": Skip.LINK_OUTSIDE, "duplicate": Skip.DUPLICATE}


@dataclass(frozen=True)
class Tree:
    """A folder, and those of its files that belong to the source."""

    root: Path
    listed: list[Listed]
    is_named: bool = False  # The user gave its one file by name.
    is_zip: bool = False
    prefix: str = ""  # For a ZIP among other files: its path within the source, and a slash.
    errors: dict[Path, PageError] = field(default_factory=dict)


def trees_of(source: Source, temporary: ExitStack) -> Iterator[Tree]:
    """Yield a tree for the source's repository, or for each of its paths. Raise if one is gone."""
    if source.git:
        from web_to_skill.sources.files.git import unpack_commit

        unpacked = temporary.enter_context(temporary_folder(source.git_name))
        root = unpack_commit(source, unpacked)
        yield Tree(root, _listed(source, root, unpacked), errors=_errors(unpacked))
    for given in source.local_paths:
        if not given.exists():
            raise Failure(
                f"{given.name} is gone. Put it back. If it has moved, correct the recipe, or run "
                "the build command again with the new path and the same --name or --out."
            )
        if given.is_dir():
            yield Tree(given, listing_of(source, given))
        else:
            yield Tree(given.parent, [Listed(given)], is_named=True)


def zip_tree(source: Source, file: Path, prefix: str, temporary: ExitStack) -> Tree:
    """Unpack a ZIP, and return its tree. Raise PageError if it cannot be opened."""
    found = members(content_of(file))
    if not found:
        raise PageError("no_text", "it holds no file")
    unpacked = temporary.enter_context(temporary_folder(file.stem))
    # Many ZIPs put all their files in one folder, whose name tells no file from another.
    tops = {member.path.split("/")[0] for member in found if member.left_out != "hidden"}
    top = f"{tops.pop()}/" if len(tops) == 1 else ""
    for member in found:
        unpacked.add(member.path.removeprefix(top), member.read, _SKIP_BY_RULE.get(member.left_out))
    listed = _listed(source, unpacked.root, unpacked)
    return Tree(unpacked.root, listed, is_zip=True, prefix=prefix, errors=_errors(unpacked))


def _listed(source: Source, root: Path, unpacked: Unpacked) -> list[Listed]:
    found = [
        listed._replace(kept_back=unpacked.left_out.get(listed.path, listed.kept_back))
        for listed in list_folder(root, source.include)
    ]
    return found + [Listed(path) for path in unpacked.unwritten if path.is_relative_to(root)]


def _errors(unpacked: Unpacked) -> dict[Path, PageError]:
    return unpacked.errors | unpacked.unwritten
