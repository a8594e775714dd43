"""Train the cross-encoder's adapter on data/scenes. Run again with the same folder, it resumes from its checkpoint.

    python -m tools.train_continuity WORK_FOLDER [--epochs N] [--scenes N] [--full-precision] [--out FILE]

Afterwards, choose the thresholds with tools.calibrate_continuity.
"""

import argparse
import logging
import random
from pathlib import Path

import torch

from referee.knowledge.cross_encoder import ADAPTER, untrained_network
from referee.knowledge.scene_network import FAULTS, SceneNetwork
from tools.scene_corpus import LabelledScene, read_corpus
from tools.scene_examples import Example
from tools.scene_variants import Reteller

log = logging.getLogger(__name__)

SEED = 7
EPOCHS = 4
EARLY_EPOCHS = 2  # After these, the late scenes join, twice each, and earlier scenes get longer.
BATCH = 12
PEAK_RATE = 9e-4
WARM_UP_STEPS = 50
CHECKPOINT_STEPS = 100


class Training:
    """Each epoch follows from the seed alone, so a run that is resumed ends with the same weights."""

    def __init__(self, network: SceneNetwork, scenes: list[LabelledScene], folder: Path, halved: bool) -> None:
        self.network, self.scenes, self.folder, self.halved = network, scenes, folder, halved
        torch.nn.init.zeros_(network.head.weight)
        torch.nn.init.constant_(network.head.bias, -2)
        torch.nn.init.constant_(network.head.bias[: len(FAULTS)], -5.5)  # A scene's tokens add up to about -1.5.
        if halved:
            for layer in network.modules():
                if isinstance(layer, torch.nn.Linear) and not layer.weight.requires_grad:
                    layer.bfloat16()
        self.optimizer = torch.optim.AdamW(network.adapter().values(), betas=(0.9, 0.98), weight_decay=0.05)
        self.epoch, self.step = 0, 0
        self.losses: list[float] = []

    def run(self, epochs: int) -> None:
        self._resume()
        while self.epoch < epochs:
            batches = self._plan()
            while self.step < len(batches):
                done = self.epoch * len(batches) + self.step
                # A short rise, a plateau, and a fall to nothing over the second half.
                share = min(1, (done + 1) / WARM_UP_STEPS, 2 * (1 - done / (epochs * len(batches))))
                self._learn(batches[self.step], PEAK_RATE * share)
                self.step += 1
                if self.step % CHECKPOINT_STEPS == 0:
                    self._checkpoint(len(batches))
            self.epoch, self.step = self.epoch + 1, 0

    def _plan(self) -> list[list[Example]]:
        """This epoch's retelling of every scene, in batches of like length to spare padding."""
        dice = random.Random(SEED + self.epoch)
        is_late = self.epoch >= EARLY_EPOCHS
        scenes = [scene for scene in self.scenes for _ in range(2 * is_late if scene.late else 1)]
        reteller = Reteller(scenes, long_pasts=is_late)
        taught = [Example.of(self.network, reteller.retold(scene, dice)) for scene in scenes]
        taught.sort(key=lambda example: len(example.pair.ids) + dice.uniform(0, 4))
        batches = [taught[start : start + BATCH] for start in range(0, len(taught), BATCH)]
        return dice.sample(batches, len(batches))

    def _learn(self, batch: list[Example], rate: float) -> None:
        with torch.autocast("cpu", torch.bfloat16, enabled=self.halved):
            scores = self.network([example.pair for example in batch])
        loss = torch.stack([example.loss(own) for example, own in zip(batch, scores, strict=True)]).mean()
        self.optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.network.adapter().values(), 1.0)
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.step()
        self.losses.append(loss.item())

    def _checkpoint(self, steps: int) -> None:
        progress = (self.network.adapter(), self.optimizer.state_dict(), self.epoch, self.step)
        torch.save(progress, self.folder / "checkpoint.part")
        (self.folder / "checkpoint.part").replace(self.folder / "checkpoint.pt")
        recent = self.losses[-CHECKPOINT_STEPS:]
        log.info("epoch %d, step %d of %d: loss %.3f", self.epoch + 1, self.step, steps, sum(recent) / len(recent))

    def _resume(self) -> None:
        if (self.folder / "checkpoint.pt").exists():
            adapter, optimizer, self.epoch, self.step = torch.load(self.folder / "checkpoint.pt")
            self.network.load_state_dict(adapter, strict=False)
            self.optimizer.load_state_dict(optimizer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="for the checkpoint")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--scenes", type=int, help="train on a sample of this size, to try an idea")
    parser.add_argument("--full-precision", action="store_true", help="quicker on a processor without bfloat16")
    parser.add_argument("--out", type=Path, default=ADAPTER)
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    options.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # Sums come out in another order with more threads, and so would the weights.
    torch.manual_seed(SEED)
    scenes = [scene for scene in read_corpus() if not scene.held_out]
    if options.scenes:
        scenes = random.Random(SEED).sample(scenes, options.scenes)
    network = untrained_network()
    Training(network, scenes, options.folder, halved=not options.full_precision).run(options.epochs)
    network.save_adapter(options.out)


if __name__ == "__main__":
    main()
