import pytest

from wsd_tui.core.errors import WsdError
from wsd_tui.core.limits import MESSAGE_LIMIT

RIVER = "The boat drifted to the bank of the river"


def choices(comparison):
    return [
        (word.start, word.verdict, [(r.algorithm, r.status, r.key, r.scores) for r in word.results])
        for word in comparison.words_and_parts()
    ]


async def test_the_chat_gives_the_engines_own_answers_and_evidence(open_chat, engine):
    user, text = open_chat(), "We ate hot dogs on the bank after she turned the offer down"
    await user.say(text)
    reply, expected = user.chat.reply, engine.compare(engine.read(text))
    assert choices(reply.comparison) == choices(expected)
    same = list(expected.words_and_parts())[reply.index]
    assert len(reply.explained[reply.selected]) == 4
    for label in reply.explained[reply.selected]:
        assert reply.word.result(label).evidence == same.result(label).evidence


async def test_verdicts_are_shown_before_the_other_algorithms_have_run(user):
    counts, show = [], user.show

    def watch(entry, **how):
        show(entry, **how)
        if user.chat.focus:
            counts.append(len(user.chat.reply.word.results))

    user.show = watch
    await user.say("A mole dug under the court")
    assert counts[0] < counts[-1] == 4


async def test_evidence_is_fetched_for_the_selected_word_and_then_on_demand(bank):
    reply = bank.chat.reply
    assert reply.word.text == "bank"
    assert not any(result.evidence for result in reply.words[0].results)
    bank.chat.move_word(-2)
    await bank.say()
    assert reply.word.text == "boat"
    assert reply.word.result("resnik").evidence


async def test_three_sentences_at_once_on_a_cold_start_match_one_by_one(open_chat):
    sentences = [RIVER, "Prices fell.", "The pitcher drank from a glass pitcher."]
    cold, warm = (
        open_chat("lesk-simplified", "resnik", own=True),
        open_chat("lesk-simplified", "resnik"),
    )
    await cold.say(*sentences)
    for sentence in sentences:
        await warm.say(sentence)
    assert [e.card for e in cold.chat.replies()] == [e.card for e in warm.chat.replies()]


@pytest.mark.parametrize(
    "text",
    [
        "The note said [/quiet] and stopped",
        "Check the pitch [sic] today",
        "Play the scale [b flat",
        "2*3*4 makes a product",
        "/usr/bin holds the file",
    ],
)
async def test_text_is_shown_as_typed(user, text):
    assert (await user.say(text)).startswith(f"› {text}\n")
    assert user.chat.reply.comparison.words


@pytest.mark.parametrize("text", ["?!", "🙂🙂", "Это не английский"])
async def test_a_message_without_words_gets_a_friendly_line(user, text):
    assert "Try an English sentence" in await user.say(text)
    assert "no word that is in the lexicon" in await user.say("/why")


async def test_a_word_without_a_sense_says_why(user):
    shown = await user.say("The zorblet could rest on a branch.")
    assert "zorblet (not in the lexicon)" in shown
    assert "could (modal verb)" in shown
    assert "'zorblet' is not in the lexicon" in await user.say("/why zorblet")
    assert "only an adverb" in await user.say("The creek rose *swiftly/n*.")


async def test_words_are_named_by_use_and_inside_multiwords(user):
    await user.say("The pitcher ate hot dogs from a glass pitcher.", "/word pitcher#2")
    reply = user.chat.reply
    assert reply.word.start == reply.text.rindex("pitcher")
    assert reply.names()[reply.index] == "pitcher#2"
    await user.say("/word dogs")
    assert reply.word.lemma == "dog"


async def test_two_paragraphs_with_crlf_are_both_kept(user):
    shown = await user.say("The seal dived.\r\n\r\nA crane flew.")
    assert shown.startswith("› The seal dived.\n\n  A crane flew.")


async def test_the_longest_message_is_answered_a_page_at_a_time(open_chat):
    user = open_chat("lesk-simplified", "resnik")
    filler = "The boat drifted to the shore of the river. "
    text = (filler * 500)[: MESSAGE_LIMIT - 30].rpartition(".")[0] + ". Then the *seal* dived."
    shown = await user.say(text)
    reply = user.chat.reply
    assert reply.word.text == "seal"
    assert len(reply.words) > 1800 > 50 > len(reply.compared)
    assert len(shown.splitlines()) < 45
    await user.say("/word boat#2")
    assert len(reply.word.results) == 2
    with pytest.raises(WsdError, match="at most 20,000"):
        user.chat.send("a" * (MESSAGE_LIMIT + 1))


LONG = "The boat drifted to the shore of the river. " * 100 + "Then the seal dived off a rock."


async def test_a_command_does_not_wait_for_the_rest_of_a_long_message(user):
    unfinished, show = {}, user.show

    def watch(entry, **how):
        show(entry, **how)
        if entry.card and entry.said.startswith("/"):
            unfinished[entry.said] = user.chat.reply.unfinished

    user.show = watch
    await user.say(LONG, "/matrix", "/why rock")
    assert unfinished == {"/matrix": True, "/why rock": False}
    assert user.chat.reply.word.text == "rock"


async def test_a_rerun_of_a_long_message_keeps_its_place_and_tells_of_far_changes(open_chat):
    user = open_chat("lesk-simplified")
    await user.say(f"She went to the bank for the river. {LONG}", "/word rock")
    await user.say("/whatif river -> deposits")
    reply = user.chat.reply
    assert reply.word.text == "rock"
    assert "bank" in [change.word for change in reply.changes]
    assert "at most 20,000" in await user.say(f"/whatif rock -> {'rock ' * 3500}")


async def test_whatif_takes_an_arrow_in_the_sentence_as_text(user):
    await user.say("The pipe -> the tank", "/whatif The pipe -> the drain")
    assert user.chat.reply.text == "The pipe -> the drain"


async def test_a_long_chat_keeps_few_replies_unpacked(user):
    await user.say("/context on", *(f"They make, take and break run {n}" for n in range(50)))
    await user.say("/why")
    assert 1 < sum(entry.held is not None for entry in user.chat.replies()) < 40
    assert user.chat.reply.question.context.count("\n\n") == 49


async def test_context_makes_earlier_messages_count(open_chat):
    user = open_chat("lesk-simplified:scope=text")
    await user.say("She deposits money and checks.", "The *bank* shut.")
    assert user.chat.reply.word.verdict.status == "fallback"
    await user.say("/new", "/context on", "She deposits money and checks.", "The *bank* shut.")
    reply = user.chat.reply
    assert [word.text for word in reply.words] == ["bank", "shut"]
    assert "financial" in reply.word.verdict.gloss
    assert user.drawn().startswith("› The bank shut.")
