import gzip
from pathlib import Path

import pytest
import wn
import wsd_wn

from wsd_tui.plugin_api import WsdError
from wsd_tui.testing import answer, check_plugin

TINY = Path(__file__).with_name("tiny.xml")
DESK = "She slid both *mice* across the desk."


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("WSD_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)


def verdict(lexicon, text=DESK, algorithm="lesk-simplified"):
    return answer(wsd_wn, algorithm, text, lexicon=str(lexicon)).verdict


def test_it_keeps_the_contract():
    findings = check_plugin(wsd_wn, lexicons=[f"wn:{TINY}"])
    assert not any(finding.skipped for finding in findings)


def test_entries_hold_what_the_file_says():
    entries = {entry.name: entry for entry in wsd_wn.open_wordnet(str(TINY)).entries()}
    assert list(entries) == ["mouse.n.01", "pointing_device.n.01", "rodent.n.01", "mousy.s.01"]
    mouse = entries["mouse.n.01"]
    assert mouse.lemmas[0].key == "mouse%1:05:00::"
    assert mouse.relations == (("hypernym", "rodent.n.01"), ("derivation", "mousy.s.01"))
    assert (mouse.examples, mouse.supersense) == (("a mouse ran under the door",), "noun.animal")


def test_a_file_needs_no_prefix_and_may_be_compressed(tmp_path):
    packed = tmp_path / "tiny.xml.gz"
    packed.write_bytes(gzip.compress(TINY.read_bytes()))
    assert verdict(TINY).key == verdict(f"wn:{packed}").key == "mouse%1:06:00::"


def test_counts_carry_over_by_key():
    [result] = answer(wsd_wn, "first-sense", DESK, lexicon=str(TINY)).results
    assert (result.scores[0].key, result.scores[0].score) == ("mouse%1:05:00::", 14)


def test_a_wordnet_that_wn_has_installed(monkeypatch):
    monkeypatch.setattr(wn.config, "allow_multithreading", True)
    with pytest.raises(WsdError, match="it has none"):
        verdict("wn:tiny:1")
    wn.add(TINY, progress_handler=None)
    assert verdict("wn:tiny:1").key == "mouse%1:06:00::"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('language="en"', 'language="fi"', "is in fi, not English"),
        ("</Lexicon>", "", r"not a wordnet in WN-LMF \(mismatched tag: line"),
        (' synset="tiny-3"', "", "lacks a required attribute"),
        ('.dtd">', '.dtd" [<!ENTITY a "b">]>', "not a wordnet in WN-LMF"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, old, new, cause):
    (tmp_path / "bad.xml").write_text(TINY.read_text().replace(old, new))
    with pytest.raises(WsdError, match=cause):
        verdict(tmp_path / "bad.xml")
