"""The two heads: one turns a word in context into a vector, the other a concept."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from training.neural import encoder, glosses
from wsd_tui.core.lexicon import PARENT_RELATIONS, Lexicon

WIDTH = 256
# A concept's own residual, its parent's, its grandparent's, and a derived form's.
RESIDUAL_WEIGHTS = (1.0, 0.7, 0.5, 0.4)
# How often training sees a concept as a glossary would give it: a gloss and nothing else.
GLOSS_ONLY_SHARE = 0.12


class Head(nn.Module):
    def __init__(self, inputs: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.linear = nn.Linear(inputs, WIDTH)
        self.deep = nn.Sequential(nn.Linear(inputs, 512), nn.GELU(), nn.Linear(512, WIDTH))

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = self.dropout(inputs)
        return self.linear(inputs) + self.deep(inputs)


class WordTower(Head):
    def __init__(self) -> None:
        super().__init__(2 * encoder.WIDTH, 0.12)

    def embed(self, word: Tensor, window: Tensor) -> Tensor:
        both = [functional.layer_norm(part, [encoder.WIDTH]) for part in (word, window)]
        return self(torch.cat([both[0], 0.5 * both[1]], 1)) / 8


class ConceptTower(nn.Module):
    def __init__(self, lexicon: Lexicon, gloss_vectors: np.ndarray) -> None:
        super().__init__()
        size = len(lexicon)
        self.centre = torch.from_numpy(gloss_vectors.mean(0))
        self.glosses = self.standardise(torch.from_numpy(gloss_vectors))
        sources, destinations = lexicon.edges()
        links = sparse.csr_array((np.ones(len(sources), np.float32), (sources, destinations)))
        links.resize(size, size)
        self.neighbours = _unit_variance(torch.from_numpy(links @ self.glosses.numpy()))
        names = [lexicon.concept(concept).supersense for concept in range(size)]
        self.supersense_of = torch.from_numpy(np.unique(names, return_inverse=True)[1])
        self.kin = torch.tensor([_kin(lexicon, concept) for concept in range(size)])
        self.head = Head(2 * glosses.WIDTH, 0.1)
        self.supersenses = nn.Embedding(len(set(names)), WIDTH)
        self.residuals = nn.Embedding(size + 1, WIDTH, padding_idx=size, sparse=True)
        nn.init.zeros_(self.supersenses.weight)
        nn.init.zeros_(self.residuals.weight)

    def standardise(self, gloss_vectors: Tensor) -> Tensor:
        return _unit_variance(gloss_vectors - self.centre)

    def from_gloss(self, gloss_vectors: Tensor) -> Tensor:
        return self.head(self.standardise(gloss_vectors).repeat(1, 2))

    def forward(self, concepts: Tensor) -> Tensor:
        gloss, weights = self.glosses[concepts], torch.tensor(RESIDUAL_WEIGHTS)
        known = torch.rand(len(concepts), 1) >= GLOSS_ONLY_SHARE * self.training
        weights = functional.dropout(weights.expand(len(concepts), -1), 0.1, self.training)
        learned = (self.residuals(self.kin[concepts]) * weights[:, :, None]).sum(1)
        learned = learned + self.supersenses(self.supersense_of[concepts])
        neighbours = torch.where(known, self.neighbours[concepts], gloss)
        return self.head(torch.cat([gloss, neighbours], 1)) + known * learned


def _unit_variance(vectors: Tensor) -> Tensor:
    return functional.normalize(vectors, dim=1) * glosses.WIDTH**0.5


def _kin(lexicon: Lexicon, concept: int) -> tuple[int, ...]:
    none = len(lexicon)

    def step(start: int, *relations: str) -> int:
        found = lexicon.related(start, *relations) if start != none else []
        return found[0][1] if found else none

    def up(start: int) -> int:
        # Adjectives hang in clusters around a head, and adverbs hang on adjectives.
        satellite = start != none and ".s." in lexicon.concept(start).name
        return (
            step(start, "similar_to") if satellite else step(start, *PARENT_RELATIONS, "pertainym")
        )

    return concept, up(concept), up(up(concept)), step(concept, "derivation")
