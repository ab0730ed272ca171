"""Personalised PageRank, worked out only near where the walks start.

PageRank is linear in its starting points, so each context word's walks are followed apart and
added up. That gives each word's share, and lets a word be remembered from one target to the next.
"""

from collections.abc import Mapping

import numpy as np
from msgspec import Struct

from wsd_tui.algorithms.knowledge.arrays import gather, run_starts
from wsd_tui.core.tables import Array, Tables

_LONGEST_PATH = 8


class Spread(Struct, frozen=True):
    """Where the walks from one word have been, before their last step."""

    restarts: Mapping[int, float]
    concepts: Array  # in order
    outflow: Array  # each one's rank, for each unit of its links' weight

    def at(self, concepts: Array) -> Array:
        places = np.searchsorted(self.concepts, concepts).clip(max=len(self.concepts) - 1)
        return np.where(self.concepts[places] == concepts, self.outflow[places], 0)


class Walks:
    def __init__(self, network: Tables, damping: float, steps: int, threshold: float) -> None:
        self.damping, self.steps, self.threshold = damping, steps, threshold
        self._starts, self._ends = network["starts"], network["ends"]
        self._weights, self._strength = network["weights"], network["strength"]

    def spread(self, restarts: Mapping[int, float]) -> Spread:
        """Follow walks that restart at these concepts with these chances."""
        concepts = np.array(list(restarts))
        mass = np.array(list(restarts.values()))
        visited, visits = [concepts], [mass]
        for _ in range(self.steps - 1):
            # Mass that would be spread too thin to matter goes no further.
            strength = self._strength[concepts]
            going = (mass > self.threshold * strength) & (strength > 0)
            links, counts = gather(self._starts, concepts[going])
            flow = np.repeat(self.damping * mass[going] / strength[going], counts)
            concepts, mass = _summed(self._ends[links], flow * self._weights[links])
            visited.append(concepts)
            visits.append(mass)
        concepts, rank = _summed(np.concatenate(visited), np.concatenate(visits))
        outflow = rank / np.maximum(self._strength[concepts], 1e-9)
        return Spread(restarts, concepts.astype(np.int32), outflow.astype(np.float32))

    def ranks(self, concepts: list[int], spreads: list[Spread]) -> Array:
        """Each concept's PageRank (a column) from each word (a row).

        The last step is taken backwards from the concepts, so it is exact and costs little.
        """
        links, counts = gather(self._starts, np.array(concepts))
        order = np.argsort(self._ends[links], kind="stable")  # A search for sorted keys is faster.
        owners = np.repeat(np.arange(len(concepts)), counts)[order]
        ends, weights = self._ends[links[order]], self._weights[links[order]]
        ranks = np.zeros((len(spreads), len(concepts)))
        for row, spread in zip(ranks, spreads, strict=True):
            row += self.damping * np.bincount(owners, spread.at(ends) * weights, len(concepts))
            row += [spread.restarts.get(concept, 0.0) for concept in concepts]
        return (1 - self.damping) * ranks

    def trace(self, concept: int, spread: Spread) -> list[int]:
        """From a concept to the word, against the strongest flow. Empty if the trail is lost."""
        way = [concept]
        level = spread.at(np.array([concept]))[0]
        while concept not in spread.restarts:
            links = slice(self._starts[concept], self._starts[concept + 1])
            outflow = spread.at(self._ends[links])
            inflow = (outflow > level) * outflow * self._weights[links]
            if len(way) == _LONGEST_PATH or not inflow.any():
                return []
            best = inflow.argmax()
            concept, level = int(self._ends[links][best]), outflow[best]
            way.append(concept)
        return way


def _summed(concepts: Array, amounts: Array) -> tuple[Array, Array]:
    """Each concept once, in order, with its total. Walks meet too few to fill a dense array."""
    keys = np.sort(concepts.astype(np.int64) << 32 | np.arange(len(concepts)))
    ordered = keys >> 32
    firsts = run_starts(ordered)
    places = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(keys)))
    return ordered[firsts], np.bincount(places, amounts[keys & 0xFFFFFFFF])
