import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_tui.text.marks import Mark, read_marks
from wsd_tui.text.tokens import sentence_ranges, token_spans


def spans_of(text):
    return token_spans(text, lambda word: word == "well-known")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t touch Sam's dogs' bowls", "Do n’t touch Sam 's dogs ' bowls"),
        ("I can't, cannot and shouldn't've", "I ca n't , can not and should n't 've"),
        ("i dont know", "i do nt know"),
        ("a well-known river-bank", "a well-known river - bank"),
        ("Dr. Lee paid $3.50 at 10:30 p.m.", "Dr. Lee paid $ 3.50 at 10:30 p.m."),
        ("(see https://a.example/x?y=1).", "( see https://a.example/x?y=1 ) ."),
        ("Ask bo.b@mail.example, or open /usr/bin.", "Ask bo.b@mail.example , or open /usr/bin ."),
        ("cafe\u0301s and R&D", "cafe\u0301s and R&D"),
        ("wait...what--now?!", "wait ... what -- now ?!"),
        ("_very_ o'clock", "_ very _ o'clock"),
    ],
)
def test_tokens(text, expected):
    assert [text[start:end] for start, end in spans_of(text)] == expected.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["“Close the file.”", " Don’t strike the match."],
        ["Mr. Jones met J. R. Smith in the U.S. on Friday."],
        ["She lives in the U.S.", " He doesn't."],
        ['"Stop!" she said.'],
        ["i sat down.", " the bank was wet"],
        ["It cost 3.50, e.g. The Times."],
        ["One paragraph", "\r\n\r\nand another"],
        ["A Heading", "\nIts text is wrapped at the\nEnd of a line."],
        ["Shopping:", "\n- eggs", "\n- flour"],
        ["It ended.", "Then it began."],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    spans = spans_of(text)
    found = [text[spans[run[0]][0] : spans[run[-1]][1]] for run in sentence_ranges(text, spans)]
    assert found == [sentence.strip() for sentence in sentences]


@given(st.text("ab1 .'’-_@/:\n\u0301é😀*", max_size=40))
def test_tokens_hold_every_visible_character_once(text):
    spans = spans_of(text)
    assert "".join(text[start:end] for start, end in spans) == "".join(text.split())
    assert [t for run in sentence_ranges(text, spans) for t in run] == list(range(len(spans)))


def test_marks_are_removed_and_located():
    text, marks = read_marks("I *duck/v* past *hot dogs*, *Light/ADJ*.")
    assert text == "I duck past hot dogs, Light."
    assert marks == [Mark(2, 6, "v", True), Mark(12, 20, None, True), Mark(22, 27, "a", True)]


@pytest.mark.parametrize("text", ["2*3*4", "a * b * c", "**bold**", "x*y*z", "2 *3* 4", "*open"])
def test_other_asterisks_are_text(text):
    assert read_marks(text) == (text, [])
