"""`absa serve` as a process, with clients on loopback."""

import json
import shutil
import signal
import socket
import sys
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright
from typer.testing import CliRunner

from absa_spacy import AbsaError
from absa_spacy.cli import app
from absa_spacy.server.body_limits import MAX_BODY_BYTES
from benchmarks.load import run_load_check
from benchmarks.server_process import send_request, start_server

TEXT = "The pizza was delicious."


@pytest.fixture(scope="module")
def server():
    """A server that the tests share. SIGTERM stops it, and its log must then be empty."""
    with start_server() as server_process:
        yield server_process
        if sys.platform != "win32":
            server_process.process.send_signal(signal.SIGTERM)
            assert server_process.process.wait(timeout=60) == 0
            assert server_process.process.stderr.read() == ""


def wait_until_port_closes(server, timeout=60):
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        try:
            socket.create_connection((server.host, server.port)).close()
        except ConnectionError:
            return
        time.sleep(0.05)
    pytest.fail("The server still accepts connections.")


def test_the_default_address_is_loopback(server):
    assert server.host == "127.0.0.1"


def test_concurrent_clients_get_the_results_of_nlp_pipe(server):
    result = run_load_check(server, 320)
    assert (result.error_count, result.mismatch_count) == (0, 0)
    assert result.aspect_count > 160


def test_an_oversized_upload_gets_its_error_response(server):
    with closing(server.open_connection()) as connection:
        response = send_request(connection, {"texts": ["a" * 2 * MAX_BODY_BYTES]})
    assert response.status == 413 and f"{MAX_BODY_BYTES:,} bytes".encode() in response.body


def test_the_openapi_page_runs_a_request_without_the_network(server):
    origin, blocked_urls = f"http://{server.host}:{server.port}/", []

    def handle_route(route):
        if route.request.url.startswith(origin):
            route.continue_()
        else:
            blocked_urls.append(route.request.url)
            route.abort()

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        page.route("**/*", handle_route)
        page.goto(origin + "docs")
        page.get_by_text("Analyze Texts").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"positive"', timeout=60_000)
    assert blocked_urls == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_shutdown_finishes_open_requests_and_the_log_has_no_text():
    with start_server("--categories", "food,service") as server, closing(server.open_connection()) as client:
        assert send_request(client, {"texts": TEXT}).status == 422
        client.request("GET", "/analyze?text=pizza")
        assert client.getresponse().read()
        # The request stays open, with its body incomplete, until the shutdown has begun.
        body = json.dumps({"texts": [TEXT]}).encode()
        headers = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        client.request("POST", "/analyze", body[:5], headers)
        with closing(server.open_connection()) as other_client:
            assert send_request(other_client, {"texts": [TEXT]}).status == 200
        server.process.send_signal(signal.SIGINT)
        wait_until_port_closes(server)
        client.send(body[5:])
        (record,) = json.load(client.getresponse())["results"]
        assert record["aspects"][0]["category"] == "food"
        assert server.process.wait(timeout=60) == 0
        assert server.process.stderr.read() == ""


def test_a_port_in_use_is_an_error_with_a_remedy(server):
    error = CliRunner().invoke(app, ["serve", "--port", str(server.port)]).exception
    assert isinstance(error, AbsaError) and "Choose another --host or --port" in str(error)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    error = CliRunner().invoke(app, ["serve"]).exception
    assert isinstance(error, AbsaError) and '".[serve]"' in str(error)
