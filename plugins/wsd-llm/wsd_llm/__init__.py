"""Asks a language model which sense is meant. Nothing is sent unless `-a llm` names it."""

from collections.abc import Iterator

from wsd_tui.plugin_api import Algorithm, Option, hookimpl, lazy

WSD_API = 1


@hookimpl
def register_algorithms() -> Iterator[Algorithm]:
    # Options are saved with every answer, so the address and the key are not among them.
    yield Algorithm(
        name="llm",
        description="Sends the sentence and its senses to the language model at WSD_LLM_URL.",
        factory=lazy("wsd_llm.ask:Asker"),
        needs=("glosses",),
        options=(
            Option("model", "", "The model's name at the endpoint; by default WSD_LLM_MODEL."),
            Option("timeout", 60, "Seconds to wait for each answer.", minimum=1, maximum=280),
        ),
        remote=True,
    )
