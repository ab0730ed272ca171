"""An OpenAI-compatible chat endpoint. The key goes there, and nowhere else."""

import json
import os
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from wsd_tui.plugin_api import WsdError

_MOST_BYTES = 1 << 20
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_REFUSED_PARAMETERS = (400, 422)


class Unavailable(WsdError):
    """The endpoint gave no answer, and would give none to the next question either."""


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        """A redirect would carry the key and the text to an address that the user never named."""


class Endpoint:
    def __init__(self, model: str, timeout: float) -> None:
        self.model, self._timeout = model or os.environ.get("WSD_LLM_MODEL", ""), timeout
        self._key = os.environ.get("WSD_LLM_KEY", "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise WsdError("WSD_LLM_KEY holds characters that no key has")
        url = urlsplit(os.environ.get("WSD_LLM_URL", "").strip())
        if url.scheme not in ("http", "https") or not url.hostname:
            raise WsdError("set WSD_LLM_URL to an endpoint, such as http://localhost:8080/v1")
        if "@" in url.netloc:
            raise WsdError("WSD_LLM_URL must hold no password; put the key in WSD_LLM_KEY")
        path = (url.path.rstrip("/") or "/v1").removesuffix("/chat/completions")
        self._url, self._host = url._replace(path=f"{path}/chat/completions").geturl(), url.netloc
        proxies = ProxyHandler({} if url.hostname in _THIS_MACHINE else None)
        self._opener = build_opener(_NoRedirects, proxies)
        self._plain = False

    def complete(self, prompt: str, schema: dict[str, Any]) -> str:
        """The model's reply. A server that refuses a schema or a temperature is asked without."""
        question: dict[str, Any] = {"messages": [{"role": "user", "content": prompt}]}
        question |= {"model": self.model} if self.model else {}
        shape = {"type": "json_schema", "json_schema": {"name": "sense", "schema": schema}}
        strict = {"temperature": 0, "seed": 0, "response_format": shape}
        status, body = self._post(question if self._plain else question | strict)
        if status in _REFUSED_PARAMETERS and not self._plain:
            status, body = self._post(question)
            self._plain = status == 200
        if status != 200:
            kind = WsdError if status in _REFUSED_PARAMETERS else Unavailable
            raise kind(f"{self._host} answered {status}: {self._complaint(status, body)}")
        try:
            return self.hide_key(json.loads(body)["choices"][0]["message"]["content"])
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unavailable(f"{self._host} did not answer with a chat completion") from None

    def hide_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text.strip()

    def _post(self, question: dict[str, Any]) -> tuple[int, bytes]:
        headers = {"Content-Type": "application/json", "User-Agent": "wsd-llm"}
        headers |= {"Authorization": f"Bearer {self._key}"} if self._key else {}
        request = Request(self._url, json.dumps(question).encode(), headers)
        try:
            try:
                response = self._opener.open(request, timeout=self._timeout)
            except HTTPError as refusal:
                response = refusal
            with response:
                return response.status, response.read(_MOST_BYTES)
        except OSError as error:
            cause = self.hide_key(str(getattr(error, "reason", error)))
        except (HTTPException, ValueError) as error:
            cause = type(error).__name__  # Its message may quote the address or the reply.
        raise Unavailable(f"no answer from {self._host} ({cause})")

    def _complaint(self, status: int, body: bytes) -> str:
        if status in (401, 403):  # These replies often quote part of the key.
            return "check WSD_LLM_KEY"
        if 300 <= status < 400:
            return "a redirect, which is never followed; correct WSD_LLM_URL"
        try:
            return self.hide_key(json.loads(body)["error"]["message"])[:200]
        except (ValueError, LookupError, TypeError, AttributeError):
            return "check WSD_LLM_URL and the model's name"
