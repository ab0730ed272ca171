import pytest

from wsd_tui.core.errors import WsdError
from wsd_tui.core.extensions import LexiconProvider
from wsd_tui.lexicons.choose import read_layers


@pytest.fixture
def layers(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.csv", "c++.csv", "wordnet+b.csv", "big.xml", "net.zip"):
        (tmp_path / name).touch()
    for name in ("wordnet", "dict"):
        (tmp_path / name).mkdir()
    other = LexiconProvider(name="wn", description="", open=print)
    return lambda spec: read_layers(spec, engine.registry.lexicons | {"wn": other})


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("wordnet", [("wordnet", "")]),
        ("wordnet+a.csv", [("wordnet", ""), ("glossary", "a.csv")]),
        ("oewn+c++.csv+a.csv", [("oewn", ""), ("glossary", "c++.csv"), ("glossary", "a.csv")]),
        ("wordnet+b.csv", [("glossary", "wordnet+b.csv")]),
        ("glossary:c++.csv", [("glossary", "c++.csv")]),
        ("./wordnet", [("princeton", "./wordnet")]),
        ("dict+a.csv", [("princeton", "dict"), ("glossary", "a.csv")]),
        ("net.zip", [("princeton", "net.zip")]),
        ("wn:oewn:2025+", [("wn", "oewn:2025+")]),
        ("wn:oewn:2025++a.csv", [("wn", "oewn:2025+"), ("glossary", "a.csv")]),
    ],
)
def test_a_spec_is_split_into_layers(layers, spec, expected):
    assert layers(spec) == expected


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("wordnt", "Did you mean 'wordnet'"),
        ("wordnet+missing.csv", "missing.csv: there is no such file"),
        ("wordnet+", "There is no lexicon ''"),
        ("wordnet+wordnet", "the same lexicon twice"),
        ("big.xml", "install the plugin wsd-wn"),
        ("x" * 5000 + "\0", "There is no lexicon"),
    ],
    ids=range(6),
)
def test_a_mistake_is_explained(layers, spec, message):
    with pytest.raises(WsdError, match=message):
        layers(spec)
