"""Trains the tagger on one thread: `python -m training.tagger.train`."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.tagger.augment import Augmenter
from training.tagger.forms import Forms
from training.tagger.sentences import Sentence, Sources
from training.tagger.tagsets import Label
from wsd_tui.core.tables import Array
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.lexicons.wordnet import WORDNET
from wsd_tui.text.features import FIRST_LEARNED_ROW, Features, fingerprint, is_caseless, normal
from wsd_tui.text.tagger import DILATIONS, WEIGHTS, Tagger
from wsd_tui.text.tags import FINE_TAGS

SEED = 0
WIDTH, HIDDEN, VOCABULARY = 96, 128, 8000
BATCH_TOKENS, RATE, DROPOUT = 1500, 4e-3, 0.1
HELD_OUT_EVERY, WRITTEN_REPEATS = 40, 2
UNKNOWN_WORD = FIRST_LEARNED_ROW


class Network(nn.Module):
    """What `Tagger` computes, with gradients."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(rows, WIDTH, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.05)
        self.look = nn.ModuleList(nn.Linear(3 * WIDTH, HIDDEN) for _ in DILATIONS)
        self.mix = nn.ModuleList(nn.Linear(HIDDEN, WIDTH) for _ in DILATIONS)
        self.tag = nn.Linear(WIDTH, len(FINE_TAGS))

    def forward(self, rows: Tensor, sentence_of: Tensor) -> Tensor:
        state = functional.dropout(self.embedding(rows), DROPOUT)
        for step, look, mix in zip(DILATIONS, self.look, self.mix, strict=True):
            left, right = (
                state.roll(shift, 0) * (sentence_of.roll(shift) == sentence_of)[:, None]
                for shift in (step, -step)
            )
            state = state + mix(look(torch.cat([left, state, right], 1)).relu())
        return self.tag(state)


def word_tables(forms: Forms, sentences: list[Sentence]) -> dict[str, Array]:
    """The tables that `Features` reads. A profile's last row is the word's own."""
    written = Counter(word for sentence in sentences for word, _ in sentence)
    counts = Counter[str]()
    for word, count in written.items():
        counts[normal(word)] += count
    common = {form for form, _ in counts.most_common(VOCABULARY)}
    rows = {"word ": UNKNOWN_WORD}
    profiles: dict[tuple[str, ...], int] = {}
    filed = {}
    for form in sorted({*forms.tags, *forms.capitalised, *common}):
        profile = (*forms.profile(form), f"word {form if form in common else ''}")
        filed[fingerprint(form)] = profiles.setdefault(profile, len(profiles))
    table = [
        [rows.setdefault(name, UNKNOWN_WORD + len(rows)) for name in profile]
        for profile in [*profiles, (*forms.profile(""), "word ")]
    ]
    return {
        "form.fingerprint": np.array(sorted(filed), np.uint32),
        "form.profile": np.array([filed[key] for key in sorted(filed)], np.uint16),
        "profile.rows": np.array(table, np.uint16),
    }


@cache
def _allowed(label: Label) -> bytes:
    return bytes(tag in label or not label for tag in FINE_TAGS)


def batches(
    sentences: list[Sentence], features: Features, augment: Augmenter
) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Feature rows, sentence numbers and allowed tags, for ever."""
    chance = random.Random(SEED)
    encode = cache(lambda *word: np.array(features.rows(*word), np.int64).tobytes())
    rows, sentence_of, allowed = bytearray(), [], bytearray()
    while True:
        for number, sentence in enumerate(map(augment, chance.sample(sentences, len(sentences)))):
            caseless = is_caseless([word for word, _ in sentence])
            rows += b"".join([encode(word, caseless) for word, _ in sentence])
            allowed += b"".join([_allowed(label) for _, label in sentence])
            sentence_of += [number] * len(sentence)
            if (count := len(sentence_of)) >= BATCH_TOKENS:
                yield (
                    torch.frombuffer(rows, dtype=torch.int64).view(count, -1),
                    torch.tensor(sentence_of),
                    torch.frombuffer(allowed, dtype=torch.bool).view(count, -1),
                )
                rows, sentence_of, allowed = bytearray(), [], bytearray()


def fit(tables: dict[str, Array], sentences: list[Sentence], forms: Forms, steps: int) -> Network:
    network = Network(int(tables["profile.rows"].max()) + 1)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, (0.9, 0.98), 1e-8, 0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 60, 1 - step / steps)
    )
    stream = batches(sentences, Features(tables), Augmenter(forms, SEED))
    # Hiding a word's identity, more often the rarer it is, makes its profile and context count.
    seen = torch.ones(network.embedding.num_embeddings)
    for step, (rows, sentence_of, allowed) in zip(range(steps), stream, strict=False):
        words = rows[:, -1]
        seen.index_add_(0, words, torch.ones(len(words)))
        per_million = seen[words] * 1e6 / seen.sum()
        words[torch.rand(len(words)) < 0.5 / (1 + per_million / 100)] = UNKNOWN_WORD
        scores = network(rows, sentence_of)
        loss = (scores.logsumexp(1) - scores.masked_fill(~allowed, -60).logsumexp(1)).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step}: loss {loss.item():.3f}, {time.process_time():.0f} s", flush=True)
    return network


def weight_tables(network: Network) -> dict[str, Array]:
    weights = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    embedding = weights.pop("embedding.weight")
    scale = np.abs(embedding).max(axis=1, keepdims=True) / 127
    return {
        "embedding": np.rint(embedding / scale).astype(np.int8),
        "embedding.scale": scale,
        **{name: np.ascontiguousarray(table.T, np.float16) for name, table in weights.items()},
    }


def accuracy(tagger: Tagger, sentences: list[Sentence]) -> float:
    guesses = tagger.guess([[word for word, _ in sentence] for sentence in sentences])
    pairs = zip(guesses, chain(*sentences), strict=True)
    return 100 * float(np.mean([guess.best in label for guess, (_, label) in pairs if label]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=9000)
    parser.add_argument("--output", type=Path, default=Path(str(WEIGHTS)))
    arguments = parser.parse_args()
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    forms = Forms()
    sources = Sources(CompiledLexicon(WORDNET), forms)
    sentences: list[Sentence] = []
    held_out: dict[str, list[Sentence]] = {"Brown": [], "MASC": []}
    for name, texts in (("Brown", sources.brown()), ("MASC", sources.masc())):
        for number, text in enumerate(texts, 1):
            (sentences if number % HELD_OUT_EVERY else held_out[name]).extend(filter(None, text))
    sentences += [*sources.wordnet(), *WRITTEN_REPEATS * list(sources.written(held_out=False))]
    held_out["Model-written"] = list(sources.written(held_out=True))
    tables = word_tables(forms, sentences)
    tables |= weight_tables(fit(tables, sentences, forms, arguments.steps))
    np.savez_compressed(arguments.output, **tables)
    for name, kept in held_out.items():
        print(f"{name}, held out: {accuracy(Tagger(tables), kept):.2f}% of tags")


if __name__ == "__main__":
    main()
