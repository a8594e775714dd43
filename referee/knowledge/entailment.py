"""Whether a text shows a statement to be true, by the cross-encoder as its makers trained it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from referee.knowledge.cross_encoder import CROSS_ENCODER
from referee.knowledge.torch_models import LOADING, loading


def chances_shown(text: str, statements: Sequence[str]) -> list[float]:
    """The model takes a statement with "or" in it for true, so keep them simple. Raises Unavailable."""
    if not statements:
        return []
    with LOADING:
        model, tokenizer = _model()

        import torch

        pairs = tokenizer.encode_batch([(text, statement) for statement in statements])
        ids, mask = torch.tensor([pair.ids for pair in pairs]), torch.tensor([pair.attention_mask for pair in pairs])
        chances: list[float] = model(ids, mask).logits.softmax(1)[:, model.config.label2id["entailment"]].tolist()
    return chances


@cache
def _model() -> tuple[Any, Any]:
    with loading(CROSS_ENCODER) as folder:
        from tokenizers import Tokenizer
        from transformers import DebertaV2ForSequenceClassification

        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.enable_padding()
        tokenizer.enable_truncation(256, direction="left")
        return DebertaV2ForSequenceClassification.from_pretrained(folder).requires_grad_(False), tokenizer
