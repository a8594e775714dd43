"""Trains the clue weights that weigh clues. Run by `tools.train_judge`."""

import copy
import zlib
from collections import Counter

import numpy as np
import torch
from torch import Tensor, nn

from referee.knowledge.networks import Arrays
from tools.examples import Example
from tools.training import SEED, arrays_of

_HIDDEN = 64
_BATCH = 128
_FOLDS = 4
_LEAST_SEEN = 15
# Sources that a table may lack are left out of some examples, so that the clue weights stay fair without them.
_OUTAGES = (("wordnet",), ("embeddings", "network"), ("network",))
_OUTAGE_RATE = 0.06


class Network(nn.Module):
    """The twin in torch of `ClueWeights`."""

    def __init__(self, clues: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(clues, _HIDDEN)
        self.out = nn.Linear(_HIDDEN, 1)

    def forward(self, rows: Tensor) -> Tensor:
        scores: Tensor = self.out(nn.functional.dropout(self.hidden(rows).relu(), 0.3, self.training))
        return scores[:, 0]


class Table:
    """Examples as a matrix, a column to a clue."""

    def __init__(self, examples: list[Example], names: list[str]) -> None:
        columns = {name: column for column, name in enumerate(names)}
        rows = np.zeros((len(examples), len(names)), np.float32)
        for row, example in zip(rows, examples, strict=True):
            known = [name for name in example.clues if name in columns]
            row[[columns[name] for name in known]] = [example.clues[name] for name in known]
        self.rows = torch.tensor(rows)
        self.fair = torch.tensor([float(example.fair) for example in examples])
        self.folds = torch.tensor([zlib.crc32(example.group.encode()) % _FOLDS for example in examples])
        self.masks = torch.tensor([[not name.startswith(outage) for name in names] for outage in (*_OUTAGES, ())])


def train(relation: str, drawn: list[Example], written: list[Example]) -> Arrays:
    """First on the many drawn examples, then on an even mix of those and the written ones."""
    torch.manual_seed(SEED)
    seen = Counter(name for example in drawn + written for name, strength in example.clues.items() if strength)
    names = sorted(name for name, count in seen.items() if count >= _LEAST_SEEN)
    table = Table(drawn + written, names)
    many, few = torch.arange(len(drawn)), torch.arange(len(drawn), len(drawn) + len(written))
    base = _fit(Network(len(names)), table, [many] * 4, rate=4e-3)

    def tuned(some: Tensor) -> Network:
        epochs = [torch.cat([some, many[torch.randint(len(many), (len(some),))]]) for _ in range(8)]
        return _fit(copy.deepcopy(base), table, epochs, rate=2e-3)

    scores = torch.zeros(len(table.rows))
    for fold in range(_FOLDS):
        unseen = few[table.folds[few] == fold]
        scores[unseen] = tuned(few[table.folds[few] != fold])(table.rows[unseen]).detach()
    right = ((scores[few] > 0) == table.fair[few]).float().mean()
    print(f"{relation}: {len(drawn)} drawn and {len(written)} written claims; cross-validated, {right:.1%} right")
    arrays = arrays_of(tuned(few))
    temperature = _temperature(scores[few], table.fair[few])
    cooled = {name: arrays[name] / temperature for name in ("out.weight", "out.bias")}
    return arrays | cooled | {"clues": np.array(names, "S")}


def _fit(network: Network, table: Table, epochs: list[Tensor], rate: float) -> Network:
    batches = [batch for epoch in epochs for batch in torch.split(epoch[torch.randperm(len(epoch))], _BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.2, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=len(batches), pct_start=0.15)
    outages = torch.tensor([_OUTAGE_RATE] * len(_OUTAGES) + [1 - _OUTAGE_RATE * len(_OUTAGES)])
    network.train()
    for batch in batches:
        rows = table.rows[batch] * table.masks[torch.multinomial(outages, len(batch), replacement=True)]
        # Labels are softened, since one in fifty of ours is wrong.
        loss = nn.functional.binary_cross_entropy_with_logits(network(rows), 0.01 + 0.98 * table.fair[batch])
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    return network.eval()


def _temperature(scores: Tensor, fair: Tensor) -> float:
    """What the scores must be divided by for the chances to mean what they say."""
    candidates = [step / 20 for step in range(14, 40)]
    return min(candidates, key=lambda t: nn.functional.binary_cross_entropy_with_logits(scores / t, fair).item())
