"""Saying what a storyteller does with papers and tokens, and what it costs."""

from referee.export.captions import say_time
from referee.games.story.moves import NewThread, Period, ThreadRemoval
from referee.games.story.state import Frame, Story
from referee.text import counted


def announce(story: Story, seat: int, move: NewThread | ThreadRemoval | Period) -> str:
    """`story` is as the move has left it."""
    name, left = story.seats[seat].name, story.tokens[seat]
    if isinstance(move, Period):
        did = f'writes down "{say_time(story.papers[-1].moment)}" on paper {len(story.papers)}'
    elif isinstance(move, ThreadRemoval):
        did = f'removes the thread "{move.thread}"'
    else:
        did = f'makes "{move.thread}" a thread' + (f' in place of "{move.replaces}"' if move.replaces else "")
    if story.rulebook.listeners_take_threads:
        return f"{name} {did}. That costs a token, and leaves {left or 'none'}."
    return f"{name} {did}. That takes a blank paper and its {counted(len(story.seats), 'token')}, which makes {left}."


def announce_scene(story: Story, frame: Frame) -> str | None:
    """What the teller does in order to tell a scene so framed, if anything. `story` is as it is before the scene."""
    name = story.teller.name
    cost = f"That costs a token, and leaves {story.tokens[story.turn] - 1 or 'none'}."
    if frame.paper is None:
        if story.pivot and frame.pivot and frame.pivot != story.pivot:
            return f"{name} switches to a pivot of {frame.pivot}. {cost}"
        return f"{name} picks a pivot of {frame.pivot}." if frame.pivot and not story.pivot else None
    if story.rulebook.has_periods:
        return f"{name} develops the period on paper {frame.paper + 1}. {cost}"
    if frame.paper == len(story.papers):
        return f"{name} opens a new moment on paper {frame.paper + 1}. That takes no token."
    left = story.papers[frame.paper].tokens - 1
    result = f"leaves {left} on it" if left else "closes it"
    return f"{name} returns to paper {frame.paper + 1} and takes a token, which {result}."
