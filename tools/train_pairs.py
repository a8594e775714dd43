"""Trains the pair network on the lexicon and WordNet. Run by `tools.train_judge`."""

import random
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from referee.judge.nebula.word_facts import Sources, WordFacts
from referee.knowledge.embeddings import DIMENSIONS
from referee.knowledge.networks import BONDS, Arrays
from referee.words.spelling import word_key
from tools.training import SEED, arrays_of, is_held_out

Pair = tuple[str, str, str]

_WORD, _DEFINITION, _SIDE, _HIDDEN = 256, 96, 224, 384
_BATCH = 512
_MIRRORED = {
    "kind": "narrower",
    "parts": "whole",
    "made": "whole",
    "same": "same",
    "like": "like",
    "opposite": "opposite",
    "smaller": "bigger",
    "bigger": "smaller",
}
_TWO_WAY = set(_MIRRORED.values())


class Network(nn.Module):
    """The twin in torch of `PairNetwork`. `word` and `definition` are fixed principal components."""

    def __init__(self, meanings: Tensor) -> None:
        super().__init__()
        self.word = _principal_components(meanings[:, 0], _WORD)
        self.definition = _principal_components(meanings[:, 1], _DEFINITION)
        self.left = nn.Linear(_WORD + _DEFINITION, _SIDE)
        self.right = nn.Linear(_WORD + _DEFINITION, _SIDE)
        self.right.load_state_dict(self.left.state_dict())  # So that their product starts as a likeness.
        self.hidden = nn.Linear(3 * _SIDE + 1, _HIDDEN)
        self.out = nn.Linear(_HIDDEN, len(BONDS))

    def reduce(self, meanings: Tensor) -> Tensor:
        return torch.cat([self.word(meanings[:, 0]), self.definition(meanings[:, 1])], dim=1)

    def forward(self, words: Tensor, terms: Tensor, cosines: Tensor) -> Tensor:
        left, right = self.left(words), self.right(terms)
        scores: Tensor = self.out(self.hidden(torch.cat([left, right, left * right, cosines[:, None]], 1)).relu())
        return scores


def train(sources: Sources, keys: list[str]) -> tuple[Arrays, Arrays]:
    """The network before and after it has seen the held-out headwords."""
    torch.manual_seed(SEED)
    words = [sources.look_up(key) for key in keys]
    meanings = torch.tensor(np.stack([word.meaning_vectors for word in words if word.meaning_vectors is not None]))
    rows = {key: row for row, key in enumerate(keys)}
    pairs = [pair for pair in _pairs(words) if pair[0] in rows and pair[1] in rows and pair[0] != pair[1]]
    examples = torch.tensor([(rows[word], rows[term], BONDS.index(bond)) for word, term, bond in pairs])
    held_out = torch.tensor(
        [is_held_out(word) or (bond in _TWO_WAY and is_held_out(term)) for word, term, bond in pairs]
    )
    network = Network(meanings)
    _fit(network, meanings, examples[~held_out], epochs=7, rate=3e-3)
    unseen = arrays_of(network)
    _fit(network, meanings, torch.cat([examples, examples[held_out]]), epochs=1, rate=1e-3)
    return unseen, arrays_of(network)


def _fit(network: Network, meanings: Tensor, examples: Tensor, epochs: int, rate: float) -> None:
    reduced = network.reduce(meanings)
    vectors = meanings[:, 0].contiguous()
    cosines = torch.cat([(vectors[some[:, 0]] * vectors[some[:, 1]]).sum(1) for some in torch.split(examples, 8192)])
    optimiser = torch.optim.AdamW([p for p in network.parameters() if p.requires_grad], weight_decay=0.1, fused=True)
    steps = epochs * -(-len(examples) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    for epoch in range(epochs):
        losses = []
        for step, batch in enumerate(torch.split(torch.randperm(len(examples)), _BATCH)):
            if step % 20 == 0:  # Dropout, drawn for all words at once, which is far cheaper than for each batch.
                noisy = nn.functional.dropout(reduced, 0.2)
            word, term, bond = examples[batch].T
            loss = nn.functional.cross_entropy(network(noisy[word], noisy[term], cosines[batch]), bond)
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Pair network, {len(examples)} pairs, epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)


def _principal_components(vectors: Tensor, count: int) -> nn.Linear:
    """Half whitened: the minor components get more say, but not as much as the major ones."""
    variances, directions = torch.linalg.eigh(torch.cov(vectors.T))
    variances, directions = variances[-count:], directions[:, -count:]
    weight = (directions / variances**0.25 / variances.sqrt().mean().sqrt()).T.contiguous()
    layer = nn.Linear(DIMENSIONS, count)
    layer.load_state_dict({"weight": weight, "bias": -weight @ vectors.mean(0)})
    return layer.requires_grad_(False)


def _pairs(words: list[WordFacts]) -> list[Pair]:
    chance = random.Random(SEED)
    stated = dict.fromkeys(pair for word in words for pair in (*_from_lexicon(word, chance), *_from_wordnet(word)))
    mirrored = [
        (term, word, _MIRRORED[bond])
        for word, term, bond in stated
        if bond in _MIRRORED and (_MIRRORED[bond] in _MIRRORED or chance.random() < 0.3)
    ]
    pairs = list(dict.fromkeys([*stated, *mirrored]))
    strangers = [(chance.choice(pairs)[0], chance.choice(pairs)[1], "unrelated") for _ in range(len(pairs) // 4)]
    return pairs + strangers


def _from_lexicon(word: WordFacts, chance: random.Random) -> Iterator[Pair]:
    """An entry's terms, and a few of the plain parts that it inherits."""
    yield from ((word.key, term, field) for field, terms in word.listed.items() for term in terms)
    kinds = [kind for kind, steps in word.kind_entries.items() if steps == 1 and word.entries]
    inherited = [part for kind in kinds for part in kind.keys("parts") if part not in word.lacks]
    yield from ((word.key, part, "parts") for part in chance.sample(inherited, min(2, len(inherited))))


def _from_wordnet(word: WordFacts) -> Iterator[Pair]:
    if not (net := word.sources.wordnet):
        return
    for rank, sense in enumerate(word.senses[:4]):
        links = {"opposite": sense.opposites}
        if rank == 0:
            links |= {"kind": sense.broader, "parts": sense.parts, "same": (sense.id,)}
        if rank < 2 and sense.category.startswith("adj"):
            heads = [sense, *map(net.sense, sense.similar[:1])]
            links["opposite"] = tuple(id for head in heads for id in head.opposites)
        for bond, ids in links.items():
            yield from ((word.key, word_key(name), bond) for id in ids for name in net.sense(id).words[:3])
