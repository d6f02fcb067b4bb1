import io
import json

import pytest
from mcp import MCPError

from tests.support import FIXTURES, run
from web_to_skill.index.writer import write_index
from web_to_skill.mcp.docs import DocsTools
from web_to_skill.runtime.search.index import IndexedPage
from web_to_skill.skill.archive import skill_zip
from web_to_skill.skill.archive.skill_zip import SkillZip

REFUNDS = "# Refunds\n\nA refund takes five days.\n\n" + "More about the money.\n\n" * 60
LIMITS = "# Limits\n\nThe upload quota is 2 GB.\n"


def skill(folder, name, markdown, days=(), **recipe):
    title = markdown.split()[1]
    marks = ((0, 1, title, title.lower()),)
    page = IndexedPage(f"https://{name}.example/p", title, (), "a.html", "", markdown, marks)
    index = io.BytesIO()
    write_index([page], [], index, days=days)
    row = {"url": page.url, "title": title, "description": "", "keywords": markdown.split()[3:5]}
    manifest = {"format": skill_zip.FORMAT, "metadata": {"description": f"All about {name}."}}
    with (folder / f"{name}.zip").open("wb") as file:
        writer = skill_zip.Writer(file, name)
        writer.add(skill_zip.ROWS, json.dumps(row))
        writer.add(skill_zip.MANIFEST, json.dumps(manifest | recipe))
        writer.add(skill_zip.SEARCH, index.getvalue())
        writer.close()
    return "--skill", folder / f"{name}.zip"


@pytest.fixture(scope="module")
def host(connect, tmp_path_factory):
    folder = tmp_path_factory.mktemp("skills")
    with connect(*skill(folder, "shop", REFUNDS), *skill(folder, "drive", LIMITS)) as host:
        yield host


def test_the_listing_says_what_the_skills_cover(host):
    description = host.tools()["search_docs"].description
    assert (
        "- drive: All about drive.\n  Example query: Where do I start with Limits? | "
        in description
    )
    assert "a guess at the answer" in description and "judge by them" in description


def test_search_finds_the_skill_that_answers(host):
    found = host.call("search_docs", query="What is the upload quota?")
    assert [hit["skill"] for hit in found["results"]] == ["drive"]
    assert "2 GB" in found["results"][0]["passage"]
    assert host.call("read_doc", url=found["results"][0]["url"])["content"] == LIMITS
    both = host.call("search_docs", query="refund | upload quota")["results"]
    assert {hit["skill"] for hit in both} == {"shop", "drive"}
    assert "note" in host.call("search_docs", query="upload quota", skill="shop")


def test_skills_that_have_no_word_of_the_question_say_so_once(host):
    found = host.call("search_docs", query="kubernetes")
    assert found["results"] == [] and "No page" in found["note"]


def test_a_long_page_is_read_in_parts(host):
    text, part = "", {"nextOffset": 0}
    while "nextOffset" in part:
        asked = {"offset": part["nextOffset"], "max_chars": 500}
        part = host.call("read_doc", url="https://shop.example/p", **asked)
        assert len(part["content"]) <= 500
        text += part["content"]
    assert text == REFUNDS


def test_errors_speak_of_tools(host):
    assert "with search_docs" in host.error("read_doc", url="https://shop.example/none")
    message = host.error("read_doc", url="https://drive.example/p#none")
    assert "no section" in message
    assert "no page" not in message
    assert "shop, drive" in host.error("search_docs", query="a", skill="none")


def test_a_damaged_skill_stops_the_start(tmp_path):
    (tmp_path / "a.zip").write_text("no ZIP")
    assert "a.zip" in run("web-to-skill", "mcp", "--skill", tmp_path / "a.zip", code=1).stderr


def test_a_replaced_zip_is_noticed_and_a_torn_one_is_not_served(connect, tmp_path):
    with connect(*skill(tmp_path, "drive", LIMITS)) as host:
        assert "2 GB" in str(host.call("search_docs", query="quota"))
        skill(tmp_path, "drive", LIMITS.replace("2 GB", "5 GB"))
        assert "5 GB" in str(host.call("search_docs", query="quota"))
        (tmp_path / "drive.zip").write_bytes(b"PK")
        assert "5 GB" in str(host.call("search_docs", query="quota"))


def test_an_unknown_tool_is_a_protocol_error(host):
    with pytest.raises(MCPError, match="Unknown tool: none") as raised:
        host.call("none")
    assert raised.value.code == -32602 and host.call("search_docs", query="quota")["results"]


def test_source_chooses_the_skill_and_its_part(connect, tmp_path):
    with connect(*skill(tmp_path, "drive", LIMITS), "--skill", FIXTURES[1]) as host:
        assert "Sources: site, files" in host.tools()["search_docs"].description
        query = "upload quota | Team plan price | maintenance window"
        files, site = (host.call("search_docs", query=query, source=s) for s in ("files", "Site"))
        assert {hit["source"] for hit in files["results"]} == {"files"}
        assert {hit["source"] for hit in site["results"]} == {"site"}
        assert files["results"][0]["url"] == "manuals/guide.pdf#page=2"
        assert "maintenance" in host.call("read_doc", url="manuals/guide.pdf#page=2")["content"]
        wrong = {"query": query, "source": "wiki"}
        assert "site, files" in host.error("search_docs", skill="lantern-help", **wrong)
        assert "site, files" in host.error("search_docs", **wrong)


def test_the_age_of_any_skill_that_answers_is_told(connect, tmp_path):
    flags = *skill(tmp_path, "shop", REFUNDS), *skill(tmp_path, "drive", LIMITS, days=[18262])
    with connect(*flags) as host:
        assert "2020-01-01" in host.call("search_docs", query="refund | upload quota")["age"]
        assert "age" not in host.call("search_docs", query="refund")


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_every_format_is_served_whole(connect, path):
    index = SkillZip(path).index
    with connect("--skill", path) as host:
        assert "$29" in host.call("search_docs", query="Team plan price")["results"][0]["passage"]
        for url in index.urls():
            assert host.call("read_doc", url=url)["content"] == index.page(url).markdown


def test_lines_and_pages_are_listed_for_each_skill(host):
    shop, drive = host.call("grep_docs", text="more about", max_chars=600)["listings"]
    assert shop["content"].startswith("60 lines on 1 page.") and "0 lines" in drive["content"]
    (rest,) = host.call("grep_docs", text="more about", skill="shop", offset=shop["nextOffset"])[
        "listings"
    ]
    assert (shop["content"] + rest["content"]).count("More about") == 60
    (listed,) = host.call("list_pages", prefix="drive.example")["listings"]
    assert "- Limits: https://drive.example/p" in listed["content"]
    assert "list_pages alone" in host.error("list_pages", prefix="none")


@pytest.mark.parametrize("count", [1, 6, 150])
def test_nothing_that_a_host_cuts_is_too_long(tmp_path, count):
    names, instructions = [f"product-{n}-docs" for n in range(count)], "Be brief. " * 400
    docs = DocsTools(skill(tmp_path, n, LIMITS, instructions=instructions)[1] for n in names)
    assert all(len(tool.description) <= 2048 for tool in docs.tools)
    assert len(docs.instructions) < 1900 and all(n in docs.instructions for n in names[:50])
    described = docs.tools[0].arguments.model_json_schema()["properties"]["skill"]["description"]
    assert described.count(instructions.strip()) == count


def test_a_brief_search_is_shorter(connect, tmp_path):
    filler = "".join(f"Paragraph {n} is about the weather in that season.\n\n" for n in range(40))
    markdown = f"# Refunds\n\nA refund takes five days.\n\n{filler}"
    with connect(*skill(tmp_path, "shop", markdown)) as host:
        full, brief = (
            host.call("search_docs", query="Does it take five days?", brief=brief)["results"][0]
            for brief in (False, True)
        )
    assert "five days" in brief["passage"] and len(brief["passage"]) < len(full["passage"])
