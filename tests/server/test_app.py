"""The routes, in this process."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
import spacy
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from absa_spacy.cli import app as cli_app
from absa_spacy.server import app as app_module
from absa_spacy.server import body_limits
from absa_spacy.server.app import create_app
from absa_spacy.server.body_limits import MAX_BODY_BYTES
from absa_spacy.server.schemas import MAX_TEXT_CHARS, MAX_TEXTS

TEXT = "The pizza was delicious, but the waiter was rude."
JSON_HEADERS = {"Content-Type": "application/json"}
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters(), max_size=8),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(max_size=3), values, max_size=3),
    max_leaves=5,
)


def post_texts(client, *texts, **request_settings):
    response = client.post("/analyze", json={"texts": texts, **request_settings})
    assert response.status_code == 200, response.text
    return response.json()["results"]


def get_category_names(record):
    return [category["name"] for category in record["categories"]]


def test_the_results_are_the_records_of_absa_analyze(client, tmp_path):
    texts = [TEXT, "The café's screen is great 😀", "We went there on a Monday."]
    (tmp_path / "in.txt").write_text("\n".join(texts), "utf-8")
    arguments = ["analyze", f"{tmp_path}/in.txt", "-o", f"{tmp_path}/out.jsonl", "--categories=food,service"]
    assert CliRunner().invoke(cli_app, arguments).exit_code == 0
    expected = list(map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines()))
    results = post_texts(client, *texts, categories=["food", "service"])
    assert results == expected
    assert [(aspect["text"], aspect["polarity"]) for aspect in results[0]["aspects"]] == [
        ("pizza", "positive"),
        ("waiter", "negative"),
    ]


def test_blank_texts_keep_their_rows(client):
    assert post_texts(client) == []
    results = post_texts(client, "", TEXT, " \n")
    assert [(record["row"], record["status"]) for record in results] == [
        (1, "empty"),
        (2, "ok"),
        (3, "empty"),
    ]


def test_a_request_in_several_chunks_has_the_same_results(client, monkeypatch):
    texts = [TEXT, "Great screen.", "", "The battery is awful.", TEXT]
    expected = post_texts(client, *texts)
    monkeypatch.setattr(app_module, "_CHUNK_CHARS", 20)
    assert post_texts(client, *texts) == expected


@pytest.mark.parametrize(
    ("categories", "expected"),
    [
        (["food", "service"], "service"),
        (["food", ["staff", "waiters and service"]], "staff"),
        ({"food": "dishes", "staff": "waiters and service"}, "staff"),
        ("restaurant", "SERVICE#GENERAL"),
    ],
)
def test_each_form_of_categories_is_accepted(client, categories, expected):
    assert expected in get_category_names(post_texts(client, TEXT, categories=categories)[0])


def test_settings_apply_to_their_request_alone(client):
    texts = TEXT, "I love this laptop."
    default_results = post_texts(client, *texts)
    assert post_texts(client, *texts, threshold=1)[0]["aspects"] == []
    assert default_results[1]["aspects"] != post_texts(client, *texts, scope="features")[1]["aspects"] == []
    assert post_texts(client, *texts, categories=["food"])[0]["categories"]
    assert post_texts(client, *texts, categories=None, scope=None, threshold=None) == default_results


def test_the_pipelines_categories_are_the_default():
    nlp = spacy.load("en_absa", config={"components.absa.categories": ["food", "service"]})
    with TestClient(create_app(nlp)) as client:
        assert get_category_names(post_texts(client, TEXT, categories=[])[0]) == []
        assert get_category_names(post_texts(client, TEXT)[0]) == ["food", "service"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, "texts: Field required"),
        ([TEXT], "must be a JSON object"),
        ({"texts": TEXT}, "texts: Input should be a valid list"),
        ({"texts": [TEXT, None]}, "texts.1: Input should be a valid string"),
        ({"texts": [TEXT + "\ud800"]}, "texts.0: .*unicode"),
        ({"texts": [""] * (MAX_TEXTS + 1)}, f"at most {MAX_TEXTS} items"),
        ({"texts": ["a" * (MAX_TEXT_CHARS + 1)]}, f"texts.0: .*at most {MAX_TEXT_CHARS} characters"),
        ({"texts": [TEXT], "category": []}, "category: Unknown field. The fields are texts, categories"),
        ({"texts": [TEXT], "scope": "parts"}, "'all' or 'features'"),
        ({"texts": [TEXT], "threshold": 1.5}, "less than or equal to 1"),
        ({"texts": [TEXT], "threshold": True}, "threshold: .*valid number"),
        ({"texts": [TEXT], "threshold": float("nan")}, "threshold: .*finite number"),
        ({"texts": [TEXT], "categories": "food"}, "not a preset"),
        ({"texts": [TEXT], "categories": ["food", "food"]}, "twice"),
        ({"texts": [TEXT], "categories": ["\ud800"]}, "valid Unicode"),
        ({"texts": [TEXT], "categories": list(map(str, range(1001)))}, "1,000 categories"),
        ({"texts": [TEXT], "categories": ["food " * 300]}, r"\d+ wordpieces"),
    ],
)
def test_an_invalid_body_gets_422_with_the_cause(client, body, expected):
    response = client.post("/analyze", content=json.dumps(body), headers=JSON_HEADERS)
    assert response.status_code == 422
    assert re.search(expected, response.json()["detail"])
    assert "pizza" not in response.text


@pytest.mark.parametrize(
    ("content", "headers", "expected_status", "expected_detail"),
    [
        (b'{"texts": ["a",', JSON_HEADERS, 422, "not valid JSON"),
        (b"", JSON_HEADERS, 422, "must be a JSON object"),
        (b'{"texts": ["caf\xe9"]}', JSON_HEADERS, 400, "UTF-8"),
        (b"[" * 1_000_000, JSON_HEADERS, 400, "nested"),
        (b'{"texts": [], "threshold": ' + b"1" * 5000 + b"}", JSON_HEADERS, 400, "digits"),
        (b'{"texts": []}', {}, 415, "Content-Type: application/json"),
        (b" " * (MAX_BODY_BYTES + 1), JSON_HEADERS, 413, f"{MAX_BODY_BYTES:,} bytes"),
        (iter([b" " * MAX_BODY_BYTES, b" "]), JSON_HEADERS, 413, f"{MAX_BODY_BYTES:,} bytes"),
    ],
    ids=["truncated", "empty", "latin-1", "nested", "long-number", "no-type", "oversized", "chunked"],
)
def test_an_unreadable_body_gets_4xx_with_the_cause(
    client, content, headers, expected_status, expected_detail
):
    response = client.post("/analyze", content=content, headers=headers)
    assert response.status_code == expected_status
    assert expected_detail in response.json()["detail"]


def test_a_stalled_upload_gets_408(served_nlp, monkeypatch):
    async def generate_body():
        yield b'{"texts": ['
        await asyncio.Event().wait()

    async def send_request():
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(create_app(served_nlp))) as client:
            return await client.post(
                "http://testserver/analyze", content=generate_body(), headers=JSON_HEADERS
            )

    monkeypatch.setattr(body_limits, "READ_TIMEOUT_SECONDS", 0.05)
    response = asyncio.run(send_request())
    assert (response.status_code, response.headers["connection"]) == (408, "close")
    assert "0.05 seconds" in response.json()["detail"]


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.fixed_dictionaries(
        {"texts": st.lists(st.text(max_size=20), max_size=3) | JSON_VALUES},
        optional={"categories": JSON_VALUES},
    )
    | st.dictionaries(st.sampled_from(["texts", "scope", "threshold", "\ud800"]), JSON_VALUES)
)
def test_any_json_gets_results_or_422(client, body):
    response = client.post("/analyze", content=json.dumps(body), headers=JSON_HEADERS)
    if response.status_code == 200:
        assert [record["text"] for record in response.json()["results"]] == body["texts"]
    else:
        assert response.status_code == 422 and response.json()["detail"]


def test_a_pipeline_failure_gets_500_and_logs_no_text(gate, client, caplog):
    response = client.post("/analyze", json={"texts": ["raise " + TEXT]})
    assert response.status_code == 500 and "RuntimeError" in response.json()["detail"]
    assert "RuntimeError" in caplog.text and "pizza" not in caplog.text + response.text
    assert post_texts(client, TEXT)[0]["aspects"]


def test_health_responds_while_the_pipeline_is_busy(gate, client):
    with ThreadPoolExecutor() as executor:
        pending = executor.submit(post_texts, client, "block")
        assert gate.is_blocked.wait(timeout=60)
        assert client.get("/health").json()["status"] == "ok"
        assert not pending.done()
        gate.release.set()


def test_the_openapi_schema_describes_the_records(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert set(schemas["ReviewRecord"]["properties"]) == set(post_texts(client, TEXT)[0])
    assert schemas["AnalyzeRequest"]["properties"]["texts"]["maxItems"] == MAX_TEXTS
