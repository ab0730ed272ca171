import json
import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.commands import COMMANDS, read_command
from wsd_tui.chat.completion import complete
from wsd_tui.chat.view import draw_entry
from wsd_tui.render.lines import length

SHOWING = (
    *("/why", "/why resnik", "/why-not 2 lesk-simplified", "/matrix", "/compare resnik lin"),
    *("/senses", "/senses bank.n.01", "/path boat river", "/kwic bank", "/algorithms", "/help"),
    *("/plugins", "/settings", "/confirm", "/labels", "/eval labels", "/whatif river -> money"),
)


async def test_why_gives_method_evidence_and_every_candidate(bank):
    shown = await bank.say("/why bank lesk-simplified")
    assert bank.chat.choices.algorithm("lesk-simplified").description[:40] in shown
    assert "river\u00a0+1" in shown
    assert all(candidate.name[:15] in shown for candidate in bank.chat.reply.word.candidates)
    assert "Did you mean 'lesk-simplified'" in await bank.say("/why bank lesk-simplifed")


async def test_why_takes_a_word_that_is_also_an_algorithm(user):
    await user.say("The path led to a *spring*")
    assert " on path " in await user.say("/why path")


async def test_why_not_weighs_the_winner_against_the_named_sense(open_chat):
    user = open_chat("naive-bayes")
    await user.say("The boat drifted to the bank of the river")
    assert "against bank.n.07" in await user.say("/why-not 7")
    assert "is the sense that naive-bayes chose" in await user.say("/why-not bank.n.01")
    assert "a number up to 10" in await user.say("/why-not 11")


async def test_the_matrix_has_each_algorithms_choice(bank):
    rows = {
        row.split()[0]: row.partition(" │")[0].rstrip()
        for row in (await bank.say("/matrix")).splitlines()
        if row.strip()
    }
    assert rows["first-sense"].count(" 1") == 3
    assert rows["lesk-simplified"].endswith(" 1")


async def test_compare_runs_one_algorithm_with_two_settings(user):
    await user.say("The river swept gravel, weeds and bottles over the *bank*")
    shown = await user.say("/compare lesk-simplified:window=9 lesk-simplified:window=1")
    (row,) = (row for row in shown.splitlines() if row.startswith("  bank ") and "≠" in row)
    assert "sloping land" in row.partition("≠")[0]
    assert "Name two algorithms" in await user.say("/compare resnik")


async def test_whatif_tells_who_changed_their_mind(open_chat):
    user = open_chat("lesk-simplified")
    await user.say("She walked to the *bank* for the river")
    shown = await user.say("/whatif river -> deposits")
    assert "new verdict; it was: sloping land" in shown
    (move,) = user.chat.reply.changes[0].moves
    assert move.algorithms == ["lesk-simplified"]
    assert "financial" in move.gloss
    assert "'lake' is not in the sentence" in await user.say("/whatif lake -> sea")


async def test_senses_and_their_tree(bank):
    assert "a long ridge or pile" in await bank.say("/senses")
    assert "└ geological formation" in await bank.say("/senses 1")
    assert "not in the lexicon" in await bank.say("/senses zorblet")


async def test_path_gives_each_measures_own_figure(user):
    shown = await user.say("/path dog.n.01 cat.n.01")
    assert "path\u00a00.20" in shown  # Five nodes: dog, canine, carnivore, feline, cat.
    assert "canine › dog" in shown


async def test_use_and_set_rerun_and_can_be_undone(bank):
    await bank.say("/use lesk -lesk-annealing", "/use resnik lesk-simplified", "/use +lin")
    assert {r.algorithm for r in bank.chat.reply.word.results} == {
        "resnik",
        "lesk-simplified",
        "lin",
    }
    await bank.say("/set window 1")
    assert bank.chat.reply.comparison.settings["options"]["lin"] == {"window": 1}
    assert "takes a whole number" in await bank.say("/set resnik window wide")
    await bank.say("/set window default")
    assert bank.chat.reply.comparison.settings["options"] == {}
    assert "Did you mean 'resnik'" in await bank.say("/use resnick")
    assert "must stay in use" in await bank.say("/use -all")


async def test_set_passes_over_an_algorithm_whose_option_is_of_another_kind(open_chat):
    user = open_chat("neural", "resnik")
    assert "prior=on for resnik" in await user.say("/set prior on")
    assert user.chat.choices.setup.algorithms == ("neural", "resnik:prior=on")


async def test_columns_are_remembered(bank, open_chat):
    await bank.say("/columns resnik first-sense", "/columns -first-sense +lesk-simplified")
    assert bank.chat.columns == ("resnik", "lesk-simplified")
    assert any(row.startswith("  resnik") and "│ lesk" in row for row in bank.drawn().splitlines())
    await bank.say()
    later = open_chat("first-sense", own=True)
    assert later.chat.columns == ("resnik", "lesk-simplified")


async def test_open_steps_through_a_file_in_which_stars_are_text(user, tmp_path):
    file = tmp_path / "my story.txt"
    file.write_bytes("A *very* old café\r\nclosed. The seal dived.".encode("utf-16"))
    assert "my story.txt, sentence 1 of 2" in await user.say(f"/open '{file}'")
    assert user.chat.reply.text == "A *very* old café closed."
    assert "The seal dived." in await user.say("")
    assert "the end of my story.txt" in await user.say("/next")
    assert "missing.txt" in await user.say("/open missing.txt")


async def test_kwic_from_semcor_and_from_a_file(bank, tmp_path):
    assert "in SemCor" in await bank.say("/kwic")
    (tmp_path / "a.txt").write_text("Two seals dived.\n\nThe seal broke.")
    assert "2 lines" in await bank.say(f"/kwic seal {tmp_path / 'a.txt'}")


@pytest.mark.skipif(os.sep != "/", reason="Windows quotes a dropped file")
async def test_a_file_may_be_named_as_macos_drops_it(user, tmp_path):
    (tmp_path / "a (new) tale.txt").write_text("Two seals dived.")
    dropped = rf"{tmp_path}/a\ \(new\)\ tale.txt"
    assert "Two seals dived." in await user.say(f"/open {dropped}")
    assert "1 line" in await user.say(f"/kwic seal {dropped}")


async def test_labels_can_be_undone_and_make_a_corpus(bank, wsd, tmp_path):
    await bank.say("/confirm boat", "/correct bank 3", "/correct 2", "/undo")
    assert "you confirmed" in bank.drawn()
    assert "you chose: a long ridge" in bank.drawn()
    await bank.say("/confirm river", "/confirm")
    corpus = tmp_path / "mine.jsonl"
    await bank.say(f"/labels {corpus}")
    rows = [json.loads(row) for row in corpus.read_text().splitlines()]
    assert [row["text"][row["start"] : row["end"]] for row in rows] == ["boat", "bank"]
    scored = json.loads(wsd("eval", corpus, "-a", "first-sense", "--json").stdout)
    assert scored[0]["f1"] == 50
    assert "50.0" in await bank.say("/eval labels first-sense")


async def test_a_glossary_and_a_trained_set_are_chosen_in_the_chat(open_chat, wsd, tmp_path):
    user, glossary = open_chat("lesk-simplified", "knn", own=True), tmp_path / "terms.csv"
    glossary.write_text("word,definition\nbank,a set of switches\nbank,a row of oars on a boat\n")
    await user.say("The *bank* of the boat", f"/lexicon {glossary}")
    assert user.chat.reply.word.verdict.gloss == "a row of oars on a boat"
    assert "no such file" in await user.say("/lexicon missing.csv")
    assert user.chat.choices.asked.lexicon == str(glossary)
    corpus = tmp_path / "own.csv"
    rows = [f"The bank of the {w},bank,{w}y\n" for w in ("boat", "city") for _ in range(3)]
    corpus.write_text("text,word,label\n" + "".join(rows))
    assert wsd("train", corpus, "--name", "mine").exit_code == 0
    await user.say("/lexicon wordnet", "/trained mine")
    assert "boaty" in user.chat.reply.word.verdict.name
    await user.say("/trained off")
    assert "trained" not in user.chat.reply.comparison.settings


async def test_every_card_fits_any_width_and_survives_saving(bank):
    await bank.say(*SHOWING)
    for entry in bank.chat.entries:
        assert not getattr(entry.card, "error", False), entry.card
        entry.pack()
        saved = Entry(entry.said, kind=entry.kind, packed=entry.packed)
        assert saved.card == entry.card
        for width in (27, 57, 77, 117, 197):
            assert max(map(length, draw_entry(bank.chat, entry, width, 30))) <= width, entry.said


async def test_odd_arguments_get_an_answer_and_never_an_exception(bank, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    left_out = {"quit", "reload", "theme", "copy", "new", "resume"}
    for name in COMMANDS.keys() - left_out:
        for argument in ("", '"', "0", "-", "+ :=", "\x1b[2J é#9", "² ²"):
            shown = await bank.say(f"/{name} {argument}")
            assert "Error:" not in shown, (name, argument)
            assert "\x1b" not in shown
            complete(bank.chat, f"/{name} {argument}")


async def test_a_mistyped_command_gets_a_suggestion(user):
    assert "Did you mean /matrix?" in await user.say("/matirx")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("/wh", "/why"),
        ("/why dr", "/why drifted"),
        ("/why bank res", "/why bank resnik"),
        ("/use +nai", "/use +naive-bayes"),
        ("/set resnik wi", "/set resnik window"),
        ("/set resnik prior ", "/set resnik prior on"),
        ("/compare lin resnik:wi", "/compare lin resnik:window="),
        ("/correct ridge", "/correct 3"),
    ],
)
async def test_completion(bank, typed, first):
    assert complete(bank.chat, typed)[0].text == first


@given(st.text())
def test_only_a_slash_and_a_name_make_a_command(text):
    assert read_command(f" {text}") == (None, f" {text}")
    assert read_command(f"/a/{text}") == (None, f"/a/{text}")


def test_the_manual_lists_every_command(request):
    manual = (request.config.rootpath / "docs" / "chat.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if not re.search(f"`/{name}[ `]", manual)] == []
