"""Rounds matrices to the four-bit form that wsd_tui/algorithms/neural/packing.py reads."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from wsd_tui.algorithms.neural import packing
from wsd_tui.algorithms.neural.packing import BLOCK

LEVELS = torch.from_numpy(packing.LEVELS)
_BOUNDS = (LEVELS[1:] + LEVELS[:-1]) / 2
DAMPING = 0.5
NUMBERS_PER_OUTLIER = 384

Packed = dict[str, np.ndarray]


def write_rows(stem: Path, rows: Tensor, outliers: int) -> None:
    centre = rows.mean(0)
    rows = rows - centre
    places = rows.abs().topk(outliers).indices
    blocks = rows.scatter(1, places, 0).reshape(len(rows), -1, BLOCK)
    scales = torch.cat([_best_scales(part) for part in blocks.split(256)])
    levels = torch.bucketize(blocks / scales, _BOUNDS).flatten(1)
    for part, array in _packed(levels, scales.flatten(1), places, rows).items():
        np.save(f"{stem}.{part}.npy", array)
    np.save(f"{stem}.centre.npy", centre.numpy())


def pack_layer(weights: Tensor, inputs: Tensor) -> Packed:
    """Round column by column, and let the later columns make up for each error on these inputs.

    This is GPTQ (Frantar et al. 2023). The inputs' mean is left for the bias to make up for.
    """
    moments = inputs.T.cov()
    harm = weights.abs() * (moments.diagonal() + moments.diagonal().mean()) ** 0.25
    places = harm.topk(weights.shape[1] // NUMBERS_PER_OUTLIER).indices
    rounded = torch.ones(weights.shape).scatter(1, places, 0).T.contiguous()
    moments.diagonal().add_(DAMPING * moments.diagonal().mean())
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(moments))
    spread = torch.linalg.cholesky(inverse, upper=True).contiguous()
    columns = weights.T.clone(memory_format=torch.contiguous_format)
    levels, scales = torch.empty(columns.shape, dtype=torch.long), []
    for start in range(0, len(columns), BLOCK):
        stop = start + BLOCK
        scale = _best_scales((columns[start:stop] * rounded[start:stop]).T.contiguous())[:, 0]
        scales.append(scale)
        errors = torch.empty(BLOCK, len(weights))
        for row, n in enumerate(range(start, stop)):
            levels[n] = torch.bucketize(columns[n] / scale, _BOUNDS)
            errors[row] = (columns[n] - LEVELS[levels[n]] * scale) * rounded[n] / spread[n, n]
            columns[n + 1 : stop].addr_(spread[n, n + 1 : stop], errors[row], alpha=-1)
        columns[stop:].addmm_(spread[start:stop, stop:].T, errors, alpha=-1)
    return _packed(levels.T, torch.stack(scales, 1), places, columns.T)


def _best_scales(blocks: Tensor) -> Tensor:
    """Between suiting a block's typical number and reaching its largest."""
    typical = blocks.square().mean(-1, keepdim=True).sqrt()
    reaching = blocks.abs().amax(-1, keepdim=True) / LEVELS[-1]
    trials = torch.stack([typical.lerp(reaching, share) for share in (0, 0.4, 0.7, 1)])
    trials = trials.clamp(min=1e-6).half().float()
    errors = (LEVELS[torch.bucketize(blocks / trials, _BOUNDS)] * trials - blocks).square().sum(-1)
    return trials.gather(0, errors.argmin(0)[None, ..., None])[0]


def _packed(levels: Tensor, scales: Tensor, places: Tensor, exact: Tensor) -> Packed:
    codes = (16 * levels[:, ::2] + levels[:, 1::2]).to(torch.uint8)
    parts = (codes, scales.half(), places.short(), exact.gather(1, places).half())
    return {
        name: part.contiguous().numpy() for name, part in zip(packing.PARTS, parts, strict=True)
    }
