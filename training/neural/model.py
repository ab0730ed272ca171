"""The whole network, and its loss on a batch."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.neural.encoder import Encoder
from training.neural.towers import ConceptTower, WordTower
from training.neural.windows import Window
from wsd_tui.algorithms.neural.inputs import log_prior
from wsd_tui.core.lexicon import Lexicon

# The right sense must beat its word's senses, then other readings, then the batch's concepts.
LOSS_WEIGHTS = (1.0, 0.3, 0.15)


class Model(nn.Module):
    def __init__(self, lexicon: Lexicon, gloss_vectors: np.ndarray) -> None:
        super().__init__()
        self.encoder = Encoder()
        self.words = WordTower()
        self.concepts = ConceptTower(lexicon, gloss_vectors)

    def forward(self, batch: list[list[Window]]) -> tuple[Tensor, Tensor]:
        """Each question's loss, and whether it was answered rightly."""
        windows = [window for group in batch for window in group]
        asked = [(window, question) for window in windows for question, _ in window.questions]
        columns: dict[int, int] = {}
        cells = [
            (row, columns.setdefault(sense.concept, len(columns)), level, log_prior(sense))
            for row, (_, question) in enumerate(asked)
            for level, senses in ((1, question.others), (2, question.own))
            for sense in senses
        ]
        scores = self._word_vectors(batch) @ self.concepts(torch.tensor(list(columns))).T
        rows, places, levels, priors = map(torch.tensor, zip(*cells, strict=True))
        level, prior = torch.zeros(scores.shape, dtype=torch.long), torch.zeros(scores.shape)
        level[rows, places], prior[rows, places] = levels, priors
        gold = torch.zeros(scores.shape, dtype=torch.bool)
        for row, (_, question) in enumerate(asked):
            gold[row, [columns[concept] for concept in question.gold]] = True
        informed = scores + prior * torch.tensor([[window.prior_weight] for window, _ in asked])
        contests = [informed.masked_fill(level < 2, -1e4), informed.masked_fill(level < 1, -1e4)]
        loss = sum(
            weight * (contest.logsumexp(1) - contest.masked_fill(~gold, -1e4).logsumexp(1))
            for weight, contest in zip(LOSS_WEIGHTS, [*contests, scores], strict=True)
        )
        return loss, gold[torch.arange(len(asked)), contests[0].argmax(1)]

    def _word_vectors(self, batch: list[list[Window]]) -> Tensor:
        windows = [window for group in batch for window in group]
        lower = torch.from_numpy(np.concatenate([window.lower for window in windows])).float()
        sizes = [len(window.pieces) for window in windows]
        wanted, lengths, owners, offset = [], [], [], 0
        for number, window in enumerate(windows):
            for _, pieces in window.questions:
                wanted += [offset + piece for piece in pieces]
                lengths.append(len(pieces))
                owners.append(number)
            offset += sizes[number]
        groups = [(len(group), len(group[0].pieces)) for group in batch]
        lower = functional.dropout(lower, 0.05, self.training)
        outputs, hidden = self.encoder.upper(lower, groups, torch.tensor(wanted))
        return self.words.embed(_means(outputs, lengths), _means(hidden, sizes)[owners])


def _means(rows: Tensor, lengths: list[int]) -> Tensor:
    counts = torch.tensor(lengths)
    owners = torch.arange(len(lengths)).repeat_interleave(counts)
    return torch.zeros(len(lengths), rows.shape[1]).index_add(0, owners, rows) / counts[:, None]
