"""How the co-narrator plays: what it does with papers and tokens, at a pace that lets a story end."""

from datetime import datetime
from random import Random

from referee.games.rulebooks import Pivot
from referee.games.story.moves import NewThread, Period, SceneSetting, ThreadRemoval
from referee.games.story.rules import listeners
from referee.games.story.state import Story
from referee.players.narrator.elements import LESS_TELLING, TELLING, elements, elements_of
from referee.players.narrator.material import passages
from referee.players.narrator.moments import new_moment

_LAST_ROUND = 7  # The round by which it means to have spent its tokens.
_PAPER_ROUNDS = 4  # In Here & Now a paper brings tokens, so it takes none after this round,
_PAPERS_TAKEN = 3  # nor once the table has taken this many.
_MOST_THREADS = 3


def free_move(story: Story, rng: Random) -> NewThread | Period | ThreadRemoval | None:
    """What the teller does before the scene, if anything."""
    if story.phase != "scenes" or not story.scenes:
        return None
    if story.rulebook.listeners_take_threads:
        crowded = len(story.threads) >= _MOST_THREADS or (len(story.threads) > 1 and _round(story) > 3)
        if crowded and _threads_stand(story) and story.tokens[story.turn] and rng.random() < 0.4:
            return ThreadRemoval(rng.choice(story.threads[:-1]))
    if story.rulebook.has_periods and _wants_paper(story, rng):
        unwritten = story.moment and story.paper_with(story.moment) is None
        if unwritten and rng.random() < 0.6 / (len(story.papers) + 1):
            return Period()
        return _thread_from_last_scene(story, story.turn, rng)
    return None


def listen(story: Story, seat: int, rng: Random) -> NewThread | None:
    """Spreads the listener's tokens over the scenes that are left, and lets one listener act on a scene."""
    if seat not in listeners(story):
        return None
    last, late = story.scenes[-1], _round(story) >= _LAST_ROUND
    if not (late or _threads_stand(story)):
        return None
    chances = max(1, (_LAST_ROUND - _round(story)) * (len(story.seats) - 1))
    eagerness = 2 if story.seats[last.seat].is_ai else 1.5  # Its own scenes often offer nothing to take.
    if rng.random() > eagerness * story.tokens[seat] / chances:
        return None
    return _thread_from_last_scene(story, seat, rng, insist=late)


def choose_setting(story: Story, now: datetime, rng: Random) -> SceneSetting:
    """All of the setting but a new `where`, which comes with the scene."""
    if story.rulebook.pivot == "time":
        return SceneSetting()
    if story.rulebook.returns_to_moments:
        return _here(story, now, rng)
    spends = story.tokens[story.turn] and rng.random() < story.tokens[story.turn] / max(1, _LAST_ROUND - _round(story))
    if spends and story.papers and story.scenes[-1].frame.paper is None and rng.random() < 0.5:
        paper = rng.randrange(len(story.papers))
        shown = [told.frame for told in story.scenes if told.frame.when == story.papers[paper].moment]
        return SceneSetting(
            paper=paper, where=next((frame.where for frame in reversed(shown) if frame.where), story.place)
        )
    pivots: list[Pivot] = ["time", "place"]
    pivot = rng.choice([one for one in pivots if not story.pivot or (one != story.pivot) == bool(spends)])
    return SceneSetting(pivot=pivot, when=new_moment(story, story.place or "", now, rng) if pivot == "place" else None)


def _here(story: Story, now: datetime, rng: Random) -> SceneSetting:
    if not story.scenes:
        return SceneSetting()
    still_open = [number for number, paper in enumerate(story.papers) if paper.tokens]
    if story.blank_papers and rng.random() < 1 / (1 + len(still_open) ** 2 / 4):
        return SceneSetting(when=new_moment(story, story.place or "", now, rng))
    last = story.scenes[-1]
    weights = [
        0.2 if number == last.frame.paper and story.seats[last.seat].is_ai else story.papers[number].tokens
        for number in still_open
    ]
    return SceneSetting(paper=rng.choices(still_open, weights)[0])


def _wants_paper(story: Story, rng: Random) -> bool:
    taken = story.rulebook.papers - story.blank_papers
    early = _round(story) <= _PAPER_ROUNDS and taken < _PAPERS_TAKEN
    return early and _threads_stand(story) and story.tokens[story.turn] <= 3 and rng.random() < 1 / len(story.seats)


def _thread_from_last_scene(story: Story, seat: int, rng: Random, insist: bool = False) -> NewThread | None:
    """A scene told aloud offers no element, so a listener who must `insist` takes one that any scene has."""
    last, in_threads = story.scenes[-1], " ".join(story.threads)
    motifs = elements_of(last, story, in_threads) or elements(
        last.text, in_threads, LESS_TELLING if insist else TELLING
    )
    choices = [motif.phrase for motif in motifs[:2]]
    if not choices and insist:
        choices = [line.text for line in passages("ideas") if line.tags == ("anywhere",)]
    in_play = {thread.casefold() for thread in story.threads}
    choices = [thread for thread in choices if thread.casefold() not in in_play]
    if not choices:
        return None
    full = len(story.threads) >= _MOST_THREADS or (story.rulebook.listeners_take_threads and not story.blank_papers)
    replaces = full or (len(story.threads) > 1 and rng.random() < 0.4)
    return NewThread(seat, rng.choice(choices), rng.choice(story.threads[:-1] or story.threads) if replaces else None)


def _threads_stand(story: Story) -> bool:
    """Whether nobody has touched the threads since the last scene. One change between two scenes is enough."""
    return story.threads == story.scenes[-1].frame.threads


def _round(story: Story) -> int:
    """The rounds that are complete."""
    return len(story.scenes) // len(story.seats)
