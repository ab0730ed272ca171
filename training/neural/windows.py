"""Passages as word pieces, each with the frozen layers' output for it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from transformers import AutoTokenizer

from training.neural.encoder import LONGEST, NAME, WIDTH, Encoder
from training.neural.passages import Passage, Question
from wsd_tui.storage.atomic import replacing

BATCH_PIECES = 1024


@dataclass
class Window:
    pieces: list[int]
    questions: list[tuple[Question, list[int]]]  # each with its head word's pieces
    prior_weight: float
    lower: np.ndarray | None = None


def make_windows(passages: Iterable[Passage], prior_weight: float) -> list[Window]:
    tokenizer = AutoTokenizer.from_pretrained(NAME).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(LONGEST)
    windows = []
    for passage in passages:
        encoding = tokenizer.encode(passage.text)
        offsets = encoding.offsets
        questions = [
            (question, pieces)
            for question in passage.questions
            # A lone sense that beats another part of speech is too easy to pay for by itself.
            if len(question.own) > 1 or len(passage.questions) > 1 or "_" in question.own[0].lemma
            if len(question.own) + len(question.others) > 1
            if (
                pieces := [
                    piece
                    for piece, (start, end) in enumerate(offsets)
                    if start < question.end and end > question.start
                ]
            )
        ]
        if questions:
            windows.append(Window(encoding.ids, questions, prior_weight))
    return windows


def by_length(windows: Iterable[Window], pieces: int) -> list[list[Window]]:
    """Groups of equally long windows, with about this many pieces in each."""
    lengths = defaultdict(list)
    for window in windows:
        lengths[len(window.pieces)].append(window)
    groups = []
    for length, same in sorted(lengths.items()):
        size = max(1, round(pieces / length))
        groups += [same[start : start + size] for start in range(0, len(same), size)]
    return groups


def attach_lower(windows: list[Window], encoder: Encoder, file: Path) -> list[Window]:
    groups = by_length(windows, BATCH_PIECES)
    total = sum(len(window.pieces) for window in windows)
    print(f"{file.stem}: {len(windows)} windows, {total} pieces", flush=True)
    if not file.exists():
        outputs, done = np.empty((total, WIDTH), np.float16), 0
        with torch.inference_mode():
            for group in groups:
                pieces = torch.tensor([window.pieces for window in group])
                hidden = encoder.lower(encoder.embeddings.word_embeddings(pieces))
                outputs[done : done + len(hidden)] = hidden.numpy()
                done += len(hidden)
        with replacing(file) as stream:
            np.save(stream, outputs)
    outputs, done = np.load(file, mmap_mode="r"), 0
    if len(outputs) != total:
        raise SystemExit(f"{file} was made from other data. Delete it.")
    for window in (window for group in groups for window in group):
        window.lower = outputs[done : done + len(window.pieces)]
        done += len(window.pieces)
    return windows
