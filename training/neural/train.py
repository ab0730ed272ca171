"""Trains the network: `python -m training.neural.train WORK_FOLDER`. Run it again to resume."""

import argparse
import gc
import random
import time
from pathlib import Path

import numpy as np
import torch

from training.neural import passages
from training.neural.glosses import gloss_vectors
from training.neural.model import Model
from training.neural.windows import Window, attach_lower, by_length, make_windows
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.lexicons.wordnet import WORDNET
from wsd_tui.storage.atomic import replacing

SEED = 0
SEMCOR_PRIOR = 0.6
ENCODER_RATE, HEAD_RATE, RESIDUAL_RATE = 1e-4, 7e-4, 4e-3
WARM_UP_STEPS, CHECKPOINT_STEPS = 80, 100
GROUP_PIECES, GROUPS_IN_BATCH, QUESTIONS_IN_BATCH = 128, 8, 200
# Each epoch's first and last learning rate, as shares of the full rate.
EPOCHS = ((1.0, 0.55), (0.55, 0.0))
# After the first epoch, most windows with less loss than this for each piece are passed over.
EASY_LOSS, EASY_SHARE = 0.05, 0.25


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(SEED)
    lexicon = CompiledLexicon(WORDNET)
    model = Model(lexicon, gloss_vectors(lexicon, folder / "glosses.npy"))
    sources = {
        "development": (passages.semcor_passages(lexicon, development=True), SEMCOR_PRIOR),
        "semcor": (passages.semcor_passages(lexicon, development=False), SEMCOR_PRIOR),
        "verbs": (passages.verb_passages(lexicon), SEMCOR_PRIOR),
        "wordnet": (passages.wordnet_passages(lexicon), 0.0),
        "written": (passages.written_passages(lexicon), 0.0),
    }
    development, *parts = [
        attach_lower(make_windows(*source), model.encoder, folder / f"{name}.npy")
        for name, source in sources.items()
    ]
    gc.freeze()
    train(model, [window for part in parts for window in part], development, folder / "model.pt")


def train(model: Model, windows: list[Window], development: list[Window], file: Path) -> None:
    optimisers = make_optimisers(model)
    state = {"epoch": 0, "step": 0, "losses": torch.full((len(EPOCHS) + 1, len(windows)), 9e9)}
    if file.exists():
        saved = torch.load(file)
        model.load_state_dict(saved["model"])
        for optimiser, values in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(values)
        state = saved["state"]
    numbers = {id(window): number for number, window in enumerate(windows)}
    while (epoch := state["epoch"]) < len(EPOCHS):
        batches = plan_epoch(windows, state["losses"][epoch].tolist(), epoch)
        recent, began = [], time.monotonic()
        for step in range(state["step"], len(batches)):
            torch.manual_seed(SEED + 1_000_000 * epoch + step)
            rate = np.interp(step, (0, len(batches)), EPOCHS[epoch])
            rate *= 1 if epoch else min(1, (step + 1) / WARM_UP_STEPS)
            losses = learn(model, optimisers, batches[step], float(rate))
            seen = [window for group in batches[step] for window in group]
            shares = losses.split([len(window.questions) for window in seen])
            for window, share in zip(seen, shares, strict=True):
                state["losses"][epoch + 1 :, numbers[id(window)]] = share.sum() / len(window.pieces)
            recent.append(float(losses.mean()))
            finished = step + 1 == len(batches)
            state |= {"epoch": epoch + finished, "step": 0 if finished else step + 1}
            if finished or (step + 1) % CHECKPOINT_STEPS == 0:
                values = [optimiser.state_dict() for optimiser in optimisers]
                with replacing(file) as stream:
                    torch.save(
                        {"model": model.state_dict(), "optimisers": values, "state": state}, stream
                    )
                print(
                    f"epoch {epoch + 1} step {step + 1}/{len(batches)}: loss {np.mean(recent):.3f},"
                    f" {(time.monotonic() - began) / len(recent):.2f} s a step",
                    flush=True,
                )
                recent, began = [], time.monotonic()
            if finished or (step + 1) % (4 * CHECKPOINT_STEPS) == 0:
                print(f"held-out SemCor: {evaluate(model, development)}", flush=True)


def make_optimisers(model: Model) -> list[torch.optim.Optimizer]:
    concepts = model.concepts
    heads = [*model.words.parameters(), *concepts.head.parameters(), concepts.supersenses.weight]
    layers = [parameter for parameter in model.encoder.parameters() if parameter.requires_grad]
    groups = [{"params": layers, "full": ENCODER_RATE}, {"params": heads, "full": HEAD_RATE}]
    return [
        torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
        torch.optim.SparseAdam([{"params": [concepts.residuals.weight], "full": RESIDUAL_RATE}]),
    ]


def plan_epoch(windows: list[Window], losses: list[float], epoch: int) -> list[list[list[Window]]]:
    chance = random.Random(SEED + epoch)
    chosen = [
        window
        for window, loss in zip(windows, losses, strict=True)
        if loss >= EASY_LOSS or chance.random() < EASY_SHARE
    ]
    chance.shuffle(chosen)
    groups = by_length(chosen, GROUP_PIECES)
    chance.shuffle(groups)
    return [groups[n : n + GROUPS_IN_BATCH] for n in range(0, len(groups), GROUPS_IN_BATCH)]


def learn(
    model: Model, optimisers: list[torch.optim.Optimizer], batch: list[list[Window]], rate: float
) -> torch.Tensor:
    model.train()
    losses, _ = model(batch)
    (losses.sum() / QUESTIONS_IN_BATCH).backward()
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = rate * group["full"]
        optimiser.step()
        optimiser.zero_grad()
    return losses.detach()


@torch.no_grad()
def evaluate(model: Model, windows: list[Window]) -> str:
    model.eval()
    groups = by_length(windows, GROUP_PIECES)
    results = [model(groups[n : n + 8]) for n in range(0, len(groups), 8)]
    losses, right = (torch.cat(column).float() for column in zip(*results, strict=True))
    return f"loss {losses.mean():.3f}, {100 * right.mean():.1f}% right"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for checkpoints; needs 4 GB")
    main(parser.parse_args().folder)
