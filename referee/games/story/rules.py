"""The books of the story games: turns, papers, tokens and threads."""

from dataclasses import replace

from referee.errors import BadInput, IllegalMove
from referee.games.rulebooks import STORY_RULEBOOKS
from referee.games.story.frames import check_unwritten, frame
from referee.games.story.moves import (
    Check,
    Correction,
    EarlyEnd,
    NewThread,
    Note,
    Period,
    Scene,
    Skip,
    StoryMove,
    ThreadRemoval,
    Title,
)
from referee.games.story.state import Frame, Paper, Story, StorySetup, Told
from referee.games.storytime import StoryTime


def start(setup: StorySetup) -> Story:
    rulebook = STORY_RULEBOOKS[setup.game]
    rulebook.check_seats(setup.seats)
    if lacking := [need for need in rulebook.needs if not getattr(setup, need)]:
        raise BadInput(f"The set-up of {rulebook.title} lacks its {' and its '.join(lacking)}.")
    players = len(setup.seats)
    return Story(
        setup,
        tokens=(rulebook.tokens_in_hand,) * players,
        blank_papers=rulebook.papers + rulebook.papers_per_player * players,
        threads=(setup.thread,) if setup.thread else (),
        moment=setup.moment,
        place=setup.place,
    )


def apply(story: Story, move: StoryMove, stands: bool = True) -> Story:
    """The story after a move. Only a scene can be refused. Raises IllegalMove."""
    if isinstance(move, Title):
        return replace(story, title=move.text)
    if isinstance(move, Note):
        return _add_note(story, move.text)
    if story.over:
        raise IllegalMove("The story is over.")
    match move:
        case Scene():
            told = _tell(story, move)
            return told if stands else replace(story, refused=(*story.refused, move.text))
        case Check(rule, on):
            return replace(story, checks_off=story.checks_off - {rule} if on else story.checks_off | {rule})
        case Correction():
            return replace(story, corrections=(*story.corrections, (len(story.scenes), move)))
        case Skip() if story.phase == "epilogue":
            return replace(story, epilogues_skipped=story.epilogues_skipped + 1)
        case Skip():
            return replace(story, turns_skipped=story.turns_skipped + 1)
        case _ if story.phase == "epilogue":
            raise IllegalMove("Only the epilogue is left to tell.")
        case NewThread():
            return _new_thread(story, move)
        case ThreadRemoval(thread):
            return _remove_thread(story, thread)
        case Period(moment):
            return _write_period(story, moment or story.moment)
        case EarlyEnd():
            return replace(story, tokens=(0,) * len(story.seats), phase="epilogue")
    raise IllegalMove("That is not a move of this game.")


def tokens_left(story: Story) -> int:
    """The tokens that stand between the story and its epilogue."""
    if story.rulebook.returns_to_moments:
        return story.blank_papers * len(story.seats) + sum(paper.tokens for paper in story.papers)
    return sum(story.tokens)


def listeners(story: Story) -> list[int]:
    """The seats that may spend a token to take a thread from the last scene."""
    if not (story.rulebook.listeners_take_threads and story.phase == "scenes" and story.scenes):
        return []
    return [seat for seat, tokens in enumerate(story.tokens) if tokens and seat != story.scenes[-1].seat]


def _tell(story: Story, scene: Scene) -> Story:
    framed = frame(story, scene.setting)
    scenes = (*story.scenes, Told(story.turn, scene.text, framed))
    if framed.epilogue:
        return replace(story, scenes=scenes, phase="over")
    if story.rulebook.returns_to_moments:
        story = _visit_moment(story, framed)
    elif not story.rulebook.pivot:
        story = _follow_pivot(story, framed)
    return _end_if_spent(replace(story, scenes=scenes))


def _add_note(story: Story, note: str) -> Story:
    aloud = [number for number, told in enumerate(story.scenes) if not told.text]
    if not aloud:
        raise IllegalMove("A note is for a scene that was told aloud, and none has been.")
    scenes = (replace(told, note=note) if number == aloud[-1] else told for number, told in enumerate(story.scenes))
    return replace(story, scenes=tuple(scenes))


def _visit_moment(story: Story, framed: Frame) -> Story:
    story = replace(story, moment=framed.when)
    if framed.paper is None or framed.when is None:
        return story
    if framed.paper < len(story.papers):
        return _put_on_paper(story, framed.paper, -1)
    paper = Paper(framed.when, len(story.seats))
    return replace(story, papers=(*story.papers, paper), blank_papers=story.blank_papers - 1)


def _follow_pivot(story: Story, framed: Frame) -> Story:
    if framed.paper is not None:  # A period is an aside: the next scene follows the one before it.
        return _put_on_paper(story, framed.paper, 1)
    if story.pivot and framed.pivot != story.pivot:
        story = _add_tokens(story, story.turn, -1)
    return replace(story, pivot=framed.pivot, moment=framed.when, place=framed.where)


def _new_thread(story: Story, move: NewThread) -> Story:
    if not story.rulebook.has_threads:
        raise IllegalMove(f"{story.rulebook.title} has no threads. Its scenes are linked to earlier ones instead.")
    if not 0 <= move.seat < len(story.seats):
        raise IllegalMove("That player is not at the table.")
    if any(thread.casefold() == move.thread.casefold() for thread in story.threads):
        raise IllegalMove(f'"{move.thread}" is already a thread.')
    kept = _without(story, move.replaces) if move.replaces else story.threads
    threaded = replace(
        story, threads=(*kept, move.thread), thread_makers=(*story.thread_makers, (move.thread, move.seat))
    )
    if not story.rulebook.listeners_take_threads:
        return _take_blank_paper(threaded, move.seat)

    name = story.seats[move.seat].name
    if not story.scenes:
        raise IllegalMove("A new thread is taken from a scene, and none has been told yet.")
    if story.scenes[-1].seat == move.seat:
        raise IllegalMove(f"Only a listener makes a thread, and {name} told the last scene.")
    if not story.tokens[move.seat]:
        raise IllegalMove(f"A new thread costs a token, and {name} has none.")
    if not move.replaces and not story.blank_papers:
        raise IllegalMove("No blank paper is left. Replace a thread instead, or remove one.")
    threaded = replace(threaded, blank_papers=story.blank_papers - (not move.replaces))
    return _end_if_spent(_add_tokens(threaded, move.seat, -1))


def _remove_thread(story: Story, thread: str) -> Story:
    # The teller's scene is still to come, so the story goes on even if this was the last token.
    if not story.rulebook.listeners_take_threads:
        raise IllegalMove("Only in Now can a thread be removed.")
    kept = _without(story, thread)
    if not kept:
        raise IllegalMove(f'"{thread}" is the last thread, which cannot be removed.')
    if not story.tokens[story.turn]:
        raise IllegalMove(f"Removing a thread costs a token, and {story.teller.name} has none.")
    return _add_tokens(replace(story, threads=kept, blank_papers=story.blank_papers + 1), story.turn, -1)


def _write_period(story: Story, moment: StoryTime | None) -> Story:
    if not story.rulebook.has_periods:
        raise IllegalMove("Only Here & Now has periods.")
    if not moment:
        raise IllegalMove("The last scene named no moment, so there is none to write down.")
    check_unwritten(story, moment)
    return _take_blank_paper(replace(story, papers=(*story.papers, Paper(moment, 0))), story.turn)


def _without(story: Story, thread: str) -> tuple[str, ...]:
    if thread not in story.threads:
        raise IllegalMove(f'"{thread}" is not a thread. In play: {"; ".join(story.threads)}.')
    return tuple(other for other in story.threads if other != thread)


def _take_blank_paper(story: Story, seat: int) -> Story:
    if not story.blank_papers:
        raise IllegalMove("That takes a blank paper, and none is left.")
    return _add_tokens(replace(story, blank_papers=story.blank_papers - 1), seat, len(story.seats))


def _put_on_paper(story: Story, number: int, tokens: int) -> Story:
    """Move tokens from the teller's hand to a paper, or back if `tokens` is negative."""
    papers = list(story.papers)
    papers[number] = replace(papers[number], tokens=papers[number].tokens + tokens)
    return _add_tokens(replace(story, papers=tuple(papers)), story.turn, -tokens)


def _add_tokens(story: Story, seat: int, tokens: int) -> Story:
    return replace(story, tokens=tuple(held + tokens * (number == seat) for number, held in enumerate(story.tokens)))


def _end_if_spent(story: Story) -> Story:
    return story if tokens_left(story) else replace(story, phase="epilogue")
