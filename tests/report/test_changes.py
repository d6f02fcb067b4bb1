"""What changed, and which ZIP that is told of."""

import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.help_centre import help_centre
from tests.pipeline.test_documents import write
from tests.report.troubled_site import LONG_LINE
from tests.support import page, redirect
from web_to_skill.runtime.search.index import IndexedPage
from web_to_skill.skill.comparing import matching
from web_to_skill.skill.comparing.difference import difference, marked


def version(lines, title="A"):
    return IndexedPage("a.md", title, (), "", "", "\n\n".join(lines), ())


def test_one_word_late_in_a_long_line_is_marked(report):
    hunk = report.locator(".changed", has_text="Shipping").locator(".hunk")
    assert hunk.locator("del").all_inner_texts() == ["ten"]
    assert hunk.locator("ins").all_inner_texts() == ["twelve"]
    assert hunk.locator("pre.removed").inner_text() == LONG_LINE and len(LONG_LINE) > 470
    assert hunk.locator(".where").inner_text() == "Claims"
    assert "Gift cards" in report.inner_text(".added-pages")
    assert report.inner_text(".removed-pages .title") == "Old"


def test_a_long_page_shows_all_of_its_changes_and_no_others(tool, show, tmp_path):
    lines = [f"Rule {n} allows {n % 7} parcels." for n in range(6000)]
    write(tmp_path, {"kb/rules.md": "\n\n".join(["# Rules", *lines])})
    tool("build", "kb", "--name", "kb")
    lines[5::40] = [line.replace("allows", "forbids") for line in lines[5::40]]
    write(tmp_path, {"kb/rules.md": "\n\n".join(["# Rules", "A new opening.", *lines])})
    tool("update", "kb.zip")
    report = show(tmp_path / "kb.report.html")
    report.click("#changes button")
    assert report.locator("ins").all_text_contents() == ["forbids"] * 150
    assert report.locator("pre.added").all_text_contents() == ["A new opening.", *lines[5::40]]
    assert report.locator("pre.removed").count() == 150


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("退款在三个工作日内退回。", "退款在五个工作日内退回。", (["三"], ["五"])),
        ("It costs $1,200.50 a year", "It costs $1,300.50 a year", (["1,200.50"], ["1,300.50"])),
        ("Send it by first class post today", "Send it by any good courier today", (["first class post"], ["any good courier"])),
        ("Bring a passport, and a pen.", "Nobody answers on Sundays, or at night.", ([], [])),
    ],
)  # fmt: skip
def test_whole_words_are_marked(old, new, changed):
    assert tuple(pieces[1::2] for pieces in marked(old, new)) == changed


@given(st.text("ab 退1.\n"), st.text("ab 退1.\n"))
def test_marks_lose_no_text_and_cover_all_that_differs(old, new):
    before, after = marked(old, new)
    assert ("".join(before), "".join(after)) == (old, new)
    assert len(before) == 1 or before[::2] == after[::2]


@given(*[st.lists(st.sampled_from(["a", "b", "c d", "| --- |"]), max_size=30)] * 2, st.booleans())
def test_the_hunks_account_for_every_line(old, new, is_huge):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matching, "_MOST_PAIRS", 1 if is_huge else 10_000)
        hunks = difference(version(old), version(new))
    removed = [line for hunk in hunks for line in "".join(hunk.old).splitlines()]
    added = [line for hunk in hunks for line in "".join(hunk.new).splitlines()]
    assert sorted(old + added) == sorted(new + removed) and bool(hunks) == (old != new)


@given(*[st.lists(st.sampled_from("abcd"), max_size=20)] * 2)
def test_as_much_as_possible_is_kept(old, new):
    lengths = [0] * (len(new) + 1)
    for item in old:
        above = lengths[:]
        for at, other in enumerate(new):
            lengths[at + 1] = above[at] + 1 if item == other else max(above[at + 1], lengths[at])
    kept = list(matching.common_places(old, new))
    assert len(kept) == lengths[-1] and all(old[was] == new[now] for was, now in kept)


def test_a_page_too_long_to_compare_at_once_shows_only_its_changes():
    old = [f"Rule {n}" for n in range(30_000)]
    added = [f"New rule {n}" for n in range(5_000)]
    hunks = difference(version(old), version([*added, *old[:20_000], *old[20_003:]]))
    changes = [("".join(hunk.old).splitlines(), "".join(hunk.new).splitlines()) for hunk in hunks]
    assert changes == [([], added), (old[20_000:20_003], [])]


def test_every_row_of_a_long_table_keeps_its_marks():
    old, new = ([f"| Zone {n} | {price} |" for n in range(12_345)] for price in ("9.50", "9.90"))
    hunks = difference(version(old), version(new))
    assert [word for hunk in hunks for word in hunk.new[1::2]] == ["9.90"] * 12_345


def test_a_new_title_is_a_change():
    (hunk,) = difference(version(["Text"], "Old plans"), version(["Text"], "New plans"))
    assert (hunk.section, hunk.new[1]) == ("Title", "New")


@pytest.fixture
def updated(site, tool, tmp_path):
    """The files of a skill that has been updated and checked. first.zip is its first build."""
    site.routes = help_centre(1, 2)
    tool("build", site.url("/docs/"), "--name", "acme")
    shutil.copy(tmp_path / "acme.zip", tmp_path / "first.zip")
    site.routes["/docs/"] = site.routes["/docs/"].replace("enough", "ample")
    tool("update", "acme.zip")
    write(tmp_path, {"q.csv": "question,contains\nWhich settings belong to Acme?,settings"})
    tool("check", "acme.zip", "q.csv")
    return {file: file.read_bytes() for file in tmp_path.glob("acme.*")}


def runs(report):
    return [row.split("\t", 1)[1] for row in report.locator("#runs tr").all_inner_texts()]


def test_report_gives_the_same_files_again(updated, tool, tmp_path):
    report = tmp_path / "acme.report.html"
    assert b"ample" in updated[report] and b"Which settings" in updated[report]
    report.unlink()
    tool("report", "acme.zip")
    assert {file: file.read_bytes() for file in tmp_path.glob("acme.*")} == updated


def test_after_an_idle_update_the_earlier_changes_are_not_shown_as_new(
    updated, tool, show, tmp_path
):
    for _ in range(2):
        tool("update", "acme.zip")
    assert (tmp_path / "acme.zip").read_bytes() == updated[tmp_path / "acme.zip"]
    report = show(tmp_path / "acme.report.html")
    assert "changed no page" in report.inner_text("#no-change") and not report.is_visible("ins")
    report.get_by_text("Earlier changes").click()
    assert report.inner_text("ins") == "ample"
    assert runs(report) == [
        "Update\tNo page changed",
        "Check\t1 of 1 passed (100%)",
        "Update\t1 changed",
    ]
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d", report.inner_text("#runs time"))


def test_a_new_alias_keeps_the_last_changes_and_the_last_check(updated, tool, show, tmp_path):
    file = tmp_path / "acme.metadata.json"
    aliases = [{"canonical": "settings", "aliases": ["options"]}]
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"aliases": aliases}))
    assert tool("update", "acme.zip", "--json")["zip_changed"]
    report = show(tmp_path / "acme.report.html")
    assert report.text_content("ins") == "ample" and "1 of 1 passed" in report.inner_text("#check")
    assert report.is_visible("#earlier-check") and len(runs(report)) == 3


def test_a_new_question_of_the_recipe_adds_its_pass_rate(tool, show, tmp_path):
    questions = "question,contains\nWhat does an anvil weigh?,nine kilos\n"
    recipe = "name: kb\nquestions: q.csv\nsources: [{path: kb}]"
    anvil = "# Anvils\n\nAn anvil weighs {} kilos."
    write(tmp_path, {"kb/a.md": anvil.format("nine"), "q.csv": questions, "r.yaml": recipe})
    tool("build", "--recipe", "r.yaml")
    write(tmp_path, {"kb/a.md": anvil.format("nine") + " It is black."})
    tool("update", "kb.zip")
    write(tmp_path, {"q.csv": f"{questions}What does an anvil cost?,ten euros\n"})
    tool("update", "kb.zip")
    report = show(tmp_path / "kb.report.html")
    assert "1 of 2 passed" in report.inner_text("#check") and "black" in report.text_content("ins")
    assert runs(report)[:2] == ["Check\t1 of 2 passed (50%)", "Update\tNo page changed"]


def test_a_page_that_a_redirect_moved_is_one_page_with_its_word_marked(site, tool, show, tmp_path):
    refunds = page("Refunds", "<p>A refund takes ten days.</p>")
    site.routes = {"/docs/": page("Acme", nav=["old"]), "/docs/old": refunds}
    tool("build", site.url("/docs/"), "--name", "acme")
    site.routes |= {"/docs/old": redirect("/docs/new", 301), "/docs/": page("Acme", nav=["new"])}
    site.routes["/docs/new"] = refunds.replace("ten days", "five days")
    changes = tool("update", "acme.zip", "--json")["changes"]
    counts = {name: found["count"] for name, found in changes.items()}
    assert counts == {"added": 0, "changed": 0, "moved": 1, "removed": 0}
    assert (changes["moved"]["edited"], changes["moved"]["from"]) == (1, [site.url("/docs/old")])
    preview = show(tmp_path / "acme.report.html", java_script_enabled=False).inner_text("#changes")
    assert "1 moved (1 with changed text)" in preview and site.url("/docs/old") in preview
    moved = show(tmp_path / "acme.report.html").locator(".moved-pages")
    assert f"Moved from {site.url('/docs/old')}" in moved.inner_text()
    moved.page.get_by_label("Title or address").fill(site.url("/docs/old"))
    moved.page.get_by_text("Found 1 of").wait_for()
    assert moved.locator("del, ins").all_inner_texts() == ["ten", "five"]


def test_the_terminal_and_the_filter_follow_a_renamed_file(tool, show, tmp_path):
    text = "# Prices\n\nThe team plan is for up to ten people, and it costs {} euros a month."
    write(tmp_path, {"kb/a.md": "# Anvils", "kb/plans/old.md": text.format(9)})
    tool("build", "kb", "--name", "kb")
    (tmp_path / "kb/plans/old.md").unlink()
    write(tmp_path, {"kb/plans/new.md": text.format(12)})
    printed = " ".join(tool("update", "kb.zip").stdout.split())
    assert "Moved 1 (1 with changed text) plans/new.md (was plans/old.md)" in printed
    report = show(tmp_path / "kb.report.html")
    assert "--render" not in report.inner_text("#coverage"), "no browser opens a Markdown file"
    for path in (str(tmp_path / "kb/plans/new.md"), '"C:\\My notes\\kb\\plans\\new.md"'):
        report.fill("[name=text]", path)
        assert report.locator("#tree .title").all_inner_texts() == ["Prices"]


def test_another_zip_s_history_is_never_shown(updated, site, tool, show, tmp_path):
    file = tmp_path / "acme.report.html"
    site.routes["/docs/"] = site.routes["/docs/"].replace("ample", "plenty of")
    tool("update", "acme.zip")
    report = show(file)
    assert report.inner_text("del") == "ample" and report.is_visible("#earlier-check")
    tool("report", "acme.zip", "--since", "first.zip")
    assert show(file).inner_text("del") == "enough"
    shutil.copy(tmp_path / "first.zip", tmp_path / "acme.zip")
    tool("report", "acme.zip")
    assert "No change is recorded" in show(file).inner_text("#changes")


def test_the_owner_s_own_file_is_not_taken_for_a_history(updated, tool, tmp_path):
    write(tmp_path, {"acme.report.json": '{"mine": 1}'})
    assert "does not show this check" in tool("check", "acme.zip", "q.csv").stderr
    assert "not overwritten" in tool("update", "acme.zip", code=1).stderr
    assert (tmp_path / "acme.report.json").read_text() == '{"mine": 1}'
