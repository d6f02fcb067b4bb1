"""Is everything there?"""

import re

import pytest

from tests.help_centre import help_centre
from tests.pipeline.test_documents import write
from tests.support import FIXTURES, Reply, page
from web_to_skill.model.coverage import Problem
from web_to_skill.pipeline.report import write_report
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.report.history import History


def finding(report, reason):
    return report.locator(f'.finding[data-reason="{reason}"]').inner_text()


def test_the_verdict_and_every_count_are_the_terminal_s(report, troubled):
    printed = troubled.printed
    assert f"Verdict   {report.inner_text('#verdict')}\n" in printed
    tallies = re.findall(r"\d+ (?:found|saved|left out|missing)", printed)[:4]
    shown = report.locator("#counts li:not(.quiet)").all_inner_texts()
    assert [text.partition(" (")[0] for text in shown] == tallies
    for each in report.locator('.finding:not([data-reason="thin"])').all():
        statement = each.locator("h4").inner_text()
        assert statement in printed
        if each.get_attribute("data-reason") != "picture":  # That counts pictures, not pages.
            assert statement.endswith(f": {each.locator('.row').count()}.")
    for name, count in re.findall(r"(Added|Changed|Removed) +(\d+)", printed):
        assert f"{count} {name.lower()}" in report.inner_text("#change-counts")


@pytest.mark.parametrize(
    ("reason", "told"),
    [
        ("translation", ["/de/", "--entry", "came from Acme Help"]),
        ("pdf", ["Price list", "elsewhere.example/prices.pdf", "--page"]),
        ("document", ["Contract", "elsewhere.example/合同.docx", "--page"]),
        ("unread_type", ["Launch slides", "deck.ppt", "Order form", "form.odt", "as .docx"]),
        ("scanned", ["Signed terms", "scan.pdf", "scans"]),
        ("locked", ["locked.pdf", "without its password"]),
        ("not_found", ["/en/vanished", "404", "/sitemap.xml"]),
        ("excluded", ["/en/blog/news", "Matches /en/blog/*", "after all, run"]),
        ("not_public", ["/en/staff", "HTTP 403", "Make the page public"]),
        ("server_error", ["Busy", "Unconfirmed", "HTTP 503"]),
    ],
)
def test_what_the_skill_lacks_is_named_with_its_cause_and_remedy(report, reason, told):
    text = finding(report, reason)
    assert [words for words in told if words not in text] == []


def test_three_kinds_of_thin_page_are_told_apart(report):
    kinds = {
        "picture": ("Tour", "partly read", "--read-images"),
        "incomplete": ("Plans", "partly loaded", "Wait until"),
        "thin": ("Webhooks", "short", "--render always"),
    }
    for reason, (title, tag, remedy) in kinds.items():
        titles = report.locator(f'.finding[data-reason="{reason}"] .title').all_inner_texts()
        assert titles == [title] and remedy in finding(report, reason)
        assert report.locator("#tree .row", has_text=title).locator(".tag").all_inner_texts() == [
            tag
        ]


def test_a_row_has_a_title_and_an_address_that_can_be_read(report, troubled):
    row = report.locator("#tree .row", has_text="退货")
    assert row.inner_text().split("\n") == ["如何办理 VIP 退货", troubled.url("/en/退款/申请")]
    assert "%E" not in " ".join(report.locator(".row").all_inner_texts())


def test_a_linked_address_loses_its_token(troubled):
    assert "s3cr3t" not in troubled.file.read_text("utf-8")


def test_no_step_repeats_a_token_that_an_old_zip_has_kept(tmp_path):
    skill, address = SkillZip(FIXTURES[1]), "https://elsewhere.example/prices.pdf"
    skill.problems.append(Problem(f"{address}?token=s3cr3t-0123456789", "skipped", "pdf"))
    write_report(skill, file := tmp_path / "old.html", History())
    text = file.read_text("utf-8")
    assert f"[&#34;{address}&#34;]" in text and "s3cr3t" not in text


def test_each_finding_s_command_is_the_terminal_s_and_can_be_copied(troubled, show):
    report = show(troubled.file, permissions=["clipboard-read", "clipboard-write"])
    for each in report.locator(".finding:has(.remedy)").all():
        command = each.locator(".command code").inner_text()
        assert command.startswith("web-to-skill ")
        if each.get_attribute("data-reason") != "thin":  # Only the report has that finding.
            assert f" {command}\n" in troubled.printed
    assert "web-to-skill update acme.zip" in finding(report, "server_error")
    staff = report.locator('.finding[data-reason="not_public"]')
    staff.get_by_role("button", name="Copy").click()
    staff.get_by_text("Copied").wait_for()
    command = report.evaluate("navigator.clipboard.readText()")
    assert command.endswith(f"--accept {troubled.url('/en/staff')}")
    assert "--exclude '/en/blog/*'" in command


def test_without_scripts_the_missing_and_changed_pages_are_named(troubled, show):
    report = show(troubled.file, java_script_enabled=False)
    assert troubled.url("/en/staff") in finding(report, "not_public")
    assert "Save it as .docx" in finding(report, "unread_type")
    assert "Shipping and delivery" in report.inner_text(".changed-pages")
    assert "Old" in report.inner_text(".removed-pages")
    assert "How do I pay by cheque?" in report.inner_text("#check")
    assert not report.locator("button:visible, input:visible").count()


def test_a_source_that_is_down_and_files_that_are_kept_back(site, tool, show, tmp_path):
    site.routes = help_centre(1, 2)
    sources = f"- {{url: '{site.url('/docs/')}', label: docs}}\n- {{path: kb/, label: kb}}"
    notes = {"kb/a.md": "# Anvils", "kb/drafts/layoffs.md": "# Layoffs"}
    write(tmp_path, notes | {"r.yaml": f"name: acme\nsources:\n{sources}"})
    tool("build", "--recipe", "r.yaml")
    site.routes = {"*": Reply(status=503)}
    printed = tool("update", "acme.zip", code=1).stdout
    report = show(tmp_path / "acme.report.html")
    assert "docs: 4 saved, 4 unconfirmed" in printed and report.inner_text("#verdict") in printed
    docs = report.locator("#tree > details > summary").first.text_content()
    assert "4 saved, 4 unconfirmed" in docs and "could not be read" in docs
    assert "are not named: 1" in finding(report, "draft") and "layoffs" not in report.content()


def test_a_sound_site_raises_no_alarm_and_its_headline_hides_no_language(
    site, tool, show, tmp_path
):
    site.routes = help_centre(1, 2)
    build = ("build", site.url("/docs/"), "--name", "acme")
    tool(*build)
    report = show(tmp_path / "acme.report.html")
    assert report.inner_text("#verdict") == "Complete: all 4 pages to be read are in the skill."
    assert report.locator(".warn, .bad, .finding").count() == 0
    site.routes["/docs/"] = site.routes["/docs/"].replace(
        "<ul>", '<ul><a href="/zh/docs/">中文</a>'
    )
    site.routes["/zh/docs/"] = page("帮助")
    printed = tool(*build).stdout
    report.reload()
    headline = report.inner_text("#verdict.good")
    assert headline.endswith("Left out: other languages or versions.") and headline in printed
