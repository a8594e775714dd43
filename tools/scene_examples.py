"""Labelled scenes as the cross-encoder is taught them: its input, and the loss on its output."""

import re
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus

from referee.judge.story.links import shares_a_name
from referee.judge.story.scene_time import setting, years_of
from referee.knowledge.cross_encoder import statement
from referee.knowledge.scene_network import FAULTS, UNREAL, Pair, SceneNetwork, TokenScores
from tools.scene_corpus import LabelledScene
from tools.scene_variants import Variant

_LONGEST_QUOTE = 16  # In words. A longer mark says where the fault is, but not what to quote.
# How a scene's kind says in which way it breaks realism. The first that matches counts.
_UNREAL_KINDS = {
    "anachronism": "anachron",
    "talking": "talk|speak",
    "fiction": "fiction",
    "magic": "magic|creature|ghost|monster|spell|race|dragon|undead|spirit|mermaid|fair(y|ies)|witch|wizard|troll|djinn"
    "|genie|vampire|angel|god|item|power|enchant",
    "impossible": "impossible|flat|physics|dead|alive|strength|object|reflection|growth|fl(ying|ight|oat)",
}


@dataclass(frozen=True)
class Example:
    scene: LabelledScene
    pair: Pair
    mentioned: bool | None  # None where the statement has neither a thread nor an earlier scene.

    @classmethod
    def of(cls, network: SceneNetwork, variant: Variant) -> "Example":
        scene = variant.scene
        # As in play, earlier scenes are only read where no name settles the link.
        earlier = () if shares_a_name(scene.text, scene.earlier, scene.place or "") else scene.earlier
        against = statement(years_of(setting(scene.moment)), scene.place, scene.threads, earlier)
        return cls(scene, network.pair(scene.text, against), variant.mentioned if scene.threads or earlier else None)

    def loss(self, scores: TokenScores) -> Tensor:
        losses = [self._fault_loss(rule, scores) for rule in self.scene.rules if rule in FAULTS]
        return torch.stack([*losses, self._mention_loss(scores)]).sum()

    def _fault_loss(self, rule: str, scores: TokenScores) -> Tensor:
        logits = scores.faults[:, FAULTS.index(rule)]
        if rule != self.scene.label:
            return softplus(logits.logsumexp(0))
        marked = self.pair.within(self.scene.faulty)
        found = logits[marked].logsumexp(0)
        loss = softplus(-found) + 0.2 * (logits.logsumexp(0) - found)
        if all(len(self.scene.text[start:end].split()) <= _LONGEST_QUOTE for start, end in self.scene.faulty):
            loss = loss + binary_cross_entropy_with_logits(scores.quoted[:, FAULTS.index(rule)], marked.float())
        ways = [way for way, kinds in _UNREAL_KINDS.items() if rule == "realism" and re.search(kinds, self.scene.kind)]
        if ways:
            at_the_fault = logits[marked].softmax(0).detach() @ scores.unreal[marked]
            loss = loss + 0.3 * cross_entropy(at_the_fault, torch.tensor(UNREAL.index(ways[0])))
        return loss

    def _mention_loss(self, scores: TokenScores) -> Tensor:
        if self.mentioned is None:
            return torch.zeros(())
        if not self.mentioned:
            return softplus(scores.mention)
        marked = self.pair.within(self.scene.mentions)
        if not marked.any():
            return softplus(-scores.mention)
        looks_elsewhere = scores.mentions.logsumexp(0) - scores.mentions[marked].logsumexp(0)
        return softplus(-scores.mention) + 0.2 * looks_elsewhere
