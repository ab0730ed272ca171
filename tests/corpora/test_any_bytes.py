"""Whatever a file holds, each reader gives a result or a WsdError."""

import io
import re
import zipfile
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.core.errors import WsdError
from wsd_tui.corpora.datasets import open_dataset
from wsd_tui.corpora.semcor import read_semcor
from wsd_tui.corpora.unlabelled import read_records
from wsd_tui.engine.settling import settle
from wsd_tui.engine.setup import Setup
from wsd_tui.engine.stream import Edition
from wsd_tui.lexicons.glossary import open_glossary
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.lexicons.wordnet import open_princeton
from wsd_tui.mining.formats import FORMATS
from wsd_tui.mining.tagging import read_tagged, tag_records

XML = """<corpus><text id="d"><sentence id="s"><wf lemma="the" pos="DET">The</wf>
<instance id="t" lemma="hot_dog" pos="NOUN">hot dogs</instance></sentence></text></corpus>"""
SAMPLE = """<lexelt item="seal-n"><instance id="t"><answer senseid="animal"/><context>
<wf pos="DT">A</wf> <head><wf pos="NN">seal</wf></head> dived.</context></instance></lexelt>"""
SEMCOR = """<contextfile><s><wf pos="DT">A</wf>
<wf pos="NN" lemma="bank" lexsn="1:17:01::">bank</wf><punc>.</punc></s></contextfile>"""
CONLLU = """# sent_id = a
1\tHot\thot\tADJ\tJJ\t_\t2\tamod\t_\t_
2\tdogs\tdog\tNOUN\tNNS\t_\t0\troot\t_\tA=1
3\tran\t_\t_\t_\t_\t_\t_\t_\t_
"""
JSON = '{"id": 1, "text": "A seal.", "start": 2, "end": 6, "pos": "n", "keys": ["x"]}\n'
TABLE = 'id,text,label,word\n1,"A seal, wet.",x,seal\n2,A *seal*,seal.n.01,\n'
TERMS = "word,definition,pos,parent,id,rank,synonyms\npod,a case,n,,1,2,hull\npea,a seed,,pod,,,\n"
TERM = '{"word": "pod", "definition": "a case", "rank": 1, "examples": ["a pod"]}'
TAGGED = """{"schema": 1, "id": 1, "text": "a", "lexicon": "x", "settings": {"a": [1]},
"skipped": [], "words": []}""".replace("\n", "")
WORDNET = {
    "data.noun": '1 17 n 01 bank 1 001 @ 2 n 0000 | land; "a bank"\n2 17 n 01 slope 9 000 | land\n',
    "index.sense": "bank%1:17:01:: 1 1 3\nslope%1:17:09:: 2 1 0\n",
    **dict.fromkeys(["data.verb", "data.adj", "data.adv"], ""),
}
AWKWARD = [
    *(each.encode() for each in "\0\n\r\t \"',;<>&{}[]*_-%|\x1e\x85\u2028\ufeff\u0301²½"),
    *(b"", b"\xff\xfe", b"\x81", b"\\ud800", b"&#xD800;", b"&#0;", b"null", b"NaN", b"1e999"),
    *(b"-1", b"9" * 30, b"9" * 5000, b"[" * 5000, b"[]", b"{}", b'""', b"true"),
]
EDITS = st.lists(
    st.tuples(st.integers(0, 999), st.integers(0, 2), st.sampled_from(AWKWARD) | st.binary()),
    max_size=3,
)


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in WORDNET.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def mutated(valid, edits):
    """Whole words and numbers are replaced, which gets further into a reader than bytes do."""
    pieces = re.findall(rb"\w+|\W", valid if isinstance(valid, bytes) else valid.encode())
    for at, cut, new in edits:
        at %= len(pieces) + 1
        pieces[at : at + cut] = [new]
    return b"".join(pieces)


def tagged(path, wordnet):
    records = list(read_records([path], on_error=lambda _: None))
    return [each.text for form in FORMATS for each in tag_records(records, EDITION, form, jobs=1)]


def labelled(path, wordnet):
    path.with_suffix(".key").write_text("t hot_dog%1:13:01::")
    return settle(open_dataset(str(path), wordnet), wordnet)


def keys_of(data):
    def read(path, wordnet):
        path.with_name("data").write_text(data)
        return settle(open_dataset(str(path.with_name("data")), wordnet, path), wordnet)

    return read


def listed(source):
    lexicon = CompiledLexicon(source, keep=False)
    return [(lexicon.concept(n), lexicon.concept_senses(n)) for n in range(len(lexicon))]


def glossary(path, wordnet):
    return listed(open_glossary(str(path)))


def princeton(path, wordnet):
    for name in WORDNET.keys() - {path.name}:
        path.with_name(name).write_text(WORDNET[name])
    return listed(open_princeton(str(path if path.suffix == ".zip" else path.parent)))


def semcor(path, wordnet):
    (folder := path.parent / "part" / "tagfiles").mkdir(parents=True, exist_ok=True)
    (folder / "br-a01.xml").write_bytes(path.read_bytes())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("wsd_tui.corpora.semcor.corpus", lambda _: path.parent)
        return list(read_semcor(wordnet, ("part",), Counter()))


EDITION = Edition(Setup(("first-sense",)), "")
DOCUMENTS = {"a.xml": XML, "a.jsonl": JSON, "a.csv": TABLE}
READERS = [
    *((read, *each) for read in (tagged, labelled) for each in DOCUMENTS.items()),
    (tagged, "a.conllu", CONLLU),
    (tagged, "a.txt", "A seal dived.\n\nIt took off."),
    (labelled, "a.test", SAMPLE),
    (keys_of(XML), "all-words.key", "t hot_dog%1:13:01:: hot_dog%1:13:02::\n"),
    (keys_of(SAMPLE), "sample.key", "seal-n t animal U !! a comment\n"),
    (glossary, "a.csv", TERMS),
    (glossary, "a.json", f'{{"pea": ["a seed"], "pod": {TERM}}}'),
    (glossary, "a.jsonl", TERM),
    (princeton, "data.noun", WORDNET["data.noun"]),
    (princeton, "index.sense", WORDNET["index.sense"]),
    (princeton, "a.zip", zipped()),
    (semcor, "a.xml", SEMCOR),
    (lambda path, _: list(read_tagged(path)), "tagged.jsonl", TAGGED),
]
each_reader = pytest.mark.parametrize(
    ("read", "name", "valid"), READERS, ids=[f"{read.__name__} {name}" for read, name, _ in READERS]
)


@each_reader
def test_any_bytes_give_a_result_or_a_clear_error(tmp_path, wordnet, read, name, valid):
    (tmp_path / name).write_bytes(mutated(valid, []))
    assert read(tmp_path / name, wordnet)

    @given(EDITS.map(lambda edits: mutated(valid, edits)) | st.binary())
    def check(content):
        (tmp_path / name).write_bytes(content)
        with suppress(WsdError):
            read(tmp_path / name, wordnet)

    check()


@pytest.mark.parametrize(
    ("read", "valid"), [(tagged, XML), (labelled, XML), (labelled, SAMPLE), (semcor, SEMCOR)]
)
@pytest.mark.parametrize(
    "declaration",
    [
        '[<!ENTITY a "secret"><!ENTITY e "&a;&a;&a;">]',
        '[<!ENTITY e SYSTEM "{text}">]',
        '[<!ENTITY % p SYSTEM "{dtd}"> %p;]',
        'SYSTEM "{dtd}"',
    ],
)
def test_entities_are_never_expanded_or_fetched(tmp_path, wordnet, read, valid, declaration):
    text, dtd, path = (tmp_path / name for name in ("text", "dtd", "a.xml"))
    text.write_text("secret")
    dtd.write_text('<!ENTITY e "secret">')
    doctype = f"<!DOCTYPE c {declaration.format(text=text.as_uri(), dtd=dtd.as_uri())}>"
    path.write_text(doctype + valid.replace("</wf>", "&e;</wf>"))
    with suppress(WsdError):
        assert "secret" not in repr(read(path, wordnet))
