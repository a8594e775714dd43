"""The network that reads a scene beside a statement of its set-up. Importing this imports torch.

It is a natural-language-inference model whose upper layers get low-rank updates (LoRA). A head scores every token, so
one pass answers several rules, needs no punctuation, and shows which words are at fault.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from referee.knowledge.deberta import AdaptedNetwork
from referee.knowledge.sentences import Span

FAULTS = ("moment", "place", "realism")
UNREAL = ("anachronism", "talking", "fiction", "magic", "impossible")  # The ways to break realism.
FROZEN_LAYERS = 4
LAYERS = 11  # The last of the twelve serves the model's own three labels.


@dataclass(frozen=True)
class Pair:
    """A scene and a statement as tokens. The scene's tokens come first, after the start token."""

    ids: Tensor
    spans: list[Span]  # Where in the scene each of its tokens lies.

    def within(self, spans: Sequence[Span]) -> Tensor:
        """Which of the scene's tokens lie in one of these spans of it."""
        return torch.tensor([any(start < stop <= end for start, end in spans) for _, stop in self.spans])


@dataclass(frozen=True)
class TokenScores:
    """The head's logits, with a row for each token of the scene."""

    faults: Tensor  # By FAULTS: that the token shows the rule to be broken. Their soft maximum is the scene's logit.
    quoted: Tensor  # By FAULTS: that it is among the words to quote, if the rule is broken.
    unreal: Tensor  # By UNREAL: in which way it breaks realism, if it does.
    mentions: Tensor  # That it mentions a thread, or echoes an earlier scene.
    recognised: Tensor  # What the statement's own tokens found of that, as one number.

    @classmethod
    def of(cls, pair: Pair, rows: Tensor) -> "TokenScores":
        end = 1 + len(pair.spans)
        faults, quoted, unreal, mentions = torch.split(rows[1:end], [len(FAULTS), len(FAULTS), len(UNREAL), 1], dim=1)
        return cls(faults, quoted, unreal, mentions[:, 0], rows[end : len(pair.ids), -1].mean())

    @property
    def mention(self) -> Tensor:
        """The logit that a thread is mentioned, or an earlier scene echoed."""
        return self.mentions.logsumexp(0) + self.recognised


class SceneNetwork(AdaptedNetwork):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, LAYERS, FROZEN_LAYERS, 2 * len(FAULTS) + len(UNREAL) + 1)

    def pair(self, scene: str, statement: str) -> Pair:
        tokens = self.tokenizer.encode(scene, statement)
        spans = [span for span, part in zip(tokens.offsets, tokens.sequence_ids, strict=True) if part == 0]
        return Pair(torch.tensor(tokens.ids), spans)

    def forward(self, pairs: Sequence[Pair]) -> list[TokenScores]:
        rows = self.head(self.states([pair.ids for pair in pairs])).float()
        return [TokenScores.of(pair, own) for pair, own in zip(pairs, rows, strict=True)]
