import pickle

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from wsd_tui.mining import vectorizer as module
from wsd_tui.mining.tagging import read_tagged
from wsd_tui.mining.vectorizer import SenseVectorizer

ANIMALS = ["The terrier slept.", "A poodle barked.", "Her spaniel ran.", "One beagle howled."]
VEHICLES = ["The sedan stalled.", "A taxi waited.", "His limousine shone.", "That jeep skidded."]


def names(features, text, **options):
    vectorizer = SenseVectorizer(features, algorithm="first-sense", **options).fit([text])
    return set(vectorizer.get_feature_names_out())


def test_synonyms_share_a_column():
    vectorizer = SenseVectorizer()
    matrix = vectorizer.fit_transform(["The car and the automobile.", "", "An automobile."])
    assert sparse.issparse(matrix) and matrix.toarray().tolist() == [[2], [0], [1]]
    assert vectorizer.vocabulary_ == {"sense=car.n.01": 0}


def test_the_algorithm_decides_the_sense():
    vectorizer = SenseVectorizer(algorithm="lesk-simplified")
    matrix = vectorizer.fit_transform(["The bank accepts deposits.", "The bank of the river."])
    assert matrix[0].multiply(matrix[1]).nnz == 0


def test_each_kind_of_feature_has_readable_names():
    text = "The credit cards of Zorblet"
    assert names("words", text) == {"word=credit", "word=cards", "word=zorblet"}
    assert names("lemmas+multiwords", text) == {"lemma=credit_card", "multiword=credit_card"}
    assert names(["supersenses"], text) == {"supersense=noun.possession"}
    assert names("hypernyms", "A poodle", hypernym_depth=1) == {"hypernym=dog.n.01"}
    assert "hypernym=canine.n.02" in names("hypernyms", "A poodle")


def test_a_search_tags_each_text_once_and_finds_that_hypernyms_generalise(monkeypatch):
    tagged, tag = [], module._tag
    monkeypatch.setattr(
        module, "_tag", lambda engine, text: tagged.append(text) or tag(engine, text)
    )
    steps = SenseVectorizer(algorithm="first-sense"), TfidfTransformer(), MultinomialNB()
    grid = {
        "sensevectorizer__features": ["words", "senses", "hypernyms"],
        "sensevectorizer__hypernym_depth": [4],
    }
    search = GridSearchCV(make_pipeline(*steps), grid, cv=2, error_score="raise")
    search.fit(np.array(ANIMALS + VEHICLES), [0] * 4 + [1] * 4)
    assert search.best_params_["sensevectorizer__features"] == "hypernyms"
    assert search.predict(["A collie", "A coupe"]).tolist() == [0, 1]
    assert len(tagged) == len(set(tagged)) == 10


def test_it_clones_and_pickles():
    fitted = SenseVectorizer(("words", "senses"), algorithm="first-sense", binary=True).fit(ANIMALS)
    copy = pickle.loads(pickle.dumps(fitted))
    assert (copy.transform(ANIMALS) != fitted.transform(ANIMALS)).nnz == 0
    assert clone(fitted).get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        clone(fitted).transform(ANIMALS)


def test_text_that_was_tagged_before_gives_the_same_matrix(wsd, tmp_path):
    file = tmp_path / "tagged.jsonl"
    wsd("tag", "-", "-a", "first-sense", "-o", file, input="\n\n".join(VEHICLES))
    vectorizer = SenseVectorizer("words+senses", algorithm="first-sense")
    assert (vectorizer.fit_transform(VEHICLES) != vectorizer.transform(read_tagged(file))).nnz == 0


def test_the_memo_is_bounded(monkeypatch):
    monkeypatch.setattr(module, "_MEMO", module._Memo())
    monkeypatch.setattr(module, "REMEMBERED_WORDS", 100)
    assert SenseVectorizer(algorithm="first-sense").fit_transform(VEHICLES).getnnz(axis=1).all()
    assert len(module._MEMO._kept) == 2


@pytest.mark.parametrize(
    ("options", "documents", "message"),
    [
        ({"features": "sense"}, ANIMALS, "Did you mean 'senses'"),
        ({"hypernym_depth": 0}, ANIMALS, "whole number"),
        ({}, "one string", "not one string"),
        ({}, ["fine", float("nan")], "Document 1 is nan"),
    ],
)
def test_mistakes_are_named(options, documents, message):
    with pytest.raises(ValueError, match=message):
        SenseVectorizer(**options).fit(documents)
