import pytest
import wsd_translate

from wsd_tui.testing import answer, check_plugin

RIVER = "We fished from the *bank* beside the water."
MONEY = "The *bank* accepts deposits of money."


def lines(text, lexicon="wordnet"):
    return answer(wsd_translate, "lesk-simplified", text, lexicon=lexicon).verdict.annotations


@pytest.fixture(autouse=True)
def spanish(monkeypatch, tmp_path):
    monkeypatch.setenv("WSD_TRANSLATE", "spa")
    monkeypatch.setenv("WSD_HOME", str(tmp_path))


def test_it_keeps_the_contract():
    check_plugin(wsd_translate)


def test_each_sense_has_its_own_translation():
    assert lines(RIVER) == ("Spanish: margen, orilla, vera",)
    assert "banco" in lines(MONEY)[0]


def test_languages_go_by_name_or_code(monkeypatch):
    monkeypatch.setenv("WSD_TRANSLATE", "Polish, es,spa")
    assert [line.partition(":")[0] for line in lines(MONEY)] == ["Polish", "Spanish"]


@pytest.mark.parametrize(("system", "code"), [("fi_FI.UTF-8", "fin"), ("en_GB.UTF-8", "spa")])
def test_the_default_follows_the_system(monkeypatch, system, code):
    monkeypatch.delenv("WSD_TRANSLATE")
    monkeypatch.setenv("LC_ALL", system)
    assert wsd_translate.chosen_languages() == [code]


def test_satellite_adjectives_are_translated():
    assert "diminuto" in lines("A *tiny* crack.")[0]


def test_an_unknown_language_is_named(monkeypatch):
    monkeypatch.setenv("WSD_TRANSLATE", "Klingon")
    with pytest.raises(AssertionError, match=r"'Klingon'\. Choose from: Albanian"):
        check_plugin(wsd_translate)


def test_a_glossary_has_no_translations(tmp_path):
    (tmp_path / "terms.csv").write_text("word,definition\nbank,a row of switches\n")
    assert lines(RIVER, str(tmp_path / "terms.csv")) == ()
