import json
import re
from html.parser import HTMLParser

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from wsd_tui.chat.aloud import draw_aloud
from wsd_tui.chat.commands import COMMANDS
from wsd_tui.chat.completion import complete
from wsd_tui.chat.view import draw_entry
from wsd_tui.render.ansi import to_ansi
from wsd_tui.render.lines import printable

HOSTILE = "A <script>bank</script> | [link](http://x) ``` **note** \x1b]0;title\x07 rose"
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e]")
OUR_TAGS = {"html", "meta", "title", "style", "h1", "section", "pre", "span", "code", "p"}
OUR_TAGS |= {"blockquote", "strong", "table", "thead", "tbody", "tr", "th", "td"}
PIECES = (
    *("bank", "*seal*", "*duck/v*", "hot dogs", "resnik", "lin:window=1", "bank#2", "bank.n.01"),
    *(" ", " ", "\n", "\r", "\t", "\x1b[2J", "\0", "\u202e", "\ud800", "e\u0301", "İ", "👨‍🔧"),
    *(
        "<b>",
        "[/b]",
        "```",
        "|",
        "![](x)",
        "&lt;",
        "\\",
        '"',
        "->",
        "~x",
        "0",
        "1",
        "-1",
        "--force",
    ),
)
ANY_TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=7).map("".join)
# The others end or restart the chat, or need a screen.
NAMES = sorted(COMMANDS.keys() - {"quit", "reload", "theme", "copy", "new", "resume"})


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


async def test_json_can_hold_all_the_evidence(user, engine, tmp_path):
    text, file = "We ate hot dogs on the bank of the river", tmp_path / "chat.json"
    await user.say(text, f"/export {file} --all")
    engine = engine.using(user.chat.choices.setup.algorithms)
    expected = engine.compare(engine.read(text))
    (entry,) = json.loads(file.read_bytes())["entries"]
    written = msgspec.convert(entry["reply"], type(expected))
    assert [w.results for w in written.words_and_parts()] == [
        w.results for w in expected.words_and_parts()
    ]
    assert list(user.chat.reply.explained) == [user.chat.reply.selected]


async def test_a_page_explains_each_ambiguous_word_on_request(bank, tmp_path):
    file = tmp_path / "my chat.md"
    for flags, count in (("", 1), ("--all --force", 3)):
        await bank.say(f"/export {file} {flags}")
        assert file.read_text(encoding="utf-8").count("senses · verdict by") == count


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=ANY_TEXT, commands=st.lists(st.tuples(st.sampled_from(NAMES), ANY_TEXT), max_size=3))
async def test_any_line_is_answered_and_stays_text(user, tmp_path, monkeypatch, text, commands):
    monkeypatch.chdir(tmp_path)
    # No argument may name a file outside this folder.
    lines = [f"/{name} {argument.replace('/', '')}" for name, argument in commands]
    await user.say("/new", "/use first-sense lesk-simplified resnik", f" {text} bank", *lines)
    chat = user.chat
    for each in lines:
        complete(chat, printable(each))  # as the input holds it
    drawn = [draw_entry(chat, entry, width, 30) for entry in chat.entries for width in (20, 120)]
    drawn += [draw_aloud(chat, entry.card, 80) for entry in chat.replies()]
    shown = "\n".join(re.sub(r"\x1b\[[\d;]+m", "", to_ansi(lines)) for lines in drawn)
    assert not CONTROL.search(shown)
    assert not re.search(r"\wError", shown)
    await user.say(*(f"/export chat.{ending} --force" for ending in ("md", "html", "json")))
    md, html = ((tmp_path / f"chat.{e}").read_bytes().decode() for e in ("md", "html"))
    assert not CONTROL.search(md + html)
    said = [entry.card.text for entry in chat.replies()]
    for page in (Page(MarkdownIt().enable("table").render(md)), Page(html)):
        assert page.tags <= OUR_TAGS
        assert all(squeezed(each) in squeezed(page.text) for each in said)
    entries = json.loads((tmp_path / "chat.json").read_bytes())["entries"]
    assert sum("reply" in entry for entry in entries) == len(said)


def squeezed(text):
    return "".join(printable(text).split())
