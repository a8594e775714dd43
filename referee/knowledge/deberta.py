"""The cross-encoder's layers, with low-rank updates (LoRA) that teach them a task. Importing this imports torch."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import DebertaV2Model

RANK = 16
MAX_TOKENS = 512
_ADAPTED = (
    *("attention.self.query_proj", "attention.self.value_proj", "attention.output.dense"),
    *("intermediate.dense", "output.dense"),
)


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


class AdaptedNetwork(nn.Module):
    """The model's first `layers`, of which all but the `frozen` ones get updates, and a head that scores each token."""

    def __init__(self, folder: Path, layers: int, frozen: int, scores: int) -> None:
        super().__init__()
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        self.base = DebertaV2Model.from_pretrained(folder, num_hidden_layers=layers).requires_grad_(False)
        for layer in self.base.encoder.layer[frozen:]:
            for name in _ADAPTED:
                layer.set_submodule(name, LowRank(layer.get_submodule(name)))
        self.head = nn.Linear(self.base.config.hidden_size, scores)
        self.eval()  # In training too: dropout costs a processor more time than it is worth.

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

    def states(self, texts: Sequence[Tensor]) -> Tensor:
        """The last layer's output for token ids, as the library's own `forward` gives it, but sooner."""
        encoder: Any = self.base.encoder  # Its methods carry no types.
        ids = nn.utils.rnn.pad_sequence(list(texts), batch_first=True)
        lengths = torch.tensor([len(text) for text in texts])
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
