import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from wsd_tui.chat.cards import Entry, Notice
from wsd_tui.chat.history import History
from wsd_tui.chat.labels import Labels
from wsd_tui.chat.settings import Settings, load_settings, save_settings, settings_file
from wsd_tui.core.errors import WsdError

FORMAT_1 = Path(__file__).with_name("format-1")


def write_settings(text):
    settings_file().parent.mkdir(exist_ok=True)
    settings_file().write_text(text)


async def test_a_resumed_chat_is_the_same_and_carries_on(bank):
    await bank.say("/matrix", "Prices fell.")
    before = [bank.drawn(entry) for entry in bank.chat.entries[1:]]
    await bank.say("/new")
    assert bank.chat.focus is None
    assert "The boat drifted" in await bank.say("/chats")
    await bank.say("/resume last")
    assert [bank.drawn(entry) for entry in bank.chat.entries] == before
    assert "rerun" not in await bank.say("/why prices resnik")


async def test_a_resumed_chat_goes_on_with_its_own_choices(user, open_chat, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("terms.csv").write_text("word,definition\nbank,a row of oars\nbank,a set of switches\n")
    await user.say("/use resnik lin", "/set lin window 2", "/context on", "/lexicon terms.csv")
    await user.say("The bank broke")
    chosen = user.chat.choices.setup
    monkeypatch.chdir(tmp_path.parent)
    await user.say("/new", "/use all", "/set lin window 3", "/context off", "/lexicon wordnet")
    await user.say("/resume 1")
    assert (user.chat.choices.setup, user.chat.choices.context) == (chosen, True)
    await user.say("/new", "/lexicon wordnet")
    (tmp_path / "terms.csv").unlink()
    assert "goes on with wordnet" in await user.hear("/resume 1")


async def test_the_command_line_outranks_a_resumed_chats_choices(user, open_chat):
    await user.say("/use resnik lin", "The bank broke")
    for given, expected in (((), ["resnik", "lin"]), (("path",), ["path"])):
        later = open_chat(*given, resume="last", own=True)
        await later.say()
        assert later.chat.choices.names == expected


async def test_files_of_format_1_open_whole(open_chat, home):
    """Release 0.1.0 wrote them, with every kind of card and of evidence. Never write them anew."""
    shutil.copytree(FORMAT_1, home)
    user = open_chat(resume="1")
    await user.say()
    chat = user.chat
    assert load_settings() == Settings(
        columns=("resnik", "lesk-simplified"),
        algorithms=("resnik", "lesk-simplified"),
        context=True,
        time_limit=20,
        options={"resnik": {"window": 2}},
    )
    assert len(chat.entries) == 25
    for entry in chat.entries:
        saved = json.loads(zlib.decompress(entry.packed))
        assert holds(msgspec.json.decode(msgspec.json.encode(entry.card)), saved), entry.said
        assert user.drawn(entry).startswith("› ")
    assert "→ you chose: a long ridge or pile" in user.drawn()
    assert [(label.start, label.key) for label in chat.labels.all()] == [
        (4, "boat%1:06:00::"),
        (27, "bank%1:17:00::"),
    ]
    assert chat.choices.setup.algorithms == ("resnik:window=2", "lesk-simplified")
    assert chat.inputs[-1] == chat.history.chats()[0].title == "A café seal dived"
    assert "resnik on boat" in await user.say("/why boat resnik")


def holds(read, saved):
    """Whether nothing that was saved is lost. Sets come back in any order."""
    if isinstance(saved, dict):
        return all(name in read and holds(read[name], value) for name, value in saved.items())
    if isinstance(saved, list) and all(isinstance(each, str) for each in saved):
        return sorted(read) == sorted(saved)
    if isinstance(saved, list):
        return len(read) == len(saved) and all(map(holds, read, saved))
    return read == saved


async def test_a_home_that_cannot_be_used_costs_only_the_saving(open_chat, home):
    home.write_text("a file, where the folder should be")
    user = open_chat("first-sense", own=True)
    shown = await user.hear("The seal dived", "/confirm", "/columns resnik", "/why")
    assert shown.count("not being saved") == 1
    assert "first-sense on seal" in shown
    assert "Error" not in shown


def test_a_kill_leaves_whole_settings_and_labels():
    script = (
        "from wsd_tui.chat.labels import *; from wsd_tui.chat.settings import *\n"
        "labels = Labels(History())\n"
        "while True:\n"
        "    labels.set('seal', 0, Label('seal', 0, 4, 'key', 'gloss'))\n"
        "    save_settings(theme='light'); print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        assert all(child.stdout.readline() for _ in range(20))
        child.kill()
    assert load_settings().theme == "light"
    with closing(History()) as history:
        assert [label.key for label in Labels(history).all()] == ["key"]


async def test_deleting_asks_first_and_leaves_no_trace(bank, home):
    await bank.say("/new", "/chats")
    assert "/delete 1 yes" in await bank.say("/delete 1")
    assert bank.chat.history.chats()
    await bank.say("/delete 1 yes")
    assert not bank.chat.history.chats()
    assert not any("drifted" in text for text in bank.chat.inputs)
    assert not any(b"drifted" in file.read_bytes() for file in home.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
async def test_the_files_are_private(bank, home):
    await bank.say("/columns resnik")
    assert [path.name for path in (home, *home.iterdir()) if path.stat().st_mode & 0o077] == []


def test_two_chats_at_once_keep_apart():
    with closing(History()) as one, closing(History()) as other:
        for number in range(6):
            (one, other)[number % 2].save(Entry(str(number), Notice("said")))
        assert [entry.said for entry in one.load(other.chat)] == ["1", "3", "5"]


def test_a_kill_loses_nothing_that_was_saved():
    script = (
        "from wsd_tui.chat.history import *; from wsd_tui.chat.cards import *\n"
        "history = History()\n"
        "while True: history.save(Entry('said', Notice('x' * 9000))); print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        saved = sum(bool(child.stdout.readline()) for _ in range(50))
        child.kill()
    with closing(History()) as history:
        entries = history.load(1)
    assert len(entries) >= saved == 50
    assert all(entry.card == Notice("x" * 9000) for entry in entries)


async def test_a_full_disk_is_reported_once_and_the_chat_goes_on(bank):
    with bank.chat.history.transaction() as database:
        database.execute("PRAGMA max_page_count = 1")  # It can't shrink, so it stays as it is.
    shown = await bank.say(*(f"The seal number {n} broke the light bar" for n in range(6)))
    assert shown.count("not being saved") == 1
    assert len(bank.chat.replies()) == 7
    assert bank.chat.history.load(1)[0].card.word.text == "bank"


@pytest.mark.parametrize("fault", ["garbage", "truncated", "newer"])
async def test_a_damaged_or_newer_history_is_named_and_left_alone(open_chat, home, fault):
    home.mkdir()
    file = home / "chats.sqlite"
    if fault == "truncated":
        file.write_bytes((FORMAT_1 / file.name).read_bytes()[:30_000])
    elif fault == "newer":
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA user_version = 99")
    else:
        file.write_bytes(b"not a database, but long enough to be looked at" * 9)
    before = file.read_bytes()
    user = open_chat("first-sense")
    shown = await user.say("The seal dived")
    assert "chats.sqlite" in shown
    assert "verdict by first-sense" in shown
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('theme = "dark"\ncolumns = [oops]\n', "line 2"),
        ('# colums\n\ncolums = ["svm"]\n', "line 3: There is no setting 'colums'. Did you mean"),
        ('theme = "dark"\ntime-limit = "soon"\n', "line 2: time-limit: Expected"),
        ('theme = "dark"\ncolumns = ["sv', "line 2: Unterminated"),
        ('font = "large"\nformat = 2\n', "line 2: it was written by a newer"),
    ],
)
def test_bad_settings_are_named_with_their_line_and_left_alone(text, complaint):
    write_settings(text)
    for action in (load_settings, lambda: save_settings(theme="light")):
        with pytest.raises(WsdError, match=f"settings.toml, {complaint}"):
            action()
    assert settings_file().read_text() == text


async def test_settings_choose_algorithms_and_options_and_keep_comments(open_chat):
    write_settings(
        '# Mine.\nalgorithms = ["resnik", "lin"]\n[options.lin]\nwindow = 2\n'
        '[options.resnik]\nwindow = "wide"\n'
    )
    user = open_chat()
    assert "line 6: The option 'window' takes" in await user.hear("The seal dived")
    assert user.chat.reply.question.setup.algorithms == ("resnik", "lin:window=2")
    await user.say("/context on", "/settings save")
    assert settings_file().read_text().startswith("# Mine.\n")
    assert load_settings().context
    assert load_settings().options == {"lin": {"window": 2}}
