"""How each generator writes "put that file here"."""

import glob
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from web_to_skill.convert.markdown_syntax.tags import TagReader


@dataclass(frozen=True)
class Include:
    """A request for another file's text."""

    path: str
    selector: str = ""  # As `excerpt` takes it.
    # "markdown" loses its front matter, "code" is put in a code block, and "text" stays as it is.
    form: Literal["markdown", "code", "text"] = "markdown"
    info: str = ""  # A code block's language and title. Without it, the file's suffix is used.
    values: Mapping[str, str] = field(default_factory=dict)  # What `{name}` stands for in it.
    has_variants: bool = False  # Files of the same example for other versions are shown too.


def _with_selector(found: re.Match[str]) -> Include:
    path, _, selector = found[1].strip().partition(":")
    return Include(path, selector, "text")


def _snippet(found: re.Match[str]) -> Include:
    """Read PyMdown's form, in which a lone number stands for that line and all after it."""
    include = _with_selector(found)
    return replace(include, selector=re.sub(r"(?<![^,])(\d+)(?![^,])", r"\1:", include.selector))


def _vitepress(found: re.Match[str], form: Literal["markdown", "code"]) -> Include:
    path, region, braces, title = (text or "" for text in found.groups())
    if form == "markdown":  # In code, the numbers only highlight lines.
        return Include(path, region or braces.replace(",", ":"))
    language = "".join(re.findall(r"(?:^| )([A-Za-z]\w*)", braces)[:1]) or path.rpartition(".")[2]
    return Include(path, region, "code", f"{language} {title}".strip())


def _line_numbers(options: str) -> str:
    found = re.search(r"\bln(?::|\[)([\d:, -]+)", options)
    return found[1].strip() if found else ""


_VITEPRESS = r"([^\s#{\[]+)(?:#([\w-]+))? *(?:\{([^{}]*)\})? *(\[[^\]]*\])?"
Syntax = tuple[re.Pattern[str], Callable[[re.Match[str]], Include]]

# Generators replace these before they parse the Markdown, so they work in a code block too.
EVERYWHERE: tuple[Syntax, ...] = (
    (re.compile(r"(?<!\\)\{\{ *#(?:include|rustdoc_include) +([^{}]+)\}\}"), _with_selector),
    (
        re.compile(r"(?<!\\)\{\{ *#playground +([^\s{}]+)[^{}]*\}\}"),
        lambda found: Include(found[1], form="code", info="rust"),
    ),
    # Lines that count from the file's end are not followed.
    (re.compile(r"""^-+8<-+ +["'](?!.*[:,]-\d)([^"']+)["']$"""), _snippet),
    (
        re.compile(r"^\{!>? *([^\s!]+)([^!]*)!\}$"),
        lambda found: Include(found[1], _line_numbers(found[2]), "text"),
    ),
    (
        re.compile(r"^\{\* +(\S+)([^*]*)\*\}$"),
        lambda found: Include(found[1], _line_numbers(found[2]), "code", has_variants=True),
    ),
    (re.compile(rf"^<!-- *@include: *{_VITEPRESS} *-->$"), lambda f: _vitepress(f, "markdown")),
)
OUTSIDE_CODE: tuple[Syntax, ...] = (
    (re.compile(rf"^<<< *{_VITEPRESS}$"), lambda found: _vitepress(found, "code")),
    (  # Jekyll, and MkDocs's plug-in. One with parameters needs a template engine.
        re.compile(r"""^\{%-? *include(?:_relative|-markdown)? +["']?([^\s"'%]+)["']? *-?%\}$"""),
        lambda found: Include(found[1]),
    ),
    (  # Hugo's themes.
        re.compile(r"""^\{\{[<%] *(?:include|readfile) +(?:file=)?"([^"]+)" *[>%]\}\}$"""),
        lambda found: Include(found[1]),
    ),
    (  # Docsify. Unless code is asked for, it shows other files in a frame or a player.
        re.compile(r"""^\[[^\]]*\]\(([^\s)]+\.md) +["']:include["']\)$"""),
        lambda found: Include(found[1]),
    ),
    (
        re.compile(r"""^\[[^\]]*\]\(([^\s)]+) +["']:include +:type=code( +\w+)?["']\)$"""),
        lambda found: Include(found[1], form="code", info=(found[2] or "").strip()),
    ),
)
_MYST = re.compile(r"\{(include|literalinclude)\} +(\S+)")
_MYST_OPTION = re.compile(r":([\w-]+):(.*)")
# Any other option chooses a part of the file in a way that is not followed here.
_MYST_KNOWN = {"language", "lines", "caption", "linenos", "emphasize-lines", "name", "class"}
_VARIANT = re.compile(r"(_an)?(_py\d+)?$")
_SHOWN_FILE = re.compile(r"(<[A-Z][^<>]*>) *\{([\w$]+)\} *</[\w.]+>")


def variants_of(file: Path) -> list[Path]:
    """Return an example's files for each version of Python, as markdown-include-variants has them.

    Those of `a_an_py310.py` are such as `a_py39.py`. The name of the folder may vary instead.
    """
    varying = file.parent if _VARIANT.sub("", file.parent.name) != file.parent.name else file
    name = _VARIANT.sub("", varying.stem)
    beside = varying.parent.glob(f"{glob.escape(name)}*{glob.escape(varying.suffix)}")
    found = sorted(path for path in beside if _VARIANT.sub("", path.stem) == name)
    return [path / file.relative_to(varying) for path in found]


def myst_include(info: str, body: list[str]) -> Include | None:
    """Return what a fenced block of MyST includes. `info` follows its opening fence."""
    if not (found := _MYST.fullmatch(info)):
        return None
    stated = (_MYST_OPTION.fullmatch(line.strip()) for line in body)
    options = {option[1]: option[2].strip() for option in stated if option}
    if options.keys() - _MYST_KNOWN:
        return None
    form: Literal["markdown", "code"] = "markdown" if found[1] == "include" else "code"
    return Include(found[2], options.get("lines", ""), form, options.get("language", ""))


def component_include(text: str, imported: Mapping[str, str]) -> tuple[Include, int] | None:
    """Return what the MDX component at the start of the text includes, and where it ends.

    `imported` has the path that each name was imported from.
    """
    shown = _SHOWN_FILE.match(text)  # As in `<CodeBlock language="js">{Source}</CodeBlock>`.
    tag = TagReader(text).read(text, 0)
    if tag is None or tag.is_html or not tag.opens:
        return None
    given = tag.attributes
    if (name := shown[2] if shown else tag.expressions.get("code")) in imported:
        language = given.get("language") or given.get("lang", "")
        info = f'{language} title="{given["title"]}"' if language and "title" in given else language
        path = imported[str(name)].rpartition("!")[2].partition("?")[0]  # Without its loader.
        return Include(path, form="code", info=info), shown.end() if shown else tag.end
    if not tag.closes:
        return None
    if tag.name == "Snippet" and "file" in given:  # Mintlify.
        return Include(f"/snippets/{given['file']}"), tag.end
    if (path := imported.get(tag.name, "")).endswith((".md", ".mdx")):
        return Include(path, values=given), tag.end
    return None
