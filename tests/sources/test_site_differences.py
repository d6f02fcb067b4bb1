"""Where a repository cannot give what its built site shows, the verdict says so."""

from pathlib import Path

import pytest

from tests.sources.test_repositories import BASE, files_of
from web_to_skill.convert.converted import to_article
from web_to_skill.convert.markdown import read_markdown
from web_to_skill.corpus.verdict.reasons import meaning_of
from web_to_skill.model.coverage import Problem
from web_to_skill.model.discovery import Skip
from web_to_skill.model.unread import UnreadPart

TAGGED = "---\ntitle: Tea\ntags: [Green Tea]\nmoods: calm\n---\nBrew it."


def lists_of(root: Path, tree: dict[str, str]) -> list[str]:
    found = files_of(root, tree).values()
    return [file.url.removeprefix(BASE) for file in found if file.not_read is Skip.GENERATED_LIST]


def test_a_no_break_space_in_code_is_kept_unless_it_indents() -> None:
    page = read_markdown('```py\nif a:\n\xa0\xa0price = "5\xa0kr"\n```')
    assert 'if a:\n  price = "5\xa0kr"\n' in to_article(page, "").markdown


def test_a_block_that_keeps_a_mark_is_counted() -> None:
    blocks = ["a() // [!code --]\nb() // [!code ++]", "c() // [!code focus]", r"// [\!code hl]"]
    page = read_markdown("\n".join(f"```js\n{block}\n```" for block in blocks))
    assert page.unread == (UnreadPart("code_mark", 2, r"[!code --], [\!code hl]"),)
    assert not meaning_of(Problem("a", "partial", "code_mark")).is_gap


@pytest.mark.parametrize(
    ("written", "is_computed"),
    [
        ("```sh-vue\nget tea@{{ version }}\n```", True),
        ("<div><pre><code>{{ version }}</code></pre></div>", True),
        ("```vue\n<b>{{ version }}</b>\n```", False),
        ("```html\n<pre>{{ version }}</pre>\n```", False),
        ("<pre v-pre>{{ version }}</pre>", False),
    ],
)
def test_an_expression_that_vue_computes_in_code_is_a_gap(written: str, is_computed: bool) -> None:
    page = read_markdown(written, runs_vue=True)
    assert "{{ version }}" in page.html
    assert page.unread == (UnreadPart("unknown_markup", 1, "{{ version }}"),) * is_computed
    assert not read_markdown(written).unread


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", ["categories/", "tags/", "tags/green-tea/"]),
        ('[taxonomies]\nmood = "moods"', ["moods/", "moods/calm/"]),
        ('disableKinds = ["taxonomy"]', ["tags/green-tea/"]),
        ('disableKinds = ["taxonomy", "term"]', []),
    ],
)
def test_hugos_lists_of_terms_are_named(tmp_path: Path, settings: str, expected: list[str]) -> None:
    assert lists_of(tmp_path, {"hugo.toml": settings, "content/tea.md": TAGGED}) == expected


def test_a_list_is_in_its_pages_language_and_has_no_file(tmp_path: Path) -> None:
    settings = '[taxonomies]\ntag = "tags"\n[languages.en]\nweight = 1\n[languages.de]\nweight = 2'
    tree = {"hugo.toml": settings, "content/tea.de.md": TAGGED, "content/tags/_index.md": "Tags."}
    assert lists_of(tmp_path, tree) == ["de/tags/", "de/tags/green-tea/"]


def test_the_tags_of_a_draft_are_not_named(tmp_path: Path) -> None:
    draft = TAGGED.replace("title: Tea", "draft: true")
    assert not lists_of(tmp_path, {"hugo.toml": "", "content/a.md": "A.", "content/b.md": draft})


@pytest.mark.parametrize(
    ("written", "gaps"),
    [
        ("It costs {{ price }} a month.", 1),
        ("<div>{{ price }}</div>", 1),
        ("Write `{{ price }}`, or <span v-pre>{{ price }}</span>, for {{ price }}.", 1),
        ("::: v-pre\n{{ price }}\n:::", 0),
        ("---\nprice: 9\n---\nIt costs {{ $frontmatter.price }}.", 0),
    ],
)
def test_what_vue_computes_in_text_is_a_gap(written, gaps):
    assert sum(part.count for part in read_markdown(written, runs_vue=True).unread) == gaps
