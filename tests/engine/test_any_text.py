"""Whatever the text, all algorithms together give a record that can be trusted."""

import json
from itertools import pairwise

import msgspec
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import wsd_tui
from wsd_tui.core.evidence import Examples, Features, Overlap, Path, totals
from wsd_tui.core.results import Comparison
from wsd_tui.core.terms import WORD, fold

ENGLISH = ["bank", "river", "Took", "it", "off", "hot", "dogs", "turned", "the", "down", "ain't"]
# Lengths that change with case or accents, controls, bidi marks, joiners and a lone surrogate.
TRICKY = [
    *("İ", "ß", "ﬁle", "ﷺ", "cafe\u0301", "\u0301", "ＢＡＮＫ", "ǆ", "½", "\0", "\x1b[2J"),
    *("\r\n", "\u2028", "\u202e", "\u200f", "\u00ad", "\ufeff", "👩‍🌾", "\ud800", "'s", "-", "."),
]
PIECES = st.one_of(*[st.sampled_from(ENGLISH)] * 2, st.sampled_from(TRICKY), st.text(max_size=3))
TEXTS = st.lists(st.tuples(PIECES, st.sampled_from([" ", " ", ""])), min_size=3, max_size=8).map(
    lambda pairs: "".join(piece + gap for piece, gap in pairs)
)


def check(printed, text, algorithms):
    json.loads(printed, parse_constant=pytest.fail)
    # msgspec writes NaN as null, which these types refuse.
    reply = msgspec.json.decode(printed, type=Comparison)
    text = text.encode(errors="replace").decode()
    assert (reply.text, reply.errors) == (text, ())
    assert all(one.end <= other.start for one, other in pairwise(reply.words))
    assert all(0 <= each.start < each.end <= len(text) for each in reply.skipped)
    for word in reply.words:
        assert all(word.start <= part.start < part.end <= word.end for part in word.parts)
    for word in reply.words_and_parts():
        assert text[word.start : word.end] == word.text
        if word.particle:
            assert word.lemma.endswith(f"_{fold(text[slice(*word.particle)])}")
        assert len(word.results) == len(algorithms)
        for result in word.results:
            for record in result.evidence:
                check_ranges(record, text)
            if algorithms[result.algorithm].additive:
                scores = {score.key: score.score for score in result.scores}
                for (sense, against), total in totals(result.evidence).items():
                    assert total == pytest.approx(scores[sense] - scores.get(against, 0), abs=1e-6)


def check_ranges(record, text):
    """Each range starts and ends with a token, which it would not if it had slipped."""
    ranges = []
    match record:
        case Overlap():
            for match in record.matches:
                ranges += [(span, record.other or text) for span in match.in_text]
                ranges += [(span, record.gloss) for span in match.in_gloss]
                assert all(WORD.search(whole[slice(*span)]) for span, whole in ranges)
        case Features():
            ranges = [(each.span, text) for each in record.contributions if each.span]
        case Examples():
            ranges = [(each.span, each.text) for each in record.examples if each.span != (0, 0)]
        case Path() if record.span:
            ranges = [(record.span, text)]
    for (start, end), whole in ranges:
        assert 0 <= start < end <= len(whole)
        assert whole[start:end] == whole[start:end].strip()


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(TEXTS)
@example("İİ ﷺ ß \ud800 She turned\u200f it down by the ﬁle\0 river ＢＡＮＫ")
def test_python_gives_a_sound_record(engine, text):
    check(wsd_tui.compare(text).to_json(), text, engine.registry.algorithms)


@pytest.mark.parametrize("text", ["\u202eİß \udcff hot dogs\x1b 👩‍🌾", "cafe\u0301\u2028 bank"])
def test_the_command_gives_a_sound_record(engine, wsd, text):
    check(wsd("explain", "--json", text).stdout, text, engine.registry.algorithms)


def test_own_tokens_give_a_sound_record(engine):
    reply = wsd_tui.compare(["", " ", "\ud800", "İ", "river", "bank", "\0"], targets=[5])
    check(reply.to_json(), reply.text, engine.registry.algorithms)
    assert [word.text for word in reply.words] == ["bank"]
