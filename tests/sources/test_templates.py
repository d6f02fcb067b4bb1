"""A page's variables and link tags give what its site shows, and the rest is a gap."""

from dataclasses import replace

import pytest

from tests.help_centre import snapshots
from tests.pipeline.test_documents import reasons, write
from tests.sources.test_repositories import BASE, files_of
from web_to_skill.convert.converted import to_article
from web_to_skill.convert.markdown import read_markdown
from web_to_skill.sources.files.page_links import PageLinks

JEKYLL = {
    "_config.yml": "title: Acme\nversion: 1.10\nbeta: false\napi_key: SECRET\n"
    "db: https://ann:SECRET@db.example/\ntokens: {ci: SECRET}\n"
    "defaults: [{scope: {path: guide}, values: {plan: Gold}}]",
    "_data/shop/prices.yml": "small: {cost: 9}",
    "_includes/note.html": '<div class="note">\n{% if include.title %}<b>{{ include.title }}</b>'
    "{% endif %}\n{{ include.content | markdownify }}\n</div>\n",
    "_includes/steps.md": "Wash {{ site.title }}.\n\nDry.\n",
    "_includes/self.md": "{% include self.md %}",
    "_posts/2020-05-06-new-pots.md": "---\ncategories: News\n---\nText.",
    "b.md": "---\ntitle: B\n---\nText.",
    "site/b.md": "---\ntitle: Other\n---\nText.",
    "moved.md": "---\npermalink: /here/\n---\nText.",
}
HUGO = {
    "hugo.toml": "[params]\nVersion = '2.1'\napiKey = 'SECRET'\n[params.shop]\ncost = 9",
    "config/_default/languages.en.toml": "contentDir = 'content/en'",
    "config/_default/languages.de.toml": "contentDir = 'content/de'",
    "content/en/guide/near.md": "Text.",
    "content/en/more/_index.md": "Text.",
    "content/en/more/far.md": "---\nslug: away\n---\nText.",
    "content/de/more/far.md": "Text.",
}
MKDOCS = {
    "mkdocs.yml": "site_name: Acme\nplugins:\n- macros:\n    include_yaml: [more.yml]\nextra:\n"
    "  price: 9\n  password: SECRET\n  home: !ENV SECRET\n  other: !ENV [SECRET, b]\n  empty: ''",
    "more.yml": "shop: {town: Bath}",
    "part.txt": "${{ github.sha }}",
    "parts/p.md": "It is {{ price }}.\n\nPay now.",
}


def read(root, tree, path, written, **settings):
    """Return the Markdown of a page with this text, and how many gaps it has."""
    found = files_of(root, tree | {path: f"---\ntitle: A\n---\n{written}\n"}, **settings)
    file = found[path]
    page = read_markdown((file.with_includes or file.path.read_bytes()).decode())
    html = PageLinks(found.values(), BASE).published(page.html, file)
    text = to_article(replace(page, html=html), file.url).markdown.strip()
    return text, sum(part.count for part in page.unread if part.kind != "picture")


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("{{site.baseurl}}/b.html", "b.html"),
        ("{{ site.url }}{{ site.baseurl }}/b.html#x", "b.html#x"),
        ("{{ '/b.html' | relative_url }}", "b.html"),
        ('{{ "b.html" | absolute_url }}', "b.html"),
        ("{{ '/b.html' | prepend: site.baseurl }}", "b.html"),
        ("{% link b.md %}", "b.html"),
        ("{{ site.baseurl }}{% link moved.md %}#x", "here/#x"),
        ("{% post_url 2020-05-06-new-pots %}", "news/2020/05/06/new-pots.html"),
        ("{{ page.url | relative_url }}", "guide/a.html"),
    ],
)
@pytest.mark.parametrize("link", ["[x](@)", '<a href="@">x</a>', "[x]\n\n[x]: @"])
def test_jekyll_s_links_lead_to_the_published_page(tmp_path, link, address, expected):
    written = link.replace("@", address)
    assert read(tmp_path, JEKYLL, "guide/a.md", written) == (f"[x]({BASE}{expected})", 0)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("{{ site.title }} {{ page.title }} {{ page.plan | upcase }}", "Acme A GOLD"),
        ("{% assign p = site.data.shop.prices['small'] %}{{ p.cost }}", "9"),
        ("```\nget {{ site.version }}\n```", "```\nget 1.10\n```"),
        ("{% raw %}\n```\n{{ site.title }}\n```\n{% endraw %}", "```\n{{ site.title }}\n```"),
        ("{% raw %}\n{% include steps.md %}\n{% endraw %}", "{% include steps.md %}"),
        ('`{{ "{{" }} a }}`', "`{{ a }}`"),
        ("a {%- comment %}{% if b %}{% endcomment -%} b", "ab"),
        ("{% if site.beta %}a{% elsif page.plan == 'Gold' %}b{% else %}c{% endif %}", "b"),
        ("{% capture x %}Unused {{ y }}{% endcapture %}a", "a"),
        (
            "<div>\n  <div>\n{% capture x %}\n### H\n\nb\n{% endcapture %}\n"
            "    {{ x | markdownify }}\n    </div>\n    <p>c</p>\n</div>",
            "### H\n\nb\n\nc",
        ),
        ('{% include note.html title="Mind" content="*Hot*" %}', "> **Mind**\n>\n> *Hot*"),
        ("{% include note.html content=site.title %}", "> **Note**\n>\n> Acme"),
        ("| a |\n|-|\n| {{ '*b*' | markdownify }} |", "| a |\n| --- |\n| *b* |"),
        ("- a\n\n  {% include steps.md %}", "- a\n\n  Wash Acme.\n\n  Dry."),
        ("{% include steps.md -%}\n\n```\na\n```", "Wash Acme.\n\nDry.\n\n```\na\n```"),
        ("{% highlight sh %}\nget {{ site.version }}\n{% endhighlight %}", "```sh\nget 1.10\n```"),
        ("1. TOC\n{:toc}\n\na", "a"),
        ("<div>\n<p>\n\n    a <b>b</b>\n\n</p>\n</div>\n```\nc\n```", "a **b**\n\n```\nc\n```"),
        ("1. a\n   ```\n   {\n}\n   ```\n2. b", "1. a\n\n   ```\n   {\n   }\n   ```\n\n2. b"),
    ],
)
def test_jekyll_s_page_has_the_text_that_its_site_shows(tmp_path, written, expected):
    assert read(tmp_path, JEKYLL, "guide/a.md", written) == (expected, 0)


@pytest.mark.parametrize(
    ("written", "expected", "gaps"),
    [
        ("a {{ site.none }}", "a [Not read: {{ site.none }}]", 1),
        ("a {{ site.title | odd }}", "odd }}]", 1),
        ("a {% icon lock %}", "a [Not read: {% icon lock %}]", 1),
        ("```\n{{- .Values.a }}\n```", "```\n{{- .Values.a }}\n```", 1),
        ("a [x]({{ site.none }}/b) [y]({% link gone.md %})", "a x y", 2),
        ("{% for p in site.pages %}{{ p.title }}{% endfor %}", "{% for p in site.pages %}]", 1),
        ("{% if a > 1 %}b{% else %}c{% endif %}", "b[Not read: {% else %}]c", 3),
        ("{% assign a = 1 %}{% if b %}{% assign a = 2 %}{% endif %}{{ a }}", "{{ a }}]", 1),
        ("{% include self.md %}", "self.md %}]", 1),
        ("{{ site.api_key }} {{ site.db }} {{ site.tokens.ci }} {{ site }}", "Not read", 4),
        ("{% assign t = site.tokens %}{{ t.ci }}", "Not read", 1),
    ],
)
def test_what_jekyll_alone_knows_is_a_gap(tmp_path, written, expected, gaps):
    text, count = read(tmp_path, JEKYLL, "guide/a.md", written)
    assert expected in text and count == gaps and "SECRET" not in text


def test_a_page_may_turn_liquid_off(tmp_path):
    tree = {"_config.yml": "title: B\ndefaults: [{values: {render_with_liquid: false}}]"}
    assert read(tmp_path, tree, "a.md", "{{ site.title }}") == ("{{ site.title }}", 0)


def test_values_that_multiply_are_cut_short(tmp_path):
    doubled = "{% capture a %}{{ a }}{{ a }}{% endcapture %}" * 60
    text = f"{{% assign a = 'x' %}}{doubled}{{{{ a }}}}" + "{% if true %}" * 5000
    file = files_of(tmp_path, {"_config.yml": "", "a.md": text})["a.md"]
    assert len(file.with_includes) < 1_000_000


@pytest.mark.parametrize(
    ("settings", "name", "written"),
    [
        ({}, "_config.yml", "{{ site.a }}"),
        ({"_config.yml": ""}, "_data/b.yml", "{{ site.data.b.a }}"),
        ({"_config.yml": ""}, "_includes/b.html", "{% include b.html %}"),
        ({"hugo.toml": ""}, "config/_default/params.yml", "{{< param a >}}"),
        ({"mkdocs.yml": "INHERIT: b.yml\nplugins: [macros]"}, "b.yml", "{{ config.a }}"),
    ],
)
@pytest.mark.parametrize("place", ["inside", "outside", "ignored"])
def test_a_value_comes_only_from_the_repository(tmp_path, settings, name, written, place):
    root = write(tmp_path, {"outside.yml": "a: Kettle", f"repo/{name}": "a: Kettle"}) / "repo"
    if place == "outside":
        (root / name).unlink()
        (root / name).symlink_to(tmp_path / "outside.yml")
    tree = settings | {".gitignore": name if place == "ignored" else ""}
    text, gaps = read(root, tree, "content/a.md", written)
    assert ("Kettle" in text, gaps) == ((True, 0) if place == "inside" else (False, 1))


@pytest.mark.parametrize(
    ("settings", "fields", "expected"),
    [
        ("permalink: pretty", "", f"{BASE}2020/05/06/a/"),
        ("permalink: /:title/", "slug: b", f"{BASE}b/"),
        ("timezone: Etc/GMT+8", "date: 2020-05-06 02:00 +0200", f"{BASE}2020/05/05/a.html"),
        ("", "date: 2020-05-06 01:00:00 +0200", "_posts/2020-05-06-a.md"),
        ("permalink: /:week/:title", "", "_posts/2020-05-06-a.md"),
    ],
)
def test_a_post_has_its_address_if_that_is_sure(tmp_path, settings, fields, expected):
    name = "_posts/2020-05-06-a.md"
    found = files_of(tmp_path, {"_config.yml": settings, name: f"---\n{fields}\n---\nText."})
    assert found[name].url == expected


@pytest.mark.parametrize(
    ("tree", "path", "written", "expected"),
    [
        (JEKYLL, "c.html", "<p>{% if page.title %}{{ site.title }}{% endif %}</p>", "Acme"),
        (HUGO, "content/en/c.html", "<p>{{< param version >}}</p>", "2.1"),
    ],
)
def test_html_with_front_matter_is_filled_in_too(tmp_path, tree, path, written, expected):
    assert read(tmp_path, tree, path, written) == (expected, 0)


@pytest.mark.parametrize(
    ("written", "expected", "gaps"),
    [
        ('[x]({{< ref "near" >}})', f"[x]({BASE}guide/near/)", 0),
        ('[x]({{% relref "/more/far.md#y" %}})', f"[x]({BASE}more/away/#y)", 0),
        ("[x]({{< ref `far` >}}) [y]({{< ref more >}})", f"more/away/) [y]({BASE}more/)", 0),
        ('[x]({{< relref path="more/far" lang="de" >}})', f"[x]({BASE}de/more/far/)", 0),
        ('a [x]({{< ref "gone" >}})', "a x", 1),
        ('{{< param "shop.cost" >}} {{% param title %}}', "9 A", 0),
        ("```\nget {{< param version >}}\n```", "get 2.1\n", 0),
        ("`{{</* param version */>}}`", "`{{< param version >}}`", 0),
        ("`{{</* a >}}{{< param version >}}{{< /a */>}}`", "`{{< a >}}{{< param version >}}", 0),
        ("```\nget {{< latest >}}\n```", "get {{< latest >}}\n", 1),
        ("{{< param apiKey >}} {{< param none >}}", "Not read", 2),
        ('{{% def name="Kettle" %}} It boils. {{% /def %}}', "Kettle", 0),
    ],
)
def test_hugo_s_own_shortcodes_are_filled_in(tmp_path, written, expected, gaps):
    text, count = read(tmp_path, HUGO, "content/en/guide/a.md", written)
    assert expected in text and count == gaps and "SECRET" not in text


@pytest.mark.parametrize(
    ("written", "expected", "gaps"),
    [
        (
            "{{ price }} {{ extra.price }} {{ config.site_name }} {{ shop.town }}",
            "9 9 Acme Bath",
            0,
        ),
        ("{% set a = page.meta.title %}{{ a | lower }}{# b #}c", "ac", 0),
        ("{% if empty %}a{% else %}b{% endif %}", "b", 0),
        ("{% raw %}`{{ price }}`{% endraw %}", "`{{ price }}`", 0),
        ('```\n--8<-- "part.txt"\n```', "${{ github.sha }}", 0),
        ('!!! tip\n\n    {% include-markdown "../parts/p.md" %}', "> It is 9.\n>\n> Pay now.", 0),
        ("{{ password }} {{ home }} {{ other }} {{ total(3) }}", "Not read", 4),
    ],
)
def test_mkdocs_s_macros_are_filled_in(tmp_path, written, expected, gaps):
    text, count = read(tmp_path, MKDOCS, "docs/a.md", written)
    assert expected in text and count == gaps and "SECRET" not in text


@pytest.mark.parametrize(
    ("plugins", "expected"),
    [
        ("[search]", "{{ a }} (( a ))"),
        ("[macros: {render_by_default: false}]", "{{ a }} (( a ))"),
        ("{macros: {j2_variable_start_string: ((, j2_variable_end_string: ))}}", "{{ a }} 1"),
    ],
)
def test_mkdocs_s_settings_say_which_braces_are_text(tmp_path, plugins, expected):
    tree = {"mkdocs.yml": f"plugins: {plugins}\nextra: {{a: 1}}"}
    assert read(tmp_path, tree, "docs/a.md", "{{ a }} (( a ))") == (expected, 0)


def test_an_update_converts_the_pages_whose_values_changed(tool, tmp_path):
    pages = {
        "a.md": "---\ntitle: A\n---\nIt costs {{ site.price }}.",
        "b.md": "# B\n\n{{ site.x }}",
    }
    folder = write(tmp_path / "kb", pages | {"_config.yml": "price: 9 pounds"})
    verdict = tool("build", folder, "--base-url", BASE, "--out", "kb.zip", "--json")["verdict"]
    assert reasons(verdict["gaps"]) == {"unknown_markup": 1}
    write(folder, {"_config.yml": "price: 12 pounds"})
    summary = tool("update", "kb.zip", "--json")
    assert summary["changes"]["changed"]["first"] == [f"{BASE}a.html"]
    assert summary["counts"]["reused"] == 1 and "12 pounds" in snapshots(tmp_path / "kb.zip")


@pytest.mark.parametrize(
    ("tree", "path"),
    [
        ({"_config.yml": "title: Book", "_toc.yml": "root: a"}, "a.md"),
        ({"_config.yml": "title: Blog\nsource_dir: source"}, "source/a.md"),
    ],
    ids=["Jupyter Book", "Hexo"],
)
def test_code_stays_as_written_where_the_settings_are_not_jekylls(tmp_path, tree, path):
    code = "```\n{{ page.title }} {% assign a = 1 %}\n```"
    found = files_of(tmp_path, tree | {path: f"---\ntitle: A\n---\n{code}\n"})
    (file,) = (each for each in found.values() if not each.not_read)
    assert file.url == f"{BASE}a.html" and not file.with_includes
