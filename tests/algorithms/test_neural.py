import os
import subprocess
import sys

import numpy as np
import pytest
from msgspec import structs

from wsd_tui.algorithms.neural.inputs import WEIGHTS
from wsd_tui.algorithms.neural.scoring import Passage
from wsd_tui.algorithms.neural.windows import MOST_PIECES, cut_windows
from wsd_tui.core.evidence import Examples, Features
from wsd_tui.core.source import Entry, Lemma, LexiconSource
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.resources import Workshop
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.storage.folders import cache_folder


@pytest.fixture(scope="module")
def neural(engine):
    return engine.using(["neural"])


def ask(engine, text, word):
    return engine.compare(engine.read(text, word=word)).words[0]


def evidence(word, kind):
    return next(record for record in word.results[0].evidence if isinstance(record, kind))


@pytest.mark.parametrize(
    ("text", "word", "supersense"),
    [
        ("A seal slid off the ice and swam after a fish.", "seal", "noun.animal"),
        ("The rubber seal on the fridge door has split.", "seal", "noun.artifact"),
        ("The pitcher struck out three batters.", "pitcher", "noun.person"),
        ("She poured lemonade from the pitcher.", "pitcher", "noun.artifact"),
        ("The surgeon transplanted the donor's organ.", "organ", "noun.body"),
        ("He played a hymn on the church organ.", "organ", "noun.artifact"),
    ],
)
def test_context_decides(neural, text, word, supersense):
    assert ask(neural, text, word).verdict.supersense == supersense


@pytest.mark.parametrize(
    ("text", "word", "lemmas"),
    [
        ("Label both axes of the chart.", "axes", {"axis"}),
        ("Sharpen both axes.", "axes", {"ax", "axe"}),
        ("Prices fell.", "fell", {"fall"}),
        ("Loggers fell pines.", "fell", {"fell"}),
        ("I went to the bank.", "went", {"go"}),
        ("We ate hot dogs after the jet took off.", "hot dogs", {"hot_dog"}),
        ("We ate hot dogs after the jet took off.", "took off", {"take_off"}),
        ("She turned the offer down.", "turned", {"turn_down"}),
    ],
)
def test_it_chooses_among_readings(neural, text, word, lemmas):
    assert ask(neural, text, word).lemma in lemmas


def test_the_default_verdict_is_its_own_and_has_a_confidence(engine):
    [verdict] = [w.verdict for w in engine.disambiguate(engine.read("The zorblet barked")).words]
    assert verdict.source == "neural"
    assert 0 < verdict.confidence <= 1


def test_it_says_when_it_is_torn(neural):
    assert ask(neural, "I went to the bank", "bank").verdict.alternative is not None
    clear = ask(neural, "Reeds grew along the muddy bank of the river", "bank").verdict
    assert (clear.name, clear.alternative) == ("bank.n.01", None)


def test_two_uses_of_a_word_are_answered_apart(neural):
    reply = neural.disambiguate(neural.read("The baseball pitcher drank from a glass pitcher."))
    kinds = [word.verdict.supersense for word in reply.words if word.lemma == "pitcher"]
    assert kinds == ["noun.person", "noun.artifact"]


def test_a_words_effect_is_what_hiding_it_does(neural):
    document = neural.read("The crane spread its wings over the marsh.", word="crane")
    [word] = neural.compare(document).words
    features = evidence(word, Features)
    strongest = max(features.contributions, key=lambda each: each.weight)
    assert document.text[slice(*strongest.span)] in ("wings", "marsh", "spread")

    model, [target] = neural.workshop.build("neural"), document.targets
    passage = Passage(model.networks, document, next(cut_windows(document)))
    hidden = next(n for n, t in enumerate(document.tokens) if t.start == strongest.span[0])
    scores = model.scorer.terms(target, passage.encode([target.token], [None, hidden])[:, 0])
    keys = [sense.key for sense in target.candidates]
    leads = scores[:, keys.index(features.sense)] - scores[:, keys.index(features.against)]
    assert strongest.weight == pytest.approx((leads[0] - leads[1]) @ model.weights, abs=0.01)


def test_nearest_examples_are_tagged_sentences_of_the_winner_and_its_rival(neural):
    word = ask(neural, "The plant makes engines for trucks.", "plant")
    examples = evidence(word, Examples).examples
    assert examples[0].sense == word.verdict.key
    assert {example.sense for example in examples} == {s.key for s in word.results[0].scores[:2]}
    assert all(-1 <= example.similarity <= 1 and example.source for example in examples)


def test_why_not_measures_against_the_sense_asked_about(neural):
    document = neural.read("The crane spread its wings.", word="crane")
    rival = neural.compare(document).words[0].results[0].scores[-1].key
    asked = document.asking([structs.replace(document.targets[0], rival=rival)])
    assert evidence(neural.compare(asked).words[0], Features).against == rival


def test_an_answer_does_not_depend_on_what_else_is_asked(neural):
    text = "The board met on the ship. " * 20 + "A plank fell from the deck."
    whole = neural.compare(neural.read(text), explain=()).words[-1]
    alone = neural.compare(neural.read(text, word="deck"), explain=()).words[0]
    assert alone.results == whole.results


@pytest.mark.parametrize("filler", ["on and " * 400, "xqzjvkw7kq9zzx1 " * 100, "\u200b 🦭 " * 60])
def test_a_long_sentence_is_windowed(neural, filler):
    document = neural.read(filler + "the seal dived for fish", word="seal")
    windows = list(cut_windows(document))
    assert [n for window in windows for n in window.answered] == list(range(len(document.tokens)))
    networks = neural.workshop.build("neural").networks
    assert all(len(Passage(networks, document, w).pieces.ids) <= MOST_PIECES for w in windows)
    [word] = neural.compare(document, explain=()).words
    assert word.verdict.status == "chosen"
    assert np.isfinite([score.score for score in word.results[0].scores]).all()


def test_it_scores_a_glossary_by_its_glosses(engine):
    glosses = {
        "snake": "a large snake that kills its prey by squeezing",
        "language": "a programming language for writing software",
    }
    entries = [Entry(name, "n", gloss, (Lemma("python", name),)) for name, gloss in glosses.items()]
    lexicon = CompiledLexicon(LexiconSource("tiny", "tiny", lambda: entries), keep=False)
    own = Engine(Workshop(engine.registry, lexicon), ["neural"])
    assert ask(own, "A python swallowed a deer in the swamp.", "python").verdict.key == "snake"
    assert ask(own, "I debugged the python script.", "python").verdict.key == "language"


def test_the_weights_fit_their_limits():
    shipped = [*WEIGHTS.iterdir(), *WEIGHTS.parents[2].glob("text/data/*")]
    sizes = [file.stat().st_size for file in shipped]
    assert sum(sizes) <= 95e6
    assert max(sizes) <= 50e6


@pytest.mark.parametrize("hide", [0, 2])
def test_hiding_fewer_words_only_shortens_the_evidence(engine, neural, hide):
    text = "A wet seal slid off the ice and swam after a fish."
    usual, fewer = (
        ask(neural, text, "seal"),
        ask(engine.using([f"neural:hide={hide}"]), text, "seal"),
    )
    bars = [each for each in fewer.results[0].evidence if isinstance(each, Features)]
    shown = [word.label for each in bars for word in each.contributions]
    assert shown == ["wet", "slid"][:hide]
    assert fewer.results[0].scores == usual.results[0].scores


def test_the_runtime_keeps_no_telemetry(neural, tmp_path):
    # With it on, ONNX Runtime writes a device identifier and a queue of events under the home.
    places = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(tmp_path))
    environment = os.environ | places | {"WSD_CACHE": str(cache_folder())}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    command = [sys.executable, "-m", "wsd_tui", "explain", "-a", "neural", "The seal dived."]
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert b"neural" in done.stdout
    assert not list(tmp_path.iterdir())
