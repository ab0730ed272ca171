import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.core.inflection import regular_bases, unchanging_start
from wsd_tui.corpora.unlabelled import Record
from wsd_tui.mining.clusters import cluster_concordance, find_lines
from wsd_tui.mining.concordance import Concordance, Group, Occurrence, draw_concordance
from wsd_tui.mining.kwic import tagged_concordance
from wsd_tui.render.lines import length, to_plain

BIRDS = [
    "A crane spread its wings and flew over the marsh.",
    "The cranes nest in the marsh and catch fish.",
    "With grey feathers and long wings, the crane waded in the marsh.",
    "Each crane returns to its nest with fish in its beak.",
    "The young crane preened its feathers with its beak.",
    "Two cranes flew from the nest on broad wings.",
]
MACHINES = [
    "The crane lifted a steel beam above the building site.",
    "An operator swung the crane and its load of concrete.",
    "Workers hooked the steel load to a crane.",
    "At the site, a crane lifted concrete for the workers.",
    "The operator of the crane lowered the beam onto the building.",
]


@pytest.fixture
def cranes(tmp_path):
    (tmp_path / "cranes.txt").write_text("\n\n".join(BIRDS + MACHINES))
    return tmp_path / "cranes.txt"


def sentences(group):
    return {line["left"] + line["word"] + line["right"] for line in group["lines"]}


def test_semcor_lines_are_grouped_by_their_tags_and_aligned(engine):
    concordance = tagged_concordance("banks", engine, pos="v", limit=1)
    assert {group.key.partition(":")[0] for group in concordance.groups} == {"bank%2"}
    concordance = tagged_concordance("bank", engine, limit=3)
    money, river, *_ = concordance.groups
    assert (money.key, river.name, len(river.lines)) == ("bank%1:14:00::", "bank.n.01", 3)
    drawn = [each for each in draw_concordance(concordance, 80) if "br-" in to_plain([each])]
    columns = {length(each[: [p.style for p in each].index("highlight")]) for each in drawn}
    assert len(drawn) > 6 and len(columns) == 1


def test_a_users_lines_are_grouped_by_the_verdict(wsd, tmp_path):
    text = "Nothing here.\n\nThe bank accepts deposits.\nMr Bank left.\n\nThe bank of the river."
    (tmp_path / "a.txt").write_text(text)
    result = wsd("kwic", "bank", tmp_path / "a.txt", "-a", "lesk-simplified", "--json")
    groups = json.loads(result.stdout)["groups"]
    assert [(group["key"], group["lines"][0]["source"]) for group in groups] == [
        ("bank%1:14:00::", "a.txt:3"),
        ("bank%1:17:01::", "a.txt:6"),
        (None, "a.txt:4"),
    ]


@pytest.mark.parametrize(
    ("word", "text"), [("mouse", "Two mice hid."), ("turn down", "She turned the offer down.")]
)
def test_irregular_forms_and_multiwords_are_found(wsd, word, text):
    assert "1 line in your text" in wsd("kwic", word, "-", "-a", "first-sense", input=text).stdout


@pytest.mark.parametrize("by", ["encoder", "words"])
def test_clusters_part_two_meanings_and_are_named_by_their_words(wsd, cranes, by):
    birds, machines = json.loads(
        wsd("kwic", "crane", cranes, "--cluster", "--by", by, "--json").stdout
    )["groups"]
    assert (sentences(birds), sentences(machines)) == (set(BIRDS), set(MACHINES))
    assert "marsh" in birds["description"] and "steel" in machines["description"]


@pytest.mark.parametrize("name", ["draft.csv", "draft.tsv", "draft.json", "draft.jsonl"])
def test_the_draft_glossary_loads_and_disambiguates(wsd, cranes, name):
    draft = cranes.with_name(name)
    assert wsd("kwic", "crane", cranes, "-k", 2, "--by", "words", "-o", draft).exit_code == 0
    options = "--lexicon", draft, "-a", "lesk-simplified", "--format", "key"
    result = wsd("tag", "-", *options, input="The crane dropped steel.\n\nA crane ate fish.")
    assert [line[-8:] for line in result.stdout.splitlines()] == ["cluster2", "cluster1"]
    assert "may hold your edits" in wsd("kwic", "crane", cranes, "-k", 2, "-o", draft).stderr


@pytest.mark.parametrize("by", ["encoder", "words"])
def test_clustering_needs_no_lexicon_and_copes_with_identical_or_bare_lines(by):
    for text in ("The zorblets hummed.", "zorblet"):
        records = [Record("a", 1, n, text) for n in range(12)]
        assert [group.count for group in cluster_concordance("zorblet", records, by=by).groups] == [
            12
        ]


@given(st.text("abeimnv", max_size=4), st.sampled_from(["ies", "men", "ves", "ing", "ed", "est"]))
def test_the_quick_search_misses_no_regular_form(root, ending):
    for base in (base for pos in "nva" for base in regular_bases(root + ending, pos)):
        assert (root + ending).startswith(unchanging_start(base))


def test_only_whole_words_and_their_inflections_match():
    record = Record("a", 1, 1, "Plants, a planted PLANT; no planet, implant or plantation.")
    assert [line.word for line in find_lines("plant", [record])] == ["Plants", "planted", "PLANT"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["zorblet"], "not in wordnet-3.0"),
        (["okapi"], "SemCor has no tagged line"),
        (["okapi", "-", "-a", "first-sense"], "No line has 'okapi'"),
        (["okapi", "-", "--cluster"], "needs 4 lines"),
        (["okapi", "-o", "draft.csv"], "needs --cluster"),
    ],
)
def test_nothing_to_show_is_one_clear_line(wsd, arguments, message):
    result = wsd("kwic", *arguments, input="A crane.")
    assert result.exit_code == 1 and message in result.stderr


@given(st.text(max_size=80), st.text(max_size=80), st.integers(20, 140))
def test_any_text_is_drawn_within_the_width_and_cannot_restyle(left, right, width):
    occurrence = Occurrence.at(f"{left}bank\x1b{right}", len(left), len(left) + 4, left)
    group = Group("bank.n.01", "key", "a slope", 2, (occurrence,))
    drawn = draw_concordance(Concordance("bank", "in a file", (group,)), width)
    assert max(map(length, drawn)) <= width
    assert not any("\x1b" in piece.text for each in drawn for piece in each)
