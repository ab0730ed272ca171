"""Writes the shipped weights: `python -m training.neural.export WORK_FOLDER`."""

import argparse
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from training.neural import encoder, glosses
from training.neural.graphs import write_network
from training.neural.model import Model
from training.neural.passages import semcor_passages
from training.neural.quantise import write_rows
from wsd_tui.algorithms.neural.inputs import WEIGHTS
from wsd_tui.algorithms.neural.vectors import digests
from wsd_tui.algorithms.neural.windows import MOST_PIECES
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.lexicons.wordnet import WORDNET

TOPIC_WIDTH = 128
SAMPLE_LENGTH, SAMPLE_EVERY = 32, 36


class Context(nn.Module):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.encoder, self.head = model.encoder, model.words

    def forward(self, embedded: Tensor, wanted: Tensor, pooling: Tensor) -> Tensor:
        """`pooling` averages the `wanted` pieces into words, alike for each window."""
        count, length, width = embedded.shape
        rows = (torch.arange(count)[:, None] * length + wanted).reshape(-1)
        outputs, below = self.encoder.upper(self.encoder.lower(embedded), [(count, length)], rows)
        words = pooling @ outputs.reshape(count, -1, width)
        window = below.reshape(count, length, width).mean(1, keepdim=True).expand_as(words)
        embedded = self.head.embed(words.reshape(-1, width), window.reshape(-1, width))
        return embedded.reshape(count, pooling.shape[0], -1)


class Topic(nn.Module):
    """The gloss encoder, taking the context encoder's pieces so that one tokenizer serves both."""

    def __init__(self, model: Model, axes: Tensor) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(glosses.NAME)
        self.concepts, self.axes = model.concepts, axes
        ours, theirs = map(AutoTokenizer.from_pretrained, (encoder.NAME, glosses.NAME))
        pieces = theirs.convert_tokens_to_ids(ours.convert_ids_to_tokens(range(len(ours))))
        for special in ("cls_token_id", "sep_token_id", "mask_token_id"):
            pieces[getattr(ours, special)] = getattr(theirs, special)
        embeddings = self.bert.embeddings
        self.pieces = embeddings.word_embeddings.weight[pieces].detach()
        places = embeddings.position_embeddings.weight[:MOST_PIECES]
        self.places = (places + embeddings.token_type_embeddings.weight[0]).detach()

    def forward(self, embedded: Tensor) -> tuple[Tensor, Tensor]:
        count, length, _ = embedded.shape
        hidden = self.bert.embeddings.LayerNorm(embedded + self.places[:length])
        for layer in self.bert.encoder.layer:
            own = layer.attention.self
            query, key, value = (
                linear(hidden).reshape(count, length, 12, 32).transpose(1, 2)
                for linear in (own.query, own.key, own.value)
            )
            attended = (query @ key.transpose(2, 3) / 32**0.5).softmax(-1) @ value
            attended = attended.transpose(1, 2).reshape(count, length, glosses.WIDTH)
            hidden = layer.attention.output(attended, hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        pooled = functional.normalize(hidden.mean(1), dim=1)
        return self.topic(pooled), self.concepts.from_gloss(pooled)

    def topic(self, pooled: Tensor) -> Tensor:
        return functional.normalize((pooled - self.concepts.centre) @ self.axes, dim=1)


@torch.no_grad()
def export(folder: Path, output: Path) -> None:
    lexicon = CompiledLexicon(WORDNET)
    gloss_vectors = glosses.gloss_vectors(lexicon, folder / "glosses.npy")
    model = Model(lexicon, gloss_vectors).eval()
    model.load_state_dict(torch.load(folder / "model.pt", mmap=True)["model"])
    places = model.encoder.embeddings.position_embeddings
    places.weight = nn.Parameter(places.weight[: MOST_PIECES + 2].clone())
    concepts = contested_concepts(lexicon)
    spread = torch.from_numpy(gloss_vectors[concepts]).T.cov()
    topic = Topic(model, torch.linalg.eigh(spread).eigenvectors[:, -TOPIC_WIDTH:]).eval()

    output.mkdir(exist_ok=True)
    tokenizer = AutoTokenizer.from_pretrained(encoder.NAME).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(output / "tokenizer.json"), pretty=False)
    sample = sample_pieces(lexicon, tokenizer)
    pieces = model.encoder.embeddings.word_embeddings.weight
    every = {"wanted": torch.arange(sample.shape[1]), "pooling": torch.eye(sample.shape[1])}
    write_network(output / "context", Context(model), pieces, sample, every)
    write_network(output / "topic", topic, topic.pieces, sample, {})

    meanings = torch.cat([model.concepts(part) for part in torch.tensor(concepts).split(4096)])
    topics = topic.topic(torch.from_numpy(gloss_vectors[concepts]))
    keys = [[sense.key for sense in lexicon.concept_senses(concept)] for concept in concepts]
    hashes = digests([key for synonyms in keys for key in synonyms])
    rows = np.repeat(np.arange(len(keys), dtype=np.int32), [len(synonyms) for synonyms in keys])
    np.save(output / "senses.keys.npy", np.sort(hashes))
    np.save(output / "senses.rows.npy", rows[np.argsort(hashes)])
    write_rows(output / "senses", torch.cat([meanings, topics], 1), outliers=0)


def sample_pieces(lexicon: Lexicon, tokenizer: Tokenizer) -> Tensor:
    """Some training text, from which the quantiser learns how large each input gets."""
    passages = semcor_passages(lexicon, development=False)
    encoded = (tokenizer.encode(passage.text).ids for passage in passages)
    long = [ids for ids in encoded if len(ids) >= SAMPLE_LENGTH]
    return torch.tensor([[*ids[: SAMPLE_LENGTH - 1], ids[-1]] for ids in long[::SAMPLE_EVERY]])


def contested_concepts(lexicon: Lexicon) -> list[int]:
    """Those that often have rivals. The rest are encoded from their glosses when needed."""
    return [
        concept
        for concept in range(len(lexicon))
        if any(
            sense.count or sense.pos in "vr" or len(lexicon.senses(sense.lemma)) > 1
            for sense in lexicon.concept_senses(concept)
        )
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that training wrote to")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    export(arguments.folder, arguments.output)
