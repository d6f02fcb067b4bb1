import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from web_to_skill.runtime.errors import WrongCall
from web_to_skill.runtime.search import candidates
from web_to_skill.runtime.search.answer import answer
from web_to_skill.runtime.search.results import to_json

ROWS = "".join(f"| Widget {n} per project | {n} |\n" for n in range(200))
SITE = {
    "contents": "# Contents\n\n- [Reset a password](https://docs.example/account)\n"
    "- [Invoices](https://docs.example/billing)\n",
    "account": "# Account\n\n## Reset a password\n\nOpen the sign-in page and choose Forgot.\n\n"
    "## Close it\n\nYou can remove your account in the settings.\n",
    "billing": "# Billing\n\nInvoices are sent monthly. See [Account](https://docs.example/account#a),"
    " [the form](https://docs.example/form.pdf) and [the bank](https://bank.example/).\n\n"
    "```\n[kept](https://docs.example/account)\n```\n",
    "limits": f"# Limits\n\n| Resource | Most |\n| --- | --- |\n{ROWS}| Webhooks | 25 |\n",
    "api": "# API\n\n**`os.path.join`**\n\nCombines segments.\n\n**`str.join`**\n\n"
    "Join strings, such as a path for the OS.\n\n**`max_wal_size`**\n\nSee error ORA-00942.\n\n"
    "## Operators\n\n`->>` gives text.\n",
    "cpp": "# Bindings\n\nWrite them in C++ and pass `--dry-run`.\n",
    "c": "# Library\n\nWrite it in C. A run is dry in C.\n",
    "zh": "# 售后\n\n## 退款规则\n\n购买后七天内可以申请退款。\n\n"
    "## 发票\n\n在控制台开具电子发票。\n\n"
    "## 价格\n\n专业版每月 99 元。\n",
    "ja": "# 設定\n\nパスワードを変更するには設定画面を開きます。\n",
    "ko": "# 계정\n\n비밀번호를 재설정하려면 메일을 확인하세요.\n",
}


@pytest.fixture(scope="module")
def site(page, indexed):
    pages = [page(path, markdown) for path, markdown in SITE.items()]
    return indexed(*pages, aliases=[["invoice", "tax receipt", "账单"]])


def paths(found):
    return [result["url"].removeprefix("https://docs.example/") for result in found["results"]]


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("How do I reset my password?", "account#reset-a-password"),
        ("resetting passwords", "account#reset-a-password"),
        ("delete account", "account#close-it"),
        ("os.path.join", "api#os.path.join"),
        ("MAX_WAL_SIZE", "api#max_wal_size"),
        ("ＯＲＡ－００９４２", "api#max_wal_size"),
        ("what does ->> do ?", "api#operators"),
        ("C++", "cpp#bindings"),
        ("--dry-run", "cpp#bindings"),
        ("tax receipts", "billing#billing"),
        ("账单", "billing#billing"),
        ("请问怎么申请退款呢？", "zh#退款规则"),
        ("专业版多少钱", "zh#价格"),
        ("票", "zh#发票"),
        ("パスワードの変更", "ja#設定"),
        ("비밀번호 재설정", "ko#계정"),
        ('"invoices" AND NOT (monthly*)', "billing#billing"),
    ],
)
def test_the_answering_section_comes_first(site, query, best):
    assert paths(answer(site, query))[0] == best


def test_a_result_names_its_source(page, indexed):
    made = page("a", "# A\n\n## B\n\n### C\n\nPenguin.\n", place=("X", "Y"))
    assert answer(indexed(made), "penguin")["results"] == [
        {
            "url": "https://docs.example/a#c",
            "title": "A",
            "place": "X > Y",
            "section": "B > C",
            "passage": "Penguin.",
        }
    ]


@pytest.mark.parametrize("query", ["io.Box.max_size", "Box.max_size", "what is max_size?"])
def test_a_names_definition_beats_passages_that_repeat_it(page, indexed, query):
    entry = page("api", "`max_size`\n\nA limit.\n", marks=((0, 7, "max_size", "io.Box.max_size"),))
    tips = page("tips", "# Tips\n\n## Raise max_size\n\nSet Box.max_size, as max_size matters.\n")
    box = page("box", "# Input\n\nThe io.Box class.\n")
    assert paths(answer(indexed(tips, entry, box), query))[0] == "api#io.Box.max_size"


def named(found):
    """The paths of the results, then those under `also`."""
    return paths({"results": found["results"] + found.get("also", [])})


def test_each_phrasing_is_answered_or_named(site):
    assert set(named(answer(site, "发票 | webhooks"))) == {"zh#发票", "limits#limits"}


def test_the_phrasings_evidence_adds_up(page, indexed):
    index = indexed(
        page("vague", "# Disk full\n\nThe disk is full."),
        page("right", "# Vacuum\n\nVacuum reclaims the space of dead rows on disk."),
        page("other", "# Rows\n\nInsert rows."),
    )
    assert paths(answer(index, "disk full"))[0] == "vague#disk-full"
    query = "disk full | reclaim space | Dead rows keep their space until a vacuum."
    assert paths(answer(index, query))[0] == "right#vacuum"


def test_a_pasted_log_is_searched_by_what_the_site_knows(site):
    log = "".join(f"12:{n} | worker-{n}x | INFO | job {n * 7919:x} done\n" for n in range(300))
    assert paths(answer(site, f"It stopped\n{log}ERROR ORA-00942\n{log[:999]}"))[0].startswith(
        "api"
    )
    assert paths(answer(site, f"{log} | webhooks | The most webhooks."))[0] == "limits#limits"


def test_a_symptom_brings_its_remedy_in_one_result(page, indexed):
    text = "# Note 7\n\n## Symptom\n\nThe pump rattles.\n\n## Remedy\n\nTighten the bolt.\n"
    marks = tuple((*mark[:3], "") for mark in page("a", text).marks)
    (result,) = answer(indexed(page("a", text, marks=marks)), "pump rattles")["results"]
    assert result["passage"] == "The pump rattles.\n\n## Remedy\n\nTighten the bolt."


def test_many_likely_pages_each_get_their_best_sentence(page, indexed):
    def text(n):
        filler = "".join(f"Filler number {n}x{m} says little. " for m in range(17))
        return f"{filler}The penguin is number {n}. {filler}"

    found = answer(indexed(*(page(f"{n}", text(n)) for n in range(20))), "penguin")
    assert len(found["results"]) >= 5 and len(set(named(found))) == 10
    assert all("The penguin is number" in result["passage"] for result in found["results"])
    assert found["results"][-1]["passage"].startswith("[…]\n\nThe penguin")


def test_a_clear_answer_comes_alone(site):
    found = answer(site, "How do I close my account? | remove account | Remove it in the settings.")
    assert paths(found) == ["account#close-it"]
    assert len(to_json(found)) < 600


def test_the_best_section_comes_whole(page, indexed):
    others = [f"Step {n} needs nothing new{', as always' * 30}." for n in range(8)]
    text = "\n\n".join([*others[:4], "`max_depth` says how far a clone goes.", *others[4:]])
    index = indexed(page("a", f"# Options\n\n{text}"))
    (result,) = answer(index, "How far? | max_depth | max_depth is how far a clone goes")["results"]
    assert result["passage"] == text


def test_a_name_that_the_asker_adds_brings_its_definition(page, indexed):
    guide = "# Signals\n\nA start handler must not block for more than four seconds."
    settings = "# Settings\n\n## alive_timeout\n\nDefault: 4.0.\n\n## port\n\nDefault: 80."
    query = "Can a start handler block? | alive_timeout | It must not block for four seconds."
    found = answer(indexed(page("guide", guide), page("settings", settings)), query)
    assert sorted(paths(found)) == ["guide#signals", "settings#alive_timeout"]


def test_words_that_only_frame_a_question_are_not_reported_as_missing(site):
    assert answer(site, "How much must kubernetes invoices be?")["not_on_site"] == ["kubernetes"]


def test_how_much_asks_for_a_price(page, indexed):
    blog = page("blog", "# Tips\n\nA premium tool shows how much time you save.")
    index = indexed(blog, page("pricing", "# Pricing\n\n## Premium\n\n$29 a month."))
    assert paths(answer(index, "How much is Premium?"))[0] == "pricing#premium"


def test_further_pages_are_named_without_their_text(page, indexed):
    index = indexed(
        page("a", "# Keys\n\nRotate the keys."), page("b", "# Care\n\n## Keys\n\nRotate your keys.")
    )
    found = answer(index, "rotate keys", limit=1)
    assert found["also"] == [{"url": "https://docs.example/b#keys", "section": "Care > Keys"}]


def test_a_callouts_label_is_no_section(page, indexed):
    text = "## Vacuum\n\nRun it.\n\n### Note\n\nIt locks.\n\n#### Full\n\nPenguin.\n"
    made = page("a", text, title="A")
    marks = tuple(m if m[2] != "Note" else (*m[:3], "") for m in made.marks)
    index = indexed(made._replace(marks=marks))
    assert answer(index, "penguin")["results"][0]["section"] == "Vacuum > Full"
    assert answer(index, "locks")["results"][0]["section"] == "Vacuum"


def test_a_row_comes_with_its_header(site):
    passage = answer(site, "webhooks")["results"][0]["passage"]
    assert passage.startswith("| Resource | Most |\n| --- | --- |\n")
    assert passage.endswith("| Webhooks | 25 |")


def test_only_links_to_the_sites_pages_lose_their_address(site):
    passage = answer(site, "monthly")["results"][0]["passage"]
    assert "See Account, [the form](https://docs.example/form.pdf) and [the bank](https:" in passage
    assert "[kept](https://docs.example/account)" in passage


@pytest.mark.parametrize("typo", ["pasword", "passwrod", "apssword", "passward"])
def test_a_near_spelling_is_used_and_reported(site, typo):
    found = answer(site, typo)
    assert found["respelt"] == {typo: "password"}
    assert paths(found)[0] == "account#reset-a-password"


@pytest.mark.parametrize(
    ("typed", "known"),
    [("cost", "const"), ("line", "link"), ("border", "order"), ("chucking", "checking")],
)
def test_a_real_word_is_not_respelt(page, indexed, typed, known):
    found = answer(indexed(page("a", f"The {known} here.")), typed)
    assert "respelt" not in found
    assert (found["results"], found["not_on_site"]) == ([], [typed])


def test_only_facts_are_said_of_a_poor_match(site):
    poor = answer(site, "kubernetes ingress invoices")
    assert "note" not in poor
    assert paths(poor)[0] == "billing#billing"
    assert poor["not_on_site"] == ["ingress", "kubernetes"]
    none = answer(site, "kubernetes")
    assert none["results"] == [] and "No page has any word" in none["note"]
    assert {"title": "Billing", "url": "https://docs.example/billing"} in none["nearest"]


def test_repeated_text_is_given_once(page, indexed):
    copies = [page(f"v{n}", "# Keys\n\nRotate keys every year.\n") for n in range(50)]
    index = indexed(*copies, page("other", "# Safety\n\nWe rotate the keys for you, if asked.\n"))
    assert paths(answer(index, "rotate keys")) == ["v0#keys", "other#safety"]


def test_passages_that_differ_in_a_figure_are_both_given(page, indexed):
    terms = " ".join(f"clause{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
    index = indexed(*(page(f"{price}", f"A seat costs {price}. {terms}") for price in (10, 25)))
    assert paths(answer(index, "seat")) == ["10", "25"]


def test_steps_written_as_headings_stay_in_the_passage(page, indexed):
    steps = "## 打开设置\n\n## 点击注销\n\n完成。"
    assert answer(indexed(page("a", steps)), "设置")["results"][0]["passage"] == steps


def test_a_link_out_of_the_manual_keeps_its_address(page, indexed):
    link = "[the console](https://docs.example/console/keys)"
    index = indexed(page("help/keys", f"Get [a key](https://docs.example/help/a) in {link}."))
    assert answer(index, "key")["results"][0]["passage"] == f"Get a key in {link}."


def test_a_small_answer_keeps_the_matching_row(site):
    assert "| Webhooks | 25 |" in answer(site, "webhooks", max_chars=500)["results"][0]["passage"]


def test_a_shortened_passage_closes_its_code(page, indexed):
    index = indexed(page("a", "# A\n\n```sh\n" + "echo penguin\n" * 100 + "```\n"))
    passage = answer(index, "penguin", max_chars=500)["results"][0]["passage"]
    assert passage.startswith("```sh\necho penguin\n")
    assert passage.endswith("echo penguin\n```\n[…]")


def test_common_terms_still_count_past_the_reading_limit(page, indexed, monkeypatch):
    monkeypatch.setattr(candidates, "_POSTINGS_READ", 0)
    texts = ["rare other"] * 200 + ["rare common"] + ["common other"] * 300
    index = indexed(*(page(f"{n}", text) for n, text in enumerate(texts)))
    assert paths(answer(index, "rare common"))[0] == "200"


def test_the_best_passage_brings_what_follows_it(page, indexed):
    index = indexed(
        page("a", "# A\n\n## Penguins\n\nTwo kinds.\n\n### King\n\nTall.\n\n## B\n\nNo.\n")
    )
    assert answer(index, "kinds")["results"][0]["passage"] == "Two kinds.\n\n### King\n\nTall."


def test_a_long_runner_up_is_cut_to_its_matching_rows(page, indexed):
    rows = "".join(f"| {'Penguin' if n == 25 else 'Seal'} {n} | On the ice |\n" for n in range(44))
    table = page("b", f"# B\n\n| Kind | Home |\n| --- | --- |\n{rows}")
    birds = page("a", "# Birds\n\nA penguin is one.\n\n## More\n\n" + "Gulls fly. " * 70)
    found = answer(indexed(birds, table), "penguin")
    assert found["results"][1]["passage"] == (
        "| Kind | Home |\n| --- | --- |\n| […] |\n| Penguin 25 | On the ice |\n\n[…]"
    )


@pytest.mark.parametrize(
    ("text", "asked"),
    [("Rotate the keys of the {} once a year. ", "keys"), ("{}的密钥每年换。", "密钥")],
)
def test_near_copies_give_one_result(page, indexed, text, asked):
    shared = "Then tell all your colleagues, who need to sign in again on every device. "
    kinds = ["server", "host", "machine"] if text.isascii() else ["甲", "乙", "丙"]
    found = answer(indexed(*(page(kind, text.format(kind) + shared) for kind in kinds)), asked)
    assert len(found["results"]) == 1 and len(found["also"]) == 2


def test_pictures_and_very_long_links_lose_their_address(page, indexed):
    text = f"![A key](https://cdn.example/k.png) Get [a key](https://shop.example/?{'a=b&' * 40})."
    assert answer(indexed(page("a", text)), "key")["results"][0]["passage"] == "![A key] Get a key."


BLOCKS = [
    "## Part\n\n",
    "A penguin: " + "walks on " * 30 + "\n\n",
    "A seal swims far out to sea. " * 20
    + "The penguin follows it there. "
    + "It rests. " * 30
    + "\n\n",
    "Seals " * 70 + "\n\n",
    "```py\n" + "penguin()\n\n" * 20 + "```\n\n",
    "> ```\n" + "> seal()\n" * 400 + "> penguin()\n> ```\n\n",
    "- ```\n" + "  penguin(1)\n" * 300 + "  ```\n\n",
    "| Kind |\n| --- |\n" + "| seal |\n" * 150 + "| penguin |\n\n",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(BLOCKS), max_size=6).map("".join), max_size=3),
    st.integers(400, 9000),
)
def test_passages_close_their_code_and_head_their_tables(page, indexed, texts, max_chars):
    index = indexed(*(page(f"{n}", f"# T{n}\n\n{text}") for n, text in enumerate(texts)))
    for result in answer(index, "penguin", max_chars=max_chars)["results"]:
        assert result["passage"].count("```") % 2 == 0
        assert "| penguin |" not in result["passage"] or "| Kind |\n| --- |" in result["passage"]


WORDS = ["widget", "退款", "password", "|", '"', "\\", "the", "C++", "pasword", "\udcff", "-", "的"]


@settings(derandomize=True, max_examples=250, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS) | st.text(max_size=12), max_size=12).map(" ".join),
    st.none() | st.integers(1, 5),
    st.integers(200, 7000),
)
def test_any_query_gives_bounded_json_that_cites_real_pages(site, query, limit, max_chars):
    if not query.replace("|", "").strip():
        with pytest.raises(WrongCall):
            answer(site, query)
        return
    found = answer(site, query, limit, max_chars)
    assert len(to_json(found)) < max_chars
    assert json.loads(to_json(found)) == found == answer(site, query, limit, max_chars)
    assert len(found["results"]) <= (limit or 100)
    assert all(path.partition("#")[0] in SITE for path in paths(found))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("\"'()*?:^~ ,;", max_size=4), st.sampled_from([str.upper, str.title, str.lower]))
def test_case_and_punctuation_are_not_syntax(site, marks, case):
    typed = case(f"{marks} reset {marks} password {marks}")
    assert paths(answer(site, typed))[0] == "account#reset-a-password"


def test_a_list_of_changes_yields_to_the_page_that_explains(page, indexed):
    text = "\n\nExport the vault as a file.\n"
    index = indexed(page("news", f"# Release notes{text}"), page("help", f"# Your own data{text}"))
    assert answer(index, "export the vault")["results"][0]["title"] == "Your own data"
    assert answer(index, "release notes on export")["results"][0]["title"] == "Release notes"


def test_a_version_that_is_joined_to_its_name_is_found_apart(page, indexed):
    index = indexed(
        page("a", "# Old\n\nWorks with Vue 2.\n"), page("b", "# New\n\nWorks with Vue 3.\n")
    )
    assert answer(index, "vue3")["results"][0]["title"] == "New"


def test_a_plan_whose_name_has_only_common_words_is_found_by_its_heading(page, indexed):
    plans = "# Offer\n\nEach plan is here.\n\n## Acme Core\n\n$5\n\n## Acme Business\n\n$75\n"
    story = "# Story\n\nA business chooses a plan of Acme.\n"
    others = (page(f"p{n}", f"# Page {n}\n\nA business likes Acme. Plan it.\n") for n in range(8))
    index = indexed(page("offer", plans), page("story", story), *others)
    found = answer(index, "What is the Acme Business plan?")
    assert found["results"][0]["section"] == "Acme Business"


@pytest.mark.parametrize("label", ["## {}", "**{}**"])
def test_rows_of_two_tables_with_one_header_are_not_shown_as_one_table(page, indexed, label):
    def table(name, price):
        rows = (f"| {'Legs' if n == 150 else f'Part {n}'} | {price} |\n" for n in range(300))
        return f"{label.format(name)}\n\n| Service | Price |\n| --- | --- |\n{''.join(rows)}\n"

    salon = page("a", f"# Salon\n\n{table('Wax', 5)}{table('Bleach', 9)}")
    salon = salon._replace(marks=tuple((*mark[:3], "") for mark in salon.marks))
    text = "".join(found["passage"] for found in answer(indexed(salon), "legs")["results"])
    between = text[text.index("| Legs | 5 |") : text.index("| Legs | 9 |")]
    assert "| Service | Price |" in between
