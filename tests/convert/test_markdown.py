"""Markdown and MDX give what a reader of the published page sees."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from web_to_skill.convert.converted import to_article
from web_to_skill.convert.front_matter import front_matter, is_draft
from web_to_skill.convert.markdown import read_markdown
from web_to_skill.convert.markdown_syntax.parser import render
from web_to_skill.convert.plain_text import read_text
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files.published import published_url
from web_to_skill.sources.parse import parse_page

URL = "https://docs.example.com/a/b"
WARNING = "> **Warning: Mind**\n>\n> Hot **pan**."
TAB = "**Go**\n\n```go\nimport x\n```"


def markdown(text):
    return to_article(read_markdown(text), URL).markdown.strip()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (":::warning[Mind]\nHot **pan**.\n:::", WARNING),
        ("::: warning Mind\nHot **pan**.\n:::", WARNING),
        ("/// warning | Mind\nHot **pan**.\n///", WARNING),
        ('!!! warning "Mind"\n\n    Hot **pan**.\n\nAfter', f"{WARNING}\n\nAfter"),
        ('<Aside type="warning" title="Mind">\n    Hot **pan**.\n</Aside>', WARNING),
        ('<Warning title="Mind">Hot **pan**.</Warning>', WARNING),
        ('{% hint style="warning" title="Mind" %}\nHot **pan**.\n{% endhint %}', WARNING),
        ("> [!WARNING]\n> Hot.", "> **Warning**  \n> Hot."),
        ('=== "Go"\n\n    ```go\n    import x\n    ```', TAB),
        ("::: code-group\n```go [Go]\nimport x\n```\n:::", TAB),
        ('{% tab title="Go" %}\n```go\nimport x\n```\n{% endtab %}', TAB),
        ("<Tabs items={['Go']}>\n<Tabs.Tab>\n```go\nimport x\n```\n</Tabs.Tab>\n</Tabs>", TAB),
        ('<TabItem\n  label="Go">\n      ```go\n      import x\n      ```\n</TabItem>', TAB),
        ('<CodeBlock language="go" title="Go">\n{`import x`}\n</CodeBlock>', TAB),
        (
            "```mdx-code-block\n<Tip>\n```\nHot.\n```mdx-code-block\n</Tip>\n```",
            "> **Tip**\n>\n> Hot.",
        ),
        (
            '<ParamField query="limit" type="integer" default={5} required>Rows.</ParamField>',
            "- `limit` (integer, query, required, default `5`)\n\n  Rows.",
        ),
        (
            "<TypeTable type={{a: {type: 'object', description: 'A.', b: {type: 'id'}}}} />",
            "- `a` (object) — A.\n  - `b` (id)",
        ),
        (
            '<Card title="Go" href="/go">Run.</Card>',
            "**[Go](https://docs.example.com/go)**\n\nRun.",
        ),
        ('<Steps>\n<Step title="Open">\nIt.\n</Step>\n</Steps>', "**1. Open**\n\nIt."),
        (
            '<Tab title="A <script> tag">\nB\n</Tab>\n\n<script></script>',
            "**A \\<script> tag**\n\nB",
        ),
        ("import A, {\n  b } from 'a';\nexport const v = '2'\n\nIn {v}.{/* no */}", "In 2."),
        ("export function A() {\n  a()\n\n  return <p>Don't</p>\n}\n\nText", "Text"),
        ("import the file from your disk", "import the file from your disk"),
        ("export default settings to a file", "export default settings to a file"),
        ("A List<String> or <token>.", "A List\\<String> or \\<token>."),
        ("Add a <script> tag.\n\nMore\n\n<script>a()</script>", "Add a \\<script> tag.\n\nMore"),
        ("Text\n\n    import a from 'a'", "Text\n\n```\nimport a from 'a'\n```"),
        ("Example:\n    ```\n    a\n\n    b\n    ```", "Example:\n\n```\na\n\nb\n```"),
        ("|a|b|\n|-|-|-|\n|`x | y`|z|", "| a | b |\n| --- | --- |\n| `x \\| y` | z |"),
        ("- [x] a\n- [ ] b", "- ☑ a\n- ☐ b"),
        ("A[^n] ^[a-z]\n\n[^n]: Note.", "A[1] ^[a-z]\n\n***\n\n1. Note."),
        ("$5 and $9; $a^2*b*c$", "$5 and $9; $a^2*b*c$"),
        ("<dl><dt>A<dd><b>b</b></dl>\n<p hidden>no</p>\n\n<!-- no\n\nno -->", "A\n\n**b**"),
    ],
)
def test_a_file_and_a_page_show_what_a_reader_sees(source, expected):
    assert markdown(source) == expected
    assert markdown("\ufeff" + source.replace("\n", "\r\n")) == expected
    assert parse_page(source, URL, "text/markdown").article.markdown.strip() == expected


def test_headings_keep_their_anchors():
    text = (
        "# A b\n## A b\n## C {#c1}\n## D {/* #d1 */}\n## E { #e1 .x }\n## 安装 <Badge text='新'/>\n"
    )
    marks = to_article(read_markdown(text + '## F <a href="#f1" id="f1"></a>'), URL).marks
    assert [mark[3] for mark in marks] == ["a-b", "a-b-1", "c1", "d1", "e1", "安装", "f1"]
    assert [mark[2] for mark in marks[2:6]] == ["C", "D", "E", "安装 (新)"]


@pytest.mark.parametrize(
    ("text", "title", "draft"),
    [
        ("---\ntitle: 404\ndraft: true\n---\n# B", "404", True),
        ("+++\ntitle = 'A'\ndraft = false\n+++\n# B", "A", False),
        ("---\ntitle: Setup: Linux\ndraft: true\n---\nB", "Setup: Linux", True),
        ("---\npublished: false\n---\n## C\n# B", "B", True),
        ("---\nProse between rules.\n\n---\n", "", False),
    ],
)
def test_front_matter(text, title, draft):
    assert (read_markdown(text).title, is_draft(front_matter(text))) == (title, draft)
    assert "draft" not in markdown(text) and ("Prose" in text) == ("Prose" in markdown(text))


def test_a_text_file_is_titled_by_its_first_line():
    converted = read_text("\ufeffNotes\r\n\r\nUse <b>.\r\n")
    assert (converted.title, converted.html) == ("Notes", "<p>Notes</p><p>Use &lt;b&gt;.</p>")


@pytest.mark.parametrize("text", ["> " * 200 + "a", "<Note>\n" * 500 + "</Note>"])
def test_deep_nesting_is_refused(text):
    with pytest.raises(PageError, match="nested") as error:
        read_markdown(text)
    assert error.value.reason == "too_large"


@pytest.mark.parametrize(
    ("path", "fields", "route"),
    [
        ("index.md", {}, ""),
        ("01-a/README.md", {"id": "x"}, "01-a/"),
        ("a/2024-05-notes.MD", {}, "a/2024-05-notes"),
        ("a/b.mdx", {"id": "c"}, "a/c"),
        ("a/b.md", {"id": "c", "slug": "d"}, "a/d"),
        ("a/b.md", {"slug": "/"}, ""),
        ("a/b.md", {"slug": "c/d"}, "c/d"),
        ("a/b.md", {"slug": "../../../d"}, "d"),
        ("a/b.md", {"permalink": "/docs/c/"}, "c/"),
        ("a/b.md", {"permalink": "//other.example/c"}, "other.example/c"),
        ("a/b.md", {"permalink": "/:title/", "slug": ["x"]}, "a/b"),
        ("a b/中#.md", {}, "a%20b/%E4%B8%AD%23"),
    ],
)
def test_published_address(path, fields, route):
    assert (
        published_url(path, fields, "https://a.example/docs") == f"https://a.example/docs/{route}"
    )


def test_converters_import_their_libraries_only_when_called():
    modules = ("markdown", "word", "front_matter", "openapi.read", "openapi.viewer")
    script = "".join(f"import web_to_skill.convert.{name};" for name in modules)
    script += "import sys; print({'mammoth', 'markdown_it', 'yaml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


SYNTAX = [
    *("import A from 'a'", "export const a = {", "}", "{/*", "*/}", "<Note>", "</Note>", "<A b={"),
    *(":::tip", ":::", '=== "A"', "!!! note", "{% hint %}", "{% endhint %}", "<script>", "<!--"),
    *("  <Tab title='a'>", "</Tab>", "", "| a | b |", "|-|-|", "- a", "> a", "# a {#b}", "$$", "`"),
]
WRAPPERS = [
    ("<Note>", "</Note>", "  "),
    ('<Tab\n  title="T"\n  on={() => { a("}") }}\n>', "</Tab>", "    "),
    ('<ParamField path="p">', "</ParamField>", ""),
    (":::tip", ":::", ""),
    ('=== "T"\n', "", "    "),
    ("{% tabs %}", "{% endtabs %}", ""),
]


@given(
    st.lists(st.sampled_from(SYNTAX), max_size=8), st.lists(st.sampled_from(WRAPPERS), max_size=4)
)
def test_code_and_prose_come_through_any_components(lines, wrappers):
    code = "\n".join(["first", *lines, "last"])
    text = f"Before *it*.\n```js\n{code}\n```\nAfter."
    for opening, closing, indent in wrappers:
        inner = "\n".join(indent + line if line else "" for line in text.split("\n"))
        text = f"{opening}\n{inner}\n{closing}"
    tree = LexborHTMLParser(read_markdown(f"import X from 'x'\n\n{text}\n\nEnd.").html)
    assert [pre.text() for pre in tree.css("pre")] == [code]
    prose = [p.text().strip() for p in tree.css("p") if not p.css_first("strong,code")]
    assert prose == ["Before it.", "After.", "End."]


@given(st.lists(st.sampled_from([*SYNTAX, "```", "\n", "\n", "\n\n", "    ", "<img onerror=a>"])))
def test_any_mix_of_syntax_gives_safe_html(pieces):
    tree = LexborHTMLParser(read_markdown("".join(pieces)).html)
    assert tree.css_first("script,[onerror]") is None


PLAIN = ["a", "*b*", "- c", "1. d", "> e", "    f", "  - g", "", "---", "===", "[h](i)", "j  ", ">"]


@given(st.lists(st.sampled_from(PLAIN), max_size=10))
def test_plain_commonmark_is_read_as_the_standard_says(lines):
    def shape(html):
        nodes = LexborHTMLParser(html).body.traverse(include_text=True)
        return [(node.tag, (node.text_content or "").split()) for node in nodes]

    text = "\n".join(lines)
    assert shape(render(text)) == shape(MarkdownIt().render(text))


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("{% comment %}", "{%- endcomment -%}"),
        ("{{< comment >}}", "{{< /comment >}}"),
        ("{::comment}", "{:/}"),
        ("{/*", "*/}"),
    ],
)
def test_a_comment_may_hold_any_blocks(start, end):
    comment = f"{start}\nNo.\n\n# No\n\n```\nno\n```\n{'Not this. ' * 50}\n{end}"
    assert markdown(f"A\n\n{comment}\n\nB") == "A\n\nB"
    assert markdown(f"- A {comment}\n- B") == "- A\n- B"
    table = "| A | B |\n| --- | --- |\n| 1 | 2 |\n"
    assert markdown(f"{table}{comment}\n| 3 | 4 |") == f"{table}| 3 | 4 |"
    assert markdown(f"````\n{comment}\n````") == f"````\n{comment}\n````"
    assert "Kept" in markdown(f"Write `{start}`.\n\nKept.\n\nThen `{end}`.")
    assert "Kept" in markdown(f"{start}\n\nKept.")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('<Faq question="How much?">\nTen.\n</Faq>', "question: How much?\n\nTen."),
        ('{{< faq q="多少钱" >}}\n十元\n{{< /faq >}}', "q: 多少钱\n\n十元"),
        ('<Plan name="Pro" price="$20">\nAll.\n</Plan>', "name: Pro\n\nprice: $20\n\nAll."),
        ('<Heading as={"h1"} children={"Add a key"}>\n</Heading>', "Add a key"),
        ('<Endpoint method={"post"} path={"/v1/keys"} />', "`POST /v1/keys`"),
        ('<Alert message="Mind the gap" />', "> **Note**\n>\n> message: Mind the gap"),
        ('<Param name="a" description="The size" />', "- `a`\n\n  description: The size"),
        ('<Plans title="All" of={[{plan: "Pro"}]} />', "**All**\n\n- plan: Pro"),
        (
            '<Card name="a" title="Go on" className="w-4 h-4" type="row text-center">B</Card>',
            "**Go on**\n\nB",
        ),
    ],
)
def test_text_in_any_attribute_of_a_component_is_kept(source, expected):
    assert markdown(source) == expected
