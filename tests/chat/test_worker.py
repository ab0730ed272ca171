import asyncio
import os
import select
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


async def test_resuming_does_not_start_sending_text_elsewhere(open_chat, plugin):
    file = plugin("pass")
    file.write_text(file.read_text().replace("accuracy=99", "remote=True"))
    user = open_chat("odd", "lin", plugins=[file])
    await user.say(SENTENCE, "/new", "/use resnik")
    assert "waits for /use +odd" in await user.hear("/resume last")
    assert user.chat.choices.names == ["lin"]


async def test_a_rerun_runs_only_the_algorithms_that_changed(open_chat, plugin, tmp_path):
    log = tmp_path / "asked"
    body = f"if target.lemma == 'price': open({str(log)!r}, 'a').write('.')"
    user = open_chat("odd", "resnik", plugins=[plugin(body)])
    await user.say("Prices *fell*", "/set resnik window 1", "/use +lin")
    assert len(user.chat.reply.word.results) == 3
    assert log.read_text() == "."


async def test_a_worker_that_is_killed_mid_reply_is_replaced_and_nobody_is_blamed(
    open_chat, plugin, tmp_path
):
    once = tmp_path / "once"
    once.touch()
    body = f"if target.lemma == 'seal' and os.path.exists(p := {str(once)!r}): "
    user = open_chat("odd", plugins=[plugin(body + "os.remove(p); os.kill(os.getpid(), 9)")])
    assert "verdict by odd" in await user.say(SENTENCE)
    assert user.chat.worker.stops == 1


@pytest.mark.skipif(os.name != "posix", reason="needs signals and a named pipe")
@pytest.mark.parametrize(("number", "wait"), [(9, "time.sleep(99)"), (1, STUCK)])
def test_no_worker_outlives_the_chat(plugin, tmp_path, number, wait):
    os.mkfifo(alive := tmp_path / "alive")
    body = f"if target.lemma == 'seal': held = open({str(alive)!r}, 'w'); {wait}"
    command = [sys.executable, "-m", "wsd_tui", "--plugin", plugin(body), "-a", "odd"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as chat:
        chat.stdin.write(b"The seal dived\n")
        chat.stdin.flush()
        with alive.open() as held:  # It opens once the plugin runs, and ends with the worker.
            chat.send_signal(number)
            assert select.select([held], [], [], 60)[0]


async def test_a_plugin_that_cannot_be_imported_is_named_and_the_chat_works(open_chat, plugin):
    user = open_chat("first-sense", plugins=[plugin("pass", top="import no_such_module")])
    shown = await user.hear(SENTENCE)
    assert "'odd_plugin.py' was not loaded" in shown
    assert "verdict by first-sense" in shown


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
    given = "café\n".encode("cp1252") + said.encode()
    done = subprocess.run(command, input=given, capture_output=True, cwd=tmp_path)
    shown = done.stdout.decode()
    assert "bank, noun: sloping land" in shown
    assert "For the verdict, sense 1" in shown
    assert "/correct 3" in shown
    assert "not UTF-8" in shown
    assert "Unread" not in shown
    assert "\x1b" not in shown
    assert done.returncode == 1  # for the mistyped command
