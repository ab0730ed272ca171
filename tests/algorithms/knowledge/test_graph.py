import numpy as np
import pytest
from msgspec import structs

from wsd_tui.algorithms.graph.conceptual_density import mean_hyponyms
from wsd_tui.core.evidence import Note, Path


def test_mean_hyponyms_is_the_branching_of_an_even_tree():
    assert mean_hyponyms(1 + 3 + 9, 3) == pytest.approx(3)
    assert mean_hyponyms(1, 1) == mean_hyponyms(4, 4) == 1


def test_density_of_the_birds(zoo):
    decision = zoo.decide("conceptual-density", "heron stork crane drill", "crane")
    # Three marks under "bird", of four concepts and nhyp 3; two under "machine", of three and 2.
    assert decision.scores == pytest.approx(((1 + 2) / 3, (1 + 3 + 3 ** (2**0.2)) / 4))
    notes = [note for note in decision.evidence if isinstance(note, Note)]
    assert "bird (bird): 3 senses of 3 words among 4 concepts" in notes[1].text


def test_density_settles_other_words_first(tiny):
    farm = tiny(
        {
            **{name: {} for name in ("fowl", "toy", "tool")},
            **{name: {"hypernym": "fowl"} for name in ("kite.1", "heron", "stork")},
            "top.1": {"hypernym": "tool"},
            **{name: {"hypernym": "toy"} for name in ("kite.2", "top.2")},
        }
    )
    assert farm.decide("conceptual-density", "kite top", "top").choice == 1
    # Among the birds, "kite" is no longer a toy.
    assert farm.decide("conceptual-density", "heron stork kite top", "top").status == "fallback"


@pytest.mark.parametrize(
    ("gap", "sibling", "hypernym"), [(0, 1, 1), (1, 1, 1), (3, 0.3, 0.5), (4, 0.2, 0.3)]
)
def test_chain_links_weaken_with_distance(zoo, gap, sibling, hypernym):
    text = " ".join(["crane", *[". x"] * gap, "drill bird"])
    assert zoo.decide("lexical-chains", text, "crane").scores == pytest.approx((sibling, hypernym))


def test_siblings_in_distant_paragraphs_are_not_linked(zoo):
    document = zoo.document("crane . x . x . x . drill bird")
    last = document.tokens[-1]
    # Tokens keep their places: the blank line takes those of a space and the word "x".
    spaced = structs.replace(document.tokens[3], end=document.tokens[3].start)
    document = structs.replace(
        document,
        text=document.text.replace("x drill", "\n\ndrill"),
        tokens=(*document.tokens[:3], spaced, document.tokens[4], last),
    )
    assert zoo.decide("lexical-chains", document, "crane").scores == pytest.approx((0, 0.3))


def test_a_word_has_one_sense_in_a_text_and_its_chain_is_shown(zoo, checked):
    document = zoo.document("drill crane . x . x . x . x . crane heron stork")
    cranes = document.asking(target for target in document.targets if target.lemma == "crane")
    first, second = checked(zoo.engine, "lexical-chains", cranes)
    assert first.scores == second.scores == pytest.approx((1.2, 2.4))
    chains = [e.text for e in first.evidence if isinstance(e, Note) and e.sense == "crane.2"]
    assert chains == ["Chain: crane – heron – stork"]


def test_pagerank_by_hand(zoo):
    # heron → bird → crane.2 is the only walk of two links; crane.1 is five away.
    decision = zoo.decide("pagerank:prior=off,steps=2", "heron crane", "crane")
    assert decision.scores == pytest.approx((0, 1))
    [path] = decision.evidence
    assert [step.name for step in path.steps] == ["crane.2", "bird", "heron"]
    method = zoo.engine.workshop.build("pagerank:prior=off,steps=2")
    crane = zoo.lexicon.sense("crane.2").concept
    [[rank]] = method.walks.ranks([crane], [method.spread("heron", "n")])
    assert rank == pytest.approx(0.15 * 0.85 * 0.85 / 4)


def test_long_walks_reach_the_exact_pagerank(zoo):
    count, concept = len(zoo.lexicon), lambda key: zoo.lexicon.sense(key).concept
    links = np.zeros((count, count))
    links[zoo.lexicon.edges()] = 1
    restarts = np.zeros(count)
    restarts[[concept("heron"), concept("drill")]] = 1 / 2, 1  # two tokens away, and one
    exact = np.linalg.solve(np.eye(count) - 0.85 * links / links.sum(axis=0), restarts)
    cranes = exact[[concept("crane.1"), concept("crane.2")]]
    decision = zoo.decide(
        "pagerank:prior=off,steps=100,threshold=0", "heron x crane drill", "crane"
    )
    assert decision.scores == pytest.approx(cranes / cranes.sum(), rel=1e-4)


def test_pagerank_follows_gloss_words_where_there_are_no_relations(tiny):
    glossary = tiny(
        {"port.1": {"gloss": "a harbour"}, "port.2": {"gloss": "a sweet wine"}, "wine": {}}
    )
    decision = glossary.decide("pagerank:prior=off", "port wine", "port")
    [path] = [record for record in decision.evidence if isinstance(record, Path)]
    assert (decision.choice, path.steps[-1].relation) == (1, "gloss word")
    assert glossary.decide("pagerank:edges=relations", "port wine", "port").status == "fallback"
