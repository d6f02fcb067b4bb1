"""Which pages may skip the browser: those like others that rendering did not change."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from web_to_skill.extract.hooks import hooks_in
from web_to_skill.net import urls
from web_to_skill.net.messages import Load
from web_to_skill.pages.loader import View

_FIRST_PAGES = 2
_FIRST_AUDIT, _RAREST_AUDIT = 20, 200
_AUDITED_BYTES = 200_000  # A larger page leaves its audit to the next one.


@dataclass
class _Template:
    condemned: bool = False
    matches: int = 0
    trusted: int = 0  # The pages that skipped the browser before its last match,
    unchecked: int = 0  # and those since.
    harmless: set[str] = field(default_factory=set)
    harmful: set[str] = field(default_factory=set)
    announced: set[str] = field(default_factory=set)  # Scripts of pages begun out of turn.
    hooks: set[str] = field(default_factory=set)  # Ids and classes that its scripts look up.
    scripts: dict[str, Load] = field(default_factory=dict)


def template_of(plain: View) -> str:
    return f"{urls.origin(plain.url)} {plain.document.template}"


class Templates:
    def __init__(self) -> None:
        self._known: defaultdict[str, _Template] = defaultdict(_Template)

    def condemn(self, name: str) -> None:
        self._known[name].condemned = True

    def condemned(self, name: str) -> bool:
        return self._known[name].condemned

    def scripts(self, name: str) -> tuple[Load, ...]:
        """The scripts that the template was found safe with."""
        return tuple(self._known[name].scripts.values())

    def brings_new_script(self, plain: View) -> bool:
        """Whether it is the first to. It is then all but sure to be rendered in its turn."""
        template = self._known[template_of(plain)]
        new = plain.document.scripts - template.harmless - template.announced
        template.announced |= new
        return bool(new) and template.matches >= _FIRST_PAGES

    def may_skip(self, plain: View) -> bool:
        template = self._known[template_of(plain)]
        if template.condemned or template.matches < _FIRST_PAGES or plain.needs_browser:
            return False
        if not _traits(template, plain) <= template.harmless:
            return False
        due = template.unchecked / min(_FIRST_AUDIT + template.trusted, _RAREST_AUDIT)
        if due >= 2 or (due >= 1 and len(plain.response.body) < _AUDITED_BYTES):
            return False
        template.unchecked += 1
        return True

    def learn(self, plain: View, rendered: View) -> None:
        assert rendered.rendering
        template = self._known[template_of(plain)]
        if template.condemned or plain.needs_browser:
            return
        for script in rendered.rendering.scripts:
            if script.url not in template.scripts:
                template.scripts[script.url] = Load.of(script)
                template.hooks |= hooks_in(script.body.decode(errors="replace"))
        template.hooks |= hooks_in(plain.html)
        traits = _traits(template, plain)
        if plain.document.article.markdown == rendered.document.article.markdown:
            template.matches += 1  # Whatever it was rendered for, it has served as an audit.
            template.trusted, template.unchecked = template.trusted + template.unchecked, 0
            template.harmless |= traits - template.harmful
        elif template.matches and (novel := traits - template.harmless):
            template.harmful |= novel
        else:
            template.condemned = True


def _traits(template: _Template, plain: View) -> frozenset[str]:
    hooked = template.hooks & plain.document.names
    return plain.document.traits.union(f"hook:{name}" for name in hooked)
