import numpy as np
import pytest
from pytest import approx

from wsd_tui.algorithms.supervised import RASEKH_FEATURE_SETS
from wsd_tui.algorithms.supervised.bags import KEYWORDS, keyword_ratio
from wsd_tui.algorithms.supervised.columns import Encoder, Places
from wsd_tui.algorithms.supervised.features import describe, extract
from wsd_tui.algorithms.supervised.glosses import related_words
from wsd_tui.algorithms.supervised.recipes import settle


@pytest.fixture
def features(room, engine):
    def found(words, *groups, preset="rasekh", **options):
        text = room.text(words)
        target, recipe = text.targets[0], settle(preset, groups, **options)
        columns = Encoder(engine.workshop.per_million).document(text)
        related = [related_words(room.lexicon, target.candidates)]
        _, codes, values, tokens = extract(
            columns, Places.of_targets(text, [target]), recipe, related
        )
        return {
            describe(int(code), int(token), text, target)[0]: value
            for code, value, token in zip(codes, values, tokens, strict=True)
        }

    return found


def near(*words):
    return {f'near "{word}"' for word in words}


def test_morariu_has_fifteen_local_patterns_and_the_sentence(features):
    assert set(features("far / cat sat on bank of the river", "auto", preset="morariu")) == {
        *("noun 3 words before", "verb 2 words before", "preposition just before"),
        *("preposition just after", "determiner 2 words after", "noun 3 words after"),
        *('previous word "on"', 'next word "of"'),
        *('phrase "sat on bank"', 'phrase "on bank of"', 'phrase "bank of the"'),
        *('phrase "cat sat on bank"', 'phrase "sat on bank of"', 'phrase "on bank of the"'),
        'phrase "bank of the river"',
        *near("cat", "sat", "river"),
    }


def test_local_patterns_stop_at_the_sentence(features):
    found = features("river / bank / loan", "neighbours", "heads")
    assert set(found) == {"no previous word", "no next word"}


def test_heads_are_the_nearest_noun_and_verb(features):
    found = features("cat robbed the bank of the river boat", "heads")
    assert set(found) == {'noun before "cat"', 'verb before "robbed"', 'noun after "river"'}


def test_the_window_skips_prepositions_numbers_and_punctuation(features):
    words = "far cat two on the bank of 1990 , river boat fish"
    assert set(features(words, "window", window=2)) == near("cat", "the", "river", "boat")
    assert set(features(words, "window", window=2, stop_words="on")) == near("cat", "river", "boat")


def test_frequencies_count_over_the_paragraph(features):
    found = features("cat bank river x river river", "frequencies", window=1)
    assert found == {'near "cat"': 1, 'near "river"': 3}


def test_stems_join_the_forms_of_a_word(features):
    assert len(features("studying bank studies", "window")) == 2
    assert len(features("studying bank studies", "stems")) == 1


def test_weights_fall_from_a_half_and_grow_with_frequency(features):
    found = features("bank b c d e f g f", "weights")
    assert found['near "b"'] == approx(0.5)
    assert found['near "c"'] == approx(0.3875)
    assert found['near "f"'] == approx(2 * 0.05)
    assert 'near "g"' not in found


def test_the_papers_keyword_ratio():
    assert keyword_ratio(np.array(2), np.array(92), np.array(130)) == approx(167.2, abs=0.05)


def test_keywords_are_the_words_most_above_their_usual_rate(features):
    assert set(features("the bank trout" + " x1" * 20, "keywords")) == near("trout", "x1")
    rare = [f"zorblet{letter}" for letter in "abcdefghijklmnopqrst"[:KEYWORDS]]
    assert set(features(" ".join(["time bank", *rare]), "keywords")) == near(*rare)


def test_related_words_are_weighted_by_level(features):
    found = features("bank cant riverbank / hillside okapi", "related")
    assert found == approx(
        {'near "cant"': 1, 'near "riverbank"': 1 / 2, 'text has "hillside"': 1 / 3}
    )


def test_rasekhs_six_feature_sets_differ(room):
    examples = [(room.river, "rivers bank slope river river"), (room.money, "the bank loan loan")]
    scores = {
        room.decide(spec, "the rivers bank slope loan loan", examples).scores
        for spec in RASEKH_FEATURE_SETS.values()
    }
    assert len(scores) == 6
