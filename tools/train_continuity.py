"""Train the cross-encoder's adapter on data/scenes. Run again with the same folder, it resumes from its checkpoint.

    python -m tools.train_continuity WORK_FOLDER [--epochs N] [--scenes N] [--out FILE]

Afterwards, choose the thresholds with tools.calibrate_continuity.
"""

import argparse
import logging
import random
from pathlib import Path

import torch

from referee.knowledge.cross_encoder import ADAPTER, untrained_network
from referee.knowledge.scene_network import SceneNetwork
from tools.scene_corpus import read_corpus
from tools.scene_examples import Example, examples, lower_states

log = logging.getLogger(__name__)

SEED = 7
BATCH = 8
PEAK_RATE = 1.2e-3
WARM_UP_STEPS = 30
REVISED_SHARE = 0.55  # Of the scenes, in each epoch after the first.
EPOCHS_BEFORE_DRILLS = 3
CHECKPOINT_STEPS = 25


class Training:
    def __init__(self, network: SceneNetwork, taught: list[Example], folder: Path) -> None:
        self.network, self.taught, self.folder = network, taught, folder
        torch.nn.init.zeros_(network.head.weight)
        torch.nn.init.constant_(network.head.bias, -2)
        self.optimizer = torch.optim.AdamW(network.adapter().values(), betas=(0.9, 0.98), weight_decay=0.05)
        self.losses = [0.0] * len(taught)  # Each example's latest.
        self.epoch, self.step = 0, 0
        self.batches: list[list[int]] = []

    def run(self, epochs: int) -> None:
        self._resume()
        while self.epoch < epochs:
            self.batches = self.batches or self._plan()
            while self.step < len(self.batches):
                self._learn(self.batches[self.step], self._rate(epochs))
                self.step += 1
                if self.step % CHECKPOINT_STEPS == 0:
                    self._checkpoint()
            self.epoch, self.step, self.batches = self.epoch + 1, 0, []

    def _plan(self) -> list[list[int]]:
        """Batches of like length, to spare padding. Later epochs favour the scenes that were hard, and add drills."""
        dice = random.Random(SEED + self.epoch)
        drills = [index for index, example in enumerate(self.taught) if example.scene.drill]
        chosen = [index for index, example in enumerate(self.taught) if not example.scene.drill]
        if self.epoch:
            chosen.sort(key=lambda index: dice.expovariate(0.1 + self.losses[index] ** 0.5))
            chosen = chosen[: round(REVISED_SHARE * len(chosen))]
        if self.epoch >= EPOCHS_BEFORE_DRILLS:
            chosen = chosen[: len(chosen) * 2 // 3] + drills
        chosen.sort(key=lambda index: len(self.taught[index].pair.ids) + dice.uniform(0, 4))
        batches = [chosen[start : start + BATCH] for start in range(0, len(chosen), BATCH)]
        return dice.sample(batches, len(batches))

    def _rate(self, epochs: int) -> float:
        """A short rise, a plateau, and a fall to nothing over the last two epochs."""
        rise = 1 if self.epoch else (self.step + 1) / WARM_UP_STEPS
        fall = (epochs - self.epoch - self.step / len(self.batches)) / min(epochs, 2)
        return PEAK_RATE * min(1, rise, fall)

    def _learn(self, batch: list[int], rate: float) -> None:
        lowers = [lower_states(self.network, self.taught[index].pair, self.folder / "lower") for index in batch]
        scored = zip(batch, self.network.upper(lowers), strict=True)
        losses = torch.stack([self.taught[index].loss(scores) for index, scores in scored])
        self.optimizer.zero_grad()
        torch.autograd.backward(losses.mean())
        torch.nn.utils.clip_grad_norm_(self.network.adapter().values(), 1.0)
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.step()
        for index, loss in zip(batch, losses.tolist(), strict=True):
            self.losses[index] = loss

    def _checkpoint(self) -> None:
        progress = (self.losses, self.epoch, self.step, self.batches)
        torch.save((self.network.adapter(), self.optimizer.state_dict(), progress), self.folder / "checkpoint.part")
        (self.folder / "checkpoint.part").replace(self.folder / "checkpoint.pt")
        recent = [
            self.losses[index] for batch in self.batches[self.step - CHECKPOINT_STEPS : self.step] for index in batch
        ]
        log.info(
            "epoch %d, step %d of %d: loss %.3f",
            self.epoch + 1,
            self.step,
            len(self.batches),
            sum(recent) / len(recent),
        )

    def _resume(self) -> None:
        if (self.folder / "checkpoint.pt").exists():
            adapter, optimizer, progress = torch.load(self.folder / "checkpoint.pt")
            self.network.load_state_dict(adapter, strict=False)
            self.optimizer.load_state_dict(optimizer)
            self.losses, self.epoch, self.step, self.batches = progress


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="for the checkpoint and the frozen layers' output (about 500 MB)")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--scenes", type=int, help="train on a sample of this size, to try an idea")
    parser.add_argument("--out", type=Path, default=ADAPTER)
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    (options.folder / "lower").mkdir(parents=True, exist_ok=True)
    torch.manual_seed(SEED)
    network = untrained_network()
    taught = [example for example in examples(network, read_corpus()) if not example.scene.held_out]
    if options.scenes:
        taught = random.Random(SEED).sample(taught, options.scenes)
    Training(network, taught, options.folder).run(options.epochs)
    network.save_adapter(options.out)


if __name__ == "__main__":
    main()
