"""Kinds of sentence that trip up other tools, several of each. All are model-written."""

import pytest

import wsd_tui
from wsd_tui.core.assemble import Given, assemble
from wsd_tui.text.pipeline import parse


def best(text, lexicon):
    return " ".join(f"{word.lemma}/{word.pos}" for word in parse(text, lexicon).words)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They emptied the bed and mopped the sled.", "empty/v bed/n mop/v sled/n"),
        ("The bus has hoped and hopped.", "bus/n hope/v hop/v"),
        ("The species has dined.", "species/n dine/v"),
        ("Bring her the maple tray.", "bring/v maple/n tray/n"),
        ("Beavers fell trees.", "beaver/n fell/v tree/n"),
        ("The dove cooed. She dove into the pool.", "dove/n coo/v dive/v pool/n"),
        ("He cut the plank with a saw. I saw a deer.", "cut/v plank/n saw/n see/v deer/n"),
        ("He threw the old broken chair out.", "throw_out/v old/a broken/a chair/n"),
        ("She took the lid off the jar.", "take/v lid/n jar/n"),
        ("POLICE SEEK MAN AFTER BANK RAID", "police/n seek/v man/n bank/n raid/n"),
        ("qwrt zzing bbed ess crane", "crane/n"),
        # Modals, and nouns that are spelt like them.
        ("She can fish and he will duck.", "fish/v duck/v"),
        ("The can rusted.", "can/n rust/v"),
        # Spoken forms.
        ("He ain’t happy.", "be/v happy/a"),
        ("We gotta leave, and I wanna sleep.", "leave/v sleep/v"),
        ("'Tis the season. Get 'em.", "be/v season/n get/v"),
        # Names.
        ("Rose Fisher met Will Smith at Target.", "meet/v"),
        ("Pat gave Sue a ring.", "give/v ring/n"),
        ("We like Apple. Apple makes phones.", "like/v make/v phone/n"),
        ("Oscar de la Hoya met Dick van Dyke in a van.", "meet/v van/n"),
        ("He lives in a white house.", "live/v white/a house/n"),
        # Other languages, and English with a few of their words.
        ("Les chats dorment sur le canapé.", ""),
        ("El perro come pan en la casa. The dog slept.", "dog/n sleep/v"),
        ("Das ist ein gutes Gift.", ""),
        ("It has a certain je ne sais quoi.", "have/v certain/a je_ne_sais_quoi/n"),
    ],
)
def test_best_readings(wordnet, text, expected):
    assert best(text, wordnet) == expected


def test_a_marked_word_is_answered_in_any_language(wordnet):
    document = parse("El perro come *pan* en la casa.", wordnet, marks=True)
    assert [word.lemma for word in document.words] == ["pan"]
    assert {each.reason for each in document.skipped} == {"not English"}


@pytest.mark.parametrize(
    ("text", "name", "offered"),
    [
        ("We watched a *crane*.", "crane.n.01", False),
        ("We watched a *crane/n*.", "crane.n.01", False),
        ("we watched a *crane*", "crane.n.01", False),
        ("the *seal* barked", "navy_seal.n.01", False),
        ("*Cranes* fly south.", "crane.n.01", False),
        ("The *fox* ran off.", "fox.n.06", False),
        ("She dropped a *china* plate.", "china.n.01", False),
        ("The tube holds *mercury*.", "mercury.n.03", False),
        ("i flew to *china*", "china.n.01", True),
        ("We flew to *china*.", "china.n.01", True),
        ("we miss the *bush* years", "bush.n.04", True),
        ("She read the *bible*.", "bible.n.01", True),
        ("We wrote it in *java*.", "java.n.03", True),
        ("The laptop needs more *ram*.", "random-access_memory.n.01", True),
        ("We read Stephen *Crane*.", "crane.n.01", True),
        ("We saw *paris*.", "paris.n.01", True),
    ],
)
def test_a_common_noun_is_not_offered_as_a_name(wordnet, text, name, offered):
    [target] = [each for each in parse(text, wordnet, marks=True).targets if each.marked]
    assert (name in {sense.name for sense in target.candidates}) == offered


def test_no_method_takes_a_crane_for_a_writer():
    reply = wsd_tui.disambiguate("Look, there is a crane.", algorithms="naive-bayes")
    assert reply.word("crane").verdict.supersense != "noun.person"


def test_given_tokens_keep_every_sense(wordnet):
    tokens = [Given("A", "DET"), Given("crane", "NOUN", target=True)]
    assert assemble([tokens], wordnet).targets[0].candidates == wordnet.senses("crane", "n")
