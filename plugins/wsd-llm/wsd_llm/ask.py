"""One multiple-choice question for each target."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from wsd_llm.endpoint import Endpoint, Unavailable
from wsd_tui.plugin_api import (
    POS_NAMES,
    Decision,
    Document,
    Note,
    Resources,
    Target,
    WsdError,
    report,
)

_PROMPT = """Which meaning does the word in [[double brackets]] have in this text?

Text: {text}

Meanings:
{meanings}

Answer in JSON, with the meaning's number and one short sentence that says why: \
{{"sense": NUMBER, "reason": "..."}}"""
_THINKING = re.compile(r"<think>.*?</think>", re.DOTALL)
_REACH, _LONGEST_REASON = 60, 300


class Asker:
    def __init__(self, resources: Resources, model: str, timeout: int) -> None:
        self._endpoint = Endpoint(model, timeout)
        # Asking why must not ask, or bill, a second time, and so get another answer.
        self._ask = lru_cache(10_000)(self._ask_afresh)

    def disambiguate(self, document: Document, explain: Collection[int]) -> list[Decision]:
        decisions: list[Decision] = []
        try:
            for index, target in enumerate(document.targets):
                decisions.append(self._decide(target, document, index in explain))
        except Unavailable as error:
            decisions += [Decision.error(str(error))] * (len(document.targets) - len(decisions))
        return decisions

    def _decide(self, target: Target, document: Document, explain: bool) -> Decision:
        count = len(target.candidates)
        if count == 1:
            return Decision.from_scores([1.0])
        try:
            choice, reason = self._ask(_prompt(target, document), count)
        except Unavailable:
            raise
        except WsdError as error:
            return Decision.error(str(error))
        claim = f"The model's own claim, not verified: “{reason}”"
        note = Note(
            claim if reason else "The model gave no reason.", sense=target.candidates[choice].key
        )
        return Decision.from_scores([float(n == choice) for n in range(count)], [note] * explain)

    def _ask_afresh(self, prompt: str, count: int) -> tuple[int, str]:
        fields = {
            "sense": {"type": "integer", "enum": list(range(1, count + 1))},
            "reason": {"type": "string", "maxLength": _LONGEST_REASON},
        }
        schema = {"type": "object", "properties": fields, "required": list(fields)}
        report("Asking the language model")
        try:
            reply = self._endpoint.complete(prompt, schema | {"additionalProperties": False})
        finally:
            report("")
        number, reason = _read(_THINKING.sub("", reply))
        if not 1 <= number <= count:
            raise WsdError(f"the model named none of the {count} senses")
        reason = " ".join(self._endpoint.hide_key(reason).split())
        return number - 1, reason[:_LONGEST_REASON] + "…" * (len(reason) > _LONGEST_REASON)


def _prompt(target: Target, document: Document) -> str:
    tokens, text = document.sentence(target, _REACH), document.text
    first, last = document.tokens[tokens[0]].start, document.tokens[tokens[-1]].end
    start, end = document.span(target)
    meanings = (
        f"{number}. {sense.lemma.replace('_', ' ')} ({POS_NAMES[sense.pos]}): {sense.gloss}"
        for number, sense in enumerate(target.candidates, 1)
    )
    marked = f"{text[first:start]}[[{text[start:end]}]]{text[end:last]}"
    return _PROMPT.format(text=" ".join(marked.split()), meanings="\n".join(meanings))


def _read(reply: str) -> tuple[int, str]:
    """The number and the reason, from JSON that may have prose or a code fence around it."""
    with suppress(ValueError, LookupError, TypeError, OverflowError):
        answer, _ = json.JSONDecoder(strict=False).raw_decode(reply, reply.index("{"))
        return int(answer["sense"]), str(answer.get("reason") or "")
    return 0, ""
