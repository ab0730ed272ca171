"""What the pipeline makes of sentences. All of them are model-written."""

import pytest

from wsd_tui.text.pipeline import parse, tag_words


def best(document):
    return [f"{word.lemma}/{word.pos}" for word in document.words]


def reasons(document):
    return {document.text[each.start : each.end]: each.reason for each in document.skipped}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She tidied the shed and trimmed the hedge.", "tidy/v shed/n trim/v hedge/n"),
        ("Pass me the walnut bowl.", "pass/v walnut/n bowl/n"),
        ("A tiny crack ran down the cup.", "tiny/a crack/n run/v cup/n"),
        ("There is a crane.", "be/v crane/n"),
        ("My boss has taped the box.", "boss/n tape/v box/n"),
        ("Prices fell.", "price/n fall/v"),
        ("Prices fell last week.", "price/n fall/v last/a week/n"),
        ("Loggers fell pines.", "logger/n fell/v pine/n"),
        ("They lay the table.", "lay/v table/n"),
        ("Label both axes of the chart.", "label/v axis/n chart/n"),
        ("We ate hot dogs after the jet took off.", "eat/v hot_dog/n jet/n take_off/v"),
        ("She turned the offer down.", "turn_down/v offer/n"),
        ("I went to the bank.", "go/v bank/n"),
        ("He made up his mind.", "make_up_one's_mind/v"),
        ("He has Parkinson's disease.", "have/v parkinson's_disease/n"),
        ("MARKETS FALL AS RATES RISE", "market/n fall/v rate/n rise/v"),
        ("Heavy Rain Floods the Village", "heavy/a rain/n flood/v village/n"),
        ("The pitcher drank from a glass pitcher.", "pitcher/n drink/v glass/n pitcher/n"),
        ("“Close the file.” Don’t strike the match.", "close/v file/n strike/v match/n"),
        ("Kettles whistle.", "kettle/n whistle/v"),
        ("The café sells cre\u0300pes.", "cafe/n sell/v crepe/n"),
        ("My mother-in-law sent an e-mail.", "mother-in-law/n send/v e-mail/n"),
        ("my mother in law ate a hot-dog", "mother-in-law/n eat/v hot_dog/n"),
        ("It has a walnut-sized hole.", "have/v walnut/n sized/a hole/n"),
        ("Einstein visited Paris on Friday.", "einstein/n visit/v paris/n friday/n"),
        ("I sat on the Bank of the river.", "sit/v bank/n river/n"),
        ("She was singing.", "sing/v"),
    ],
)
def test_best_readings(wordnet, text, expected):
    assert best(parse(text, wordnet)) == expected.split()


@pytest.mark.parametrize(
    ("text", "word", "reason"),
    [
        ("The zorblet rested on a branch.", "zorblet", "not in the lexicon"),
        ("The zorblet rested on a branch.", "The", "function word"),
        ("could harvest", "could", "modal verb"),
        ("My boss has taped the box.", "has", "auxiliary verb"),
        ("It costs 25 dollars.", "25", "number"),
        ("Write to me@bank.example today.", "me@bank.example", "address"),
        ("I met Mary at the shop.", "Mary", "name"),
    ],
)
def test_skipped_words_have_reasons(wordnet, text, word, reason):
    assert reasons(parse(text, wordnet))[word] == reason


def test_names_are_no_fruit_and_no_cook(wordnet):
    document = parse("Tim Cook said Apple would appeal. Cook thanked the cook.", wordnet)
    assert best(document) == ["say/v", "appeal/v", "thank/v", "cook/n"]
    assert [each.reason for each in document.skipped].count("name") == 4


def test_case_orders_senses(wordnet):
    def first(text):
        return parse(text, wordnet).words[-1].candidates[0].supersense

    assert first("They flew to China.") == "noun.location"
    assert first("They broke the china.") != "noun.location"


def test_junk_is_skipped_and_leading_spaces_count(wordnet):
    document = parse("  aed ies uing pitch", wordnet)
    assert [document.span(word) for word in document.words] == [(15, 20)]
    assert set(reasons(document)) == {"aed", "ies", "uing"}


def test_a_clear_word_has_one_reading(wordnet):
    file = parse("He smoothed the hinge with a file.", wordnet).words[-1]
    assert file.candidates == wordnet.senses("file", "n")


def test_a_word_in_doubt_keeps_its_other_lemma(wordnet):
    axes = parse("Sharpen both axes.", wordnet).words[-1]
    assert {"axis", "ax"} <= {reading.lemma for reading in axes.readings}


def test_a_multiword_has_parts_and_a_literal_reading(wordnet):
    document = parse("We ate hot dogs.", wordnet)
    eat, hot_dog = document.words
    assert [reading.lemma for reading in hot_dog.readings] == ["hot_dog", "dog"]
    assert [part.lemma for part in hot_dog.parts] == ["hot", "dog"]
    assert document.targets == (eat, hot_dog, *hot_dog.parts)
    assert document.tokens[hot_dog.token].text == "dogs"


def test_a_doubtful_multiword_comes_second(wordnet):
    went = parse("I went to the bank.", wordnet).words[0]
    assert [reading.lemma for reading in went.readings] == ["go", "go_to"]
    assert len(parse("I went to see her.", wordnet).words[0].readings) == 1


def test_a_split_verb_spans_the_verb_and_gives_its_particle(wordnet):
    document = parse("She turned the offer down.", wordnet)
    turned = document.words[0]
    assert document.span(turned) == (4, 10)
    assert document.tokens[turned.readings[0].particle].text == "down"
    assert "down" not in reasons(document)


def test_own_tokens_can_be_tagged():
    words = ["They", "can", "book", "a", "book", "."]
    assert tag_words(words) == ["PRON", "AUX", "VERB", "DET", "NOUN", "PUNCT"]
    assert tag_words([]) == []


@pytest.mark.parametrize(
    ("text", "parts_of_speech"),
    [
        ("The nurse has *bandaged* my arm", {"v"}),
        ("He had *armed* his guards", {"v"}),
        ("The firm has *limited* hours", {"a", "v"}),
    ],
)
def test_a_participle_before_its_object_is_no_adjective(wordnet, text, parts_of_speech):
    [word] = [word for word in parse(text, wordnet, marks=True).words if word.marked]
    assert {reading.pos for reading in word.readings} == parts_of_speech
