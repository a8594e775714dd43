"""The network that reads a scene beside a statement of its set-up. Importing this imports torch.

It is a natural-language-inference model whose lower layers are left as they are, so that training computes them once.
The upper layers get low-rank updates (LoRA), and a head scores every token for each rule: one pass thus answers
several rules, and shows which sentence is at fault.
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

from referee.knowledge.sentences import Span, sentence_spans

FAULTS = ("moment", "place", "realism")  # The head's first outputs. Its last says that a thread is mentioned.
FROZEN_LAYERS = 4
LAYERS = 11  # The last of the twelve serves the model's own three labels.
RANK = 8
MAX_TOKENS = 512
_ADAPTED = ("attention.self.query_proj", "attention.self.value_proj", "attention.output.dense", "intermediate.dense")


@dataclass(frozen=True)
class Pair:
    """A scene and a statement as tokens. The scene's tokens come first, after the start token."""

    ids: Tensor
    offsets: Tensor  # Where in the scene each of its tokens ends.
    sentences: list[Span]

    def within(self, spans: Sequence[Span]) -> Tensor:
        """For each span of the scene, which of all the tokens lie in it."""
        bounds = torch.tensor(spans).reshape(-1, 2)
        inside = (self.offsets > bounds[:, :1]) & (self.offsets <= bounds[:, 1:])
        return nn.functional.pad(inside, (1, len(self.ids) - len(self.offsets) - 1))

    def faults(self, scores: Tensor) -> Tensor:
        """Sentences by FAULTS, as logits: a soft maximum of token scores that does not grow with length."""
        inside = self.within(self.sentences)
        masked = scores[: len(self.ids), :-1].masked_fill(~inside[:, :, None], -1e4)
        return masked.logsumexp(1) - inside.sum(1, keepdim=True).clamp(min=1).log()

    def mention(self, scores: Tensor) -> Tensor:
        """The logit that a thread is mentioned: the scene's best match, and what the statement's tokens found."""
        end = 1 + len(self.offsets)
        return scores[1:end, -1].logsumexp(0) + scores[end : len(self.ids), -1].mean()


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
        self.head = nn.Linear(self.base.config.hidden_size, len(FAULTS) + 1)
        self.eval()  # In training too: dropout costs a processor more time than it is worth.

    def pair(self, scene: str, statement: str) -> Pair:
        tokens = self.tokenizer.encode(scene, statement)
        ends = [end for (_, end), part in zip(tokens.offsets, tokens.sequence_ids, strict=True) if part == 0]
        return Pair(torch.tensor(tokens.ids), torch.tensor(ends), sentence_spans(scene))

    def lower(self, pairs: Sequence[Pair]) -> list[Tensor]:
        """What the frozen layers make of each pair."""
        embedded = [self.base.embeddings(pair.ids[None])[0] for pair in pairs]
        return self._through(slice(FROZEN_LAYERS), embedded)

    def upper(self, lowers: Sequence[Tensor]) -> list[Tensor]:
        """For each pair, a row of scores for every token."""
        return [self.head(states) for states in self._through(slice(FROZEN_LAYERS, None), lowers)]

    def adapter(self) -> dict[str, nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    def save_adapter(self, file: Path) -> None:
        save_file({name: weights.detach().half() for name, weights in self.adapter().items()}, file)

    def load_adapter(self, file: Path) -> None:
        saved = load_file(file)
        for name, weights in self.adapter().items():
            weights.data.copy_(saved[name])

    def _through(self, layers: slice, sequences: Sequence[Tensor]) -> list[Tensor]:
        encoder: Any = self.base.encoder  # Its methods carry no types.
        states = nn.utils.rnn.pad_sequence(list(sequences), batch_first=True)
        lengths = torch.tensor([len(sequence) for sequence in sequences])
        mask = encoder.get_attention_mask(torch.arange(states.shape[1]) < lengths[:, None])
        distances = encoder.get_rel_pos(states)
        # Each layer projects the vectors of all 512 distances. Those that cannot occur are left out, to save time.
        middle = self.base.config.position_buckets
        reach = min(states.shape[1], middle)
        vectors = encoder.get_rel_embedding()[middle - reach : middle + reach]
        for layer in encoder.layer[layers]:
            layer.attention.self.pos_ebd_size = reach
            states, _ = layer(states, mask, relative_pos=distances, rel_embeddings=vectors)
        return [row[:length] for row, length in zip(states, lengths, strict=True)]
