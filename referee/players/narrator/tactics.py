"""What the co-narrator does with papers and tokens: at the humans' pace, and with respect for what is theirs."""

import re
from random import Random

from referee.games.seats import humans
from referee.games.story.moves import NewThread, Period, SceneSetting, ThreadRemoval
from referee.games.story.rules import listeners
from referee.games.story.state import Story
from referee.players.narrator.material import has_term, passages
from referee.players.narrator.memory import Memory, Thing
from referee.players.narrator.nouns import noun

_ROUNDS = 8  # By the end of which it means to have spent its tokens.
_PAPER_ROUNDS = 3  # In Here & Now a paper brings tokens, so it takes none later.
_NO_OTHER_MOVE = 1000.0
_BEHIND = 6.0
_AHEAD = 2.5


def free_move(story: Story, memory: Memory, rng: Random) -> NewThread | Period | ThreadRemoval | None:
    """What the teller does before the scene, if anything."""
    if story.phase != "scenes" or not story.scenes or not _threads_stand(story):
        return None
    seat = story.turn
    if story.rulebook.listeners_take_threads:
        own = _own_threads(story)
        has_had_its_day = bool(own) and sum(own[0] in told.frame.threads for told in story.scenes) > 2
        if _is_behind(story, seat) and has_had_its_day and len(story.threads) > 1:
            return ThreadRemoval(own[0])
    elif story.rulebook.has_periods and _wants_paper(story, rng):
        if story.moment and story.paper_with(story.moment) is None and rng.random() < 0.6:
            return Period()
        return next((NewThread(seat, thing.label) for thing in _telling_things(story, memory)), None)
    return None


def listen(story: Story, memory: Memory, seat: int) -> NewThread | None:
    """A thread from the last scene, when a token is due. It takes the place of an AI's thread, if there is one.

    Only when no paper is left does it propose to replace a human's, for which the table asks their consent.
    """
    if seat not in listeners(story) or not _is_behind(story, seat):
        return None
    is_late = _round(story) >= _ROUNDS or not any(story.tokens[human] for human in humans(story.seats))
    if not is_late and not (_threads_stand(story) and (memory.scenes[-1].by_human or not humans(story.seats))):
        return None
    choices = [thing.label for thing in _telling_things(story, memory)]
    if _round(story) >= _ROUNDS and (not memory.scenes[-1].text or _round(story) > _ROUNDS):
        choices += [
            line.text for line in passages("ideas") if line.tags == ("anywhere",) and line.text not in story.threads
        ]
    own = _own_threads(story)
    if not choices or not (own or story.blank_papers or is_late):
        return None
    return NewThread(seat, choices[0], own[0] if own else None if story.blank_papers else story.threads[-1])


def merit_of_setting(story: Story, setting: SceneSetting) -> float:
    """What the rules of good manners, and the pace of the story, say of a setting."""
    if story.rulebook.returns_to_moments:
        if setting.paper is None:
            return 0
        opener = next(told.seat for told in story.scenes if told.frame.paper == setting.paper)
        is_the_last = story.papers[setting.paper].tokens == 1
        return -_NO_OTHER_MOVE if is_the_last and not story.seats[opener].is_ai else 0.5
    if setting.paper is not None or (story.pivot and setting.pivot and setting.pivot != story.pivot):
        return _BEHIND if _is_behind(story, story.turn) else -_AHEAD
    return 0


def _is_behind(story: Story, seat: int) -> bool:
    """Whether it holds more tokens than it should by this round, or two more than any human."""
    held, full = story.tokens[seat], story.rulebook.tokens_in_hand
    most = max((story.tokens[human] for human in humans(story.seats)), default=full)
    return held > 0 and (held > full * (1 - (_round(story) + 1) / _ROUNDS) + 0.5 or held > most + 1 or not most)


def _wants_paper(story: Story, rng: Random) -> bool:
    is_untouched = (
        story.blank_papers >= story.rulebook.papers - 1 and story.tokens[story.turn] <= story.rulebook.tokens_in_hand
    )
    return 0 < _round(story) <= _PAPER_ROUNDS and is_untouched and rng.random() < 0.2


def _telling_things(story: Story, memory: Memory) -> list[Thing]:
    """Those of the last scene that are no thread yet, and are more than a dull noun. The most described come first."""

    def is_telling(thing: Thing) -> bool:
        known = noun(thing.head)
        is_dull = len(thing.label.split()) == 2 and (not known or "plain" in known.kinds or not known.listed)
        return (
            not is_dull
            and not re.search(r"'s |[A-Z]{3}", thing.label)
            and thing.kind != "fixture"
            and not any(has_term(thing.label.split()[-1], thread) for thread in story.threads)
        )

    return sorted(filter(is_telling, memory.scenes[-1].things), key=lambda thing: -min(len(thing.label.split()), 4))


def _own_threads(story: Story) -> list[str]:
    """Those that an AI player made."""
    return [thread for thread in story.threads if thread in dict(story.thread_makers) and not story.owners_of(thread)]


def _threads_stand(story: Story) -> bool:
    """Whether nobody has touched the threads since the last scene. One change between two scenes is enough."""
    return story.threads == story.scenes[-1].frame.threads


def _round(story: Story) -> int:
    """The rounds that are complete."""
    return len(story.scenes) // len(story.seats)
