"""The command that runs a build again, with all of its settings and one change."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from web_to_skill.model.recipe import PatternKind, Recipe, Source, stored_headers

_SCRIPTS = Path(__file__).resolve().parents[3]
_CRAWL_FLAGS = ("--force", "--render", "always")  # Of the scripts, only crawl_urls takes these.


@dataclass(frozen=True, kw_only=True)
class Invocation:
    """How a run was started, apart from its recipe. The paths are absolute."""

    command: Literal["build", "update", "scripts"] = "build"
    name: str = ""
    skill: str = ""  # The ZIP to write; for the scripts, any --existing-skill.
    metadata: str = ""
    url_list: str = ""
    crawl_folder: str = ""


def command_line(
    recipe: Recipe, run: Invocation, added: Sequence[str] = (), drop_excludes: bool = False
) -> str:
    """Return the command, to be run in the current folder, with the `added` arguments."""
    log_in = [] if recipe.file else list(_log_in(recipe))
    is_plain_update = not drop_excludes and set(added) <= {"--force", "--ignore-robots"}
    if run.command == "update" and is_plain_update:
        return shlex.join(["web-to-skill", "update", shown_path(run.skill), *log_in, *added])
    sources = [*_sources(recipe, drop_excludes), *log_in]
    first = recipe.sources[0]
    manners = ["--ignore-robots"] if any(s.ignore_robots for s in recipe.sources) else []
    render = ["--render", "always"] if all(s.render == "always" for s in recipe.sources) else []
    if run.command == "scripts":
        prepare = [*sources, *manners, *(word for word in added if word not in _CRAWL_FLAGS)]
        crawl = [*manners, *render, *(w for w in added if w in (*_CRAWL_FLAGS, "--ignore-robots"))]
        return _script_commands(run, prepare, crawl)
    words = ["web-to-skill", "build", *sources, *manners, *render]
    words += ["--reset-excludes"] if drop_excludes else []
    words += ["--parallel", str(first.parallel)] if first.parallel > 1 else []
    words += ["--metadata", shown_path(run.metadata)] if run.metadata else []
    words += ["--name", run.name] if run.name else []
    words += ["--out", shown_path(run.skill)] if run.skill else []
    return shlex.join([*words, *added])


def shown_path(path: str | Path) -> str:
    """Return the path from the current folder, unless it is far from here."""
    here = Path.cwd()
    if Path(path).parts[:2] != here.parts[:2]:
        return str(path)
    relative = Path(os.path.relpath(path, here)).as_posix()
    return f"./{relative}" if relative.startswith("-") else relative


def _script_commands(run: Invocation, prepare: list[str], crawl: list[str]) -> str:
    def script(name: str, *arguments: str) -> str:
        return shlex.join(["python", shown_path(_SCRIPTS / f"{name}.py"), *arguments])

    url_list, folder = shown_path(run.url_list), shown_path(run.crawl_folder)
    if run.skill:
        crawl = [*crawl, "--existing-skill", shown_path(run.skill), "--expected-name", run.name]
    first = script("prepare_urls", *prepare, "--out", url_list)
    return f"{first} && {script('crawl_urls', '--url-list', url_list, '--out-dir', folder, *crawl)}"


def _sources(recipe: Recipe, drop_excludes: bool) -> Iterator[str]:
    """Yield the arguments that say what to read."""
    if recipe.file:
        yield from ("--recipe", shown_path(recipe.file))
    else:
        for source in recipe.sources:
            yield from map(shown_path, (*source.url_files, *source.local_paths))
            if source.git:
                yield shown_path(source.git) if source.is_local_repository else source.git
        for source in recipe.sources:
            yield from _addresses(source)
        for kind in get_args(PatternKind):
            typed = (glob for source in recipe.sources for glob in source.patterns_as_typed(kind))
            for glob in () if kind == "exclude" and drop_excludes else dict.fromkeys(typed):
                yield from flag_with(f"--{kind}", glob)
    if recipe.corrections_file and (recipe.has_corrections_flag or not recipe.file):
        yield from ("--corrections", shown_path(recipe.corrections_file))
    if all(source.read_images for source in recipe.sources):
        yield "--read-images"


def flag_with(flag: str, value: str) -> list[str]:
    """Return a flag and its value, joined where the value could be taken for a flag."""
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]


def _addresses(source: Source) -> Iterator[str]:
    if source.base_url:
        yield from ("--base-url", source.base_url)
    for url in () if source.folder else source.entries:
        yield from ("--entry", url)
    for url in source.listed[source.urls_from_files :]:
        yield from ("--page", url)


def new_variables(recipe: Recipe) -> dict[str, str]:
    """Return the variable that stands in a command for each header whose value was typed out."""
    return {
        name: _variable_for(name)
        for source in (() if recipe.file else recipe.sources)
        for name, template in stored_headers(source.headers).items()
        if not template
    }


def _variable_for(header: str) -> str:
    return re.sub(r"\W", "_", header).upper()


def _log_in(recipe: Recipe) -> Iterator[str]:
    """Yield the flags of a log-in. A value that was typed out becomes a variable."""
    for source in recipe.sources:
        for name, template in stored_headers(source.headers).items():
            yield from ("--header", f"{name}: {template or '${' + _variable_for(name) + '}'}")
        if source.cookies:
            yield from ("--cookies", shown_path(source.cookies))
