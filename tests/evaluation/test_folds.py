import json
import random
from collections import Counter

import pytest
from msgspec import structs

from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.decision import Decision
from wsd_tui.core.errors import WsdError
from wsd_tui.corpora import datasets
from wsd_tui.corpora.passages import Instance, Passage
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.resources import Workshop
from wsd_tui.evaluation import evaluate
from wsd_tui.evaluation.folds import deal
from wsd_tui.evaluation.tables import draw_reports
from wsd_tui.plugins.registry import load_registry
from wsd_tui.render.lines import length, to_plain

MAP = {"animal": ["seal%1:05:00::"], "seal%wax": ["seal%1:06:01::", "seal%1:06:00::"]}


@pytest.fixture
def spied(wordnet):
    """An engine with a learner, `spy`, that keeps what it was shown for each target."""
    seen = []

    class Spy:
        def __init__(self, resources):
            self.examples = resources.examples

        def disambiguate(self, document, explain):
            seen.extend((self.examples, document, target) for target in document.targets)
            return [Decision("chosen", 0)] * len(document.targets)

    registry = load_registry()
    spy = Algorithm(name="spy", factory=Spy, description="Watches.", needs=("examples",))
    registry.algorithms["spy"] = spy
    return Engine(Workshop(registry, wordnet)), seen


def assert_nothing_leaked(seen):
    for examples, document, target in seen:
        rows = [examples.rows(sense.key) for sense in target.candidates]
        assert [sense.count for sense in target.candidates] == list(map(len, rows))
        assert sorted(map(len, rows), reverse=True) == list(map(len, rows))
        assert document.id not in {examples.source(row) for own in rows for row in own}
        assert document.text not in {examples.sentence(row)[0] for own in rows for row in own}


def test_folds_are_seeded_and_even_and_keep_copies_together():
    texts = [*(f"text {n}" for n in range(30)), "Text 3!"]
    passages = [Passage(t, t, (Instance(t, None, ("ab"[n < 10],)),)) for n, t in enumerate(texts)]
    dealt = deal(passages, 5, seed=1)
    assert dealt == deal(passages, 5, seed=1) != deal(passages, 5, seed=2)
    assert set(Counter(dealt[:10]).values()) == {2}
    assert dealt[3] == dealt[30]


def test_learners_beat_the_majority_and_the_run_repeats(wsd, seals):
    output = wsd("eval", seals, "-a", "naive-bayes", "--folds", 5, "--json").stdout
    assert output == wsd("eval", seals, "-a", "naive-bayes", "--folds", 5, "--json").stdout
    [row] = json.loads(output)
    assert (row["f1"], row["baseline"]) == (100, 60)
    assert row["folds"] == {"f1": [100] * 5, "mean": 100, "sd": 0}
    assert row["tests"] == [{"against": "first-sense", "difference": 40, "t": None, "p": 0}]
    assert row["confusion"] == [
        {"word": "seal", "labels": ["animal", "wax"], "counts": [[15, 0], [0, 10]]}
    ]


@pytest.mark.parametrize("keys", [False, True])
def test_no_test_example_or_its_count_reaches_training(spied, seals, keys):
    engine, seen = spied
    if keys:
        text = seals.read_text().replace(",animal", ",seal%1:05:00::")
        seals.write_text(text.replace(",wax", ",seal%1:06:01::"))
    [report] = evaluate(seals, "spy", engine=engine, folds=5)
    assert report.baseline.f1 == 60
    assert len(seen) == 25
    assert {(t.candidates[0].count, t.candidates[1].count) for _, _, t in seen} == {(12, 8)}
    assert_nothing_leaked(seen)


def test_semcor_is_tested_in_folds_of_whole_texts(spied, wordnet, few_semcor_texts):
    engine, seen = spied
    [report] = evaluate("semcor", "spy", engine=engine, words=["say", "time"], folds=3)
    assert len(seen) == report.baseline.targets > 20
    assert_nothing_leaked(seen)
    [shipped] = evaluate("semcor", "spy", engine=engine, words=["say"], folds=0)
    assert "spy has seen this data" in shipped.rows[0].notes[-1]


def test_shuffled_labels_cannot_be_learned(engine, wordnet):
    dataset = datasets.open_dataset("interest", wordnet)
    chance = random.Random(0)
    passages = [
        structs.replace(
            p, instances=(structs.replace(p.instances[0], labels=(chance.choice("ab"),)),)
        )
        for p in dataset.passages[:200]
    ]
    real, shuffled, _ = evaluate(
        [structs.replace(dataset, passages=tuple(p)) for p in (dataset.passages[:200], passages)],
        "naive-bayes",
        engine=engine,
        folds=4,
    )
    assert real.rows[0].f1 > real.baseline.f1 + 10
    assert shuffled.rows[0].f1 < 62


def test_a_rare_label_is_reported_and_the_folds_go_on(engine, seals):
    lines = seals.read_text().splitlines()
    more = [line.replace("the *seal*", "one *seal*") for line in lines[1:]]
    seals.write_text("\n".join([*lines, *more, "A *seal* dived.,aminal"]))
    [row] = evaluate(seals, "naive-bayes", engine=engine)[0].rows
    assert row.f1 == round(100 * 50 / 51, 2)
    assert "'aminal' has only 1 of the 51 examples" in row.notes[0]


def test_gloss_methods_need_a_label_map(engine, seals, tmp_path):
    [row] = evaluate(seals, "lesk-simplified", engine=engine)[0].rows
    assert (row.abstentions, row.f1) == (25, 60)
    assert "--label-map" in row.notes[-1]
    with pytest.raises(WsdError, match="its own labels"):
        evaluate(seals, engine=engine, folds=0)

    (tmp_path / "map.json").write_text(json.dumps(MAP))
    [mapped] = evaluate(seals, "lesk-extended", engine=engine, label_map=tmp_path / "map.json")
    assert mapped.rows[0].folds is None
    assert mapped.baseline.f1 == 40  # WordNet lists the wax first.
    assert mapped.rows[0].f1 > 40

    (tmp_path / "map.json").rename(tmp_path / "wordnet-senses.json")
    [mixed] = evaluate(seals, ["lesk-extended", "naive-bayes"], engine=engine)
    assert [row.f1 for row in mixed.rows] == [mapped.rows[0].f1, 100]
    assert "wordnet-senses.json" in mixed.rows[0].notes[-1]


def test_a_map_to_unknown_senses_is_refused(engine, seals, tmp_path):
    (tmp_path / "map.json").write_text('{"wax": ["seal%1:99:99::"]}')
    with pytest.raises(WsdError, match="'wax' is mapped to 'seal%1:99:99::'"):
        evaluate(seals, engine=engine, label_map=tmp_path / "map.json")


@pytest.mark.parametrize("width", [40, 80, 200])
def test_a_learning_curve_ends_at_the_full_score_and_everything_fits(engine, seals, width):
    [report] = evaluate(seals, "naive-bayes", engine=engine, folds=5, curve=True)
    curve = report.rows[0].curve
    assert [point.examples for point in curve] == [5, 10, 20]
    assert curve[-1].f1 == report.rows[0].f1
    lines = draw_reports([report], width)
    assert max(map(length, lines)) <= width
    text = to_plain(lines)
    assert text.count("●") == len(curve) + 1
    assert "baseline: majority" in text
    assert "100.0–100.0" in text
