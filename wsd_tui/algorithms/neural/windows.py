"""Cuts a document into the stretches that the encoder reads at once."""

from collections.abc import Iterator

from msgspec import Struct

from wsd_tui.core.document import Document

PACKED_TOKENS = 72  # Short sentences are read together, up to this many tokens.
LONGEST_SENTENCE, MARGIN = 110, 16  # A longer one is read in overlapping stretches.
MOST_PIECES = 160


class Window(Struct, frozen=True):
    read: range  # tokens
    answered: range  # the tokens that this window speaks for


def cut_windows(document: Document) -> Iterator[Window]:
    """The cuts depend on the text alone, so a word's answer is the same whatever else is asked."""
    run = range(0)
    for sentence in document.sentences:
        if run and sentence.stop - run.start <= PACKED_TOKENS:
            run = range(run.start, sentence.stop)
        else:
            yield from _stretches(run)
            run = sentence
    yield from _stretches(run)


def _stretches(run: range) -> Iterator[Window]:
    step = LONGEST_SENTENCE if len(run) <= LONGEST_SENTENCE else PACKED_TOKENS
    for start in range(0, len(run), step):
        yield Window(run[max(0, start - MARGIN) : start + step + MARGIN], run[start : start + step])
