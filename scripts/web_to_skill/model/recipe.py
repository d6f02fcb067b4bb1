"""What to read. The command line, a recipe file, a URL list and a skill each give one `Recipe`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

from web_to_skill.model.question import Question

PatternKind = Literal["exclude", "include", "accept"]

_PLAIN = (
    "label",
    "entries",
    "listed",
    "exclude",
    "base_url",
    "on_request",
    "render",
    "ignore_robots",
    "parallel",
    "had_token",
    "description",
    "private",
    "accept",
    "include",
    "urls_from_files",
    "read_images",
    "ref",
    "git_path",
)
# Such a value holds no secret itself, only the name of the variable that does.
_TEMPLATE = re.compile(
    r"((bearer|basic|token) +)?\$\{\w+\}"
    r"|basic +(\$\{\w+\}|[^\s:@]+@[\w.-]+)(/token)?:(\$\{\w+\}|x?)",
    re.IGNORECASE,
)


def stored_path(path: Path, beside: Path | None) -> str:
    """Return a path from a ZIP's folder, or only its name if that would spell out all of it."""
    if beside is None:
        return str(path)
    beside = beside.resolve()
    is_near = path.parts[:2] == beside.parts[:2]
    return Path(os.path.relpath(path, beside)).as_posix() if is_near else path.name


def stored_headers(headers: Mapping[str, str]) -> dict[str, str]:
    """Return headers as they may be stored: a value that was typed out becomes empty."""
    return {name: text if _TEMPLATE.fullmatch(text) else "" for name, text in headers.items()}


def _located(stored: str | None, beside: Path) -> Path | None:
    return (beside / stored).resolve() if stored else None


@dataclass(frozen=True, kw_only=True)
class Source:
    """A site, or some files and folders. Its URLs are normalised, and hold no credentials."""

    label: str = ""
    description: str = ""  # What it holds, in the owner's words.
    entries: list[str] = field(default_factory=list)  # Pages are discovered from each.
    listed: list[str] = field(default_factory=list)  # Each is taken as it is.
    paths: list[Path] = field(default_factory=list)  # Files and folders of documents.
    folder: Path | None = None  # Built HTML, read in place of the site at `base_url`.
    git: str = ""  # A repository's address, or its whole path on this machine.
    ref: str = ""  # A branch, tag or commit of it. Without one, its default branch is read.
    git_path: str = ""  # The folder to read in it.
    base_url: str = ""
    exclude: list[str] = field(default_factory=list)
    include: list[str] = field(default_factory=list)  # Hidden, ignored or draft files to read.
    # For each kind of pattern: what was typed, and the patterns that it became. No ZIP keeps this.
    typed_patterns: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    # Patterns of `exclude` that took a folder off the command line, and so have matched something.
    spent_patterns: list[str] = field(default_factory=list)
    url_files: list[Path] = field(default_factory=list)  # Files of URLs that were given.
    urls_from_files: int = 0  # How many of `listed`, from its start, came from those.
    accept: list[str] = field(default_factory=list)  # Patterns for pages with known gaps.
    private: bool = False  # Its owner says that it is confidential.
    on_request: bool = False  # It is searched only when a search names it.
    render: str = "auto"
    read_images: bool = False  # Also recognise the text of pictures within articles.
    ignore_robots: bool = False
    parallel: int = 1
    headers: dict[str, str] = field(default_factory=dict, repr=False)  # "" if it was not stored.
    cookies: Path | None = None
    tokens: dict[str, str] = field(default_factory=dict, repr=False)  # By the URL they came in.
    had_token: bool = False  # What is kept of `tokens`: such pages are not for everyone either.
    # What `listing_of` has found in each folder in this run. Copies of the source share it.
    listings: dict[Any, Any] = field(default_factory=dict, repr=False, compare=False)

    @property
    def addresses(self) -> list[str]:
        return [*self.entries, *self.listed]

    @property
    def has_log_in(self) -> bool:
        return bool(self.headers or self.cookies)

    @property
    def is_private(self) -> bool:
        """Tell whether the source's text is not for everyone."""
        return self.private or self.has_log_in or self.had_token

    @property
    def name(self) -> str:
        """Return what messages call the source: its label, or else its first address or file."""
        return self.label or next(iter(self.addresses), "") or self.git_name or self.paths[0].name

    @property
    def git_name(self) -> str:
        """Return the repository's name, such as `docs` for `git@example.com:acme/docs.git`."""
        return re.split(r"[/\\:]", re.sub(r"[/\\]?\.git/?$", "", self.git).rstrip("/"))[-1]

    @property
    def is_local_repository(self) -> bool:
        return os.path.isabs(self.git)

    @property
    def has_files(self) -> bool:
        """Tell whether it has documents that no list of URLs names."""
        return bool(self.paths or self.git)

    @property
    def is_live_site(self) -> bool:
        """Tell whether it is read over the network. A built site's folder has addresses too."""
        return bool(self.addresses) and not self.folder

    @property
    def local_paths(self) -> list[Path]:
        """Return the files and folders that it reads, including a built site's folder."""
        return [self.folder] if self.folder else self.paths

    @property
    def paths_to_read(self) -> list[Path]:
        """Return its files and folders, any repository on this machine, and its cookie file."""
        repository = Path(self.git) if self.is_local_repository else None
        return [*self.paths, *filter(None, (repository, self.cookies))]

    def patterns_as_typed(self, kind: PatternKind) -> dict[str, list[str]]:
        """Return each pattern in the owner's spelling, with the patterns that it stands for."""
        return self.typed_patterns.get(kind) or {glob: [glob] for glob in getattr(self, kind)}

    def path_within(self, url: str) -> str:
        """Return the path of the local file that is cited so, as far as the citation shows it."""
        if not self.has_files:
            return ""
        return unquote(url.removeprefix(self.base_url).removeprefix(f"{self.label}/"))

    def overlaps(self, other: "Source") -> bool:
        """Tell whether both name the same address, path, or folder of a repository."""
        if self.git:
            return (self.git, self.git_path) == (other.git, other.git_path)
        return not {*self.addresses, *self.paths}.isdisjoint((*other.addresses, *other.paths))

    def stored_git(self, beside: Path | None) -> str:
        """Return the repository's address, or its path from `beside` with `./` before it."""
        if beside and self.is_local_repository:
            return f"./{stored_path(Path(self.git), beside)}"
        return self.git

    def to_json(self, beside: Path | None = None) -> dict[str, Any]:
        """Return the source as JSON, without secrets.

        For a ZIP, give its folder as `beside`. Paths are then relative to that folder.
        """
        return {key: getattr(self, key) for key in _PLAIN} | {
            "paths": [stored_path(path, beside) for path in self.paths],
            "git": self.stored_git(beside),
            "headers": stored_headers(self.headers),
            "cookies": self.cookies and stored_path(self.cookies, beside),
            "url_files": [stored_path(path, beside) for path in self.url_files],
            "typed_patterns": {} if beside else self.typed_patterns,
            "spent_patterns": [
                glob for glob in self.spent_patterns if not beside or glob in self.exclude
            ],
            # A ZIP updates from the site.
            "folder": str(self.folder) if self.folder and not beside else None,
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any], beside: Path) -> "Source":
        git = fields.get("git", "")
        return cls(
            git=os.path.normpath(beside.resolve() / git) if git.startswith("./") else git,
            **{key: fields[key] for key in (*_PLAIN, "headers") if key in fields},
            typed_patterns=fields.get("typed_patterns", {}),
            spent_patterns=fields.get("spent_patterns", []),
            url_files=[(beside / path).resolve() for path in fields.get("url_files", ())],
            paths=[(beside / path).resolve() for path in fields.get("paths", ())],
            cookies=_located(fields.get("cookies"), beside),
            folder=_located(fields.get("folder"), beside),
        )


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """All the sources of one skill, and what its owner adds to them."""

    sources: list[Source]
    name: str = ""
    title: str = ""
    description: str = ""
    instructions: str = ""
    corrections: str = ""  # The text of the owner's corrections file.
    questions: list[Question] = field(default_factory=list)
    file: Path | None = None  # The recipe file that it was read from.
    questions_file: Path | None = None
    corrections_file: Path | None = None
    has_corrections_flag: bool = False  # The command line named that file, and not the recipe.

    def with_settings(self, **settings: Any) -> "Recipe":
        """Apply the given flags to every source. A flag that is not given changes nothing."""
        given = {key: value for key, value in settings.items() if value}
        return replace(self, sources=[replace(source, **given) for source in self.sources])

    @property
    def private(self) -> list[str]:
        """Return the names of the sources whose text is not for everyone."""
        return [source.name for source in self.sources if source.is_private]

    @property
    def settings_files(self) -> set[Path]:
        """Return the files that configure the build. None of them is content."""
        own = (self.file, self.questions_file, self.corrections_file)
        of_sources = (file for s in self.sources for file in (s.cookies, *s.url_files))
        return {file for file in (*own, *of_sources) if file}

    @property
    def paths_to_read(self) -> list[Path]:
        """Return the recipe's file, its corrections file, and what each source reads from disk."""
        own = filter(None, (self.file, self.corrections_file))
        return [*own, *(path for source in self.sources for path in source.paths_to_read)]

    def earlier_self(self, source: Source, old: "Recipe") -> Source | None:
        """Find one of our sources in an old recipe, even if its label or address has changed."""
        if len(self.sources) == len(old.sources) == 1:
            return old.sources[0]
        unclaimed = [
            before for before in old.sources if not any(map(before.overlaps, self.sources))
        ]
        same = (
            *(
                before
                for before in old.sources
                if before.label == source.label and source.overlaps(before)
            ),
            *filter(source.overlaps, old.sources),
            *(before for before in unclaimed if before.label == source.label),
        )
        return next(iter(same), None)

    def identity(self, beside: Path) -> set[str]:
        """Return the addresses and paths that tell this skill from another of the same name."""
        paths = (stored_path(path, beside) for source in self.sources for path in source.paths)
        repositories = (f"{s.stored_git(beside)}#{s.git_path}" for s in self.sources if s.git)
        return {*paths, *repositories, *(url for s in self.sources for url in s.addresses)}

    def summary(self) -> dict[str, Any]:
        """Merge all sources into one, under the documented keys of logs and manifests."""
        lists = {
            key: list(
                dict.fromkeys(text for source in self.sources for text in getattr(source, key))
            )
            for key in ("entries", "listed", "exclude")
        }
        ignore_robots = any(source.ignore_robots for source in self.sources)
        return lists | {"render": self.sources[0].render, "ignore_robots": ignore_robots}

    def to_json(self, beside: Path | None = None) -> dict[str, Any]:
        return {
            "sources": [source.to_json(beside) for source in self.sources],
            "name": self.name,
            "title": self.title,
            "description": self.description,
            "instructions": self.instructions,
            "corrections": self.corrections,
            "questions": list(map(vars, self.questions)),
            "recipe_file": self.file and stored_path(self.file, beside),
            "has_corrections_flag": self.has_corrections_flag,
            "questions_file": self.questions_file and stored_path(self.questions_file, beside),
            "corrections_file": self.corrections_file
            and stored_path(self.corrections_file, beside),
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any], beside: Path = Path()) -> "Recipe":
        """Read a stored recipe. A manifest of format 1 has its one source's fields at the top."""
        questions = [
            Question(**each | {"pages": tuple(each["pages"])})
            for each in fields.get("questions", ())
        ]
        sources = [Source.from_json(source, beside) for source in fields.get("sources", [fields])]
        return cls(
            sources=sources,
            name=fields.get("name", ""),
            title=fields.get("title", ""),
            description=fields.get("description", ""),
            instructions=fields.get("instructions", ""),
            corrections=fields.get("corrections", ""),
            questions=questions,
            file=_located(fields.get("recipe_file"), beside),
            has_corrections_flag=fields.get("has_corrections_flag", False),
            questions_file=_located(fields.get("questions_file"), beside),
            corrections_file=_located(fields.get("corrections_file"), beside),
        )


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """Flags that hold for one run, and are not kept for updates."""

    debug: bool = False
    trust_cache: bool = False
    force: bool = False
    is_chain: bool = False  # One of the scripts: one request at a time, and one stage a run.
