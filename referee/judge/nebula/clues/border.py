"""Clues to whether a word lies within a Space's far border: its age, its world and its company."""

import math
from collections.abc import Iterator
from functools import lru_cache

from referee.judge.nebula.clues import Clue, Clues, from_lexicon, from_wordnet, strongest
from referee.judge.nebula.themes import Theme
from referee.judge.nebula.word_facts import WordFacts
from referee.knowledge.eras import TODAY
from referee.knowledge.lexicon_entries import FIELDS, Entry
from referee.words.spelling import keys_of

_MODERN_SCIENCE = 1850
_TOO_LATE = 0.25


def border_clues(word: WordFacts, theme: Theme) -> Clues:
    found = [*_about(theme), *_age(word, theme), *_world(word, theme), *_company(word, theme)]
    found += [*_neighbours(word, theme), *_likeness(word, theme), *from_wordnet.about(word)]
    found += from_lexicon.usage(word)
    return strongest(found)


def lateness(since: int | None, year: int) -> float:
    """From 0, for a thing that exists by the year, to 1. A century matters more the nearer it is to today."""
    if since is None or since <= year:
        return 0.0
    return math.tanh(1.5 * math.log((TODAY + 100 - year) / max(TODAY + 100 - since, 50))) if year < TODAY else 0.5


def is_out_of_place(entry: Entry, theme: Theme) -> bool:
    """Whether its entry alone shows that it comes too late for the Space, or from another world."""
    return _late_for(theme, _since(entry)) > _TOO_LATE or _is_foreign(entry, theme)


def entry_at_home(word: WordFacts, theme: Theme) -> Entry | None:
    """The sense in which a table would take the word in this Space, with nothing else to go by."""
    return _entry_at_home(word.sources.word(word.key), theme)


@lru_cache(maxsize=256)
def _entry_at_home(word: WordFacts, theme: Theme) -> Entry | None:
    lexicon, vectors = word.sources.lexicon, word.sources.vectors
    around = {key for kin in theme.relatives for key in keys_of(kin.space.at_home)}.union(theme.own_words) - {word.key}

    def at_home(entry: Entry) -> float:
        keys = entry.keys(*FIELDS)
        score = (
            math.log1p(lexicon.familiarity(entry.name)) + entry.is_concrete + math.sqrt(len(around.intersection(keys)))
        )
        if vectors and theme.vector is not None and len(own := vectors.stored(keys)):
            score += 20 * float((own @ theme.vector).mean())
        return score - 4 * _late_for(theme, _since(entry)) - 2 * _is_foreign(entry, theme)

    return max(lexicon.entries(word.key), key=at_home, default=None)


def _about(theme: Theme) -> Iterator[Clue]:
    yield Clue("spaces.undated") if theme.year is None else Clue("spaces.age", lateness(TODAY, theme.year))
    yield from (Clue(f"spaces.world.{world}") for world in theme.worlds)
    yield from (Clue("spaces.familiar", relative.likeness) for relative in theme.relatives[:1])


def _since(entry: Entry) -> int | None:
    """There has always been glucose, but no pirate spoke of it."""
    return entry.since or (_MODERN_SCIENCE if entry.is_technical else None)


def _late_for(theme: Theme, since: int | None) -> float:
    """An undated Space takes its year from those like it."""
    if theme.year is not None:
        return lateness(since, theme.year)
    return sum(kin.share * kin.likeness * lateness(since, kin.space.year) for kin in theme.relatives)


def _age(word: WordFacts, theme: Theme) -> Iterator[Clue]:
    """A word is as old as its oldest sense. One with no entry is no older than its kind, or than its own words."""
    dated = "dated" if theme.year is not None else "guessed"
    if word.entries:
        oldest = min(word.entries, key=lambda entry: _since(entry) or -math.inf)
        yield Clue(f"lexicon.late.{dated}", _late_for(theme, _since(oldest)), entry=oldest)
        yield Clue("lexicon.late_sense", max(_late_for(theme, _since(entry)) for entry in word.entries))
        yield Clue("lexicon.timeless") if _since(oldest) is None else Clue("lexicon.since")
        yield Clue("lexicon.modern", lateness(_since(oldest), 1500))
        yield Clue("lexicon.concrete", any(entry.is_concrete for entry in word.entries))
        return
    for key in (*from_lexicon.kinds_of(word), *(word.key.split() if " " in word.key else ())):
        if entries := word.sources.lexicon.entries(key):
            yield Clue("lexicon.late_kind", min(_late_for(theme, _since(entry)) for entry in entries), entries[0].word)
            yield Clue("lexicon.foreign_kind", all(_is_foreign(entry, theme) for entry in entries))


def _is_foreign(entry: Entry, theme: Theme) -> bool:
    return bool(entry.world) and theme.worlds.isdisjoint(entry.world)


def _world(word: WordFacts, theme: Theme) -> Iterator[Clue]:
    worlds = [world for entry in word.entries for world in entry.world]
    if at_home := [world for world in worlds if world in theme.worlds]:
        yield Clue("lexicon.at_home", len(at_home) / len(worlds), at_home[0])
    elif worlds:
        share = sum(_is_foreign(entry, theme) for entry in word.entries) / len(word.entries)
        yield Clue("lexicon.foreign", share, worlds[0])
    yield from (Clue(f"lexicon.foreign.{world}") for world in worlds if world not in theme.worlds)
    yield Clue("spaces.at_home", sum(kin.share for kin in theme.relatives if set(kin.space.worlds) & set(worlds)))


def _company(word: WordFacts, theme: Theme) -> Iterator[Clue]:
    """Whether the word, or the words in its entry, are those of the Space."""
    company = {key for terms in word.listed.values() for key in terms}.union(*word.mentions.values())
    for kin in theme.relatives:
        words = keys_of(kin.space.at_home)
        if word.key in words and (not word.other_entries or word.entries == (entry_at_home(word, theme),)):
            yield Clue("spaces.listed", kin.likeness, kin.space.name)
        if word.key in keys_of(kin.space.strangers):
            yield Clue("spaces.stranger", kin.likeness, kin.space.name)
        if shared := [spelling for spelling, key in zip(kin.space.at_home, words, strict=True) if key in company]:
            yield Clue("lexicon.company", kin.likeness * len(shared) / (len(shared) + 2), shared[0])
    if word.key in theme.own_words or company.intersection(theme.own_words):
        yield Clue("lexicon.named")
    yield Clue("lexicon.everyday", min(1.0, math.log1p(word.mentioned(*FIELDS)) / 5))


def _neighbours(word: WordFacts, theme: Theme) -> Iterator[Clue]:
    """The age and the world of the words most like it, which speak for a word that has no entry."""
    shares = word.votes
    voters = [(entry, share) for key, share in shares.items() for entry in word.sources.lexicon.entries(key)[:1]]
    late = [(entry, share * _late_for(theme, since)) for entry, share in voters if (since := _since(entry))]
    foreign = [(entry, share) for entry, share in voters if _is_foreign(entry, theme)]
    at_home = [(entry, share) for entry, share in voters if not theme.worlds.isdisjoint(entry.world)]
    for name, votes in (("late", late), ("foreign", foreign), ("at_home", at_home)):
        if cast := [(entry, vote) for entry, vote in votes if vote]:
            strength = sum(vote for _, vote in cast)
            yield Clue(f"embeddings.{name}", strength, cast[0][0].word)
            yield Clue(f"embeddings.{name}.unlisted", strength * (not word.entries))


def _likeness(word: WordFacts, theme: Theme) -> Iterator[Clue]:
    if word.meaning_vectors is None or theme.vector is None or not (vectors := word.sources.vectors):
        return
    vector = word.meaning_vectors.mean(axis=0)
    yield Clue("embeddings.present")
    yield Clue("embeddings.theme", 2 * float(vector @ theme.vector))
    for name in ("at_home", "strangers"):
        closeness = 0.0
        for kin in theme.relatives:
            cosines = vectors.stored(key for key in keys_of(getattr(kin.space, name)) if key != word.key) @ vector
            closeness += kin.share * sum(sorted(cosines.tolist())[-2:])
        yield Clue(f"embeddings.like_{name}", closeness)
