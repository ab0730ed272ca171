"""WordNet 3.0 against NLTK's reader, and other wordnets in its format."""

import random
import shutil

import pytest

from wsd_tui.core.errors import WsdError
from wsd_tui.corpora.fetch import corpus

NLTK_RELATIONS = {
    **{name: f"{name}s" for name in ("hypernym", "hyponym", "attribute", "entailment", "cause")},
    **{f"instance_{name}": f"instance_{name}s" for name in ("hypernym", "hyponym")},
    **{
        f"{kind}_{name}": f"{kind}_{name}s"
        for kind in ("member", "substance", "part")
        for name in ("holonym", "meronym")
    },
    **{
        f"{side}{kind}_domain": f"{side}{kind}_domains"
        for side in ("", "in_")
        for kind in ("topic", "region", "usage")
    },
    **{
        name: f"{name}s"
        for name in ("also_see", "verb_group", "similar_to", "antonym", "pertainym")
    },
    "derivation": "derivationally_related_forms",
}


@pytest.fixture(scope="module")
def reference():
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):
            """This would look for a second copy of WordNet, to map between the two."""

    folder = corpus("wordnet")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [*nltk.data.path, str(folder.parent.parent)])
        with pytest.warns(UserWarning, match="multilingual"):
            reader = Reader(str(folder), None)
        yield reader


@pytest.fixture(scope="module")
def words(reference):
    chance = random.Random(0)
    sampled = [
        (lemma, pos)
        for pos in "nvar"
        for lemma in chance.sample(sorted(reference.all_lemma_names(pos)), 150)
    ]
    return [*sampled, ("bank", "n"), ("break", "v"), ("good", "a"), ("earth", "n"), ("well", "r")]


def synsets(reference, lemma, pos):
    """NLTK also lists those of words that this one could be a form of."""
    found = reference.synsets(lemma, pos)
    return list(dict.fromkeys(s for s in found if lemma in map(str.lower, s.lemma_names())))


def test_senses_keys_names_and_counts_match_nltk(wordnet, reference, words):
    assert len(wordnet) == 117_659
    for lemma, pos in words:
        expected = []
        for synset in synsets(reference, lemma, pos):
            own = next(each for each in synset.lemmas() if each.name().lower() == lemma)
            expected.append((own.key(), synset.name(), synset.lexname()))
        senses = wordnet.senses(lemma, pos)
        assert [(sense.key, sense.name, sense.supersense) for sense in senses] == expected
    for sense in wordnet.senses("bank") + wordnet.senses("break"):
        assert sense.count == reference.lemma_from_key(sense.key).count()


def test_words_glosses_and_examples_match_nltk(wordnet, reference, words):
    same = []
    for synset in (synset for word in words for synset in synsets(reference, *word)):
        concept = wordnet.concept(wordnet.sense(synset.name()).concept)
        ours = {word.lower().replace(" ", "_") for word in concept.words}
        assert ours == set(map(str.lower, synset.lemma_names()))
        same.append(
            (concept.gloss, list(concept.examples)) == (synset.definition(), synset.examples())
        )
    # NLTK leaves an example's author in the definition, and takes any quoted words out of it.
    assert sum(same) > 0.93 * len(same)


def test_relations_match_nltk(wordnet, reference, words):
    for synset in (synset for word in words for synset in synsets(reference, *word)):
        concept = wordnet.sense(synset.name()).concept
        for relation, method in NLTK_RELATIONS.items():
            expected = {other.name() for other in getattr(synset, method, list)()}
            for lemma in synset.lemmas():
                expected |= {other.synset().name() for other in getattr(lemma, method, list)()}
            ours = {wordnet.concept(other).name for _, other in wordnet.related(concept, relation)}
            assert ours == expected, (synset, relation)


def test_counts_and_training_carry_over_to_the_open_english_wordnet(opened, wordnet, wsd):
    lexicon = opened("oewn")
    assert lexicon.name == "oewn-2021"
    assert lexicon.senses("smartphone") and not wordnet.senses("smartphone")
    assert lexicon.sense("bank%1:17:01::").count == wordnet.sense("bank%1:17:01::").count == 25
    reply = wsd(
        "explain",
        "She lost *interest* in the game.",
        "-a",
        "naive-bayes",
        "--lexicon",
        "oewn",
        "--json",
    )
    assert '"algorithm":"naive-bayes","family":"supervised","status":"chosen"' in reply.stdout


FILES = {
    "data.noun": (
        "  1 A licence, which names the wrong version.\n"
        '00000001 17 n 01 bank 1 001 @ 00000002 n 0000 | land beside water; "a muddy bank"\n'
        "00000002 17 n 01 slope 9 000 | tilted land\n"
    ),
    "index.sense": "bank%1:17:01:: 00000001 1 0\nslope%1:17:09:: 00000002 1 0\n",
    **dict.fromkeys(["data.verb", "data.adj", "data.adv"], ""),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine" / "dict").mkdir(parents=True)
    for name, text in FILES.items():
        (tmp_path / "mine" / "dict" / name).write_text(text)
    return tmp_path / "mine" / "dict"


@pytest.mark.parametrize("spec", ["mine", "mine/dict", "princeton:mine", "mine.zip"])
def test_a_folder_or_zip_file_is_a_lexicon(opened, folder, spec):
    shutil.make_archive("mine", "zip", ".", "mine")
    lexicon = opened(spec)
    [bank] = lexicon.senses("bank")
    assert (lexicon.name, bank.name, bank.supersense) == ("mine", "bank.n.01", "noun.object")
    assert (bank.gloss, bank.count, lexicon.parents(bank.concept)) == (
        "land beside water",
        25,
        (1,),
    )


def test_an_edited_or_damaged_folder_is_read_again(opened, folder):
    opened("mine")
    (folder / "data.noun").write_text(FILES["data.noun"] + "not a synset\n")
    with pytest.raises(WsdError, match=r"data\.noun, line 4: not a synset"):
        opened("mine")
    (folder / "index.sense").unlink()
    with pytest.raises(WsdError, match=r"needs the file index\.sense"):
        opened("mine")
