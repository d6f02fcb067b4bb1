"""The recipe that a command line gives."""

import argparse
import os
import re
import shlex
from dataclasses import replace
from pathlib import Path

from web_to_skill import files
from web_to_skill.model.file_types import TEXT, type_of
from web_to_skill.model.recipe import Recipe, Source
from web_to_skill.net import links
from web_to_skill.net.content import text_of
from web_to_skill.runtime.errors import WrongCall
from web_to_skill.sources.files.git_address import is_git_address
from web_to_skill.sources.recipes import addresses, given
from web_to_skill.sources.recipes.patterns import excludes_folder, with_patterns_as_typed

_ADDRESS = re.compile(r"""["'<“]?(\w+://\S|[\w-]+(\.[\w-]+)+(:\d+)?(/\S*)?$)""")
_NEXT_CELL = re.compile(r"[,;\t]")
_SITE_ROOT = re.compile(
    r"(/[^/]+){0,3}/|(/[^/]+)?/(docs?|documentation|help|support|blog|wiki|manual|guides?|latest|v?[\d.]+|hc/[\w-]+)"
)


def recipe_from(args: argparse.Namespace, texts: list[str]) -> Recipe:
    """Return the recipe that the positional `texts` and the flags describe."""
    exclude, include, accept = (
        [glob.strip() for glob in globs if glob.strip()]
        for globs in (args.exclude, args.include, args.accept)
    )
    if args.recipe:
        from web_to_skill.sources.recipes.recipe_file import read_recipe

        if texts or args.entry or args.page or args.base_url or exclude or include or accept:
            raise WrongCall("--recipe names all sources and patterns. Add these to the file.")
        recipe = read_recipe(args.recipe)
    else:
        blank = Source(exclude=exclude, include=include, accept=accept)
        recipe = Recipe(sources=given.labelled(_sources(blank, texts, args)))
    if args.corrections:
        text = given.read_corrections(args.corrections)
        recipe = replace(
            recipe,
            corrections=text,
            corrections_file=args.corrections.resolve(),
            has_corrections_flag=True,
        )
    flags = {"ignore_robots": args.ignore_robots, "read_images": args.read_images}
    return with_credentials(recipe, args).with_settings(**flags)


def with_credentials(recipe: Recipe, args: argparse.Namespace) -> Recipe:
    """Give the log-in flags to the only site, or else to the site that was already private."""
    headers, cookies = dict(args.header), args.cookies
    if not (headers or cookies):
        return recipe
    sites = [source for source in recipe.sources if source.is_live_site]
    chosen = sites if len(sites) == 1 else [source for source in sites if source.has_log_in]
    if len(chosen) != 1:
        raise WrongCall(
            "--header and --cookies go with one site. With several, put them in a recipe file."
        )
    own = {
        name: text
        for name, text in chosen[0].headers.items()
        if name.lower() not in map(str.lower, headers)
    }
    signed_in = replace(
        chosen[0],
        headers=own | headers,
        cookies=cookies.resolve() if cookies else chosen[0].cookies,
    )
    return replace(recipe, sources=[signed_in if s is chosen[0] else s for s in recipe.sources])


def _sources(blank: Source, texts: list[str], args: argparse.Namespace) -> list[Source]:
    """Return one source for all addresses, one for each folder, and one for all loose files."""
    repositories = list(filter(is_git_address, texts))
    texts = [text for text in texts if text not in repositories]
    local = [Path(text) for text in texts if os.path.exists(text)]
    if len(local) > 1:  # A shell's `notes/*` also names what is excluded.
        dropped = {(p, glob) for glob in blank.exclude for p in local if excludes_folder(glob, p)}
        local = [path for path in local if all(path != folder for folder, _ in dropped)]
        blank = replace(blank, spent_patterns=sorted({glob for _, glob in dropped}))
    lists = [path for path in local if _is_url_list(path)]
    typed = given.typed_urls([text for text in texts if not os.path.exists(text)])
    from_files = list(dict.fromkeys(url for path in lists for url in addresses.read(path)))
    is_entry = len(typed) == 1 and not lists
    discovered, listed = (typed, []) if is_entry else ([], from_files + typed)
    discovered += given.typed_urls(args.entry)
    listed += given.typed_urls(args.page)
    loose = [path for path in local if path not in lists and not path.is_dir()]
    groups = [*([path] for path in local if path.is_dir()), *filter(None, [loose])]
    if args.base_url and len(groups) + len(repositories) != 1:
        raise WrongCall(
            "--base-url goes with one folder, one repository, or files. For more, use --recipe."
        )
    if not (groups or repositories or discovered or listed):
        raise WrongCall("Give a URL, a file, a folder, --entry URL or --recipe FILE.")
    sources, here = [], Path.cwd()
    if discovered or listed:
        url_files = [path.resolve() for path in lists]
        site = replace(blank, url_files=url_files, urls_from_files=len(from_files))
        site = addresses.with_addresses(site, discovered, listed)
        sources.append(with_patterns_as_typed(site, here))
    published = replace(blank, base_url=given.base_url(args.base_url) if args.base_url else "")
    for paths in groups:
        sources.append(source := given.with_paths(published, paths, here))
        for path in paths:
            given.require_readable(path, source)
    return sources + [given.with_repository(published, text, here) for text in repositories]


def _is_url_list(path: Path) -> bool:
    """Return whether it is a file of plain text in which at least half the lines are addresses."""
    file_type = type_of(path.name)
    is_sheet = path.suffix.lower() in (".csv", ".tsv")
    if path.is_dir() or not (is_sheet or file_type is TEXT or file_type.group == "unknown"):
        return False
    lines = (
        line.strip("\ufeff\u200b \t\xa0\u3000,;")
        for line in text_of(files.start_of(path, 100_000)).splitlines()
    )
    said = [line for line in lines if line and not line.startswith("#")]
    listed = [line for line in said if _ADDRESS.match(line)]
    if is_sheet:  # A row with more cells than the address is content.
        listed = [line for line in listed if not _NEXT_CELL.search(line)]
    return 2 * len(listed) >= len(said)


def whole_sites_hint(recipe: Recipe) -> str:
    """Return a hint for someone who gave the roots of several sites, and got only those pages."""
    source, *others = recipe.sources
    roots = [
        url for url in source.listed if _SITE_ROOT.fullmatch(links.path_of(links.location(url)))
    ]
    if others or recipe.file or source.entries or not 1 < len(roots) == len(source.listed) <= 10:
        return ""
    entries = " ".join(f"--entry {shlex.quote(url)}" for url in roots)
    command = f"web-to-skill build {entries}"
    return f"Only those {len(roots)} pages were read. To read the sites whole: {command}"
