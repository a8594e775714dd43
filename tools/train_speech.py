"""Teaches the network that reads questions in plain words, from data/speech.

python -m tools.train_speech

One line in ten is held out, and scored at the end.
"""

import random
import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn

from referee import paths
from referee.data_files import read_lines
from referee.judge.referee import Referee
from referee.judge.speech import read_speech
from referee.judge.speech.network import FILE, KINDS, LAYERS, ROLES, SIGNS, SPELLINGS, TOKEN, features, plain_token
from referee.knowledge.lexicon import lexicon
from referee.knowledge.progress import progress
from referee.knowledge.spaces import built_in_spaces
from tools.training import SEED, arrays_of, save

_MARK = re.compile(r"\[([^|\]]+)\|([wts])\]")
_EPOCHS = 40
_BATCH = 32
_WIDTH = 80

is_listed = cache(Referee().is_listed)


@dataclass(frozen=True)
class MarkedLine:
    kind: str
    plays: bool
    marked: str

    def with_role(self, role: str) -> tuple[str, ...]:
        return tuple(words for words, own in _MARK.findall(self.marked) if own == role)

    def tokens(self) -> list[tuple[str, str]]:
        """Each with its role."""
        parts = _MARK.split(self.marked)
        runs = [("", parts[0])]
        for words, role, between in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            runs += [(role, words), ("", between)]
        return [
            (token, role.upper() if at else role) for role, text in runs for at, token in enumerate(TOKEN.findall(text))
        ]


class SpeechNetwork(nn.Module):
    def __init__(self, words: int) -> None:
        super().__init__()
        self.features = nn.EmbeddingBag(SIGNS + SPELLINGS + words, 64, mode="sum")
        nn.init.normal_(self.features.weight, std=0.05)
        self.context = nn.GRU(64, _WIDTH, LAYERS, batch_first=True, bidirectional=True, dropout=0.25)
        self.kind, self.plays, self.role = (nn.Linear(2 * _WIDTH, size) for size in (len(KINDS), 2, len(ROLES)))

    def forward(self, lines: Sequence[list[list[int]]]) -> tuple[Tensor, Tensor, Tensor]:
        """The lines must be of one length."""
        rows = [row for line in lines for row in line]
        starts = torch.tensor([0, *accumulate(map(len, rows[:-1]))])
        vectors = self.features(torch.tensor([number for row in rows for number in row]), starts)
        states, _ = self.context(nn.functional.dropout(vectors, 0.25).view(len(lines), -1, vectors.shape[1]))
        whole = nn.functional.dropout(states.max(1).values, 0.25)
        return self.kind(whole), self.plays(whole), self.role(nn.functional.dropout(states, 0.25)).flatten(0, 1)


def marked_lines() -> list[MarkedLine]:
    lines = (
        line.split(" | ", 1) for path in sorted((paths.DATA / "speech").glob("*.txt")) for line in read_lines(path)
    )
    return [MarkedLine(head.split()[0], head.endswith("play"), marked) for head, marked in lines]


class Retyper:
    """Says a line again with other words of the game, and with other habits at the keyboard."""

    def __init__(self, lines: list[MarkedLine], vocabulary: Mapping[str, int], rng: random.Random) -> None:
        words = sorted({entry.word for entry in lexicon()})
        written = [word for line in lines for role in "wt" for word in line.with_role(role)]
        self._words = [words, words, written, written, [word for word in words if word in vocabulary]]
        self._spaces = [space.name for space in built_in_spaces()] + [
            one for line in lines for one in line.with_role("s")
        ]
        self._rng = rng

    def tokens(self, line: MarkedLine) -> list[tuple[str, str]]:
        rng = self._rng
        tokens = MarkedLine(line.kind, line.plays, _MARK.sub(self._swap, line.marked)).tokens()
        if rng.random() < 0.2:
            tokens = [(token, role) for token, role in tokens if token not in ",.?!"] or tokens
        elif rng.random() < 0.15 and not line.plays and tokens[-1][0].isalnum():
            tokens.append(("?", ""))
        lower = rng.random() < 0.3
        return [(self._slip(token.lower() if lower else token), role) for token, role in tokens]

    def _swap(self, mark: re.Match[str]) -> str:
        rng = self._rng
        other = rng.choice(self._spaces if mark[2] == "s" else rng.choice(self._words))
        return f"[{other}|{mark[2]}]" if rng.random() < 0.75 else mark[0]

    def _slip(self, token: str) -> str:
        if len(token) < 4 or self._rng.random() > 0.05:
            return token
        at = self._rng.randrange(1, len(token) - 1)
        return (
            token[:at]
            + self._rng.choice((token[at + 1] + token[at], token[at + 1], "e" + token[at + 1]))
            + token[at + 2 :]
        )


def train(lines: list[MarkedLine]) -> None:
    torch.manual_seed(SEED)
    rng = random.Random(SEED)
    counts = Counter(plain_token(token) for line in lines for token, role in line.tokens() if not role)
    vocabulary = {word: number for number, word in enumerate(word for word, count in counts.items() if count > 1)}
    network, retyper = SpeechNetwork(len(vocabulary)), Retyper(lines, vocabulary, rng)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    for epoch in progress(range(_EPOCHS), "Training", _EPOCHS):
        optimiser.param_groups[0]["lr"] = 4e-3 * min(1, 1.5 * (1 - epoch / _EPOCHS))
        by_length: dict[int, list[tuple[MarkedLine, list[tuple[str, str]]]]] = {}
        for line in rng.sample(lines, len(lines)):
            by_length.setdefault(len(tokens := retyper.tokens(line)), []).append((line, tokens))
        batches = [alike[at : at + _BATCH] for alike in by_length.values() for at in range(0, len(alike), _BATCH)]
        for batch in rng.sample(batches, len(batches)):
            rows = [features([token for token, _ in tokens], vocabulary, is_listed) for _, tokens in batch]
            answers = (
                [KINDS.index(line.kind) for line, _ in batch],
                [int(line.plays) for line, _ in batch],
                [ROLES.index(role) for _, tokens in batch for _, role in tokens],
            )
            losses = [
                nn.functional.cross_entropy(logits, torch.tensor(answer), reduction="sum")
                for logits, answer in zip(network(rows), answers, strict=True)
            ]
            optimiser.zero_grad()
            torch.autograd.backward(torch.stack(losses).sum() / _BATCH)
            nn.utils.clip_grad_norm_(network.parameters(), 5)
            optimiser.step()
    save(FILE, arrays_of(network) | {"vocabulary": np.array(list(vocabulary))})


def score(lines: list[MarkedLine]) -> None:
    """A line is understood if its word and its terms are, with an operation that asks the same of them."""
    counts: Counter[str] = Counter()
    for line in lines:
        spoken = read_speech(_MARK.sub(r"\1", line.marked), is_listed)
        if line.kind == "none" or not spoken:
            counts[f"{'chat' if line.kind == 'none' else 'questions'} {'read' if spoken else 'passed over'}"] += 1
            continue
        alike = {"part": ("sunder", "absorb"), "change": ("invert", "transmute")}.get(line.kind, (line.kind,))
        is_right = (spoken.word, *spoken.terms) == (*line.with_role("w"), *line.with_role("t"))
        counts["questions understood" if is_right and set(alike) & set(spoken.operations) else "questions misread"] += 1
        counts.update(
            {
                "questions taken for moves": not (spoken.asks or line.plays),
                "moves taken for questions": spoken.asks and line.plays,
            }
        )
    print(*(f"{name}: {count}" for name, count in sorted(counts.items())), sep="\n")


def main() -> None:
    lines = marked_lines()
    held_out = {line for line in lines if zlib.crc32(line.marked.encode()) % 10 == 0}
    train([line for line in lines if line not in held_out])
    score(list(held_out))


if __name__ == "__main__":
    main()
