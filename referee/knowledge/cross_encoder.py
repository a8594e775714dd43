"""The cross-encoder: a model from the hub and our adapter, which read a scene against its set-up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from referee import paths
from referee.errors import Unavailable
from referee.knowledge.models import LOADING, HubModel
from referee.knowledge.sentences import Span, sentence_spans

if TYPE_CHECKING:
    from referee.knowledge.scene_network import SceneNetwork

CROSS_ENCODER = HubModel("cross-encoder/nli-deberta-v3-base", megabytes=750, files=("config.json", "tokenizer.json"))
ADAPTER = paths.DATA / "continuity" / "adapter.safetensors"
_PASSAGE_WORDS = 110


@dataclass(frozen=True)
class Reading:
    """What the model makes of a text, in logits."""

    faults: dict[str, dict[Span, float]]  # For moment, place and realism, how surely each sentence breaks the rule.
    mention: float  # How surely it mentions one of the threads, or echoes an earlier scene.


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
    faults: dict[str, dict[Span, float]] = defaultdict(dict)
    mentions = []
    for shift, stop in _passages(text):
        reading = _read_passage(text[shift:stop], against)
        mentions.append(reading.mention)
        for rule, logits in reading.faults.items():
            for (start, end), logit in logits.items():
                faults[rule].setdefault((shift + start, shift + end), logit)  # A repeated sentence is only context.
    return Reading(faults, max(mentions))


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


def _read_passage(passage: str, against: str) -> Reading:
    with LOADING:
        network = _network()

        import torch

        from referee.knowledge.scene_network import FAULTS

        pair = network.pair(passage, against)
        with torch.inference_mode():
            [scores] = network.upper(network.lower([pair]))
    columns = zip(FAULTS, pair.faults(scores).T.tolist(), strict=True)
    faults = {rule: dict(zip(pair.sentences, column, strict=True)) for rule, column in columns}
    return Reading(faults, float(pair.mention(scores)))


def untrained_network() -> "SceneNetwork":
    """The base model with an adapter that changes nothing yet. Raises Unavailable."""
    folder = CROSS_ENCODER.folder()

    import transformers

    from referee.knowledge.scene_network import SceneNetwork

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return SceneNetwork(folder)
    except Exception as error:  # Each damaged file fails in its own library's way.
        raise Unavailable(f"The model in {folder} cannot be read. Delete it and run `referee setup`.") from error


@cache
def _network() -> "SceneNetwork":
    if not ADAPTER.is_file():
        raise Unavailable(f"The adapter {ADAPTER} is missing. Install the program again.")
    network = untrained_network()
    network.load_adapter(ADAPTER)
    return network
