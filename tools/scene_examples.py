"""Labelled scenes as the cross-encoder is taught them: its input, and the loss on its output."""

import hashlib
import random
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import softplus

from referee.judge.story.links import shares_a_name
from referee.judge.story.scene_time import setting, years_of
from referee.knowledge.cross_encoder import statement
from referee.knowledge.scene_network import FAULTS, FROZEN_LAYERS, Pair, SceneNetwork
from tools.scene_corpus import Scene


@dataclass(frozen=True)
class Example:
    scene: Scene
    pair: Pair
    mentioned: bool | None  # None where the statement has neither a thread nor an earlier scene.

    def loss(self, scores: Tensor) -> Tensor:
        faults = self.pair.faults(scores)
        rules = [rule for rule in self.scene.question.rules if rule in FAULTS]
        losses = [self._fault_loss(rule, faults[:, FAULTS.index(rule)]) for rule in rules]
        return torch.stack([*losses, self._mention_loss(scores)]).sum()

    def _fault_loss(self, rule: str, logits: Tensor) -> Tensor:
        if rule != self.scene.label:
            return softplus(logits.logsumexp(0))
        marked = (self.pair.within(self.pair.sentences) & self.pair.within(self.scene.faulty).any(0)).any(1)
        # What follows a jump in time or place is often still there, so unmarked sentences count for little.
        innocent = 0.25 * softplus(logits[~marked]).sum()
        return softplus(-logits[marked].max()) + 0.5 * softplus(-logits[marked]).mean() + innocent

    def _mention_loss(self, scores: Tensor) -> Tensor:
        if self.mentioned is None:
            return torch.zeros(())
        logit = self.pair.mention(scores)
        if not self.mentioned:
            return softplus(logit)
        marked = self.pair.within(self.scene.mentions).any(0)
        if not marked.any():
            return softplus(-logit)
        looks_elsewhere = scores[1 : 1 + len(self.pair.offsets), -1].logsumexp(0) - scores[marked, -1].logsumexp(0)
        return softplus(-logit) + 0.2 * looks_elsewhere


def examples(network: SceneNetwork, scenes: list[Scene]) -> list[Example]:
    """One example per scene, some with a changed set-up: no year, or the threads of the block before."""
    made = []
    threads: tuple[str, ...] = ()
    foreign = threads
    for scene in scenes:
        if scene.question.threads not in ((), threads):
            foreign, threads = threads, scene.question.threads
        made.append(_example(network, scene, foreign))
    return made


def _example(network: SceneNetwork, scene: Scene, foreign: tuple[str, ...]) -> Example:
    question = scene.question
    year, threads, mentioned = (
        years_of(setting(question.moment)),
        question.threads,
        scene.label not in ("thread", "link"),
    )
    if not scene.held_out:
        dice = random.Random(question.text)
        roll = dice.random()
        if dice.random() < 0.05 and scene.label != "realism":
            year = None
        if threads and roll < 0.04:
            threads = ()
        elif threads and roll < 0.16 and not any(thread.split()[-1] in question.text for thread in foreign):
            threads, mentioned = foreign, False
        elif threads and roll > 0.9:
            threads = tuple(dice.sample(threads + foreign, len(threads + foreign)))
    # As in play, earlier scenes are only read where no name settles the link.
    earlier = () if shares_a_name(question.text, question.earlier, question.place or "") else question.earlier
    pair = network.pair(question.text, statement(year, question.place, threads, earlier))
    return Example(scene, pair, mentioned if threads or earlier else None)


def lower_states(network: SceneNetwork, pair: Pair, folder: Path) -> Tensor:
    """The frozen layers' output, computed once and kept in the folder."""
    file = folder / f"{FROZEN_LAYERS}-{hashlib.sha256(str(pair.ids.tolist()).encode()).hexdigest()}.pt"
    if not file.exists():
        torch.save(network.lower([pair])[0].half(), file.with_suffix(".part"))
        file.with_suffix(".part").replace(file)
    states: Tensor = torch.load(file)
    return states.float()
