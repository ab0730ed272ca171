import warnings
from itertools import count, islice

import pytest
from joblib import parallel_config

from wsd_tui.core.errors import WsdError
from wsd_tui.engine.setup import Setup
from wsd_tui.engine.stream import disambiguate_many

SETUP = Setup(("lesk-simplified",))
TEXTS = [(number, f"The bank lent money {number} times.") for number in range(450)]


def test_the_answers_are_the_engines_own(engine):
    engine, text = engine.using(SETUP.algorithms), "The boat reached the bank of the river."
    assert list(disambiguate_many([text], SETUP)) == [engine.disambiguate(engine.read(text))]


def test_processes_and_threads_give_the_same_answers_in_order():
    alone = list(disambiguate_many(TEXTS, SETUP, jobs=1))
    assert [each.id for each in alone] == list(range(450))
    assert list(disambiguate_many(TEXTS, SETUP, jobs=2)) == alone
    with parallel_config("threading", n_jobs=2):
        assert list(disambiguate_many(TEXTS, SETUP)) == alone


def test_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    endless = (f"A bank. {next(numbers):5000}" for _ in count())
    with parallel_config("threading", n_jobs=2), warnings.catch_warnings(action="error"):
        stream = disambiguate_many(endless, SETUP)
        assert len(list(islice(stream, 70))) == 70
        stream.close()
    assert next(numbers) < 150


def test_an_edited_glossary_is_picked_up(tmp_path):
    glossary = tmp_path / "terms.csv"
    for gloss in ("a slope", "a lender"):
        glossary.write_text(f"word,definition\nbank,{gloss}\n")
        [answer] = disambiguate_many(["A bank"], Setup(("first-sense",), str(glossary)))
        assert answer.words[0].verdict.gloss == gloss


@pytest.mark.parametrize("documents", ["one string", [None], [("id", 5)]])
def test_what_is_no_document_is_refused(documents):
    with pytest.raises(WsdError):
        list(disambiguate_many(documents, SETUP))


def test_a_dask_cluster_gives_the_same_output(wsd):
    distributed = pytest.importorskip("distributed")
    options = "tag", "-", "--split", "line", "-a", "lesk-simplified"
    text = "\n".join(text for _, text in TEXTS)
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        result = wsd(*options, "--dask", cluster.scheduler_address, input=text)
        tasks = cluster.scheduler.n_tasks
    assert (result.exit_code, result.stdout) == (0, wsd(*options, input=text).stdout)
    assert tasks >= 2
