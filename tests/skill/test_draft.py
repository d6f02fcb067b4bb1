"""The vocabulary that a skill gives its agent: the description, the map and the example."""

import random
import shlex
from types import SimpleNamespace

import pytest

from web_to_skill.model.coverage import Finding
from web_to_skill.model.recipe import Recipe, Source
from web_to_skill.skill.describing.draft import draft, is_chinese
from web_to_skill.skill.describing.example import example_query
from web_to_skill.skill.describing.guide import FULL_TEXT, coverage_note, guide_files
from web_to_skill.skill.describing.metadata import validated
from web_to_skill.skill.describing.outline import outline
from web_to_skill.skill.describing.sections import main_headings, site_tree


def row(url, title, description="", place=(), keywords=()):
    return {
        "url": url,
        "title": title,
        "description": description,
        "place": list(place),
        "keywords": list(keywords),
        "site_name": "",
    }


def guide(rows, **fields):
    metadata = validated(draft(rows) | fields, [each["url"] for each in rows])
    return guide_files(metadata, Recipe(sources=[]), rows, [])["SKILL.md"]


def test_one_part_under_two_spellings_is_listed_once():
    places = [
        "Part VII. Internals",
        "VII. Internals",
        "Part VI. Internals",
        "3. C — The API",
        "3. C",
    ]
    rows = [row(f"https://a.example/{n}", f"P{n}", place=[p]) for n, p in enumerate(places)]
    assert [len(part.pages) for part in site_tree(rows).parts.values()] == [2, 1, 2]
    assert "- Internals (2 pages): P0; P1\n" in guide(rows)


def test_the_description_says_what_the_product_is_and_names_real_topics():
    rows = [
        row("http://127.0.0.1:8005/", "Acme 2.1 Documentation", "Table of Contents"),
        row("http://127.0.0.1:8005/tags/setup/", 'One doc tagged with "setup"'),
        row("http://127.0.0.1:8005/tags/", "Tags"),
        row("http://127.0.0.1:8005/what", "Overview", "Hello. Acme is a billing service. Try it."),
        row("http://127.0.0.1:8006/refunds", "Chapter 2. Refunds"),
    ]
    assert draft(rows)["description"] == (
        "Acme 2.1 Documentation. Acme is a billing service. "
        "Use it first for any question or task about Acme, such as Refunds."
    )


@pytest.mark.parametrize(
    ("front", "is_used"), [("https://a.example/", True), ("https://a.example/refunds", False)]
)
def test_only_a_front_page_gives_a_tagline(front, is_used):
    tagline = "Shipping labels for small shops, in one place."
    rows = [row(front, "Acme", tagline), row("https://a.example/b", "B")]
    assert (tagline in draft(rows)["description"]) is is_used


def test_the_example_is_a_command_made_of_the_sites_words():
    sentence = "Webhooks send an event to your endpoint when a shipment changes."
    rows = [
        row(
            "https://a.example/a", "Rules", f"Rules it's `id` $HOME {sentence}", keywords=["a", "b"]
        ),
        row("https://a.example/b", "Webhooks", f"{sentence} More.", keywords=["event", "retry"]),
    ]
    query = f"Where do I start with Webhooks? | event retry | {sentence}"
    commands = [shlex.split(line) for line in guide(rows).splitlines() if "python3 s" in line[:13]]
    assert ["python3", "scripts/search_index.py", "--brief", "--query", query] in commands
    assert example_query(rows[:1]) == ""


def test_a_large_glossary_is_taken_and_skill_md_stays_short():
    aliases = [{"canonical": f"term{n}", "aliases": [f"nick{n}"]} for n in range(2000)]
    text = guide([row("https://a.example/", "A")], aliases=aliases)
    assert "term19 = nick19; and 1980 more.\n\n## Map" in text and len(text) < 6000


def test_local_files_are_mapped_by_their_folders():
    paths = ["manuals/pump.pdf", "manuals/fan.pdf", "policies/leave.docx", "notes.md"]
    rows = [row(path, path.rpartition("/")[2].title()) for path in paths]
    drafted, text = draft(rows), guide(rows)
    assert drafted["source_summary"] == "4 pages from local files."
    assert drafted["topic_groups"][0]["page_urls"] == ["manuals/pump.pdf"]
    assert "- manuals (2 pages): Pump.Pdf; Fan.Pdf\n" in text
    assert "fetch_rendered_html" not in text
    assert outline(rows)["sites"] == {"files": 4}
    assert draft([row("手册.pdf", "手册")])["name"] == "site-docs"
    assert "fetch_rendered_html" in guide([*rows, row("https://a.example/a", "A")])


SUBJECTS = ["Backups", "Billing", "Quotas", "Regions", "Roles", "Webhooks"]


def flat_folder(first_title="Copyright 2019 The Authors", sentence="This page is about {}."):
    rows = [row(f"{each}.md", each, sentence.format(each.lower())) for each in SUBJECTS]
    return [row("A.md", first_title, "All rights are kept."), *rows]


def from_folder(folder, **fields):
    folder.mkdir(parents=True, exist_ok=True)
    return Recipe(sources=[Source(paths=[folder])], **fields)


@pytest.mark.parametrize(
    ("sentence", "name", "title"),
    [
        ("In Zeppelin Cloud, you set {} here.", "", "Zeppelin Cloud documentation"),
        ("In Zeppelin Cloud, you set {} here.", "team-kb", "Zeppelin Cloud documentation"),
        ("Run zepCTL to set {}.", "zepctl-docs", "zepCTL documentation"),
        ("This page is about {}.", "zeppelin-docs", "Zeppelin documentation"),
        ("Open Settings to set {}.", "zeppelin-docs", "Zeppelin documentation"),
        ("This page is about {}.", "", "Reference documents"),
        ("本文介绍如何在飞舟中设置 {}。", "", "飞舟文档"),
        ("本文介绍如何在云雀协作平台中设置 {}。", "", "云雀文档"),
        ("本文介绍如何使用命令设置 {}。", "", "参考资料"),
    ],
)
@pytest.mark.parametrize("first_title", ["Index", "History node (SPSS Modeler)"])
def test_the_product_is_never_named_after_the_first_file(first_title, sentence, name, title):
    drafted = draft(flat_folder(first_title, sentence), name)
    assert drafted["title"] == title and drafted["description"].startswith(title)
    assert "Billing" in drafted["description"] and len(drafted["description"]) <= 200


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("mkdocs.yml", "x: !!python/name:a.b\nsite_name: Zep\nsite_description: >\n Fast mail\n"),
        ("mkdocs.yml", "\ufeffsite_name: 'Zep'\r\nsite_description: Fast mail\r\n"),
        ("docs/docs.json", '{"theme":{"name":"x"},"name":"Zep","description":"Fast mail"}'),
        ("package.json", '{"name": "@zep/docs", "description": "Fast mail"}'),
        ("book.toml", '[book]\ntitle = "Zep"\ndescription = "Fast mail"'),
        ("docs/.vitepress/config.mts", "export default { title: 'Zep', description: `Fast mail` }"),
        ("docusaurus.config.js", "    title: 'Menu',\n  title: 'Zep',\n  tagline: 'Fast mail',"),
    ],
)
def test_a_settings_file_names_the_product(tmp_path, file, text):
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_bytes(text.encode())
    drafted = draft(flat_folder(), "", from_folder(tmp_path / "docs"))
    assert drafted["name"] == "zep-docs"
    assert drafted["description"].startswith("Zep documentation. Fast mail. Use it first for")


def test_settings_that_are_damaged_or_another_projects_are_passed_over(tmp_path):
    recipe = from_folder(tmp_path / "home/repository/docs")
    (tmp_path / "package.json").write_text('{"name": "far-away"}')
    (tmp_path / "private.yml").write_text("site_name: Linked")
    (tmp_path / "home/repository/mkdocs.yml").symlink_to(tmp_path / "private.yml")
    (tmp_path / "home/repository/docs.json").write_text("[" * 100_000)
    (tmp_path / "home/repository/book.toml").write_bytes(b"title = '\xff'")
    assert draft(flat_folder(), "", recipe)["title"] == "Reference documents"


def test_the_owners_words_come_first():
    rows = [each | {"source": "notes" if n else "web"} for n, each in enumerate(flat_folder())]
    sources = [Source(label="web"), Source(label="notes", description="what support knows")]
    recipe = Recipe(sources=sources, title="Acme help")
    drafted = draft(rows, "", recipe)
    assert (drafted["name"], drafted["title"]) == ("acme-docs", "Acme help")
    assert "about Acme, such as what support knows, " in drafted["description"]
    text = guide_files(validated(drafted, None), recipe, rows, [])["SKILL.md"]
    assert "- `notes`: what support knows\n" in text
    assert draft(rows, "", Recipe(sources=[], description="Mine."))["description"] == "Mine."


def test_sources_about_different_products_are_all_named():
    rows = [
        row(f"https://{label}.example/{n}", f"P{n}") | {"source": label, "site_name": site}
        for label, site in {"a": "Acme", "b": "Zep Docs", "c": "Acme v1"}.items()
        for n in range(10)
    ]
    recipe = Recipe(sources=[Source(label=label) for label in "abc"])
    assert draft(rows, "", recipe)["title"] == "Acme / Zep documentation"


def test_one_document_is_described_by_its_chapters():
    titles = [(1, "Pump manual"), (2, "1 Mounting"), (3, "Bolts"), (2, "Chapter 2 Priming")]
    headings = main_headings([(0, level, title, "") for level, title in titles])
    rows = [row("pump.pdf", "Pump manual") | {"headings": headings}]
    assert draft(rows)["description"].endswith("such as Mounting, Priming.")
    assert "- Mounting; Priming\n" in guide(rows)


def test_a_large_flat_source_is_mapped_by_its_subjects():
    rows = [
        row(f"{n}.md", f"Acme {SUBJECTS[n % 6]}: case{n}") | {"source": "kb"} for n in range(561)
    ]
    text = guide([row("a.md", "Alone") | {"source": "other"}, *rows])
    assert all(f"  - {subject} (9" in text for subject in SUBJECTS)


def random_corpus(chance):
    words = [
        "Acme",
        "Index",
        "a*b",
        "[x]",
        "设置",
        "飞舟",
        "Mail",
        "docs",
        "W" * 90,
        "1.",
        "(",
        "|",
    ]

    def phrase(most):
        return " ".join(chance.choices(words, k=chance.randint(0, most)))

    site, labels = chance.choice(["", "https://a.example/"]), range(chance.choice([1, 2, 30]))
    rows = [
        row(f"{site}{n % 3}/{n or 'index'}.md", phrase(5), phrase(9), [phrase(2)] * (n % 3), words)
        | {"headings": [phrase(3), phrase(3)], "source": f"s{n % len(labels)}"}
        for n in range(chance.choice([1, 2, 40, 200]))
    ]
    return rows, Recipe(sources=[Source(label=f"s{n}", description=phrase(6)) for n in labels])


@pytest.mark.parametrize("seed", range(25))
def test_any_corpus_gives_a_valid_short_draft_that_an_update_repeats(seed):
    rows, recipe = random_corpus(random.Random(seed))
    drafted = draft(rows, "", recipe)
    assert draft(rows, drafted["name"], recipe) == drafted
    assert len(drafted["description"]) <= 200
    text = guide_files(validated(drafted, None), recipe, rows, ["Gap " * 30] * seed)["SKILL.md"]
    assert len(text) < 6000 and len(text.splitlines()) < 150


def test_what_does_not_fit_is_kept_in_another_file():
    rows, long = flat_folder(), "[]" * 595 + " the end"
    group = {"name": "*" * 200, "summary": long, "query_terms": ["_" * 200] * 10}
    fields = {"topic_groups": [group] * 12, "coverage_notes": [long] * 10, "description": '"' * 500}
    recipe = Recipe(sources=[], instructions="Be kind. " * 400)
    found = guide_files(validated(draft(rows) | fields, None), recipe, rows, [long] * 20)
    own, _, rest = found["SKILL.md"].partition("Be kind. " * 399)
    assert len(own + rest) < 6200 and FULL_TEXT in rest
    assert found[FULL_TEXT].count("the end") == 42


def test_the_agent_is_told_what_is_missing_and_not_what_the_owner_should_do():
    gap = Finding("robots", "Pages that robots.txt forbids", 2, "Pass --ignore-robots.")
    verdict = SimpleNamespace(headline="Incomplete.", gaps=[gap], left_out=[gap])
    facts = {"oldest": "2024-01-02", "newest": "2024-01-02", "ignore_robots": False}
    note = " ".join(coverage_note(facts, verdict))
    assert gap.statement in note and "--ignore-robots" not in note


def test_the_map_leaves_out_what_only_repeats():
    rows = [
        row(f"{name}/page.md", f"{name} guide") | {"headings": ["Usage", f"{name} limits"]}
        for name in SUBJECTS
    ]
    assert "\n- Backups guide: Backups limits\n- Billing guide: Billing limits\n" in guide(rows)


def test_topics_are_subjects_and_not_kinds_of_document():
    pages = {
        "": ("Acme", "The manual."),
        "ref/": ("API Reference", "All that Acme has."),
        "ref/models/": ("Models", "How Acme stores data."),
        "ref/forms/": ("Forms", "How Acme reads input."),
        "hooks/": ("Webhooks", "How Acme calls you."),
        **{f"intro/{n}": (f"Your first application, part {n}", "") for n in range(7)},
        "misc/contributing/": ("Contributing", "Acme is a community of volunteers."),
    }
    places = {"ref": ["API Reference"], "intro": ["Using Acme"]}
    rows = [
        row(f"https://a.example/{path}", *page, place=places.get(path.split("/")[0], []))
        for path, page in pages.items()
    ]
    assert draft(rows)["description"] == (
        "Acme documentation. Use it first for any question or task about Acme, "
        "such as Webhooks, Models, Forms, Your first application, part 0."
    )


def test_a_name_in_lower_case_stands_out_in_chinese():
    assert draft(flat_folder("首页", "了解 frp 的{}功能。"))["title"] == "frp 文档"


def test_a_slogan_at_the_end_of_every_title_is_not_the_product():
    pages = {"": "Acme Documentation", "a": "Invoices", "b": "Refunds", "c": "Taxes"}
    rows = [
        row(f"https://a.example/{path}", title, f"Here Acme handles {title.lower()}")
        | {"site_name": "Billing Service 1.2 documentation"}
        for path, title in pages.items()
    ]
    assert "any question or task about Acme, such as Invoices" in draft(rows)["description"]


@pytest.mark.parametrize("site_name", ["Acme Documentation (2.2.x)", "Acme 3.7.0-2 documentation"])
def test_a_version_is_no_part_of_the_product_s_name(site_name):
    rows = [row(f"https://a.example/{n}", f"Topic {n}") | {"site_name": site_name} for n in "ab"]
    assert draft(rows)["name"] == "acme-docs"


def test_an_aside_is_not_taken_for_what_the_product_is():
    rows = [
        row("https://a.example/", "Acme documentation", "Everything you need to know about Acme."),
        row("https://a.example/install", "Installing"),
        row("https://a.example/join", "Joining", "Acme is a community that lives on volunteers."),
    ]
    assert draft(rows)["description"].startswith("Acme documentation. Use it first for any")


def test_a_folder_is_a_topic_only_if_its_pages_use_its_name():
    titles = {"billing": ["Billing dates", "Invoices"], "src": ["Hooks", "Routes"]}
    titles |= {"Release notes": ["Spring", "Summer", "Autumn"]}
    rows = [row(f"{folder}/{each}.md", each) for folder in titles for each in titles[folder]]
    assert draft(rows, "acme")["description"].endswith("such as billing, Hooks, Routes.")


def test_files_that_all_have_the_product_s_name_on_top_go_by_their_own_names():
    rows = [row(f"{name}.md", "Acme") for name in ("Hooks", "Routes", "Type-Providers")]
    assert draft(rows, "acme")["description"].endswith("such as Hooks, Routes, Type Providers.")


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        (
            "在 VitePress 中使用 Markdown 扩展，例如 GitHub-flavored tables and custom containers",
            True,
        ),
        (
            "English 中文. A refund is paid to the card that you used, within ten working days.",
            False,
        ),
        ("返金は十営業日以内に行われます。", False),
    ],
)
def test_a_corpus_is_chinese_by_its_prose(opening, expected):
    assert is_chinese([row("a.md", "A", opening)]) is expected


def test_a_repository_s_name_may_name_the_product():
    rows = [row("install.md", "Installing"), row("refunds.md", "Refunds")]
    recipe = Recipe(sources=[Source(git="https://git.example.com/team/acme-docs.git")])
    assert draft(rows, "", recipe)["title"] == "Acme documentation"
