"""MPNet's forward pass without padding or masks, so that no work is wasted."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

NAME = "sentence-transformers/all-mpnet-base-v2"
FROZEN_LAYERS = 6
WIDTH, HEADS, LONGEST = 768, 12, 256

# A batch is flat: (windows, pieces in each) for each group of equally long windows in it.
Groups = list[tuple[int, int]]


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        pretrained = AutoModel.from_pretrained(NAME)
        self.embeddings = pretrained.embeddings
        self.layers = pretrained.encoder.layer
        # The bias depends only on the distance, so one row a head holds all of it.
        bias = pretrained.encoder.compute_position_bias(torch.zeros(1, LONGEST, 1))[0].detach()
        by_distance = torch.cat([bias[:, 1:, 0].flip(1), bias[:, 0]], 1)
        self.register_buffer("position_bias", by_distance, persistent=False)
        self.requires_grad_(False)
        self.layers[FROZEN_LAYERS:].requires_grad_(True)

    def lower(self, embedded: Tensor) -> Tensor:
        """The frozen part, for windows of one length. Its output is computed once and kept."""
        count, length, _ = embedded.shape
        parts = self.embeddings
        hidden = embedded + parts.position_embeddings.weight[2 : length + 2]
        hidden = parts.LayerNorm(hidden).reshape(-1, WIDTH)
        for layer in self.layers[:FROZEN_LAYERS]:
            hidden = _feed(layer, hidden, self._attend(layer, hidden, [(count, length)]))
        return hidden

    def upper(self, hidden: Tensor, groups: Groups, wanted: Tensor) -> tuple[Tensor, Tensor]:
        """The last layer's output for the wanted pieces, and its input for all of them."""
        for layer in self.layers[FROZEN_LAYERS:-1]:
            hidden = _feed(layer, hidden, self._attend(layer, hidden, groups))
        attended = self._attend(self.layers[-1], hidden, groups)
        return _feed(self.layers[-1], hidden[wanted], attended[wanted]), hidden

    def _attend(self, layer: nn.Module, hidden: Tensor, groups: Groups) -> Tensor:
        attention, sizes = layer.attention.attn, [count * length for count, length in groups]
        projections = [linear(hidden) for linear in (attention.q, attention.k, attention.v)]
        split = [p.split(sizes) if len(groups) > 1 else [p] for p in projections]
        outputs = []
        for (count, length), *group in zip(groups, *split, strict=True):
            query, key, value = (
                part.reshape(count, length, HEADS, WIDTH // HEADS).transpose(1, 2) for part in group
            )
            distances = torch.arange(length) - torch.arange(length)[:, None] + LONGEST - 1
            scores = query @ key.transpose(2, 3) / 8 + self.position_bias[:, distances]
            outputs.append((scores.softmax(-1) @ value).transpose(1, 2).reshape(-1, WIDTH))
        return torch.cat(outputs)


def _feed(layer: nn.Module, hidden: Tensor, attended: Tensor) -> Tensor:
    hidden = layer.attention.LayerNorm(hidden + layer.attention.attn.o(attended))
    expanded = functional.gelu(layer.intermediate.dense(hidden))
    return layer.output.LayerNorm(hidden + layer.output.dense(expanded))
