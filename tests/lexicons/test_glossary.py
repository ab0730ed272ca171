import csv
import io
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.core.errors import WsdError
from wsd_tui.lexicons.glossary import MOST_BYTES, open_glossary
from wsd_tui.lexicons.private import MOST_KEPT, private_folder
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.storage.cache import compiled_folder
from wsd_tui.text.pipeline import parse

HEADER = ["word", "definition", "pos", "examples", "parent"]
ROWS = [
    ["pod", "containers that share a node", "noun", "The pod restarted | Drain the pod", "unit"],
    ["pod", "the case in which peas grow, as in a café’s salad", "noun", "", ""],
    ["unit", "a thing that is deployed", "noun", "", "software.n.01"],
    ["spin up", "to start a server", "verb", "", ""],
    ["load balancer", "a server that shares out requests", "noun", "", "unit"],
    ["spring", "a framework for Java services", "", "", ""],
]


def table(rows=ROWS, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


def contents(lexicon):
    return [
        (lexicon.concept(n), lexicon.concept_senses(n), lexicon.related(n))
        for n in range(len(lexicon))
    ]


def test_rows_become_senses(glossary):
    lexicon = glossary(table())
    servers, _ = lexicon.senses("pod", "n")
    assert (lexicon.name, servers.key, servers.gloss) == ("terms", "pod%n:6b386c65", ROWS[0][1])
    assert lexicon.concept(servers.concept).examples == ("The pod restarted", "Drain the pod")
    assert lexicon.parents(servers.concept) == (lexicon.senses("unit")[0].concept,)
    assert lexicon.senses("bank") == ()


def test_sorting_and_adding_rows_change_no_id(glossary):
    first, resorted = glossary(table()), glossary(table(ROWS[::-1]))
    assert (resorted.fingerprint, contents(resorted)) == (first.fingerprint, contents(first))
    longer = glossary(table([["pod", "a group of whales", "n", "", ""], *ROWS]))
    assert {sense.key for sense in first.senses("pod")} < {s.key for s in longer.senses("pod")}


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
LISTED = [{**record, "examples": record["examples"].split(" | ")} for record in RECORDS]
BY_WORD = {row[0]: [r for r in RECORDS if r["word"] == row[0]] for row in ROWS}
OTHER_HEADINGS = ["Term", "MEANING", "Part of speech", "Example", "Hypernym"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("terms.tsv", table(delimiter="\t").encode("utf-16")),
        ("terms.CSV", table(delimiter=";").encode("cp1252")),
        ("terms.txt", "\ufeffOur terms\n\n" + table([[""] * 5, *ROWS, *ROWS], OTHER_HEADINGS)),
        ("terms.csv", table().replace("noun", " N. ").replace(" | ", "|")),
        ("terms.json", json.dumps(LISTED).encode("utf-16")),
        ("terms.json", json.dumps({"title": "Ours", "entries": RECORDS})),
        ("terms.json", json.dumps(BY_WORD)),
        ("terms.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
    ],
    ids=range(8),
)
def test_every_way_of_saving_gives_the_same_lexicon(glossary, name, content):
    assert glossary(content, name).fingerprint == glossary(table()).fingerprint


def test_json_may_map_words_to_definitions(glossary):
    lexicon = glossary('{"word": "a unit of speech", "pod": ["a case", "a herd"]}', "terms.json")
    assert [len(lexicon.senses(word)) for word in ("word", "pod")] == [1, 2]


def test_ids_ranks_and_synonyms(glossary):
    rows = (
        "word,definition,id,rank,synonyms,parent\npod,a case,1,2,hull; shell,\npod,{},herd,1,,1\n"
    )
    for definition in ("some whales", "a family of dolphins"):
        lexicon = glossary(rows.format(definition))
        herd, case = lexicon.senses("pod")
        assert (herd.key, case.key, case.name) == ("pod%x:herd", "pod%x:1", "pod.x.g1")
    assert lexicon.senses("hull")[0].concept == case.concept == lexicon.parents(herd.concept)[0]


def test_inflected_multiwords_are_found(glossary):
    document = parse("They spun up two load balancers.", glossary(table()))
    assert [word.lemma for word in document.words] == ["spin_up", "load_balancer"]


@pytest.mark.parametrize("above", ["", "wordnet+"])
def test_a_row_without_a_part_of_speech_is_found_once_under_any(glossary, above):
    lexicon = glossary(table(), above=above)
    for text in ("The spring broke.", "They spring up.", "It sprang.", "springs", "We use Spring."):
        [target] = [t for t in parse(text, lexicon).targets if t.lemma == "spring"]
        assert sum("Java" in sense.gloss for sense in target.candidates) == 1


def test_on_top_of_wordnet_both_have_their_senses(glossary, wordnet):
    lexicon = glossary(table([*ROWS, ["pup", "a young okapi", "n", "", "okapi"]]), above="wordnet+")
    assert lexicon.senses("pod", "n")[:-2] == wordnet.senses("pod", "n")
    assert lexicon.sense("software.n.01").concept in lexicon.ancestors(
        lexicon.senses("pod", "n")[-2].concept
    )
    assert lexicon.parents(lexicon.senses("pup", "n")[-1].concept) == (
        wordnet.sense("okapi.n.01").concept,
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "a.csv: the file is empty"),
        ("a.csv", "word,definition\n", "has no rows"),
        ("a.csv", "pod,a case\n", "needs a column named 'word'"),
        ("a.csv", "word,definition\npod,\n", "line 2: 'pod' has no definition"),
        ("a.csv", "word,definition\n,a case\n", "line 2: this row has no word"),
        ("a.csv", "word,definition,pos\npod,a case,thing\n", "line 2: 'thing' is no part of"),
        ("a.csv", "word,definition,rank\npod,a case,top\n", "line 2: the rank must be"),
        ("a.csv", "word,definition,id\npod,a case,1\npod,a herd,1\n", "have the id '1'"),
        ("a.csv", "word,definition,parent\npod,a case,fruit\n", "line 2: the parent 'fruit' is in"),
        ("a.csv", table([*ROWS, ["pea", "a seed", "n", "", "pod"]]), "line 8: .* 2 senses; name"),
        ("a.xlsx", b"PK\x03\x04\0\0\x08\0\0\0\x90", "not a text file"),
        ("a.json", '[{"word":\n}]', "line 2: this is not valid JSON"),
        ("a.json", '[{"word": "pod", "definition": "x"}, 3]', "entry 2: expected an object"),
        ("a.json", '{"pod": "a case", "pod": "a herd"}', "'pod' is a key twice"),
        ("a.json", "[" * 100_000, "too deep"),
    ],
    ids=range(15),
)
def test_a_mistake_is_located(glossary, name, content, message):
    with pytest.raises(WsdError, match=message):
        glossary(content, name)


def test_an_endless_chain_of_parents_is_refused(glossary):
    rows = "".join(f"w{n},a link,w{n - 1}\n" for n in range(1, 1002))
    lexicon = glossary(f"word,definition,parent\nw0,the top,\n{rows}")
    [last_allowed], [too_deep] = lexicon.senses("w1000"), lexicon.senses("w1001")
    assert max(lexicon.ancestors(last_allowed.concept).values()) == 1000
    with pytest.raises(WsdError, match=r"w1001.* more than 1,000 ancestors"):
        lexicon.ancestors(too_deep.concept)


def test_a_parent_in_wordnet_must_be_one_sense(glossary):
    with pytest.raises(WsdError, match=r"line 2: the parent 'bank' has 10 senses.*bank\.n\.01"):
        glossary("word,definition,parent\nlevee,a wall,bank\n", above="wordnet+")
    with pytest.raises(WsdError, match=r"line 2: the parent 'bank\.n\.99' is in no other row or"):
        glossary("word,definition,parent\nlevee,a wall,bank.n.99\n", above="wordnet+")


def test_every_algorithm_survives_a_cycle_of_parents(wsd, tmp_path):
    file = tmp_path / "cycle.csv"
    file.write_text("word,definition,id,parent\npod,a case,a,b\npod,a herd,c,\npea,a seed,b,a\n")
    reply = json.loads(wsd("explain", "The pea is in the pod.", "--lexicon", file, "--json").stdout)
    assert ([word["lemma"] for word in reply["words"]], reply.get("errors")) == (
        ["pea", "pod"],
        None,
    )


_PIECES = [
    *HEADER,
    "id",
    "rank",
    ",",
    ",",
    "\n",
    "\n",
    '"',
    "{",
    "}",
    "[",
    "]",
    ":",
    "n",
    "1",
    "\u0301",
]
_TEXT = st.lists(st.sampled_from(_PIECES) | st.text(max_size=3)).map("".join)


@given(
    st.binary()
    | st.tuples(st.sampled_from(["", table([]), table()]), _TEXT).map("".join).map(str.encode),
    st.sampled_from(["csv", "json", "jsonl"]),
)
def test_any_bytes_give_a_lexicon_or_a_clear_error(tmp_path_factory, content, suffix):
    file = tmp_path_factory.getbasetemp() / f"any.{suffix}"
    file.write_bytes(content)
    try:
        assert contents(CompiledLexicon(open_glossary(str(file)), keep=False))
    except WsdError as error:
        assert file.name in str(error)


def test_an_edit_counts_at_once_and_replaces_the_compiled_copy(glossary, wsd):
    editions = set()
    for secret in ("first secret", "second secret"):
        assert (
            glossary(f"word,definition\npod,{secret}\n", "secret.csv").senses("pod")[0].gloss
            == secret
        )
        reply = wsd("explain", "pod", "--lexicon", "secret.csv", "-a", "first-sense", "--json")
        editions.add(json.loads(reply.stdout)["settings"]["lexicon"]["secret"])
    [copy] = private_folder().rglob("senses*.tables")
    assert (len(editions), b"second secret" in copy.read_bytes()) == (2, True)
    assert not list(compiled_folder().glob("*secret*"))
    assert os.name == "nt" or private_folder().stat().st_mode & 0o077 == 0


def test_only_a_few_glossaries_stay_compiled(glossary):
    for number in range(MOST_KEPT + 3):
        glossary(table(), f"{number}.csv")
    assert len(list(private_folder().iterdir())) == MOST_KEPT


def test_a_home_that_cannot_be_written_only_costs_time(glossary, home):
    home.write_text("a file where the folder should be")
    assert glossary(table()).senses("pod")


def test_a_long_glossary_is_parsed_only_when_it_changes(glossary, monkeypatch):
    rows = [[f"term{n}", f"meaning {n}, at some length " * 5, "n", "", ""] for n in range(1000)]
    first = glossary(table(rows))
    with monkeypatch.context() as patch:
        patch.setattr("wsd_tui.lexicons.glossary.read_rows", None)
        assert glossary(table(rows)).fingerprint == first.fingerprint
    assert glossary(table(rows[::-1])).fingerprint == first.fingerprint
    edited = glossary(table(rows).replace("meaning 7,", "meaning X,"))
    assert edited.senses("term7")[0].gloss.startswith("meaning X")
    assert len(list(private_folder().rglob("*.tables"))) == 2


def test_a_glossary_past_the_limit_is_not_read(opened, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(WsdError, match="at most 50 MB"):
        opened("huge.csv")
