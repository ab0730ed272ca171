import asyncio
import os
import subprocess
import sys

import pytest

PLUGIN = """
import os, re, time
from wsd_tui.core.progress import report
from wsd_tui.plugin_api import Algorithm, hookimpl, scorer

def score(target, document, lexicon):
    {body}
    return list(range(len(target.candidates)))

@hookimpl
def register_algorithms():
    yield Algorithm(name="odd", factory=scorer(score), description="Picks the last.", accuracy=99)
"""
# Never returns, and holds the interpreter's lock, so only killing the process ends it.
STUCK = 're.match("(a+)+b", "a" * 99)'
SENTENCE = "The *seal* dived"


@pytest.fixture
def plugin(tmp_path):
    def write(body, top=""):
        file = tmp_path / "odd_plugin.py"
        file.write_text(PLUGIN.format(body=body) + top)
        return file

    return write


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setenv("WSD_TIME_LIMIT", "1")


@pytest.mark.parametrize(
    ("body", "cause"), [(STUCK, "gave no answer"), ("os._exit(7)", "status 7")]
)
async def test_a_hung_or_crashed_plugin_is_named_and_set_aside(
    open_chat, plugin, quick, body, cause
):
    user = open_chat("odd", "first-sense", plugins=[plugin(body)])
    shown = await user.say(SENTENCE)
    assert "! odd failed" in shown
    assert cause in user.chat.worker.aside["odd"]
    assert user.chat.reply.word.verdict.source == "first-sense"
    stops = user.chat.worker.stops
    assert "! odd failed" in await user.say("Prices fell")
    assert user.chat.worker.stops == stops


async def test_a_plugin_that_kills_the_process_on_import_is_named(open_chat, plugin):
    user = open_chat("first-sense", plugins=[plugin("pass", top="os._exit(3)")])
    shown = await user.say(SENTENCE, "/plugins")
    assert "odd_plugin" in shown
    assert "crashed with exit status 3" in shown
    assert user.chat.reply.word.verdict.source == "first-sense"


async def test_reload_picks_up_an_edit_and_later_evidence_is_a_rerun(open_chat, plugin):
    user = open_chat("odd", plugins=[plugin("print('noise'); os.write(1, b'{more')")])
    await user.say("The *seal* dived off the rock")
    first, last = user.chat.focus, user.chat.reply.word.candidates[-1]
    assert user.chat.reply.word.verdict.key == last.key
    assert "printed: noise" in await user.say("/plugins")
    file = plugin("return [-n for n in range(len(target.candidates))]")
    os.utime(file, (1, 1))
    assert "new verdict" in await user.say("/reload")
    user.chat.look_at(first)
    assert "rerun" not in await user.say("/why seal")
    assert "This is a rerun" in await user.say("/why rock")


async def test_announced_work_does_not_count_against_the_limit(open_chat, plugin, quick):
    body = "if target.lemma == 'otter': report('Fetching'); time.sleep(2); report('')"
    user = open_chat("odd", plugins=[plugin(body)])
    await user.say("Seals")
    assert "failed" not in await user.say("The otter *dived*")
    assert not user.chat.worker.aside


async def test_cancel_stops_what_runs_and_what_waits(open_chat, plugin):
    user = open_chat("odd", plugins=[plugin(f"if target.lemma == 'seal': {STUCK}")])
    await user.say("Prices fell")
    user.chat.send(SENTENCE)
    user.chat.send("A crane flew")
    while user.chat.worker.running != "odd":
        await asyncio.sleep(0.01)
    assert user.chat.cancel()
    await user.say()
    assert [entry.card.text for entry in user.chat.entries[-2:]] == ["Cancelled."] * 2
    assert "verdict by odd" in await user.say("A crane flew")


def test_the_front_process_imports_no_engine_and_no_plugin():
    script = (
        "import sys, wsd_tui.cli, wsd_tui.cli.chat\n"
        "assert 'textual' not in sys.modules\n"
        "import wsd_tui.tui.app\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    heavy = {b"numpy", b"pluggy", b"nltk", b"wsd_tui.algorithms", b"wsd_tui.engine.engine"}
    assert not heavy & set(loaded.stdout.split())


def test_without_a_terminal_the_chat_is_plain(tmp_path):
    (tmp_path / "numpy.py").write_text("raise SystemExit('loaded from the current folder')")
    command = [sys.executable, "-P", "-m", "wsd_tui", "-a", "lesk-simplified", "-a", "first-sense"]
    said = "The boat drifted to the bank of the river\n\n/correct\n/nonsense\n/quit\nUnread\n"
    done = subprocess.run(command, input=said.encode(), capture_output=True, cwd=tmp_path)
    shown = done.stdout.decode()
    assert "bank, noun: sloping land" in shown
    assert "For the verdict, sense 1" in shown
    assert "/correct 3" in shown
    assert "Unread" not in shown
    assert "\x1b" not in shown
    assert done.returncode == 1  # for the mistyped command
