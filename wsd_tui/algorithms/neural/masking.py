"""Which words moved a decision: hide each in turn, and measure what the winner's lead loses."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from wsd_tui.algorithms.neural.scoring import TERMS, Passage, Scorer
from wsd_tui.algorithms.neural.threads import in_parallel
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import POS_OF_TAG, Target
from wsd_tui.core.evidence import Contribution, Evidence, Features, Note
from wsd_tui.core.tables import Array

_BATCH_PIECES = 48  # Larger batches are no faster, and their memory is never given back.

Case = tuple[Target, Decision, Array]  # with the target's context vector


def masking_evidence(
    passage: Passage, cases: Sequence[Case], scorer: Scorer, weights: Array, most: int
) -> Iterator[list[Evidence]]:
    """For each case. One pass with a word hidden serves every target in the window."""
    nearby = [_context_words(passage, target) for target, _, _ in cases]
    hidden = sorted({token for tokens in nearby for token in tokens[:most]})
    heads = [target.token for target, _, _ in cases]
    size = max(1, _BATCH_PIECES // len(passage.pieces.ids))
    batches = [hidden[start : start + size] for start in range(0, len(hidden), size)]
    rows = [row for batch in in_parallel(partial(passage.encode, heads), batches) for row in batch]
    without = dict(zip(hidden, rows, strict=True))
    for column, (target, decision, context) in enumerate(cases):
        winner, rival = decision.choice or 0, decision.rival(target) or 0
        tried = nearby[column][:most]
        contexts = np.array([context, *(without[token][column] for token in tried)])
        terms = scorer.terms(target, contexts) * weights
        leads = terms[:, winner] - terms[:, rival]
        losses = (leads[0].sum() - leads[1:].sum(1)).tolist()
        words = [passage.document.tokens[token] for token in tried]
        scope = f" (the {len(tried)} nearest)" if len(nearby[column]) > len(tried) else ""
        sense, against = target.candidates[winner].key, target.candidates[rival].key
        effects = tuple(
            Contribution(word.text, round(loss, 3), (word.start, word.end))
            for word, loss in zip(words, losses, strict=True)
        )
        shares = zip(TERMS, leads[0], strict=True)
        sources = ", ".join(f"{term} {lead:+.1f}" for term, lead in shares if abs(lead) >= 0.05)
        lead = Note(
            f"Leads by {leads[0].sum():.1f}{': ' * bool(sources)}{sources}.",
            sense=sense,
            against=against,
        )
        caption = f"lead lost by hiding a word{scope}"
        yield (
            [Features(effects, caption, sense=sense, against=against), lead] if effects else [lead]
        )


def _context_words(passage: Passage, target: Target) -> list[int]:
    """The target's two neighbours and the content words, its own sentence's and nearest first."""
    tokens, head = passage.document.tokens, target.token
    words = [
        token
        for token in passage.window.read
        if token != head and tokens[token].tag != "PUNCT"
        if tokens[token].tag in POS_OF_TAG or abs(token - head) == 1
    ]
    return sorted(words, key=lambda n: (tokens[n].sentence != tokens[head].sentence, abs(n - head)))
