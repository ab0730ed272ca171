"""Every concept's gloss as a vector, from a small sentence encoder that is left untuned."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from wsd_tui.algorithms.neural.inputs import gloss_text
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.storage.atomic import replacing

NAME = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, LONGEST = 384, 64


def gloss_vectors(lexicon: Lexicon, file: Path) -> np.ndarray:
    if not file.exists():
        vectors = encode([gloss_text(lexicon.concept(n)) for n in range(len(lexicon))])
        with replacing(file) as stream:
            np.save(stream, vectors)
    return np.load(file)


@torch.inference_mode()
def encode(texts: list[str]) -> np.ndarray:
    model = AutoModel.from_pretrained(NAME).eval()
    pieces = AutoTokenizer.from_pretrained(NAME)(texts, truncation=True, max_length=LONGEST)
    lengths = defaultdict(list)
    for number, ids in enumerate(pieces["input_ids"]):
        lengths[len(ids)].append(number)
    vectors = np.zeros((len(texts), WIDTH), np.float32)
    for length, numbers in lengths.items():
        for start in range(0, len(numbers), 1024 // length):
            batch = numbers[start : start + 1024 // length]
            hidden = model(torch.tensor([pieces["input_ids"][n] for n in batch])).last_hidden_state
            vectors[batch] = torch.nn.functional.normalize(hidden.mean(1), dim=1).numpy()
    return vectors
