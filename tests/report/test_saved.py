"""What did it save?"""

import random
import re

from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.help_centre import help_centre, prose
from tests.pipeline.test_documents import MANUAL, write
from tests.report.troubled_site import MARKUP
from tests.support import page
from tests.wikis import behind
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.skill.report.addresses import readable
from web_to_skill.skill.report.texts import fair_share

PHONE = {"width": 360, "height": 640}
LINE_COUNTS = """cells => cells.map((cell) => {
  const range = new Range();
  range.selectNodeContents(cell);
  return new Set([...range.getClientRects()].map((line) => Math.round(line.bottom))).size;
})"""
DRAWN = """texts => texts.map((text) => {
  const drawn = make("div", "", ...readBlocks(text.split("\\n")).map((block) => block.element));
  const tags = [...drawn.querySelectorAll("*")].map((element) => element.localName);
  const links = [...drawn.querySelectorAll("a")].map((link) => link.protocol);
  return { text: drawn.textContent, tags, links };
})"""
HARMLESS = {"h3", "h4", "h5", "h6", "p", "br", "hr", "pre", "code", "blockquote", "ul", "ol", "li"}
HARMLESS |= {"div", "table", "tr", "th", "td", "a", "span", "em", "strong", "s"}


def opened_text(report, link):
    """Open a page, and return its source."""
    link.click()
    report.click("#reader-source")
    report.wait_for_selector("#reader-text > pre")
    return "".join(report.locator("#reader-text > pre").all_text_contents())


def test_a_page_opens_formatted_and_its_table_can_be_read_on_a_phone(troubled, show):
    report = show(troubled.file, viewport=PHONE)
    report.locator("#tree a.title", has_text="Shipping").click()
    text = report.locator("#reader-text")
    text.locator("table").wait_for()
    assert text.locator("h3, h4").all_text_contents() == [
        "Shipping and delivery",
        "Rates",
        "Claims",
    ]
    prices = ["$1.20", "$9.50", "$1,200.50", "$12,000.00", "$19,999.99"]
    assert text.locator("td").all_text_contents() == ["Home | near", *prices]
    assert text.locator("td:not(:first-child)").evaluate_all(LINE_COUNTS) == [1] * 5
    assert text.evaluate("text => text.scrollWidth") <= PHONE["width"], "only the table scrolls"
    assert text.locator("ol > li").evaluate_all("items => items.map(item => item.value)") == [3, 4]
    assert text.locator("ol ul code").text_content() == "kg"
    assert text.locator("a").evaluate_all("links => links.map(link => link.href)") == [
        troubled.url("/en/billing"),
        "https://elsewhere.example/map.png",
    ]
    assert "Picture: Map of zones 2 * 3 * 4 [a](javascript:b)" in text.text_content()
    report.click("#reader-source")
    assert "| $1.20 | $9.50 |" in text.locator("> pre").text_content()


def test_any_markdown_becomes_only_harmless_elements_and_keeps_its_words(report):
    pieces = ["# ", "- ", "1. ", "> ", "| ", "| --- |\n", "\n", "\n\n", "  ", "*", "**", "`", "\\"]
    pieces += ["![", "[", "](javascript:x)", "](https://a.example/)", "<img src=x>", "<br>", "~~"]
    chance = random.Random(1)
    for _ in range(20):
        texts = ["".join(chance.choices([*pieces, *"甲乙丙"], k=40)) for _ in range(50)]
        # A code block's opening line names its language, which is not shown.
        texts = [text for text in texts if "```" not in text and "~~~" not in text]
        for text, drawn in zip(texts, report.evaluate(DRAWN, texts), strict=True):
            assert set(drawn["tags"]) <= HARMLESS and set(drawn["links"]) <= {"https:"}, text
            assert re.findall("[甲乙丙]", drawn["text"]) == re.findall("[甲乙丙]", text), text


def test_a_result_opens_a_long_page_at_its_section(tool, show, tmp_path):
    sections = (f"## Rule {number}\n\nIt allows cargo{number}." for number in range(400))
    questions = "question\ncargo9\ncargo130"
    write(tmp_path, {"kb/a.md": "\n\n".join(["# Rules", *sections]), "q.csv": questions})
    tool("build", "kb", "--name", "kb")
    tool("check", "kb.zip", "q.csv")
    report = show(tmp_path / "kb.report.html")
    for number in (9, 130):
        report.locator(".question", has_text=f"cargo{number}").locator("a.title").first.click()
        heading = report.locator("#reader-text").get_by_text(f"Rule {number}", exact=True)
        heading.wait_for()
        report.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        expect(heading).to_be_in_viewport()
        report.go_back()


def test_a_long_title_leaves_the_link_to_the_original_in_sight(troubled, show):
    report = show(troubled.file, viewport=PHONE)
    report.locator("#tree a.title", has_text="Xxxx").click()
    report.locator("#reader-text h3").wait_for()
    link, top = (report.locator(part).bounding_box() for part in (".original", "#reader .top"))
    assert link["y"] + link["height"] <= top["height"] < PHONE["height"] / 2


def test_every_page_opens_as_the_agent_reads_it_beside_its_original(report, troubled):
    index, seen = SkillZip(troubled.zip).index, []
    for link in report.locator("#tree .row > div > a.title:not(.referrer a)").all():
        text = opened_text(report, link)
        seen.append(report.get_attribute("#reader a.address", "href"))
        assert text == index.page(seen[-1]).markdown
        report.click("#reader-close")
        report.wait_for_function("() => !location.hash")
    assert sorted(seen) == sorted(index.urls())


def test_a_site_s_markup_stays_text_in_every_part(report):
    for part in ("#tree", "#changes", "#check"):
        assert MARKUP in report.inner_text(part)
    assert MARKUP in opened_text(report, report.locator("#tree a", has_text="onerror"))
    assert report.inner_text("#reader-title") == MARKUP
    report.click("#reader-source")
    assert report.text_content("#reader-text h3") == MARKUP
    assert report.locator("img").count() == 0 and report.evaluate("window.hit") is None


def test_the_last_check_shows_each_question_and_what_came_back(report):
    assert "questions.csv: 1 of 3 passed. 1 not judged." in report.inner_text("#check")
    failed, _, passed, unjudged = report.locator(".question").all()
    assert (
        "How do I pay by cheque?" in failed.inner_text()
        and "no page cheques" in failed.inner_text()
    )
    assert "not judged" in unjudged.inner_text()
    assert "Shipping and delivery › Claims" in passed.locator("li").first.inner_text()
    assert passed.locator("a.address").first.get_attribute("href").endswith("/en/shipping#claims")
    passed.locator("a.title").first.click()
    assert report.locator("#reader-text .part").last.text_content().startswith("Claims")


def test_a_failed_question_shows_no_signs_of_markdown(tool, show, tmp_path):
    link = f"[the terms](https://a.example/{'long' * 80})"
    text = f"# Plans\n\n- The trial lasts **14 days**: see {link}.\n\n"
    text += "| Plan | Price |\n|---|---|\n| Team | `$29` |\n"
    questions = "question,not_contains\nHow long is the trial?,14 days\nTeam price?,$29"
    write(tmp_path, {"kb/a.md": text, "q.csv": questions})
    tool("build", "kb", "--name", "kb")
    tool("check", "kb.zip", "q.csv", code=1)
    report = show(tmp_path / "kb.report.html")
    for _ in ("English", "Chinese"):
        shown = report.inner_text("#check")
        assert " The trial lasts 14 days: see the terms." in shown and " Team · $29" in shown
        assert not re.search(r"[`*|\[]|- The", shown)
        assert "not_contains" in report.locator("#check .remedy code").all_inner_texts()
        report.click("#language")


def test_failed_questions_are_told_at_the_top_and_lead_to_their_finding(troubled, show):
    report = show(troubled.file, viewport=PHONE)
    expect(report.locator("#failed")).to_have_text("2 of 3 questions failed in the last check.")
    expect(report.locator("#failed")).to_be_in_viewport()
    question = report.locator(".question", has_text="What do employees get?")
    assert not re.search(r"[{}]|page_missing|not_public", question.inner_text())
    question.get_by_role("link", name="are not public").click()
    expect(report.locator('.finding[data-reason="not_public"]')).to_be_in_viewport()


def test_sources_are_grouped_and_a_private_one_is_announced(site, new_site, tool, show, tmp_path):
    token = "s3cr3t-0123456789"
    site.routes = help_centre(1, 2)
    wiki = new_site(behind("Authorization", token, {"/w/": page("Payroll", f"{prose(1)}{token}")}))
    public = (
        f"- {{url: '{site.url('/docs/')}', label: docs}}\n- {{path: manuals/, label: manuals}}\n"
    )
    private = (
        f"- {{url: '{wiki.url('/w/')}', label: wiki, headers: {{Authorization: 'Bearer {token}'}}}}"
    )
    recipe = f"name: kb\nquestions: q.txt\nsources:\n{public}"
    write(tmp_path, {"manuals/指南.pdf": MANUAL, "q.txt": "Lantern", "r.yaml": recipe + private})
    verdict = tool("build", "--recipe", "r.yaml", "--json")["verdict"]
    report = show(file := tmp_path / "kb.report.html")
    assert "log-in" in report.inner_text("header > :first-child") and "wiki" in report.inner_text(
        "#private"
    )
    groups = report.locator("#tree > details > summary").all_text_contents()
    assert groups == [f"{source['label']}{source['saved']} saved" for source in verdict["sources"]]
    manual = report.locator("#tree .row", has_text="指南.pdf")
    assert manual.locator("span.address").count() == 1 and manual.locator("a").count() == 1
    assert "the recipe" in report.inner_text("#check") and "指南.pdf" in report.inner_text("#check")
    text = opened_text(report, report.locator("#tree a", has_text="Payroll"))
    assert token not in text + file.read_text("utf-8") + (tmp_path / "kb.report.json").read_text(
        "utf-8"
    )

    write(tmp_path, {"r.yaml": recipe})
    tool("update", "kb.zip", "--force")
    report = show(file)
    assert "Payroll" in report.inner_text(".removed-pages") and "log-in" in report.inner_text(
        "#private"
    )


@given(st.lists(st.integers(0, 1000), min_size=1), st.integers(0, 5000))
def test_the_room_for_text_is_used_and_not_passed(sizes, total):
    share = fair_share(sorted(sizes), total)
    assert sum(min(size, share) for size in sizes) <= total
    assert share >= max(sizes) or sum(min(size, share + 1) for size in sizes) > total


@given(st.binary(), st.text("abc-09", max_size=12))
def test_a_readable_address_hides_no_character(path, label):
    assert readable(
        f"https://xn--{label}.example/" + "".join(f"%{b:02X}" for b in path)
    ).isprintable()
