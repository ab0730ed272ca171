import os
import shutil
import sysconfig

import pytest

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.settings import load_settings
from wsd_tui.chat.welcome import SAMPLES

RIVER = "The boat drifted to the bank of the river"


async def test_a_first_reply_shows_verdicts_and_evidence_on_a_small_screen(running):
    async with running((80, 24), algorithms=()) as user:
        assert all(sample in user.screen for sample in SAMPLES)
        await user.press("tab", "enter")
        assert user.rows[1].startswith(f" › {RIVER}")
        assert "▸ bank" in user.screen
        assert "│ naive-bayes" in user.screen
        assert any('near "river"' in row and "▇" in row for row in user.rows)
        assert "PgDn more" in user.rows[-1]


async def test_keys_and_clicks_move_between_words_and_replies(running):
    async with running() as user:
        await user.say(RIVER)
        await user.press("tab")
        assert "▸ river" in user.screen
        await user.press("left", "shift+tab")
        assert "▸ drifted" in user.screen
        await user.click("a small vessel")
        assert "▸ boat" in user.screen
        await user.say("Prices fell")
        assert "▸ boat" not in user.screen
        await user.press("shift+up")
        assert "▸ boat" in user.screen


async def test_a_click_puts_an_algorithm_in_a_column_and_a_second_says_why(running):
    async with running() as user:
        await user.say(RIVER)
        label = next(name for name in ("lin", "path") if f"│ {name} " not in user.screen)
        x, y = user.find(f"  {label} ")
        await user.pilot.click(offset=(x + 2, y))
        await user.settle()
        assert load_settings().columns[-1] == label
        x, y = user.find(f"│ {label} ")
        await user.pilot.click(offset=(x + 2, y))
        await user.settle()
        assert f"{label} on bank" in user.screen


async def test_completion_and_picking_from_a_list(running):
    async with running() as user:
        await user.say(RIVER)
        await user.press(*"/ma")
        assert "Every word against every algorithm" in user.screen
        await user.press("enter")
        assert "a near miss" in user.screen
        await user.press(*"/why dr", "tab")
        assert user.app.prompt.text == "/why drifted"
        await user.press("escape", "escape")
        await user.press("ctrl+r")
        await user.press("down", "down", "enter")
        assert user.chat.labels.all()[0].gloss == "a long ridge or pile"
        await user.press("ctrl+y")
        assert user.chat.labels.all()[0].key == user.chat.reply.word.verdict.key
        await user.press("f4")
        assert user.app.prompt.text == f"/whatif {RIVER}"


async def test_the_palette_runs_a_command(running):
    async with running() as user:
        await user.press("ctrl+p")
        await user.press(*"plugins")
        await user.until(lambda screen: "List the plugins" in screen and "/senses" not in screen)
        await user.press("enter")
        await user.until(lambda screen: "built in" in screen)


async def test_pastes_line_breaks_and_the_limit(running):
    async with running() as user:
        await user.paste("The seal dived.\r\n\r\nA [b]crane\x1b]0;title\x07 flew.")
        await user.press("ctrl+j", *"Go")
        assert "\x1b" not in user.screen
        await user.press("enter")
        assert user.chat.reply.text == "The seal dived.\n\nA [b]crane�]0;title� flew.\nGo"
        assert "A [b]crane" in user.screen
        await user.paste("word " * 4001)
        await user.press("enter")
        assert "at most 20,000 characters" in user.screen
        assert len(user.app.prompt.text) == 20_005
        await user.paste("word " * 200_000)
        assert len(user.app.prompt.text) == 20_005


async def test_a_card_that_cannot_be_drawn_does_not_end_the_chat(running):
    async with running() as user:
        user.chat.add(Entry("/odd", Card()))
        await user.say("Prices fell")
        assert "This can't be shown" in user.screen
        assert "▸ " in user.screen


async def test_input_the_theme_and_the_chat_outlast_a_run(running):
    async with running() as user:
        await user.say(RIVER)
        await user.say("/theme light")
    async with running(resume="last") as user:
        assert user.app.theme == "light"
        assert "▸ bank" in user.screen
        await user.press(*"draft", "up", "up")
        assert user.app.prompt.text == RIVER
        await user.press("down", "down")
        assert user.app.prompt.text == "draft"


async def test_it_reflows_when_resized(running):
    async with running() as user:
        await user.say(RIVER)
        assert max(row.count(" │ ") for row in user.rows) == 3
        for width, rules in ((60, 1), (30, 0)):
            await user.pilot.resize_terminal(width, 40)
            await user.settle()
            assert max(row.count(" │ ") for row in user.rows[:-4]) <= rules + 1
            assert "river" in user.screen
            assert "(especially" in user.screen


async def test_text_can_be_selected_and_copied(running):
    async with running() as user:
        await user.say(RIVER)
        x, y = user.find("a small vessel")
        await user.pilot.mouse_down(offset=(x, y))
        await user.pilot.hover(offset=(x + 13, y))
        await user.pilot.mouse_up(offset=(x + 13, y))
        await user.press("ctrl+c")
        assert user.app.clipboard == "a small vessel"


async def test_a_long_chat_adds_no_widgets_and_scrolls_back(running):
    async with running(algorithms=("first-sense",)) as user:
        widgets = len(user.app.query("*"))
        for number in range(40):
            user.chat.send(f"Seal number {number} dived")
        await user.settle()
        assert len(user.app.query("*")) == widgets
        assert "Seal number 39" in user.screen
        await user.press(*["pageup"] * 12)
        assert "See what a word means" in user.screen


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_installed_command_in_a_real_terminal():
    import pexpect

    command = shutil.which("wsd", path=sysconfig.get_path("scripts"))
    child = pexpect.spawn(
        *(command, ["-a", "lesk-simplified"]),
        env=os.environ | {"TERM": "xterm-256color"},
        dimensions=(24, 80),
        encoding="utf-8",
        timeout=600,
    )
    child.expect_exact("for commands")
    child.send(f"{RIVER}\r")
    child.expect_exact("sloping land")
    child.sendcontrol("q")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0
