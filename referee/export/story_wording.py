"""Naming a storyteller's move, and saying what the next scene must do."""

from referee.export.captions import say_time
from referee.games.story.moves import Check, Correction, NewThread, Note, Period, Scene, Skip, ThreadRemoval, Title
from referee.games.story.state import Frame, Story
from referee.storage.record import Move


def describe(move: Move) -> str:
    match move:
        case NewThread(_, thread):
            return f'the thread "{thread}"'
        case ThreadRemoval(thread):
            return f'the removal of "{thread}"'
        case Check(rule):
            return f"the change to the {rule} check"
        case Correction() | Note() | Title() | Skip():
            return f"the {type(move).__name__.lower()}"
        case Scene(text):
            return f'the scene "{" ".join(text.split()[:6])}..."' if text else "a scene told aloud"
    return "the period" if isinstance(move, Period) else "the early end"


def task(story: Story, frame: Frame) -> str:
    """What a scene so framed must do."""
    mention = f"mention {' or '.join(frame.threads)}"
    when = say_time(frame.when) if frame.when else None
    if frame.epilogue:
        subject = {
            "the first place": f"the story's first place{f' ({frame.where})' if frame.where else ''} at the real time",
            "the same place": f"{frame.where} as it really is",
            "where you really are": f"where you really are, briefly, with {' and '.join(frame.threads)}",
        }[story.rulebook.epilogue_place]
        return f"the epilogue. Describe {subject}. It is now {frame.when.describe() if frame.when else 'over'}"
    if story.rulebook.returns_to_moments:
        if not story.scenes:
            return f"open the story: {frame.where}, in the present"
        return f"the same place, {when}; bring back a person, thing, image or theme"
    if frame.paper is not None:
        return f"develop {when}, with its causes and consequences; {mention}"
    if frame.pivot == "place":
        return f"the same place, {when or 'another moment'}; {mention}"
    elsewhere = frame.where or ("another place" if story.scenes else "any real place")
    return f"{'the same' if story.scenes else 'this'} moment, {elsewhere}; {mention}"
