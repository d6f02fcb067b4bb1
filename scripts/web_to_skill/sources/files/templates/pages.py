"""Choosing how a generator's pages are filled in."""

import re
from collections.abc import Callable
from pathlib import Path

from web_to_skill.convert.front_matter import split_front_matter
from web_to_skill.sources.files.includes import Includer
from web_to_skill.sources.files.templates.hugo_pages import HugoPages
from web_to_skill.sources.files.templates.jekyll_pages import JekyllPages
from web_to_skill.sources.files.templates.mkdocs_pages import MkDocsPages
from web_to_skill.sources.files.templates.repository import Repository


def page_filler(repository: Repository) -> Callable[[str, Path, Includer], str]:
    """Return a function that gives a file's text with its includes and its variables' values."""
    project = repository.project
    pages: HugoPages | JekyllPages | MkDocsPages
    if project.hugo:
        pages = HugoPages(repository, project.hugo)
    elif project.generator.is_jekyll:
        pages = JekyllPages(repository)
    elif project.generator.navigation == "mkdocs":
        pages = MkDocsPages(repository)
    else:
        return lambda text, file, includer: includer.expand_page(text, file)

    def fill(text: str, file: Path, includer: Includer) -> str:
        text = re.sub(r"\r\n?", "\n", text).replace("\0", "")
        fields, body = split_front_matter(text)
        # With no bytes at all, the file itself would be read in its place.
        return text.removesuffix(body) + (pages.filled(body, fields, file, includer) or "\n")

    return fill
