"""What the browser is asked for, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import USER_AGENT, ResourceVersion, Response


@dataclass(frozen=True)
class RenderOptions:
    """What to do with a page beyond waiting for it to settle."""

    scroll: dict[str, str] | None = None  # A platform's `Scroll`.
    to_end: bool = False  # Scroll until two scrolls add nothing.
    explore: Sequence[str] | None = None  # Open the navigation, but for items with these labels.
    marks: bool = False  # Add attributes for what HTML cannot show: shadow roots, hidden text.
    never_press: str = ""  # A pattern for the labels of controls that must be left alone.
    user_agent: str = USER_AGENT


@dataclass(frozen=True)
class ScriptErrors:
    """What watch.js saw of the errors of a page's scripts."""

    any: bool = False
    thrown_while_drawing: bool = False  # A script changed the page's text, and failed.
    caught_while_drawing: bool = False  # A script changed the page's text, and logged an error.
    lost_all_links: bool = False  # Even the site's menus have gone.


@dataclass(frozen=True)
class Rendering:
    """A page as the browser showed it, and what it loaded."""

    url: str
    html: str = ""
    redirect: bool = False  # A script or meta element sent the reader on to `url`.
    loads: tuple[ResourceVersion, ...] = ()
    scripts: tuple[Response, ...] = ()
    style_sheets: tuple[ResourceVersion, ...] = ()
    styles: Sequence[tuple[str, str, str | None]] = ()  # What styles.js found.
    fault: PageError | None = None  # Why the page may be incomplete.
    errors: ScriptErrors = ScriptErrors()
    navigation: dict[str, Any] = field(default_factory=dict)  # What explore.js found.
