"""A spec gives a section for each operation, and grows no faster than its text."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import SCRIPTS
from web_to_skill.convert.converted import to_article
from web_to_skill.convert.openapi.read import (
    is_openapi,
    parse_part,
    read_if_whole,
    read_openapi,
)
from web_to_skill.convert.openapi.viewer import Viewer, embedded_spec, find_viewer, spec_urls
from web_to_skill.runtime.errors import PageError

SITE = "https://api.example.com/"
URL = f"{SITE}spec/v1.json"
DEMO = (SCRIPTS / "web_to_skill/cli/demo_site/openapi.yaml").read_text("utf-8")


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def taking(schema):
    return {"post": {"requestBody": {"content": {"application/json": {"schema": schema}}}}}


def spec(paths, schemas=None, **components):
    components["schemas"] = schemas or {}
    info = {"title": "T"}
    return json.dumps({"openapi": "3.1.0", "info": info, "paths": paths, "components": components})


def markdown(text, others=None, url=URL):
    return to_article(read_openapi(text, url, others or {}), "").markdown


def test_an_operation_says_all_that_a_call_needs():
    section = markdown(DEMO).partition("### POST /checks/{id}/pause — Pause a check")[2]
    assert "`https://api.lantern.example/v1`" in section and "Authorization: Bearer" in section
    assert "- `id` (string, in path, required)\n" in section
    assert "Default: `30`. Minimum: `1`. Maximum: `1440`." in section
    assert "- `404`: There is no such check." in section


def test_version_2_in_yaml_keeps_values_as_written():
    text = markdown(
        """
swagger: "2.0"
info: {title: T, version: 1.10}
host: a.example
basePath: /v1
securityDefinitions: {key: {type: apiKey, in: header, name: X-Key}}
x-common: &common {in: query, type: string}
paths:
  /a:
    parameters: [{<<: *common, name: land, enum: [NO, on, 012, 12:30], default: NO}]
    put:
      security: [{key: []}]
      parameters: [{in: body, name: b, schema: {properties: {n: {type: integer}}}}]
      responses: {200: {description: Done, examples: {application/json: {n: 1}}}}
"""
    )
    assert "version: 1.10" in text and "`https://a.example/v1`" in text
    assert "Allowed values: `NO`, `on`, `012`, `12:30`. Default: `NO`." in text
    assert "API key in the header `X-Key` (key)" in text
    assert "- `n` (integer)" in text and '`{"n": 1}`' in text


def test_all_of_is_merged_and_each_field_names_its_place_and_variant():
    schemas = {
        "Base": {"properties": {"id": {"type": "string"}}},
        "Card": {"required": ["cvc"], "properties": {"cvc": {"type": "string"}}},
    }
    fields = {
        "pay": {"type": "array", "items": {"oneOf": [ref("Card"), {"type": "string"}]}},
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "size": {"oneOf": [{"type": "string"}, {"type": "integer"}]},
    }
    body = {"allOf": [ref("Base"), {"required": ["id"], "properties": fields}]}
    assert re.findall("^- (.*)", markdown(spec({"/a": taking(body)}, schemas)), re.M) == [
        "`id` (string, required)",
        "`pay` (array of one of 2 variants)",
        "`pay[]` variant Card (object Card)",
        "`pay[].cvc` (string, required, in variant Card)",
        "`pay[]` variant 2 (string)",
        "`note` (string, nullable)",
        "`size` (string or integer)",
    ]


@pytest.mark.parametrize("through_response", [False, True])
def test_a_large_shared_schema_is_written_once(through_response):
    big = {"properties": {f"f{n}": {"description": f"Meaning {n}. " * 9} for n in range(60)}}
    response = {"content": {"application/json": {"schema": ref("Big")}}}
    used = {"$ref": "#/components/responses/R"} if through_response else response
    paths = {f"/{n}": {"get": {"responses": {"200": used}}} for n in range(20)}
    text = markdown(spec(paths, {"Big": big}, responses={"R": response}))
    assert text.count("`f7`: Meaning 7.") == 1 and text.count("[Big](#schema-Big)") == 20
    assert "### Schema Big\n\nUsed by: GET /0, GET /1" in text


def test_references_lead_through_other_files():
    root = spec({"/a": {"$ref": "paths/a.yaml"}, "/b": {"$ref": "gone.yaml"}})
    item = json.dumps(taking({"$ref": "../pet.yaml#/Pet"}))
    pet = "Pet: {properties: {tag: {$ref: '#/Tag'}, x: {$ref: bad.json}}}\nTag: {type: integer}"
    others = {f"{SITE}spec/paths/a.yaml": item, f"{SITE}spec/pet.yaml": pet}
    others[f"{SITE}spec/bad.json"] = '{"a": '
    assert parse_part(root, URL).named_files == [
        f"{SITE}spec/paths/a.yaml",
        f"{SITE}spec/gone.yaml",
    ]
    assert parse_part(item, f"{SITE}spec/paths/a.yaml").named_files == [f"{SITE}spec/pet.yaml"]
    text = markdown(root, others)
    assert "- `tag` (integer)" in text
    assert "`bad.json`, because its JSON is wrong" in text
    assert "`gone.yaml`, because its file was not read" in text


def test_local_files_stay_private():
    text = spec({"/a": taking({"allOf": [{"$ref": "file:///home/me/a"}, {"$ref": "b.yaml"}]})})
    assert parse_part(text, URL).named_files == [f"{SITE}spec/b.yaml"]
    text = spec({"/a": taking({"$ref": "b.yaml"})})
    assert parse_part(text, "file:///home/me/a.json").named_files == ["file:///home/me/b.yaml"]
    assert "home" not in markdown(text, url="file:///home/me/a.json")


@pytest.mark.parametrize("description", ["<table><tr><td>a", "<!-- a", "# a", "<pre>a", "a\ud800"])
def test_a_description_cannot_take_in_the_next_operation(description):
    text = spec({"/a": {"get": {"description": description}}, "/<b>": {"get": {}}})
    marks = to_article(read_openapi(text, URL, {}), URL).marks
    assert [mark[1:3] for mark in marks[2:]] == [(3, "GET /a"), (3, "GET /<b>")]


@pytest.mark.parametrize(
    ("viewer", "expected"),
    [
        ("", ["list", "put-a"]),
        ("swagger-ui", ["/Cats & Café/list", "/default/put_a"]),
        ("redoc", ["tag/Cats-and-Cafe/operation/list", "/paths/~1a/put"]),
        ("scalar", ["tag/cats-café/GET/a", "PUT/a"]),
    ],
)
def test_anchors_are_the_viewers(viewer, expected):
    text = spec({"/a": {"get": {"tags": ["Cats & Café"], "operationId": "list"}, "put": {}}})
    marks = to_article(read_openapi(text, URL, {}, viewer), URL).marks
    assert [mark[3] for mark in marks if mark[1] == 3] == expected


ALIASES = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
MANY = {"get": {"parameters": [{"name": f"p{n}", "in": "query"} for n in range(1500)]}}


@pytest.mark.parametrize(
    ("text", "reason", "cause"),
    [
        (DEMO + "\n  - [", "damaged", "YAML is wrong at line"),
        (spec({})[:-5], "damaged", "JSON is wrong"),
        (f"{DEMO}a0: &a0 [x]\n{ALIASES}", "too_large", "aliases"),
        (f"{DEMO}a: {'[' * 300}{']' * 300}", "too_large", "nested"),
        (spec({})[:-1] + ', "a": ' + "[" * 9000, "too_large", "nested"),
        (spec({f"/{n}": ref("A") for n in range(1500)}, {"A": MANY}), "too_large", "references"),
    ],
    ids=["yaml", "json", "aliases", "deep yaml", "deep json", "references"],
)
def test_a_bad_spec_is_refused_with_its_cause(text, reason, cause):
    assert is_openapi(text)
    with pytest.raises(PageError, match=cause) as error:
        read_openapi(text, URL, {})
    assert error.value.reason == reason


@pytest.mark.parametrize(
    "text",
    [
        '{"info": 1, "dependencies": {"openapi": "3.0.1"}}',
        f"# Guide\n\n```yaml\n{DEMO}```",
        "---\nopenapi: GET /a\ninfo: b\n---",
    ],
)
def test_a_file_that_only_mentions_openapi_is_no_spec(text):
    assert not is_openapi(text)


EMPTY = spec({})


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<redoc spec-url="v.json"></redoc>', Viewer(name="redoc", spec_urls=(f"{SITE}v.json",))),
        ("<script>Redoc.init('/v', {})</script>", Viewer(name="redoc", spec_urls=(f"{SITE}v",))),
        (
            f'<script>__redoc_state = {{"spec":{{"data":{EMPTY}}}}};Redoc.hydrate(a)</script>',
            Viewer(name="redoc", embedded=EMPTY),
        ),
        (
            '<script>SwaggerUIBundle({urls: [{url: "a"}, {"url":"b"}], otherUrl: "c"})</script>',
            Viewer(name="swagger-ui", spec_urls=(f"{SITE}a", f"{SITE}b")),
        ),
        (
            '<div id="swagger-ui"></div><script src="swagger-ui-bundle.js"></script>'
            '<script src="swagger-initializer.js"></script>',
            Viewer(name="swagger-ui", config_urls=(f"{SITE}swagger-initializer.js",)),
        ),
        (
            f'<script id="api-reference" type="application/json">{EMPTY}</script>',
            Viewer(name="scalar", embedded=EMPTY),
        ),
        (
            """<script id="api-reference" data-configuration='{"url":"\\/v"}'></script>""",
            Viewer(name="scalar", spec_urls=(f"{SITE}v",)),
        ),
        ('<redoc spec-url="file:///a.json"></redoc>', Viewer(name="redoc")),
        ('<pre>SwaggerUIBundle({url: "a"})</pre>', None),
        (f'<script src="swagger-ui-bundle.js"></script><p>{"An article. " * 40}', None),
    ],
)
def test_a_viewer_is_told_from_its_page(html, expected):
    assert find_viewer(html, SITE) == expected


def test_a_configuration_script_names_or_holds_the_spec():
    script = '// url: "old"\nui({url: "https://petstore.swagger.io/v2/a.json", configUrl: `/c`})'
    assert spec_urls(script, SITE) == [f"{SITE}c"]
    script = f'var options = {{"swaggerDoc": {EMPTY}, "url": "a"}}'
    assert (embedded_spec(script), spec_urls(script, SITE)) == (EMPTY, [])


references = st.integers(0, 6).map(ref)  # The last leads nowhere.
schemas = st.recursive(
    references | st.just({"type": "string"}),
    lambda inner: st.one_of(
        st.builds(
            lambda key, parts: {key: parts},
            st.sampled_from(["allOf", "oneOf", "anyOf"]),
            st.lists(inner, max_size=3),
        ),
        st.builds(lambda key, part: {key: part}, st.sampled_from(["items", "not"]), inner),
        st.builds(
            lambda parts: {"properties": parts}, st.dictionaries(st.sampled_from("ab"), inner)
        ),
    ),
    max_leaves=6,
)


@given(st.lists(schemas, min_size=6, max_size=6), st.lists(references, min_size=1, max_size=3))
def test_any_web_of_references_loses_no_field_and_leaves_no_dead_link(parts, used):
    named = {
        str(n): {"allOf": [part], "properties": {f"own{n}": {"description": f"Meaning{n}"}}}
        for n, part in enumerate(parts)
    }
    text = spec({f"/{n}": taking(schema) for n, schema in enumerate(used)}, named)
    article = to_article(read_openapi(text, URL, {}), "")
    assert all(f"Meaning{n}" in article.markdown for n in range(6))
    assert set(re.findall(r"\]\(#(.*?)\)", article.markdown)) <= {mark[3] for mark in article.marks}
    assert ("Not read: the reference" in article.markdown) == ("schemas/6" in text)
    assert len(article.markdown) < 40 * len(text)


def test_references_that_double_at_each_step_stay_small():
    named = {str(n): {"properties": {"a": ref(n + 1), "b": ref(n + 1)}} for n in range(60)}
    text = spec({"/a": taking(ref(0))}, named | {"60": {"type": "string"}})
    assert len(markdown(text)) < 10 * len(text)


KEYS = (
    "$ref allOf oneOf properties items type enum required description example examples content"
    " schema parameters responses requestBody callbacks headers security servers tags get name in"
    " url value flows scopes discriminator variables"
)
anything = st.recursive(
    st.sampled_from(
        [None, True, 1, 1.5, "", "body", "#", "#/paths/~1a", "#/components/schemas/A", "//["]
    ),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=15,
)


@given(anything)
def test_a_part_of_any_shape_loses_no_other_operation(odd):
    operation = dict.fromkeys(KEYS.split()[1:], odd) | {
        "parameters": [odd],
        "responses": {"200": odd},
    }
    paths = {"/a": {"get": operation}, "/b": odd, "/c": taking(odd), "/last": {"get": {}}}
    assert "### GET /last" in markdown(spec(paths, {"A": odd}, securitySchemes={"k": odd}))


def unread(text):
    return {part.kind: (part.count, part.where) for part in read_openapi(text, URL, {}).unread}


def test_version_3_2_is_read_whole():
    stream = {
        "itemSchema": {"properties": {"sequence": {"type": "integer"}}},
        "itemEncoding": {"contentType": "image/png"},
        "examples": {"one": {"dataValue": {"sequence": 7}, "serializedValue": "data: 7"}},
    }
    response = {
        "summary": "Events",
        "content": {"text/event-stream": {"$ref": "#/components/mediaTypes/Stream"}},
        "links": {"next": {"operationId": "getFile", "parameters": {"id": "$response.body#/id"}}},
    }
    item = {"additionalOperations": {"COPY": {"responses": {"200": response}}}}
    flows = {"deviceAuthorization": {"deviceAuthorizationUrl": "https://a.example/device"}}
    schemes = {"oauth": {"type": "oauth2", "flows": flows}}
    text = spec({"/files": item}, mediaTypes={"Stream": stream}, securitySchemes=schemes)
    for words in (
        *("### COPY /files", "Events.", "- `sequence` (integer)", "`image/png`", "`data: 7`"),
        *('`{"sequence": 7}`', "`getFile` with `id=$response.body#/id`", "a.example/device"),
    ):
        assert words in markdown(text)
    assert unread(text) == {}


def test_an_unknown_key_is_shown_if_it_is_plain_and_else_reported():
    schema = {"unit": "ms", "laterKeyword": {"type": "string"}, "x-own": {"a": 1}}
    text = spec({"/a": taking(schema), "/b": {"fetch": {"summary": "Lost"}}})
    assert unread(text) == {"unknown_markup": (2, "the key laterKeyword, the key fetch")}
    assert "unit: `ms`." in markdown(text) and "Not read: the key `fetch`" in markdown(text)


@pytest.mark.parametrize(
    "paths",
    [
        {"$ref": "gone.yaml"},
        {"/a": {"$ref": "gone.yaml"}, "/b": {"$ref": "gone.yaml"}},
        {"/a": taking({"$ref": "gone.yaml"})},
        {"/a": {"get": {"servers": [{"$ref": "gone.yaml"}]}}},
        {"/a": {"get": {"responses": {"200": {"headers": {"$ref": "gone.yaml"}}}}}},
    ],
)
def test_a_broken_reference_is_reported_wherever_it_stands(paths):
    assert unread(spec(paths)) == {"unresolved_reference": (1, "gone.yaml")}
    assert "Not read: the reference `gone.yaml`" in markdown(spec(paths))


def test_a_spec_in_one_file_is_converted_at_the_first_call():
    assert read_if_whole(DEMO, URL) == read_openapi(DEMO, URL, {})
    parsed = read_if_whole(spec({"/a": {"$ref": "a.yaml"}}), URL)
    assert parsed.named_files == [f"{SITE}spec/a.yaml"]
    part = parse_part("get: {summary: Zebras, responses: {}}", parsed.named_files[0])
    assert "Zebras" in read_openapi(parsed, URL, {parsed.named_files[0]: part}).html


@pytest.mark.parametrize("mark", ["x-internal", "x-scalar-ignore", "x-excluded"])
def test_what_is_marked_as_internal_is_left_out_and_counted(mark):
    fields = {"name": {"type": "string"}, "secret_cost": {"type": "number", mark: True}}
    pet = {"properties": fields | {"secret_owner": ref("Secret")}, "required": list(fields)}
    operation = taking(ref("Pet"))["post"] | {"parameters": [{"name": "secret", mark: True}]}
    paths = {
        "/pets": {"post": operation, "delete": {"description": "secret " * 100, mark: True}},
        "/secret": taking(ref("SecretBody")) | {mark: True},
        "/other": {"$ref": "other.json"},
    }
    schemas = {"Pet": pet, "Secret": {mark: True}, "SecretBody": {"type": "string"}, "Unused": {}}
    other = json.dumps({"get": {"summary": "secret", mark: True}, "put": {mark: False}})
    converted = read_openapi(spec(paths, schemas), URL, {f"{SITE}spec/other.json": other})
    article = to_article(converted, URL)
    assert "secret" not in article.markdown.lower()
    assert all(text in article.markdown for text in ("POST /pets", "PUT /other", "name", "Unused"))
    assert [(part.kind, part.count) for part in article.unread] == [("hidden_part", 6)]


def test_an_internal_tag_takes_along_the_operations_that_have_no_other():
    paths = {"/a": {"get": {"tags": ["staff"]}, "put": {"tags": ["all", "staff"]}}}
    root = json.loads(spec(paths)) | {"tags": [{"name": "staff", "x-internal": True}]}
    text = markdown(json.dumps(root))
    assert "PUT /a" in text and "GET /a" not in text
