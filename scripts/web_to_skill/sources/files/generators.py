"""Where each documentation generator keeps its pages, and how it makes their addresses."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

# `01-setup` only sets an order, but `2024-05-notes` is a date and `1.2-notes` a version.
_NUMBER_PREFIX = re.compile(r"^\d+ *[-_.]+ *(?=[^-_.\s\d])")
# Leads to a key among Docusaurus's options for its docs. Its blog has keys of the same names.
DOCS_OPTIONS = (
    r"""(?:docs["']?:|content-docs["'],)\s*(?:/\*.{0,200}\*/\s*)?\(?"""
    r"\{(?:[^{}]|\{[^{}]*\}){0,2000}?\b"
)
_UNDERSCORED_FILE = r"(^|/)_[^/]*$"


@dataclass(frozen=True, kw_only=True)
class Generator:
    """The rules by which a Markdown file's path becomes an address."""

    settings: tuple[str, ...] = ()  # Globs for the file that marks its project.
    mentions: str = ""  # What that file must hold, where other programs use the same name.
    content: str = ""  # The folder of its pages, from that of the settings.
    content_key: str = ""  # A pattern for the setting that names another folder.
    is_hugo: bool = False  # `HugoSettings` then gives its folder and its languages.
    is_jekyll: bool = False  # `JekyllSettings` then says which files it publishes.
    has_versions: bool = False  # `main_version` then gives its folder and its sidebars.
    runs_in_browser: bool = False  # Nothing is built: the folder of its settings is the site.
    runs_vue: bool = False  # Whether it computes each `{{ expression }}` in its pages.
    line_comment: str = ""  # What a line starts with that is a comment in its Markdown.
    has_hash_routes: bool = False  # Whether a page's path comes after `#/` in its address.
    copies_files: bool = True  # Whether a PDF among its pages is published at the same path.
    static: str = ""  # The folder whose files are published as they are, at the site's root.
    route: str = ""  # Where the pages are on the site, unless the settings say otherwise.
    adds_base_path: bool = False  # Whether a link such as `/setup` counts from the site's root.
    navigation: str = ""  # The form of its navigation: a key of `navigation_files.READERS`.
    navigation_files: tuple[str, ...] = ()  # Globs for those that have it, if the settings do not.
    rename: Callable[[str], str] = str  # For each part of the path.
    index_names: tuple[str, ...] = ("index",)
    folder_name_is_index: bool = False  # `guides/guides.md` is the page of `guides/`.
    slug_names_file: bool = False  # A slug is renamed as a name is. An index's names its folder.
    fields: tuple[str, ...] = ()  # The front matter that moves a page.
    root_slugs: str = "/"  # A pattern for the start of the slugs that count from the site's root.
    partials: str = ""  # A pattern for the paths of files that get no page of their own.
    # A pattern in the settings, and one for the pages to which it gives addresses by their dates.
    dated_pages: tuple[str, str] | None = None
    ending: str = ""
    other_ending: tuple[str, str] | None = None  # A pattern in the settings, and what it chooses.


def _slug(kept: str, case: Callable[[str], str] = str.lower) -> Callable[[str], str]:
    return lambda part: re.sub(rf"[^\w{kept}-]", "", case(part).replace(" ", "-"))


_KEPT_BY_HUGO = "/.+@~#"
HUGO_NAME_WITH_CAPITALS = _slug(_KEPT_BY_HUGO, str)


UNKNOWN = Generator(
    index_names=("index", "_index", "readme"),
    fields=("permalink", "url", "slug", "id"),
    root_slugs="/|[^./][^/]*/+[^/]",  # One with folders and no first slash is Starlight's.
)
_HUGO = Generator(
    settings=(
        "hugo.toml",
        "hugo.y*ml",
        "hugo.json",
        "config/_default/hugo.*",
        "config/_default/config.*",
    ),
    is_hugo=True,
    static="static",
    rename=_slug(_KEPT_BY_HUGO),
    slug_names_file=True,
    index_names=("index", "_index"),
    fields=("url", "slug"),
    ending="/",
    other_ending=(r"^\W*uglyURLs\W*true", ".html"),
)
_DOCSIFY = Generator(
    settings=("index.html",),
    mentions="$docsify",
    runs_in_browser=True,
    has_hash_routes=True,
    adds_base_path=True,
    navigation="docsify",
    index_names=("readme",),
    partials=r"(^|/)_",
)
GENERATORS = (
    Generator(
        settings=("docusaurus.config.*",),
        content="docs",
        content_key=f".{{0,200}}?{DOCS_OPTIONS}path",
        static="static",
        route="docs",
        has_versions=True,
        copies_files=False,
        adds_base_path=True,
        navigation="script",
        navigation_files=("sidebars.*",),
        rename=lambda part: _NUMBER_PREFIX.sub("", part),
        index_names=("index", "readme"),
        folder_name_is_index=True,
        fields=("slug", "id"),
        partials=r"(^|/)_",
        other_ending=(r"^[^/\n]*\btrailingSlash: *true", "/"),
    ),
    Generator(
        settings=("mkdocs.y*ml",),
        content="docs",
        content_key="docs_dir",
        navigation="mkdocs",
        dated_pages=(r"(?m)^[ -]+(material/)?blog\b(:\s*$|\s*$)", r"(^|/)posts/"),
        index_names=("index", "readme"),
        ending="/",
        other_ending=(r"^use_directory_urls: *false", ".html"),
    ),
    Generator(
        settings=(".vitepress/config.*", ".vitepress/config/index.*"),
        content_key="srcDir",
        runs_vue=True,
        copies_files=False,
        static="public",
        adds_base_path=True,
        navigation="script",
        navigation_files=(".vitepress/*.*[jt]s", ".vitepress/config/*", "config.*", "*/config.*"),
        ending=".html",
        other_ending=(r"^[^/\n]*\bcleanUrls: *true", ""),
    ),
    Generator(
        settings=("astro.config.*",),
        content="src/content/docs",
        copies_files=False,
        static="public",
        navigation="script",
        navigation_files=("astro.config.*", "astro.sidebar.*"),
        rename=_slug(""),
        fields=("slug",),
        root_slugs="(?s).",
        partials=_UNDERSCORED_FILE,
        ending="/",
    ),
    Generator(
        settings=("docs.json", "mint.json"),  # Mintlify.
        mentions='"navigation"',
        adds_base_path=True,
        navigation="mintlify",
        partials=r"(^|/)_?snippets/",
    ),
    _DOCSIFY,  # Before Jekyll, since GitHub Pages often leaves a `_config.yml` beside it.
    _HUGO,
    replace(_HUGO, settings=("config.toml", "config.y*ml"), mentions="baseURL"),
    # The next two have a `_config.yml` too, but Jekyll's tags mean nothing in their code blocks.
    Generator(settings=("_toc.yml",), line_comment="%", ending=".html"),  # Jupyter Book.
    Generator(
        settings=("_config.y*ml",),  # Hexo.
        mentions="source_dir:",
        content="source",
        content_key="source_dir",
        fields=("permalink",),
        dated_pages=("", r"^_posts/"),
        partials=r"(^|/)_(?!posts/)",
        ending=".html",
    ),
    Generator(
        settings=("_config.y*ml",),
        is_jekyll=True,
        fields=("permalink",),
        dated_pages=("", r"(^|/)_posts/"),
        partials=f"{_UNDERSCORED_FILE}|^_(includes|layouts)/",
        ending=".html",
        other_ending=(r"^permalink: *\S*(pretty|/)['\"]?\s*$", "/"),
    ),
    Generator(
        settings=("book.toml",),  # mdBook.
        content="src",
        content_key="src",
        navigation="mdbook",
        index_names=("index", "readme"),
        ending=".html",
    ),
    Generator(
        settings=("conf.py",), mentions="extensions", line_comment="%", ending=".html"
    ),  # Sphinx.
)
