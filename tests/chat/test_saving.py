import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from wsd_tui.chat.cards import Entry, Notice
from wsd_tui.chat.history import History
from wsd_tui.chat.settings import load_settings, save_settings, settings_file
from wsd_tui.core.errors import WsdError

HOSTILE = "A <script>bank</script> | [link](http://x) ``` **note** \x1b]0;title\x07 rose"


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


@pytest.mark.parametrize("newer", [False, True])
async def test_a_damaged_or_newer_history_is_named_and_left_alone(open_chat, home, newer):
    home.mkdir()
    file = home / "chats.sqlite"
    if newer:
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


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("ending", [".md", ".html"])
async def test_text_stays_text_in_an_export(user, tmp_path, ending):
    file = tmp_path / f"chat{ending}"
    await user.say(HOSTILE, "/why", f"/export {file}")
    written = file.read_text(encoding="utf-8")
    page = Page(MarkdownIt().enable("table").render(written) if ending == ".md" else written)
    assert HOSTILE.partition("\x1b")[0] in page.text
    assert not page.tags & {"script", "a", "link", "img"}
    assert "\x1b" not in written


async def test_export_never_overwrites_silently(bank, tmp_path):
    file = tmp_path / "chat.json"
    file.write_text("mine")
    assert "exists" in await bank.say(f"/export {file}")
    assert file.read_text() == "mine"
    await bank.say(f"/export {file} --force")
    (entry,) = json.loads(file.read_bytes())["entries"]
    assert entry["reply"]["words"][2]["verdict"]["name"] == bank.chat.reply.word.verdict.name
