"""/eval: score algorithms on labelled text, the user's own labels included."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from wsd_tui.chat.cards import Drawn, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome, Suggestion
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.engine.setup import Setup

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

_OWN = "labels"
_SAMPLES = ("line", "interest", "hard", "serve")
_CORPORA = {
    _OWN: "What you have confirmed and corrected",
    "semcor": "All words, in folds of SemCor's texts; try it with --limit 2000",
    "senseval": "The next four words together",
    **{word: f"Thousands of uses of '{word}', in 10 folds" for word in _SAMPLES},
}
_OPTIONS = {
    "--limit": "Test only a sample of so many targets",
    "--folds": "Cross-validate in so many folds",
    "--gold": "The key file, if it is not beside the data",
}


class Task(Struct):
    data: list[str]
    algorithms: list[str]
    options: dict[str, int | str]
    labels: str = ""  # the user's own, as JSON Lines


async def evaluate(chat: Chat, entry: Entry, argument: str) -> Outcome:
    if not argument:
        return arguments.choose(chat, "/eval ", "On what data?")
    task, choices = _read(chat, argument), chat.choices
    if not task.data:
        raise WsdError(f"Name a labelled file to test on, or one of: {', '.join(_CORPORA)}.")
    if _OWN in task.data:
        task.labels = chat.labels.corpus().decode()
        if not task.labels:
            raise WsdError("There are no labels yet. /confirm and /correct make them.")
    if not task.algorithms and choices.asked.algorithms:
        task.algorithms = list(choices.setup.algorithms)
    return await chat.worker.ask(run, choices.setup, task, chat.front.room[0] - 2)


def run(bench: Bench, setup: Setup, task: Task, width: int) -> Drawn:
    import tempfile
    from pathlib import Path

    from wsd_tui.evaluation import evaluate
    from wsd_tui.evaluation.tables import draw_reports

    specs = [spec for spec in task.algorithms if spec.partition(":")[0] not in bench.aside]
    with tempfile.TemporaryDirectory() as folder:
        own = Path(folder, f"{_OWN}.jsonl")
        own.write_text(task.labels, encoding="utf-8")
        data = [own if name == _OWN else name for name in task.data]
        reports = evaluate(data, specs, engine=bench.engine(setup), **task.options)  # type: ignore[arg-type]
    return Drawn.of(lambda width: draw_reports(reports, width), width)


def _read(chat: Chat, argument: str) -> Task:
    task, given = Task([], [], {}), iter(arguments.split(argument))
    for word in given:
        if word in _OPTIONS:
            task.options[word[2:]] = _value(word, next(given, ""))
        elif word == "all":
            task.algorithms += ["verdict", *chat.choices.setup.algorithms]
        elif word == "verdict":
            task.algorithms.append(word)
        elif word == "-a" or word.partition(":")[0] in chat.choices.catalogue.algorithms:
            task.algorithms.append(chat.choices.spec(next(given, "") if word == "-a" else word))
        elif word.startswith("--"):
            raise WsdError(f"{unknown('option', word, _OPTIONS)} `wsd eval` has more.")
        else:
            task.data.append(str(arguments.as_path(word)))
    return task


def _value(option: str, text: str) -> int | str:
    if option == "--gold":
        return str(arguments.as_path(text))
    if not (text.isdecimal() and len(text) < 10):
        raise WsdError(f"{option} takes a whole number.")
    return int(text)


def _suggest(chat: Chat, done: list[str], typing: str) -> Iterator[Suggestion]:
    if not done:
        yield from (Suggestion(*pair) for pair in _CORPORA.items())
    if done[-1:] in ([], ["--gold"]):
        yield from arguments.files(typing) if typing else ()
    elif done[-1] not in _OPTIONS:
        yield Suggestion("all", "The verdict and every algorithm in use")
        yield from (Suggestion(*pair, final=False) for pair in _OPTIONS.items())
        yield from arguments.specs(chat, done, typing, final=False)


EVAL = Command(
    *("eval", "DATA [ALGORITHM...]", "Score algorithms on labelled text", evaluate, _suggest),
    details=f"DATA is a file as wsd eval reads it, or one of: {', '.join(_CORPORA)}. "
    "It tests the verdict, or the algorithms from /use, unless you name some, or all. "
    "It also takes --limit N, --folds N and --gold KEY.",
)
