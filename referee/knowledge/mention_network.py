"""The network that marks the words of a scene. Importing this imports torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor

from referee.knowledge.deberta import AdaptedNetwork
from referee.knowledge.sentences import Span

_LAYERS = 9  # The middle layers know most about words. The last ones serve entailment alone.
_FROZEN_LAYERS = 3


class MentionNetwork(AdaptedNetwork):
    """Answers several `questions` about each word, each from its own choices."""

    def __init__(self, folder: Path, questions: Mapping[str, Sequence[str]]) -> None:
        super().__init__(folder, _LAYERS, _FROZEN_LAYERS, sum(map(len, questions.values())))
        self._questions = questions

    def forward(self, texts: Sequence[str], words: Sequence[Sequence[Span]]) -> dict[str, Tensor]:
        """The logits for each question, with a row for each word of the texts in turn."""
        encoded = self.tokenizer.encode_batch(list(texts))
        scores = self.head(self.states([torch.tensor(tokens.ids) for tokens in encoded])).float()
        rows = []
        for tokens, spans, own in zip(encoded, words, scores, strict=True):
            (starts, ends), token_ends = torch.tensor(spans).T[:, :, None], torch.tensor(tokens.offsets)[:, 1]
            shares = ((starts < token_ends) & (token_ends <= ends)).float()
            rows.append((shares @ own[: len(tokens.ids)]).float() / shares.sum(1, keepdim=True).clamp(min=1))
        columns = torch.split(torch.cat(rows), [len(choices) for choices in self._questions.values()], dim=1)
        return dict(zip(self._questions, columns, strict=True))
