"""The cross-encoder: a model from the hub and our adapter, which read a scene against its set-up."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from referee import paths
from referee.errors import Unavailable
from referee.knowledge.models import HubModel
from referee.knowledge.sentences import Span, sentence_spans
from referee.knowledge.torch_models import LOADING, loading

if TYPE_CHECKING:
    from referee.knowledge.scene_network import SceneNetwork

CROSS_ENCODER = HubModel(
    "scene model",
    "cross-encoder/nli-deberta-v3-base",
    "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    megabytes=750,
    files=("config.json", "tokenizer.json"),
    checksum="edd2bb05",
)
ADAPTER = paths.DATA / "continuity" / "adapter.safetensors"
_PASSAGE_WORDS = 130

Numbers = NDArray[np.float32]


@dataclass(frozen=True)
class Reading:
    """What the model makes of a text. Each array has a number for each token."""

    spans: list[Span]  # Where the tokens lie.
    faults: dict[str, Numbers]  # For moment, place and realism: logits that a token shows the rule to be broken.
    quoted: dict[str, Numbers]  # For each of those: logits that it is among the words to quote.
    unreal: dict[str, Numbers]  # For each way of breaking realism: its share, if the token does break it.
    mention: float  # The logit that the text mentions one of the threads, or echoes an earlier scene.

    def tokens_in(self, span: Span) -> slice:
        """The tokens that overlap a span of the text."""
        first = bisect_right(self.spans, span[0], key=lambda token: token[1])
        return slice(first, bisect_left(self.spans, span[1], key=lambda token: token[0]))


def statement(
    year: str | None, place: str | None = None, threads: Sequence[str] = (), earlier: Sequence[str] = ()
) -> str:
    """The second text of a pair. The adapter was trained on these very words, with threads or with the rest."""
    parts = [
        f"It is {year}." if year else "",
        f"All this happens at {place}." if place else "",
        f"This mentions {' or '.join(threads)}." if threads else "",
        f"It echoes this: {' '.join(earlier)}" if earlier else "",
    ]
    return " ".join(filter(None, parts)) or "This happens."


def read_scene(text: str, against: str) -> Reading:
    """Read a scene of any length, passage by passage, against a statement. Raises Unavailable."""
    with LOADING:
        network = _network()

        import torch

        from referee.knowledge.scene_network import FAULTS, UNREAL

        spans: list[Span] = []
        rows, mentions = [], []
        for shift, stop in _passages(text):
            pair = network.pair(text[shift:stop], against)
            with torch.inference_mode():
                [scores] = network([pair])
            read_to = spans[-1][1] if spans else -1
            fresh = [end + shift > read_to for _, end in pair.spans]  # A repeated sentence is only context.
            spans += [(start + shift, end + shift) for start, end in compress(pair.spans, fresh)]
            rows.append(torch.cat([scores.faults, scores.quoted, scores.unreal.softmax(1)], dim=1)[fresh])
            mentions.append(float(scores.mention))
    columns = iter(torch.cat(rows).T.numpy())
    faults, quoted, unreal = ({name: next(columns) for name in names} for names in (FAULTS, FAULTS, UNREAL))
    return Reading(spans, faults, quoted, unreal, max(mentions))


def _passages(text: str) -> Iterator[Span]:
    """Runs of whole sentences, of a length that the model knows. Each repeats the last of the run before."""
    run: list[Span] = []
    for sentence in sentence_spans(text):
        if len(run) > 1 and len(text[run[0][0] : sentence[1]].split()) > _PASSAGE_WORDS:
            yield run[0][0], run[-1][1]
            run = run[-1:]
        run.append(sentence)
    if run:
        yield run[0][0], run[-1][1]


def untrained_network() -> "SceneNetwork":
    """The base model with an adapter that changes nothing yet. Raises Unavailable."""
    with loading(CROSS_ENCODER) as folder:
        from referee.knowledge.scene_network import SceneNetwork

        return SceneNetwork(folder)


@cache
def _network() -> "SceneNetwork":
    if not ADAPTER.is_file():
        raise Unavailable(f"The adapter {ADAPTER} is missing. Install the program again.")
    network = untrained_network()
    network.load_adapter(ADAPTER)
    return network
