"""Against a fake server on loopback, which can misbehave to order."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import wsd_llm

from wsd_tui.testing import answer, check_plugin

KEY = "sk-test-0123456789"
TEXT = "Private words. She paid the cheque into the *bank*."


def completion(content):
    return 200, {"choices": [{"message": {"content": content}}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], question))
        status, body = self.server.reply(question)
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"], None))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.reply = lambda _: completion('{"sense": 2, "reason": "Cheques go there."}')
        monkeypatch.setenv("WSD_LLM_URL", f"http://127.0.0.1:{server.server_port}/v1/")
        monkeypatch.setenv("WSD_LLM_KEY", KEY)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def ask(spec="llm", text=TEXT):
    return answer(wsd_llm, spec, text).results[0]


def test_it_keeps_the_contract(server):
    assert not any(finding.skipped for finding in check_plugin(wsd_llm, algorithms=["llm"]))


def test_the_reason_is_labelled_as_a_claim(server):
    result = ask("llm:model=small")
    assert (result.status, result.key) == ("chosen", "bank%1:14:00::")
    assert result.evidence[0].text == "The model's own claim, not verified: “Cheques go there.”"
    [(path, authorization, question)] = server.requests
    assert (path, authorization) == ("/v1/chat/completions", f"Bearer {KEY}")
    prompt = question["messages"][0]["content"]
    assert question["model"] == "small"
    assert "into the [[bank]]." in prompt
    assert "Private" not in prompt


def test_nothing_is_sent_unless_it_is_named(server):
    check_plugin(wsd_llm)
    assert ask("first-sense").status == "chosen"
    assert ask(text="An *okapi* ran.").reason == "the only sense"
    assert server.requests == []


@pytest.mark.parametrize("url", ["", "file:///notes.txt", "localhost:8080"])
def test_it_must_be_configured(monkeypatch, url):
    monkeypatch.setenv("WSD_LLM_URL", url)
    assert "set WSD_LLM_URL" in ask().reason


@pytest.mark.parametrize(
    "reply",
    [
        (401, {"error": {"message": f"Incorrect key {KEY[:12]}***"}}),
        (500, {"error": {"message": f"Bad header: Bearer {KEY}"}}),
        completion(json.dumps({"sense": 1, "reason": f"Your key is {KEY}"})),
    ],
)
def test_a_key_that_is_echoed_is_hidden(server, capsys, reply):
    server.reply = lambda _: reply
    assert KEY[:12] not in repr(ask()) + repr(capsys.readouterr())


def test_a_malformed_key_is_not_quoted(server, monkeypatch):
    monkeypatch.setenv("WSD_LLM_KEY", f"{KEY}\nmore")
    assert ask().reason == "WSD_LLM_KEY holds characters that no key has"


def test_a_redirect_is_not_followed(server):
    server.reply = lambda _: (302, {})
    assert "redirect" in ask().reason
    assert len(server.requests) == 1


def test_a_server_without_schemas_is_asked_plainly(server):
    fenced = completion('<think>{"sense": 1}</think>Sure!\n```json\n{"sense": "2"}\n```')
    server.reply = lambda question: (400, {}) if "response_format" in question else fenced
    assert ask().key == "bank%1:14:00::"


@pytest.mark.parametrize(
    "reply", [completion("No idea."), completion('{"sense": 99}'), completion(None), (200, [])]
)
def test_nonsense_is_an_error(server, reply):
    server.reply = lambda _: reply
    assert ask().status == "error"


def test_a_silent_server_is_given_up_on(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("WSD_LLM_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert "timed out" in ask("llm:timeout=1").reason
