"""The network that reads a scene beside a statement of its set-up. Importing this imports torch.

It is a natural-language-inference model whose upper layers get low-rank updates (LoRA). A head scores every token, so
one pass answers several rules, needs no punctuation, and shows which words are at fault.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import DebertaV2Model

from referee.knowledge.sentences import Span

FAULTS = ("moment", "place", "realism")
UNREAL = ("anachronism", "talking", "fiction", "magic", "impossible")  # The ways to break realism.
FROZEN_LAYERS = 4
LAYERS = 11  # The last of the twelve serves the model's own three labels.
RANK = 16
MAX_TOKENS = 512
_ADAPTED = (
    *("attention.self.query_proj", "attention.self.value_proj", "attention.output.dense"),
    *("intermediate.dense", "output.dense"),
)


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


class LowRank(nn.Module):
    """A frozen linear layer and a trained update of low rank."""

    def __init__(self, frozen: nn.Module) -> None:
        super().__init__()
        assert isinstance(frozen, nn.Linear)
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2)
        return torch.addmm(self.frozen(rows), rows @ self.down.T, self.up.T).view(*states.shape[:-1], -1)

    def merged(self) -> nn.Linear:
        """One plain layer that does the same, and so costs no more than the frozen one."""
        self.frozen.weight.data = torch.addmm(self.frozen.weight, self.up, self.down).detach()
        return self.frozen


class SceneNetwork(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        self.base = DebertaV2Model.from_pretrained(folder, num_hidden_layers=LAYERS).requires_grad_(False)
        for layer in self.base.encoder.layer[FROZEN_LAYERS:]:
            for name in _ADAPTED:
                layer.set_submodule(name, LowRank(layer.get_submodule(name)))
        self.head = nn.Linear(self.base.config.hidden_size, 2 * len(FAULTS) + len(UNREAL) + 1)
        self.eval()  # In training too: dropout costs a processor more time than it is worth.

    def pair(self, scene: str, statement: str) -> Pair:
        tokens = self.tokenizer.encode(scene, statement)
        spans = [span for span, part in zip(tokens.offsets, tokens.sequence_ids, strict=True) if part == 0]
        return Pair(torch.tensor(tokens.ids), spans)

    def forward(self, pairs: Sequence[Pair]) -> list[TokenScores]:
        rows = self.head(self.states(pairs)).float()
        return [TokenScores.of(pair, own) for pair, own in zip(pairs, rows, strict=True)]

    def adapter(self) -> dict[str, nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    def save_adapter(self, file: Path) -> None:
        save_file({name: weights.detach().half() for name, weights in self.adapter().items()}, file)

    def load_adapter(self, file: Path) -> None:
        """Merge trained weights into the model, which can then no longer be trained."""
        saved = load_file(file)
        for name, weights in self.adapter().items():
            weights.data.copy_(saved[name])
        for name, layer in list(self.named_modules()):
            if isinstance(layer, LowRank):
                self.set_submodule(name, layer.merged())

    def states(self, pairs: Sequence[Pair]) -> Tensor:
        """The last layer's output, as the library's own `forward` gives it, but sooner."""
        encoder: Any = self.base.encoder  # Its methods carry no types.
        ids = nn.utils.rnn.pad_sequence([pair.ids for pair in pairs], batch_first=True)
        lengths = torch.tensor([len(pair.ids) for pair in pairs])
        states: Tensor = self.base.embeddings(ids)
        mask = encoder.get_attention_mask(torch.arange(ids.shape[1]) < lengths[:, None])
        distances = encoder.get_rel_pos(states)
        # Each layer projects the vectors of all 512 distances. Those that cannot occur are left out, to save time.
        middle = self.base.config.position_buckets
        reach = min(ids.shape[1], middle)
        vectors = encoder.get_rel_embedding()[middle - reach : middle + reach]
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = reach
            states, _ = layer(states, mask, relative_pos=distances, rel_embeddings=vectors)
        return states
