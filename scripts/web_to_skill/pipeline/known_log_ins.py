"""Which environment variables this user has sent to which sites.

A ZIP keeps the names of its log-in's variables, and may have come from anyone. By itself, it must
not be able to have `update` send one of the user's secrets to its author.
"""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from web_to_skill.model.recipe import Recipe, Source
from web_to_skill.net import urls
from web_to_skill.net.credentials import is_private_address, variables_in
from web_to_skill.pipeline.workspace import state_folder
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.messages import digest


def remember(recipe: Recipe) -> None:
    """Record that the user has sent these variables to these sites."""
    for source in recipe.sources:
        for header in source.headers:
            for _, mark in _marks(source, header):
                with suppress(OSError):  # Then `update` asks for the header again.
                    mark.parent.mkdir(parents=True, exist_ok=True)
                    mark.touch()


def require_known(source: Source, zip_file: Path, given_headers: Iterable[str]) -> None:
    """Raise if a source from a ZIP would send a variable where the user never has.

    `given_headers` are on the command line, and replace the source's own.
    """
    given = set(map(str.lower, given_headers))
    for header, template in source.headers.items():
        for origin, mark in _marks(source, header):
            if header.lower() not in given and not mark.exists():
                raise Failure(
                    f"{zip_file} would send {', '.join(variables_in(template))} from your "
                    f"environment to {origin}, which you have not done on this machine. If you "
                    f"mean to, pass --header {shlex.quote(f'{header}: {template}')}, or put the "
                    "skill's recipe file in its place."
                )


def _marks(source: Source, header: str) -> Iterator[tuple[str, Path]]:
    """Yield each origin that the header's variables go to, with the empty file that allows it."""
    for variable in variables_in(source.headers[header]):
        for origin in set(map(urls.origin, source.addresses)):
            # No stranger listens on the user's own network. A host's name could lead anywhere.
            if not is_private_address([urls.host(origin)]):
                yield origin, state_folder() / "log-ins" / digest(f"{variable} {origin}")
