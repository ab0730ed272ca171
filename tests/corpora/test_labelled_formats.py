import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.core.errors import FormatError, WsdError
from wsd_tui.corpora.datasets import expand, open_dataset
from wsd_tui.corpora.raganato import read_keys, read_raganato
from wsd_tui.engine.settling import settle

XML = """<?xml version="1.0" encoding="UTF-8"?>
<corpus>
<text id="d0"><sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf>
<instance id="d0.s0.t0" lemma="zorblet" pos="NOUN">zorblet</instance>
<wf lemma="will" pos="VERB">will</wf>
<instance id="d0.s0.t1" lemma="take_off" pos="VERB">take off</instance>
<wf lemma="&amp;" pos=".">&amp;</wf>
</sentence></text>
<text id="d1"><sentence><instance id="t0" lemma="cafe" pos="NOUN">Café</instance></sentence></text>
</corpus>
"""
SAMPLE = """<instance id="seal.1" docsrc = "x">
<answer instance="seal.1" senseid="seal%animal"/>
<context>
R&D staff &amp; visitors   saw 2 < 3  <head>seals</head>  dive.
</context>
</instance>
"""


@pytest.fixture
def read(tmp_path, wordnet):
    def run(name, content, **options):
        (tmp_path / name).write_text(content, "utf-8")
        return settle(open_dataset(str(tmp_path / name), wordnet, **options), wordnet)

    return run


def found(settled):
    return [
        (passage.text[slice(*each.span)], each.labels)
        for passage in settled.dataset.passages
        for each in passage.instances
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_raganato_texts_keep_ids_and_tell_what_the_lexicon_lacks(tmp_path, wordnet, encoding):
    (path := tmp_path / "a.xml").write_text(XML, encoding)
    first, second = read_raganato(path)
    document = first.document(wordnet)
    assert (document.id, document.text) == ("d0", "The zorblet will take off &")
    assert [(target.id, target.lemma) for target in document.targets] == [("d0.s0.t1", "take_off")]
    assert [given.id for given in first.missing(document)] == ["d0.s0.t0"]
    assert first.spans(document) == {"d0.s0.t0": (4, 11), "d0.s0.t1": (17, 25)}
    assert document.tokens[2].tag == "AUX"
    assert second.document(wordnet).text == "Café"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<corpus>", '<!DOCTYPE c [<!ENTITY a "aaaa">]><corpus>', "line 2: the entity 'a'"),
        ("<corpus>", '<!DOCTYPE c SYSTEM "c.dtd"><corpus>&b;', "line 2: the entity 'b'"),
        (">The<", ">R&D<", "line 4: the XML is malformed"),
        ('id="d0.s0.t1" ', "", "line 7: an <instance> needs the attribute 'id'"),
        ("s0.t1", "s0.t0", "line 7: the id 'd0.s0.t0' is used twice"),
        (XML, "<html/>", "no <text> element"),
    ],
)
def test_malformed_xml_gives_the_line_and_the_cause(tmp_path, old, new, cause):
    (path := tmp_path / "a.xml").write_text(XML.replace(old, new), "utf-8")
    with pytest.raises(FormatError, match=cause):
        list(read_raganato(path))


def test_texts_before_a_fault_are_still_given(tmp_path):
    (path := tmp_path / "a.xml").write_text(XML.replace("Café", "<"), "utf-8")
    texts = read_raganato(path)
    assert next(texts).id == "d0"
    with pytest.raises(FormatError, match="line 10"):
        next(texts)


def test_key_files(tmp_path):
    (path := tmp_path / "key").write_text("a k1 k2\n\nb\tk3\r\n")
    assert read_keys(path) == {"a": ("k1", "k2"), "b": ("k3",)}
    path.write_text("a k1\nb\n")
    with pytest.raises(FormatError, match="line 2"):
        read_keys(path)


def test_xml_without_its_keys_says_how_to_name_them(read):
    with pytest.raises(WsdError, match=r"no a\.gold\.key\.txt beside .* --gold"):
        read("a.data.xml", XML)


def test_a_lexical_sample_need_not_be_well_formed(read):
    settled = read("seal.test", SAMPLE)
    assert settled.dataset.passages[0].text == "R&D staff & visitors saw 2 < 3 seals dive."
    assert found(settled) == [("seals", ("seal%animal",))]


def test_a_lexical_sample_may_have_a_key_file(read, tmp_path):
    (gold := tmp_path / "key").write_text("seal.n seal.1 P seal%1:05:00::\n")
    content = '<lexelt item="seal.n">' + SAMPLE.replace("senseid", "other")
    [instance] = read("seal.xml", content, gold=gold).dataset.instances
    assert (instance.lemma, instance.pos, instance.labels) == ("seal", "n", ("seal%1:05:00::",))


@pytest.mark.parametrize(
    ("old", "cause"),
    [("<head>", "<head> word"), ("senseid", "no <answer"), ("</instance>", "never closed")],
)
def test_a_broken_instance_is_named_by_its_line(read, old, cause):
    with pytest.raises(FormatError, match=f"line 7: .*{cause}"):
        read("seal.test", SAMPLE + SAMPLE.replace(old, ""))


def test_nltks_samples_open_by_name(wordnet):
    assert expand("senseval") == ["line", "interest", "hard", "serve"]
    dataset = open_dataset("interest", wordnet)
    assert len(dataset.passages) == 2368
    assert {p.text[slice(*p.instances[0].span)] for p in dataset.passages} == {
        "interest",
        "interests",
    }
    assert sum(each.labels == ("interest_6",) for each in dataset.instances) == 1252


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "text,label\nTwo *seals* dived.,Animal\n"),
        ("a.csv", "Sentence;Word;Sense\nTwo seals dived.;seal;animal\n"),
        ("a.tsv", "text\tstart\tend\tkeys\nTwo seals dived.\t4.0\t9\tseal%animal\n"),
        (
            "a.jsonl",
            json.dumps({"text": "Two seals dived.", "start": 4, "end": 9, "label": "animal"}),
        ),
        ("a", json.dumps({"Text": "Two *seals/n* dived.", "keys": ["animal"], "lemma": None})),
    ],
)
def test_each_way_of_writing_an_example_gives_the_same(read, name, content):
    settled = read(name, content)
    assert settled.dataset.passages[0].text == "Two seals dived."
    assert found(settled) == [("seals", ("seal%animal",))]


def test_senses_are_given_by_key_or_by_name(read):
    settled = read(
        "a.csv",
        "text,sense\nThe *bank* lends.,depository_financial_institution.n.01\n"
        "A *crane* flew.,crane%1:05:00:: crane%1:05:77::\n",
    )
    assert found(settled) == [
        ("bank", ("bank%1:14:00::",)),
        ("crane", ("crane%1:05:00::", "crane%1:05:77::")),
    ]
    assert not settled.labels
    assert "lacks: 1, such as crane%1:05:77::" in settled.dataset.notes[0]


def test_forms_of_a_word_that_the_lexicon_lacks_are_one_word(read):
    settled = read("a.csv", "text,label\nA *zorblet* sang.,bird\nSell *zorblets* now.,toy\n")
    assert [label.key for label in settled.labels] == ["zorblet%bird", "zorblet%toy"]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"text": "A seal."}, "no label"),
        ({"text": "A seal.", "label": "x"}, "mark one word"),
        ({"text": "A seal.", "label": "x", "word": "otter"}, "'otter' is not in the text"),
        ({"text": "A seal.", "label": "x", "start": 3, "end": 6}, "'eal', not a whole word"),
        ({"text": "A seal.", "label": "x", "start": 2, "end": 60}, "no word in a text of 7"),
        ({"text": "A seal.", "label": "x", "start": "two", "end": 6}, "whole numbers"),
        ({"text": "A *seal*.", "label": "x", "pos": "thing"}, "not a part of speech"),
        ({"text": 7, "label": "x"}, "'text' must hold"),
        ([], "one JSON object a line"),
    ],
)
def test_a_bad_example_gives_the_file_the_line_and_the_cause(read, record, cause):
    with pytest.raises(FormatError, match=rf"a\.jsonl, line 2: .*{cause}"):
        read("a.jsonl", '{"text": "A *seal*.", "label": "x"}\n' + json.dumps(record))


VALID = st.sampled_from([XML, SAMPLE, '{"text": "A *seal*.", "label": "x"}', "text,label\n*a*,b"])


@given(VALID, st.integers(0, 300), st.integers(0, 9), st.binary(max_size=6))
def test_any_damage_gives_a_result_or_a_clear_error(tmp_path_factory, wordnet, valid, at, cut, new):
    path, data = tmp_path_factory.getbasetemp() / "any", valid.encode()
    at %= len(data)
    path.write_bytes(data[:at] + new + data[at + cut :])
    path.with_suffix(".key").write_text("d0.s0.t1 take_off%2:38:02::")
    try:
        assert all(
            word.strip() for word, _ in found(settle(open_dataset(str(path), wordnet), wordnet))
        )
    except WsdError as error:
        assert "any" in str(error)
