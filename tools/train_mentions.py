"""Teaches the network that finds a scene's people, places and things, from data/mentions.

python -m tools.train_mentions

One story in ten is held out, and scored at the end.
"""

import random
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor

from referee import paths
from referee.data_files import read_lines
from referee.knowledge.mention_network import MentionNetwork
from referee.knowledge.mentions import ADAPTER, QUESTIONS, TRAITS, Mention, mentions_in, untrained_network, word_spans
from referee.knowledge.progress import progress
from referee.knowledge.sentences import Span
from tools.training import SEED

_MARK = re.compile(r"\[([^|\]]+)\|([a-z ]+)\]")
_UNASKED = -100
_EPOCHS = 5
_BATCH = 8
_LOSS_WEIGHTS = {"sort": 4, "presence": 1.5, "begins": 1, "lead": 3, "deed": 4}


@dataclass(frozen=True)
class MarkedScene:
    story: str
    text: str
    mood: str
    situations: tuple[str, ...]
    lead: str
    deed: str
    mentions: tuple[Mention, ...]


@dataclass(frozen=True)
class Lesson:
    scene: MarkedScene
    words: list[Span]
    answers: dict[str, Tensor]


def marked_scenes() -> Iterator[MarkedScene]:
    story = ""
    for path in sorted((paths.DATA / "mentions").glob("*.txt")):
        for line in read_lines(path):
            if line.startswith("="):
                story = line
            else:
                mood, situations, lead, deed, marked = ("" if part == "-" else part for part in line.split(" | ", 4))
                mentions = tuple(
                    _mention(found, len(_unmarked(marked[: found.start()]))) for found in _MARK.finditer(marked)
                )
                yield MarkedScene(
                    story, _unmarked(marked), mood, tuple(filter(None, situations.split("; "))), lead, deed, mentions
                )


def _unmarked(text: str) -> str:
    return _MARK.sub(r"\1", text).replace("^", "")


def _mention(found: re.Match[str], start: int) -> Mention:
    text, tags = _unmarked(found[1]), found[2].split()
    sort = "person" if tags[0] in QUESTIONS["presence"] else "thing" if tags[0] in QUESTIONS["kind"] else tags[0]
    chances = {choice: float(choice in tags) for question in TRAITS.get(sort, ()) for choice in QUESTIONS[question]}
    return Mention(sort, text, (start, start + len(text)), " ".join(re.findall(r"\^([^\s,]+)", found[1])), 1, chances)


def lesson(scene: MarkedScene) -> Lesson:
    words = word_spans(scene.text)
    names = {word.lower() for mention in scene.mentions for word in mention.name.split()}
    rows = [_answers(scene, word, names) | _part_in_deed(scene, word) for word in words]
    answers = {
        question: torch.tensor([choices.index(row[question]) if question in row else _UNASKED for row in rows])
        for question, choices in QUESTIONS.items()
    }
    return Lesson(scene, words, answers)


def _answers(scene: MarkedScene, word: Span, names: set[str]) -> dict[str, str]:
    is_name = scene.text[slice(*word)].lower() in names
    mention = next((one for one in scene.mentions if one.span[0] <= word[0] < one.span[1]), None)
    if not mention:  # A name is marked only once in a scene, so its other uses teach nothing.
        return {"mood": scene.mood} | ({} if is_name else {"sort": "nothing"})
    traits = {question: mention.best(question) for question in TRAITS.get(mention.sort, ())}
    if traits.get("presence") in ("here", "left"):
        del traits["tie"]
    begins, name = ("yes" if fact else "no" for fact in (word[0] == mention.span[0], is_name))
    return traits | {"mood": scene.mood, "sort": mention.sort, "begins": begins, "name": name}


def _part_in_deed(scene: MarkedScene, word: Span) -> dict[str, str]:
    lead, deed = (
        re.search(rf"(?<!\w){re.escape(part)}(?!\w)", scene.text, re.I) if part else None
        for part in (scene.lead, scene.deed)
    )
    answers = {"lead": "yes" if lead and word[0] < lead.end() <= word[1] else "no", "deed": "no"}
    if deed and deed.start() <= word[0] < deed.end():
        answers["deed"] = "first" if word[0] == deed.start() else "last" if word[1] >= deed.end() else "further"
    return answers


def train(lessons: list[Lesson]) -> MentionNetwork:
    """In half precision. A quarter of the scenes are put in lower case, anew each time."""
    torch.manual_seed(SEED)
    rng, network = random.Random(SEED), untrained_network()
    for layer in network.modules():
        if isinstance(layer, torch.nn.Linear) and not layer.weight.requires_grad:
            layer.bfloat16()
    batches = [batch for _ in range(_EPOCHS) for batch in _batches(lessons, rng)]
    optimiser = torch.optim.AdamW(network.adapter().values(), betas=(0.9, 0.98), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1.5e-3, len(batches), pct_start=0.1, cycle_momentum=False)
    for batch in progress(batches, "Training", len(batches)):
        texts = [one.scene.text.lower() if rng.random() < 0.25 else one.scene.text for one in batch]
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(texts, [one.words for one in batch])
        answers = {name: torch.cat([one.answers[name] for one in batch]) for name in QUESTIONS}
        losses = [
            _LOSS_WEIGHTS.get(name, 0.5) * torch.nn.functional.cross_entropy(logits[name], answers[name])
            for name in QUESTIONS
            if (answers[name] != _UNASKED).any()
        ]
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(losses).sum())
        torch.nn.utils.clip_grad_norm_(network.adapter().values(), 1.0)
        optimiser.step()
        schedule.step()
    return network


def _batches(lessons: list[Lesson], rng: random.Random) -> list[list[Lesson]]:
    """Of like length, to spare padding."""
    ordered = sorted(lessons, key=lambda one: len(one.words) + rng.uniform(0, 6))
    batches = [ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]
    return rng.sample(batches, len(batches))


def score(scenes: list[MarkedScene]) -> None:
    """A mention is right if it has the very words that were marked, or for a person the same name."""
    counts: Counter[str] = Counter()
    for scene in scenes:
        read = mentions_in(scene.text)
        found = {(mention.sort, mention.name or mention.span): mention for mention in reversed(read.found)}
        counts.update(f"{sort} found" for sort, _ in found)
        counts.update({"mood asked": 1, "mood right": max(read.moods, key=read.moods.__getitem__) == scene.mood})
        if read.deed:
            counts.update({"deed asked": 1, "deed right": scene.text[slice(*read.deed)] == scene.deed})
        if read.lead:
            counts.update({"lead asked": 1, "lead right": scene.text[slice(*read.lead)] in scene.lead})
        for marked in scene.mentions:
            match = found.get((marked.sort, marked.name or marked.span))
            counts.update({f"{marked.sort} marked": 1, f"{marked.sort} right": bool(match)})
            for question in TRAITS.get(marked.sort, ()) if match else ():
                if match and (question != "tie" or marked.best("presence") in ("away", "dead")):
                    counts.update(
                        {f"{question} asked": 1, f"{question} right": match.best(question) == marked.best(question)}
                    )
    for sort in QUESTIONS["sort"][1:]:
        right, marked_count, found_count = (counts[f"{sort} {what}"] for what in ("right", "marked", "found"))
        print(f"{sort}: {right / marked_count:.0%} of {marked_count} found, {right / found_count:.0%} of finds right")
    for question in (*TRAITS["person"], *TRAITS["thing"], "mood", "lead", "deed"):
        asked = counts[f"{question} asked"]
        print(f"{question}: {counts[f'{question} right'] / asked:.0%} of {asked} right")


def is_tested(scene: MarkedScene) -> bool:
    return zlib.crc32(scene.story.encode()) % 10 == 0


def main() -> None:
    scenes = list(marked_scenes())
    train([lesson(scene) for scene in scenes if not is_tested(scene)]).save_adapter(ADAPTER)
    score([scene for scene in scenes if is_tested(scene)])


if __name__ == "__main__":
    main()
