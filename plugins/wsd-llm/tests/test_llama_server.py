"""Against a real llama.cpp server, if LLAMA_SERVER and LLAMA_MODEL name the program and a model."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest
import wsd_llm

from wsd_tui.testing import answer

pytestmark = pytest.mark.skipif(
    not (os.environ.get("LLAMA_SERVER") and os.environ.get("LLAMA_MODEL")),
    reason="LLAMA_SERVER and LLAMA_MODEL are not set",
)
KEY = "a-key-for-this-test"
TEXT = "The *kettle* boiled on the stove."


@pytest.fixture(scope="module")
def url():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [os.environ["LLAMA_SERVER"], "--model", os.environ["LLAMA_MODEL"], "--api-key", KEY]
    command += ["--host", "127.0.0.1", "--port", str(port), "--ctx-size", "1024", "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(600):
                assert server.poll() is None, "llama-server ended"
                with suppress(OSError):
                    build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/health").close()
                    break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def ask(monkeypatch, url, key):
    monkeypatch.setenv("WSD_LLM_URL", url)
    monkeypatch.setenv("WSD_LLM_KEY", key)
    return answer(wsd_llm, "llm:timeout=200", TEXT).results[0]


def test_a_real_model_picks_a_sense_and_gives_a_reason(monkeypatch, url):
    """A tiny model is often wrong, so only the form of its answer is checked."""
    result = ask(monkeypatch, url, KEY)
    assert result.status == "chosen", result.reason
    assert result.key.startswith("kettle%")
    assert result.evidence[0].text.startswith("The model's own claim")


def test_a_wrong_key_is_reported(monkeypatch, url):
    assert ask(monkeypatch, url, "wrong").reason.endswith("answered 401: check WSD_LLM_KEY")
