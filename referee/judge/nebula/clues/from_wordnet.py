"""What WordNet says of a word and a term. A clue is weaker the rarer the senses that it rests on."""

from collections.abc import Iterator

from referee.judge.nebula.clues import Clue
from referee.judge.nebula.definitions import content_keys, roles
from referee.judge.nebula.word_facts import WordFacts
from referee.knowledge.wordnet import WordNet
from referee.knowledge.wordnet_senses import Sense
from referee.words.spelling import word_key

_CUES = {
    "small": {"small", "little", "young", "miniature", "tiny", "short", "light", "immature", "smaller", "minor"},
    "large": {"large", "big", "great", "huge", "giant", "heavy", "larger", "violent", "adult", "largest"},
    "lack": {"not", "without", "lacking", "lack", "absence", "no", "opposite", "devoid"},
}


def one_way(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    if not (net := word.sources.wordnet):
        return
    yield from about(word)
    wanted = _weights(term)
    for sense, weight in zip(word.senses, _weights(word).values(), strict=False):
        links = [*_direct(net, sense, wanted), *_inherited(net, sense, term, wanted), *_defined(sense, term, wanted)]
        yield from (clue._replace(strength=clue.strength * weight) for clue in links)
    yield from _with_the_lexicon(word, term)


def both_ways(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    """How closely the two are related as kinds, and as definitions."""
    if not (net := word.sources.wordnet):
        return
    yield Clue("wordnet.present")
    for rank, sense in enumerate(word.senses[:3]):
        above = {kind.id: steps for kind, steps in net.ancestors(sense)}
        for other_rank, other in enumerate(term.senses[:3]):
            weight = _weight(rank) * _weight(other_rank)
            for kind, steps in net.ancestors(other):
                if kind.id in above:
                    yield Clue("wordnet.kinship", weight * 2 / (2 + steps + above[kind.id]))
                    if steps == above[kind.id] == 1:
                        yield Clue("wordnet.sibling", weight, kind.name)
            shared = set(content_keys(sense.definition)) & set(content_keys(other.definition))
            yield Clue("wordnet.like_definitions", weight * len(shared) / (len(shared) + 2))
            yield Clue("wordnet.same_category", weight * (sense.category == other.category))


def about(word: WordFacts) -> Iterator[Clue]:
    for rank, sense in enumerate(word.senses[:3]):
        yield Clue("wordnet.entry")
        yield Clue(f"wordnet.category.{sense.category if sense.is_noun else sense.category[:3]}", 1 / (1 + rank))
        opening = word_key(sense.definition).split()[:6]
        yield from (Clue(f"wordnet.cue.{cue}", _weight(rank)) for cue, keys in _CUES.items() if keys & set(opening))
        if sense.opposites:
            yield Clue("wordnet.has_opposite", _weight(rank))


def _direct(net: WordNet, sense: Sense, wanted: dict[int, float]) -> Iterator[Clue]:
    for name, ids in (("same", (sense.id,)), ("opposite", sense.opposites), ("similar", sense.similar)):
        yield from (Clue(f"wordnet.{name}", wanted[id]) for id in ids if id in wanted)
    for close in _with_close_senses(net, sense):
        for opposite in map(net.sense, close.opposites):
            for id in wanted.keys() & {opposite.id, *opposite.similar, *opposite.narrower}:
                yield Clue("wordnet.opposed", wanted[id], f"“{close.name}” and “{opposite.name}”")
        yield from (Clue("wordnet.akin", wanted[id]) for id in close.similar if id in wanted)


def _with_close_senses(net: WordNet, sense: Sense) -> list[Sense]:
    """An adjective's opposite hangs on the head of its cluster, and a verb's or a noun's often on its kind."""
    return [sense, *map(net.sense, (*sense.similar[:4], *sense.broader))]


def _inherited(net: WordNet, sense: Sense, term: WordFacts, wanted: dict[int, float]) -> Iterator[Clue]:
    for kind, steps in net.ancestors(sense):
        nearness = 2 / (1 + max(steps, 1))
        if steps and kind.id in wanted:
            yield Clue("wordnet.broader", wanted[kind.id] * nearness)
        for id in kind.parts:
            name = "wordnet.inherited_part" if steps else "wordnet.part"
            if id in wanted:
                yield Clue(name, wanted[id] * nearness, kind.name)
            elif net.sense(id).name.endswith(f" {term.key}"):
                yield Clue(f"{name}_ending", nearness)
        if 0 < steps < 3 and any(roles(kind.definition).get(form) == "defining" for form in term.forms):
            yield Clue("wordnet.kind_defined", nearness)


def _defined(sense: Sense, term: WordFacts, wanted: dict[int, float]) -> Iterator[Clue]:
    definition = word_key(sense.definition)
    if any(f" {form} " in f" {definition} " for form in term.forms):
        yield Clue(f"wordnet.{'defined' if _defines(sense, term) else 'named'}", via=sense.definition)
    elif term.senses and {word_key(name) for name in term.senses[0].words} & set(content_keys(sense.definition)):
        yield Clue("wordnet.defined_by_synonym")
    if term.key in definition.split() or wanted.keys() & set(sense.broader):
        opening = set(definition.split()[:6])
        yield from (
            Clue(f"wordnet.defined.{cue}", via=sense.definition) for cue, keys in _CUES.items() if keys & opening
        )


def _defines(sense: Sense, term: WordFacts) -> bool:
    """Whether a definition that uses the term gives it as a kind, a part, a material, a quality or a purpose."""
    found = {roles(sense.definition).get(form) for key in term.forms for form in key.split()[-1:]}
    is_material = term.mentioned("made") > term.mentioned("within", "near")
    is_quality = term.is_adjective and term.mentioned("defined") > term.mentioned("within", "near")
    return "defining" in found or ("describing" in found and (is_material or is_quality))


def _with_the_lexicon(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    """A rare word borrows the entries of its synonyms, of its root and of the words that define it."""
    for rank, sense in enumerate(word.nouns[:2] or word.senses[:2]):
        for twin in [] if word.entries else word.entries_of(sense):
            fields = (field for field in term.mentions if term.key in twin.keys(field))
            yield from (Clue(f"wordnet.twin.{field}", _weight(rank), twin.word, twin) for field in fields)
        lenders = [("defined", key) for key in content_keys(sense.definition)] + [("root", key) for key in word.forms]
        for bond, key in lenders:
            for field, headwords in term.mentions.items():
                if key in headwords and key != word.key:
                    yield Clue(f"wordnet.borrowed.{bond}.{field}", _weight(rank))


def _weights(word: WordFacts) -> dict[int, float]:
    return {sense.id: _weight(rank) for rank, sense in enumerate(word.senses)}


def _weight(rank: int) -> float:
    return 4 / (4 + rank)
